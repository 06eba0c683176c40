//! The paths to some states, which share their beginnings. Reference counts free the rest.

use super::arena::Arena;
use super::cpu::prefetch_address;
use crate::ErrorKind;
use crate::limits::Meter;

/// The parent of a start.
pub(crate) const NO_PARENT: u32 = u32::MAX;

struct Link {
    /// Of a free link, the next free one.
    parent: u32,
    references: u32,
}

/// A free link keeps its state until it is used again.
pub(crate) struct PathTree<S> {
    /// Apart from the states, so that counting references touches few cache lines, and none that
    /// other threads have read.
    links: Arena<Link>,
    states: Arena<S>,
    first_free: u32,
}

impl<S> PathTree<S> {
    pub(crate) const fn new() -> Self {
        Self { links: Arena::new(), states: Arena::new(), first_free: NO_PARENT }
    }

    /// It must succeed before each insertion.
    #[inline]
    pub(crate) fn make_room(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        match self.first_free {
            NO_PARENT if self.links.len() >= 1 << 30 => Err(ErrorKind::MemoryLimit),
            NO_PARENT => self
                .links
                .reserve(&mut meter.memory)
                .and_then(|_| self.states.reserve(&mut meter.memory))
                .map(drop),
            _ => Ok(()),
        }
    }

    /// Returns the new link, which is kept until it is released, and any state that it replaces.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: S, parent: u32) -> (u32, Option<S>) {
        if parent != NO_PARENT {
            self.links[parent as usize].references += 1;
        }
        let (link, id) = (Link { parent, references: 1 }, self.first_free);
        if id == NO_PARENT {
            self.links.push(link);
            self.states.push(state);
            return (self.links.len() as u32 - 1, None);
        }
        self.first_free = std::mem::replace(&mut self.links[id as usize], link).parent;
        (id, Some(std::mem::replace(&mut self.states[id as usize], state)))
    }

    /// Frees `id` once it has no children, and so on up its path.
    #[inline]
    pub(crate) fn release(&mut self, mut id: u32) {
        while id != NO_PARENT {
            let link = &mut self.links[id as usize];
            link.references -= 1;
            if link.references > 0 {
                return;
            }
            let parent = std::mem::replace(&mut link.parent, self.first_free);
            (self.first_free, id) = (id, parent);
        }
    }

    #[inline(always)]
    pub(crate) fn state(&self, id: u32) -> &S {
        &self.states[id as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch_state(&self, id: u32) {
        prefetch_address(self.state(id));
    }

    /// From `id` back to its start.
    pub(crate) fn ancestors(&self, id: u32) -> impl Iterator<Item = u32> {
        let known = |id: u32| (id != NO_PARENT).then_some(id);
        std::iter::successors(known(id), move |&id| known(self.links[id as usize].parent))
    }
}
