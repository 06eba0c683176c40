//! A stored state, with its cost, its parent and two flags.

use crate::Cost;
use crate::cost::with_rounding;

/// Nodes are numbered from zero in the order stored.
pub(crate) type NodeId = u32;

const CLOSED: u32 = 1 << 31;
const MARKED: u32 = 1 << 30;
pub(super) const NO_PARENT: u32 = MARKED - 1;

#[derive(Clone)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    /// The cost of the path from the start.
    pub(crate) cost: C,
    /// The parent's id, under two flags.
    link: u32,
}

impl<S, C: Cost> Node<S, C> {
    /// Tells whether `cost` is lower than this node's by more than rounding.
    #[inline]
    pub(crate) fn is_beaten_by(&self, cost: C) -> bool {
        with_rounding(cost) < self.cost
    }

    #[inline]
    pub(crate) fn new(state: S, cost: C, parent: Option<NodeId>) -> Self {
        Self { state, cost, link: parent.unwrap_or(NO_PARENT) }
    }

    #[inline]
    pub(crate) fn parent(&self) -> Option<NodeId> {
        Some(self.link & NO_PARENT).filter(|&parent| parent != NO_PARENT)
    }

    /// Takes the cost and the parent of `better`, and is open again.
    #[inline]
    pub(crate) fn reroute(&mut self, better: Self) {
        self.cost = better.cost;
        self.link = (self.link & MARKED) | (better.link & NO_PARENT);
    }

    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    /// Tells whether it was open.
    #[inline]
    pub(crate) fn close(&mut self) -> bool {
        let was_open = !self.is_closed();
        self.link |= CLOSED;
        was_open
    }

    /// Sets a flag that outlasts [`reroute`](Self::reroute), and tells whether it was clear.
    pub(crate) fn mark(&mut self) -> bool {
        let was_clear = self.link & MARKED == 0;
        self.link |= MARKED;
        was_clear
    }
}
