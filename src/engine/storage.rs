//! The memory of one search that stores its states.

use std::hash::Hash;

use super::look_ahead::LookAhead;
use crate::Cost;
use crate::meter::Meter;
use crate::store::{Budgeted, Candidate, Lookup, NodeId, OpenList, Registry};

/// Nothing in it depends on the problem, so a [`Workspace`](crate::Workspace) can keep it.
pub struct Storage<S, C> {
    pub(crate) registry: Registry<S, C>,
    pub(crate) open: OpenList<C>,
    /// Generated and not yet offered, the next one last. An engine takes one off only when it has
    /// dealt with it, so a limit in between loses nothing.
    pub(crate) children: Vec<Candidate<S, C>>,
    /// A list of nodes, for whatever the search needs one for.
    pub(crate) ids: Vec<NodeId>,
    /// Each node's heuristic, where the search remembers it.
    pub(super) estimates: Vec<C>,
    pub(super) look_ahead: Option<Box<LookAhead<S, C>>>,
}

impl<S: Clone + Eq + Hash, C: Cost> Storage<S, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            registry: Registry::new(Lookup::Keyed),
            open: OpenList::new(),
            children: Vec::with_capacity((256 / size_of::<Candidate<S, C>>()).max(4)),
            ids: Vec::new(),
            estimates: Vec::new(),
            look_ahead: None,
        }
    }

    /// The memory that counts towards a limit, less what states own.
    pub(super) fn bytes(&self) -> usize {
        self.registry.bytes() + self.open.bytes() + self.ids.bytes() + self.estimates.bytes()
    }

    /// Forgets the search and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.registry.clear();
        self.open.clear();
        self.children.clear();
        self.ids.clear();
        self.estimates.clear();
        self.look_ahead.iter_mut().for_each(|look_ahead| look_ahead.clear());
    }

    /// Frees what only speed needs.
    pub(crate) fn shrink(&mut self, meter: &mut Meter) {
        if self.registry.len() == 0 {
            self.free_open_list(meter);
        }
        if self.ids.is_empty() {
            self.ids.free(meter);
        }
        if self.estimates.is_empty() {
            self.estimates.free(meter);
        }
        self.registry.shrink(meter);
    }

    /// Like [`shrink`](Self::shrink), for an engine that has no use for the open list that an
    /// earlier search may have left.
    pub(super) fn shrink_without_open_list(&mut self, meter: &mut Meter) {
        self.free_open_list(meter);
        self.shrink(meter);
    }

    /// An open list cannot shrink once it is in use, so one that an earlier search left must not
    /// take much of the memory limit.
    #[inline]
    pub(super) fn give_up_large_open_list(&mut self, meter: &mut Meter) {
        if self.registry.len() == 0 && self.open.bytes() > meter.spare_bytes() / 8 {
            self.free_open_list(meter);
        }
    }

    fn free_open_list(&mut self, meter: &mut Meter) {
        meter.release(std::mem::replace(&mut self.open, OpenList::new()).bytes());
    }

    #[inline(always)]
    pub(super) fn any_state(&self) -> Option<&S> {
        let first = self.registry.iter().next();
        first.or(self.children.last().map(|child| &child.node)).map(|node| &node.state)
    }

    /// The starts that are not stored yet.
    pub(super) fn waiting_starts(&self) -> impl Iterator<Item = &S> {
        let nodes = self.children.iter().rev().map(|child| &child.node);
        nodes.filter(|node| node.parent().is_none()).map(|node| &node.state)
    }
}
