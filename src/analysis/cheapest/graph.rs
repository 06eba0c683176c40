//! A directed graph in two flat arrays.

use crate::ErrorKind;
use crate::limits::Meter;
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
        meter.deadline.poll()?;
        targets.sort_unstable();
        targets.dedup();
        self.targets.make_room(targets.len(), &mut meter.memory)?;
        self.targets.append(targets);
        self.ends.push_within(self.targets.len(), &mut meter.memory)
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
            pending.push_within(vertex, &mut meter.memory)?;
        }
        while let Some(vertex) = pending.pop() {
            meter.deadline.poll()?;
            for &source in reversed.targets(vertex) {
                if !std::mem::replace(&mut is_marked[source as usize], true) {
                    pending.push_within(source, &mut meter.memory)?;
                }
            }
        }
        pending.free(&mut meter.memory);
        reversed.free(meter);
        Ok(())
    }

    /// A counting sort of the edges by target. Each end moves up from where its vertex begins.
    #[inline]
    fn reversed(&self, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let mut ends = filled(self.len(), 0, meter)?;
        let mut targets = filled(self.targets.len(), 0, meter)?;
        for &target in &self.targets {
            meter.deadline.poll()?;
            ends[target as usize] += 1;
        }
        let mut total = 0;
        for end in &mut ends {
            meter.deadline.poll()?;
            total += std::mem::replace(end, total);
        }
        for source in 0..self.len() as Vertex {
            meter.deadline.poll()?;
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
        self.targets.free(&mut meter.memory);
        self.ends.free(&mut meter.memory);
    }
}
