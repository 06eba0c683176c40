//! A stored state, with its cost, its parent and two flags.

use crate::Cost;
use crate::problem::cost::{rounding_of, saturating_sum};

/// Nodes are numbered from zero in the order stored.
pub(crate) type NodeId = u32;

const CLOSED: u32 = 1 << 31;
const MARKED: u32 = 1 << 30;
const NO_PARENT: u32 = MARKED - 1;
pub(super) const MOST_NODES: usize = NO_PARENT as usize;

#[derive(Clone)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    /// The cost of the path from the start.
    pub(crate) cost: C,
    /// The parent's id, under two flags.
    link: u32,
}

impl<S, C: Cost> Node<S, C> {
    #[inline(always)]
    pub(crate) fn new(state: S, cost: C, parent: Option<NodeId>) -> Self {
        Self { state, cost, link: parent.unwrap_or(NO_PARENT) }
    }

    /// Tells whether a path of `cost`, whose last step costs `step`, is worth taking in place of
    /// this node's.
    ///
    /// Reopening is dear, so a closed node must gain more than the rounding of that one step. What
    /// is forgiven along a whole path then adds up to no more than the rounding of its cost.
    #[inline(always)]
    pub(crate) fn is_improved_by(&self, cost: C, step: C) -> bool {
        let may_forgive = || C::ROUNDING > 0.0 && self.is_closed();
        cost < self.cost && (!may_forgive() || saturating_sum(cost, rounding_of(step)) < self.cost)
    }

    #[inline(always)]
    pub(crate) fn parent(&self) -> Option<NodeId> {
        let parent = self.link & NO_PARENT;
        if parent == NO_PARENT { None } else { Some(parent) }
    }

    /// Takes the state, the cost and the parent of `better`, and is open again.
    #[inline(always)]
    pub(super) fn reroute(&mut self, better: Self) {
        (self.state, self.cost) = (better.state, better.cost);
        self.link = (self.link & MARKED) | (better.link & NO_PARENT);
    }

    #[inline(always)]
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline(always)]
    pub(crate) fn close(&mut self) {
        self.link |= CLOSED;
    }

    pub(crate) fn reopen(&mut self) {
        self.link &= !CLOSED;
    }

    #[inline(always)]
    pub(crate) fn is_marked(&self) -> bool {
        self.link & MARKED != 0
    }

    /// Sets a flag of the caller's own, which outlasts a cheaper path.
    #[inline(always)]
    pub(crate) fn mark(&mut self) {
        self.link |= MARKED;
    }
}
