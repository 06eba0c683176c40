//! Breadth-first search. In the order of their ids, a table's nodes are the queue.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use crate::compat::node_refs::NodeRefs;
use crate::compat::table::{Id, NONE, Table};

/// Returns a path of the fewest steps from `start` to a node for which `success` holds, both
/// included. `start` is a reference to a node, or [`NodeRefs`] for several.
///
/// `success` sees the starts, and then each successor as it comes, even one that it has seen.
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let starts = start.into();
    match starts.iter().find(|start| success(start)) {
        Some(&goal) => Some(vec![goal.clone()]),
        None => path_of_one_step_or_more(&starts, successors, success),
    }
}

/// Returns a shortest path of one step or more from `start` back to it. With several starts, it may
/// end at any of them.
pub fn bfs_loop<'a, N, S, FN, IN>(start: S, successors: FN) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let starts = start.into();
    // One start is compared faster than a node is hashed.
    let only = starts.iter().next().filter(|_| starts.len() == 1);
    let is_start = |node: &N| only.map_or_else(|| starts.contains(node), |&only| only == node);
    path_of_one_step_or_more(&starts, successors, is_start)
}

fn path_of_one_step_or_more<N: Eq + Hash + Clone, IN: IntoIterator<Item = N>>(
    starts: &NodeRefs<N>,
    mut successors: impl FnMut(&N) -> IN,
    mut success: impl FnMut(&N) -> bool,
) -> Option<Vec<N>> {
    let (mut parents, mut id) = (roots(starts), 0);
    while id < parents.len() {
        for child in successors(parents.state(id)) {
            if success(&child) {
                let mut path = parents.path(id, |&parent| parent);
                path.push(child);
                return Some(path);
            }
            parents.insert(child, id);
        }
        id += 1;
    }
    None
}

fn roots<N: Eq + Hash + Clone>(starts: &NodeRefs<N>) -> Table<N, Id> {
    let mut parents = Table::new();
    for start in starts {
        parents.insert(start.clone(), NONE);
    }
    parents
}

/// Returns a path of the fewest steps from `start` to `end`, searching from both. Each is a
/// reference to a node, or [`NodeRefs`] for several.
pub fn bfs_bidirectional<'a, N, S, E, FNS, FNP, IN>(
    start: S,
    end: E,
    mut successors_fn: FNS,
    mut predecessors_fn: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    E: Into<NodeRefs<'a, N>>,
    S: Into<NodeRefs<'a, N>>,
    FNS: FnMut(&N) -> IN,
    FNP: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let (starts, ends) = (start.into(), end.into());
    if let Some(&shared) = starts.iter().find(|&start| ends.contains(start)) {
        return Some(vec![shared.clone()]);
    }
    let mut forwards = Side { parents: roots(&starts), expanded: 0 };
    let mut backwards = Side { parents: roots(&ends), expanded: 0 };
    let (near, far) = loop {
        // The smaller frontier goes next, unless it is empty.
        let meeting = match (forwards.frontier(), backwards.frontier()) {
            (0, 0) => return None,
            (ahead, behind) if behind == 0 || (1..=behind).contains(&ahead) => {
                forwards.add_layer(&mut successors_fn, &backwards)
            }
            _ => backwards.add_layer(&mut predecessors_fn, &forwards).map(|ids| (ids.1, ids.0)),
        };
        if let Some(meeting) = meeting {
            break meeting;
        }
    };
    let mut path = forwards.parents.path(near, |&parent| parent);
    path.extend(backwards.parents.path(backwards.parents[far], |&parent| parent).into_iter().rev());
    Some(path)
}

struct Side<N> {
    parents: Table<N, Id>,
    expanded: Id,
}

impl<N: Eq + Hash> Side<N> {
    fn frontier(&self) -> Id {
        self.parents.len() - self.expanded
    }

    /// Expands the frontier, up to a node that `other` has too. Returns its id here and there.
    fn add_layer<IN: IntoIterator<Item = N>>(
        &mut self,
        mut steps: impl FnMut(&N) -> IN,
        other: &Self,
    ) -> Option<(Id, Id)> {
        let end = self.parents.len();
        for parent in std::mem::replace(&mut self.expanded, end)..end {
            for child in steps(self.parents.state(parent)) {
                if let (id, true) = self.parents.insert(child, parent)
                    && let Some(other_id) = other.parents.get(self.parents.state(id))
                {
                    return Some((id, other_id));
                }
            }
        }
        None
    }
}

/// Visits each node that `start` reaches, in breadth-first order. The graph may be infinite.
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut seen = Table::new();
    seen.insert(start, ());
    BfsReachable { seen, visited: 0, successors }
}

/// The iterator of [`bfs_reach`].
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is asked"]
pub struct BfsReachable<N, FN> {
    seen: Table<N, ()>,
    visited: Id,
    successors: FN,
}

impl<N, FN> BfsReachable<N, FN> {
    /// Returns how many nodes are found and not yet visited.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        (self.seen.len() - self.visited) as usize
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
        let node =
            (self.visited < self.seen.len()).then(|| self.seen.state(self.visited).clone())?;
        for child in (self.successors)(&node) {
            self.seen.insert(child, ());
        }
        self.visited += 1;
        Some(node)
    }
}

impl<N, FN> FusedIterator for BfsReachable<N, FN> where Self: Iterator {}

impl<N, FN> fmt::Debug for BfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BfsReachable").finish_non_exhaustive()
    }
}
