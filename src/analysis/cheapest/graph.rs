//! A directed graph in two flat arrays.

use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::Budgeted;

pub(super) type Vertex = u32;

#[derive(Default)]
pub(super) struct Graph {
    targets: Vec<Vertex>,
    /// Where each vertex's targets end.
    ends: Vec<usize>,
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds the next vertex, with an edge to each of `targets`, and leaves those empty.
    pub(super) fn push(
        &mut self,
        targets: &mut Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        meter.poll()?;
        targets.sort_unstable();
        targets.dedup();
        self.targets.make_room(targets.len(), meter)?;
        self.targets.append(targets);
        self.ends.push_within(self.targets.len(), meter)
    }

    /// The targets are distinct and ascend.
    pub(super) fn targets(&self, vertex: Vertex) -> &[Vertex] {
        let first = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.targets[first..self.ends[vertex as usize]]
    }

    pub(super) fn bytes(&self) -> usize {
        self.targets.capacity() * size_of::<Vertex>() + self.ends.capacity() * size_of::<usize>()
    }

    pub(super) fn free(mut self, meter: &mut Meter) {
        self.targets.free(meter);
        self.ends.free(meter);
    }
}

/// Makes `len` copies of `value` within the limits, or leaves nothing booked.
pub(super) fn filled<T: Clone>(
    len: usize,
    value: T,
    meter: &mut Meter,
) -> Result<Vec<T>, ErrorKind> {
    const BETWEEN_POLLS: usize = 1 << 14;
    let mut items = Vec::new();
    items.make_room(len, meter)?;
    while items.len() < len {
        meter.poll().inspect_err(|_| items.free(meter))?;
        items.resize(len.min(items.len() + BETWEEN_POLLS), value.clone());
    }
    Ok(items)
}
