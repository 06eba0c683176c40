//! Iterative deepening.

use std::hash::Hash;

use super::cost::{Carrier, PathCost, with_carrier};
use super::run::{first_solution, weighted};
use crate::IdaStar;
use crate::engine::Starts;

/// Returns what [`astar`](super::astar) does, by IDA*: in memory that grows only with the depth,
/// and at the price of expanding nodes many times.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    with_carrier!(cheapest_path::<C>(start, successors, heuristic, success))
}

fn cheapest_path<K, N, C, IN>(
    start: &N,
    successors: impl FnMut(&N) -> IN,
    heuristic: impl FnMut(&N) -> C,
    mut success: impl FnMut(&N) -> bool,
) -> Option<(Vec<N>, C)>
where
    K: Carrier<C>,
    N: Eq + Hash + Clone,
    C: PathCost,
    IN: IntoIterator<Item = (N, C)>,
{
    if success(start) {
        return Some((vec![start.clone()], C::zero()));
    }
    let problem = weighted::<K, _, _, _>(start, successors, heuristic, success);
    let solution = first_solution(IdaStar::new(), &problem, Starts::one(start.clone()))?;
    let cost = solution.cost().restore()?;
    Some((solution.into_states(), cost))
}

/// Returns a path of the fewest steps from `start` to a node for which `success` holds, by
/// depth-first searches to ever greater depths.
pub fn iddfs<N, FN, IN, FS>(start: N, mut successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    if success(&start) {
        return Some(vec![start]);
    }
    // The engines need `Clone` and `Hash`, which this signature does not give.
    let (mut path, mut untried) = (Vec::with_capacity(8), Vec::with_capacity(8));
    path.push(start);
    for depth in 1.. {
        let (mut children, mut has_reached_depth) = (successors(&path[0]).into_iter(), false);
        loop {
            let Some(child) = children.find(|child| !path.contains(child)) else {
                let Some(siblings) = untried.pop() else { break };
                children = siblings;
                path.pop();
                continue;
            };
            if path.len() < depth {
                untried.push(std::mem::replace(&mut children, successors(&child).into_iter()));
                path.push(child);
            } else if success(&child) {
                path.push(child);
                return Some(path);
            } else {
                has_reached_depth = true;
            }
        }
        if !has_reached_depth {
            break;
        }
    }
    None
}
