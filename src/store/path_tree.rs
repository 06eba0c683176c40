//! The paths to the states of a layer, which share their beginnings. Reference counts free the rest.
//!
//! It holds only the links. Their owner keeps a state for each, so that threads can read those
//! while one of them collects the garbage here.

use super::arena::Arena;
use super::budget::Budgeted;
use super::cpu::prefetch;
use crate::ErrorKind;
use crate::limits::{Deadline, Ledger};

/// The parent of a start.
pub(crate) const NO_PARENT: u32 = u32::MAX;
/// How many links ahead a loop loads.
const AHEAD: usize = 8;

struct Link {
    parent: u32,
    references: u32,
}

pub(crate) struct PathTree {
    links: Arena<Link>,
    /// It has room for every link.
    free: Vec<u32>,
    /// The links of this layer with their parents, and how many of them are written to `links`.
    layer: Vec<(u32, u32)>,
    written: usize,
    /// The links that the layer before still holds.
    earlier: Vec<(u32, u32)>,
}

impl PathTree {
    pub(crate) fn new() -> Self {
        let (free, layer, earlier) = (Vec::new(), Vec::new(), Vec::new());
        Self { links: Arena::new(), free, layer, written: 0, earlier }
    }

    /// Forgets all paths and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.links.clear();
        self.free.clear();
        self.layer.clear();
        self.earlier.clear();
        self.written = 0;
    }

    pub(crate) fn free(&mut self, memory: &mut Ledger) {
        memory.release(
            self.links.bytes() + self.free.bytes() + self.layer.bytes() + self.earlier.bytes(),
        );
        *self = Self::new();
    }

    /// The garbage must have been collected.
    pub(crate) fn begin_layer(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.earlier);
        self.written = 0;
    }

    /// Makes room for `count` insertions, and returns how many of them will get a link never used.
    pub(crate) fn make_room(
        &mut self,
        count: usize,
        memory: &mut Ledger,
    ) -> Result<usize, ErrorKind> {
        let new = count.saturating_sub(self.free.len());
        if self.links.len() + new >= 1 << 30 {
            return Err(ErrorKind::MemoryLimit);
        }
        self.layer.make_exact_room(count, memory)?;
        self.free.make_room(self.links.len() + new - self.free.len(), memory)?;
        self.links.reserve_for(new, memory).map(|_| new)
    }

    /// Returns a free link, or else the next that was never used.
    #[inline(always)]
    pub(crate) fn insert(&mut self, parent: u32) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.links.push(Link { parent, references: 0 });
            self.links.len() as u32 - 1
        });
        self.layer.push((id, parent));
        id
    }

    /// A free link that will soon be used.
    #[inline(always)]
    pub(crate) fn upcoming_link(&self) -> Option<u32> {
        self.free.get(self.free.len().wrapping_sub(AHEAD)).copied()
    }

    /// Frees the links that lead to nothing in this layer. After a limit, another call goes on.
    pub(crate) fn collect_garbage(&mut self, deadline: &mut Deadline) -> Result<(), ErrorKind> {
        while let Some(&(id, parent)) = self.layer.get(self.written) {
            if let Some(&(later, _)) = self.layer.get(self.written + AHEAD) {
                prefetch(&self.links[later as usize]);
            }
            self.links[id as usize] = Link { parent, references: 1 };
            if parent != NO_PARENT {
                self.links[parent as usize].references += 1;
            }
            self.written += 1;
            deadline.poll()?;
        }
        while let Some((id, _)) = self.earlier.pop() {
            let link = &mut self.links[id as usize];
            link.references -= 1;
            if link.references == 0 {
                self.free.push(id);
                self.earlier.extend((link.parent != NO_PARENT).then_some((link.parent, NO_PARENT)));
            }
            deadline.poll()?;
        }
        Ok(())
    }

    /// From `id`, which is in this layer, back to its start.
    pub(crate) fn ancestors(&self, id: u32) -> impl Iterator<Item = u32> {
        let unwritten = self.layer[self.written..].iter().find(|link| link.0 == id);
        let parent = unwritten.map_or_else(|| self.links[id as usize].parent, |link| link.1);
        let known = |id: u32| (id != NO_PARENT).then_some(id);
        let earlier =
            std::iter::successors(known(parent), move |&id| known(self.links[id as usize].parent));
        std::iter::once(id).chain(earlier)
    }
}
