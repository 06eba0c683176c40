//! A directed graph in two flat arrays.

use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::{Budgeted, filled};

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
    #[inline]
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
    #[inline]
    pub(super) fn targets(&self, vertex: Vertex) -> &[Vertex] {
        let first = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.targets[first..self.ends[vertex as usize]]
    }

    /// Sets `is_marked` for every vertex that leads to a marked one.
    #[inline]
    pub(super) fn mark_ancestors(
        &self,
        is_marked: &mut [bool],
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (reversed, mut pending) = (self.reversed(meter)?, Vec::new());
        for (vertex, _) in (0..).zip(&*is_marked).filter(|entry| *entry.1) {
            pending.push_within(vertex, meter)?;
        }
        while let Some(vertex) = pending.pop() {
            meter.poll()?;
            for &source in reversed.targets(vertex) {
                if !std::mem::replace(&mut is_marked[source as usize], true) {
                    pending.push_within(source, meter)?;
                }
            }
        }
        pending.free(meter);
        reversed.free(meter);
        Ok(())
    }

    /// A counting sort of the edges by target. Each end moves up from where its vertex begins.
    #[inline]
    fn reversed(&self, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let mut ends = filled(self.len(), 0, meter)?;
        let mut targets = filled(self.targets.len(), 0, meter)?;
        for &target in &self.targets {
            meter.poll()?;
            ends[target as usize] += 1;
        }
        let mut total = 0;
        for end in &mut ends {
            meter.poll()?;
            total += std::mem::replace(end, total);
        }
        for source in 0..self.len() as Vertex {
            meter.poll()?;
            for &target in self.targets(source) {
                targets[ends[target as usize]] = source;
                ends[target as usize] += 1;
            }
        }
        Ok(Self { targets, ends })
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.targets.capacity() * size_of::<Vertex>() + self.ends.capacity() * size_of::<usize>()
    }

    #[inline]
    pub(super) fn free(mut self, meter: &mut Meter) {
        self.targets.free(meter);
        self.ends.free(meter);
    }
}
