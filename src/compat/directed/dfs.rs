//! Depth-first search.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use rustc_hash::FxHashSet;

use crate::compat::table::{Id, NONE, Table};

/// Returns the first path that a depth-first search finds from `start` to a node for which
/// `success` holds. Successors are tried in their order.
pub fn dfs<N, FN, IN, FS>(start: N, mut successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Clone + Eq + Hash,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let mut walk = Walk::new(start);
    while let Some(id) = walk.visit_next() {
        if success(walk.nodes.state(id)) {
            return Some(walk.nodes.path(id, |visit| visit.parent));
        }
        walk.push_children(id, successors(walk.nodes.state(id)));
    }
    None
}

#[derive(Clone)]
struct Walk<N> {
    nodes: Table<N, Visit>,
    /// A node is here once for each step to it that was found before its visit.
    stack: Vec<Id>,
}

#[derive(Clone)]
struct Visit {
    parent: Id,
    is_done: bool,
}

impl<N: Eq + Hash> Walk<N> {
    fn new(start: N) -> Self {
        let mut walk = Self { nodes: Table::new(), stack: Vec::with_capacity(32) };
        walk.push_children(NONE, [start]);
        walk
    }

    #[inline]
    fn visit_next(&mut self) -> Option<Id> {
        loop {
            let id = self.stack.pop()?;
            if !std::mem::replace(&mut self.nodes[id].is_done, true) {
                return Some(id);
            }
        }
    }

    #[inline]
    fn push_children(&mut self, parent: Id, children: impl IntoIterator<Item = N>) {
        let first = self.stack.len();
        for child in children {
            let (id, _) = self.nodes.insert(child, Visit { parent, is_done: false });
            if !self.nodes[id].is_done {
                self.nodes[id].parent = parent;
                self.stack.push(id);
            }
        }
        self.stack[first..].reverse();
    }
}

/// Visits each node that `start` reaches, in depth-first preorder. The graph may be infinite.
pub fn dfs_reach<N, FN, IN>(start: N, successors: FN) -> DfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    DfsReachable { walk: Walk::new(start), successors }
}

/// The iterator of [`dfs_reach`].
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is asked"]
pub struct DfsReachable<N, FN> {
    walk: Walk<N>,
    successors: FN,
}

impl<N, FN> DfsReachable<N, FN> {
    /// Returns how many distinct nodes wait on the stack. As in `pathfinding`, a node counts even
    /// if the search has since visited it by another way.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        self.walk.stack.iter().collect::<FxHashSet<_>>().len()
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
        let id = self.walk.visit_next()?;
        let node = self.walk.nodes.state(id).clone();
        self.walk.push_children(id, (self.successors)(&node));
        Some(node)
    }
}

impl<N, FN> FusedIterator for DfsReachable<N, FN> where Self: Iterator {}

impl<N, FN> fmt::Debug for DfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DfsReachable").finish_non_exhaustive()
    }
}
