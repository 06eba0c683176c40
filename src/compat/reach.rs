//! Reachable nodes in breadth-first and depth-first order, as iterators.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use super::run::or_panic;
use crate::meter::Meter;
use crate::store::{FastSet, Lookup, NoInfo, NodeId, Registry};

/// Visits each node that `start` reaches, in breadth-first order. The graph may be infinite.
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut seen = Seen::new();
    seen.insert(start);
    BfsReachable { seen, next: 0, successors }
}

/// Visits each node that `start` reaches, in depth-first preorder. The graph may be infinite.
pub fn dfs_reach<N, FN, IN>(start: N, successors: FN) -> DfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut stack = Vec::with_capacity(16);
    stack.push(start);
    DfsReachable { seen: Seen::new(), stack, successors }
}

/// The iterator of [`bfs_reach`].
#[must_use = "an iterator does nothing until it is asked"]
pub struct BfsReachable<N, FN> {
    /// In the order stored, the nodes are the queue.
    seen: Seen<N>,
    next: NodeId,
    successors: FN,
}

impl<N: Eq + Hash, FN> BfsReachable<N, FN> {
    /// Returns how many nodes are found and not yet visited.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        (self.seen.nodes.len() - self.next) as usize
    }
}

impl<N, FN, IN> Iterator for BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    type Item = N;

    #[inline]
    fn next(&mut self) -> Option<N> {
        let node = (self.next < self.seen.nodes.len())
            .then(|| self.seen.nodes[self.next].state.clone())?;
        self.next += 1;
        for next in (self.successors)(&node) {
            self.seen.insert(next);
        }
        Some(node)
    }
}

/// The iterator of [`dfs_reach`].
#[must_use = "an iterator does nothing until it is asked"]
pub struct DfsReachable<N, FN> {
    seen: Seen<N>,
    stack: Vec<N>,
    successors: FN,
}

impl<N: Eq + Hash, FN> DfsReachable<N, FN> {
    /// Returns how many nodes are found and not yet visited.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        let unvisited =
            self.stack.iter().filter(|node| self.seen.nodes.find(node, &NoInfo).is_none());
        unvisited.collect::<FastSet<_>>().len()
    }
}

impl<N, FN, IN> Iterator for DfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    type Item = N;

    #[inline]
    fn next(&mut self) -> Option<N> {
        let id = loop {
            if let Some(id) = self.seen.insert(self.stack.pop()?) {
                break id;
            }
        };
        let (node, first) = (self.seen.nodes[id].state.clone(), self.stack.len());
        self.stack.extend(
            (self.successors)(&node)
                .into_iter()
                .filter(|next| !self.seen.nodes.is_plain_duplicate(next, 0)),
        );
        self.stack[first..].reverse();
        Some(node)
    }
}

macro_rules! common_traits {
    ($iterator:ident, $field:ident) => {
        impl<N, FN, IN> FusedIterator for $iterator<N, FN>
        where
            N: Eq + Hash + Clone,
            FN: FnMut(&N) -> IN,
            IN: IntoIterator<Item = N>,
        {
        }

        impl<N: Eq + Hash + Clone, FN: Clone> Clone for $iterator<N, FN> {
            fn clone(&self) -> Self {
                let (seen, successors) = (self.seen.clone(), self.successors.clone());
                Self { seen, $field: self.$field.clone(), successors }
            }
        }

        impl<N, FN> fmt::Debug for $iterator<N, FN> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($iterator)).finish_non_exhaustive()
            }
        }
    };
}

common_traits!(BfsReachable, next);
common_traits!(DfsReachable, stack);

struct Seen<N> {
    nodes: Registry<N, u8>,
    meter: Meter,
}

impl<N: Eq + Hash> Seen<N> {
    fn new() -> Self {
        Self { nodes: Registry::new(Lookup::Keyed), meter: Meter::unlimited() }
    }

    /// Returns the node's id if it is new.
    #[inline(always)]
    fn insert(&mut self, node: N) -> Option<NodeId> {
        let (id, is_new) = or_panic(self.nodes.intern(node, &NoInfo, &mut self.meter));
        is_new.then_some(id)
    }
}

impl<N: Eq + Hash + Clone> Clone for Seen<N> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        for node in self.nodes.iter() {
            copy.insert(node.state.clone());
        }
        copy
    }
}
