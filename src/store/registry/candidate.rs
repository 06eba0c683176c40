//! A path to a state on its way into the registry, and the registry's answer.

use std::hash::Hash;

use super::node::{Node, NodeId};
use crate::Cost;
use crate::store::hash::fibonacci_hash;

/// Stands for a hash that has not been computed. One that really is zero is just computed again.
pub(super) const NO_HASH: u32 = 0;

/// What the registry needs to know of states beyond `Eq` and `Hash`.
pub(crate) trait StateInfo<S> {
    /// A small number that no other state has.
    fn index_of(&self, state: &S) -> Option<usize>;
    fn heap_bytes_of(&self, state: &S) -> usize;
}

/// For keys that have no index and whose heap bytes are not known.
pub(crate) struct NoInfo;

impl<S> StateInfo<S> for NoInfo {
    fn index_of(&self, _: &S) -> Option<usize> {
        None
    }

    fn heap_bytes_of(&self, _: &S) -> usize {
        0
    }
}

#[derive(Clone)]
pub(crate) struct Candidate<S, C> {
    pub(crate) node: Node<S, C>,
    /// What the step from the parent costs.
    pub(crate) step: C,
    pub(super) hash: u32,
    /// The node that it most likely repeats, once that is being loaded. Any node will do till then.
    pub(super) likely_match: NodeId,
}

impl<S: Hash, C: Cost> Candidate<S, C> {
    #[inline(always)]
    pub(crate) fn new(node: Node<S, C>, step: C) -> Self {
        Self { node, step, hash: NO_HASH, likely_match: 0 }
    }

    /// A state with no parent and no cost.
    #[inline(always)]
    pub(crate) fn root(state: S) -> Self {
        Self::new(Node::new(state, C::ZERO, None), C::ZERO)
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u32 {
        if self.hash == NO_HASH { fibonacci_hash(&self.node.state) } else { self.hash }
    }
}

/// How a candidate compares with what is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Its state is not stored.
    New,
    /// Its state is stored at a higher cost.
    Improved,
    /// Its state is stored at no higher cost.
    Duplicate,
}

/// The answer to an offer. It holds until the registry next changes.
#[derive(Clone, Copy)]
#[must_use]
pub(crate) struct Offer {
    pub(crate) verdict: Verdict,
    /// The node that has the state, or will have it once the offer is accepted.
    pub(crate) id: NodeId,
    /// Where in its table the state is or belongs.
    pub(super) place: usize,
    pub(super) hash: u32,
    pub(super) heap_bytes: usize,
}
