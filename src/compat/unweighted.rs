//! Breadth-first and depth-first search for one path.

use std::hash::Hash;

use super::NodeRefs;
use super::run::{first_solution, unweighted};
use crate::engine::Starts;
use crate::{Bfs, Dfs, Solution};

/// Returns a path of the fewest steps from `start` to a node for which `success` holds, both
/// included. `start` is a reference to a node, or [`NodeRefs`] for several.
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let starts = start.into();
    if let Some(&goal) = starts.iter().find(|start| success(start)) {
        return Some(vec![goal.clone()]);
    }
    let problem = unweighted((*starts.first()?).clone(), successors, success);
    first_solution(Bfs::new(), &problem, starts.cloned()).map(Solution::into_states)
}

/// Returns a shortest path of one step or more from `start` back to it. With several starts, it may
/// end at any of them.
pub fn bfs_loop<'a, N, S, FN, IN>(start: S, mut successors: FN) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let (starts, mut first_steps) = (start.into(), Vec::new());
    for &start in starts.iter() {
        first_steps.extend(successors(start).into_iter().map(|next| (start, next)));
    }
    let is_start = starts.membership_test();
    let rest =
        bfs(first_steps.iter().map(|step| &step.1).collect::<NodeRefs<N>>(), successors, is_start)?;
    let (start, _) = first_steps.iter().find(|step| step.1 == rest[0])?;
    Some(std::iter::once((*start).clone()).chain(rest).collect())
}

/// Returns the first path that a depth-first search finds from `start` to a node for which
/// `success` holds. Successors are tried in their order.
pub fn dfs<N, FN, IN, FS>(start: N, successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Clone + Eq + Hash,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    if success(&start) {
        return Some(vec![start]);
    }
    let problem = unweighted(start.clone(), successors, success);
    first_solution(Dfs::new(), &problem, Starts::one(start)).map(Solution::into_states)
}
