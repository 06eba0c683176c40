//! Iterative-deepening A*.

use std::hash::Hash;

use super::dijkstra::dijkstra;
use crate::compat::cost::{PathCost, checked_sum, estimated_total, is_step};
use crate::compat::table::Table;

struct Child<N, C> {
    node: N,
    g: C,
    /// The step's cost plus the estimate. Siblings are tried in this order, and then in their own.
    rank: C,
    /// How many nodes come before it on its path.
    depth: u32,
}

/// Returns a cheapest path and its cost as [`astar`](super::astar::astar) does, in memory that
/// grows only with the depth, and at the price of expanding nodes many times.
///
/// # Panics
///
/// If a step costs less than zero, or if there is no path unless it is one whose cost overflows.
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let (mut path, mut untried) = (Table::new(), Vec::with_capacity(32));
    let (mut next_threshold, mut has_overflowed) = (Some(heuristic(start)), false);
    while let Some(threshold) = next_threshold.take() {
        untried.push(Child { node: start.clone(), g: C::zero(), rank: C::zero(), depth: 0 });
        while let Some(Child { node, g, depth, .. }) = untried.pop() {
            let f = estimated_total(g, heuristic(&node));
            if f > threshold {
                next_threshold = Some(next_threshold.map_or(f, |least| f.min(least)));
                continue;
            }
            while path.len() > depth {
                path.pop();
            }
            let (id, _) = path.insert(node, ());
            if success(path.state(id)) {
                return Some((path.into_states(), g));
            }
            let first = untried.len();
            for (node, step) in successors(path.state(id)) {
                if is_step(step) && path.get(&node).is_none() {
                    let rank = estimated_total(step, heuristic(&node));
                    match checked_sum(g, step) {
                        Some(g) => untried.push(Child { node, g, rank, depth: depth + 1 }),
                        None => has_overflowed = true,
                    }
                }
            }
            untried[first..].sort_by_key(|child| child.rank);
            untried[first..].reverse();
        }
    }
    // Only a search that remembers its nodes can tell whether an overflow hid any.
    if has_overflowed { dijkstra(start, successors, success) } else { None }
}
