//! A* and Dijkstra's algorithm.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use num_traits::Bounded;

use super::cost::{Carrier, PathCost, with_carrier};
use super::run::{best_first, or_panic, weighted};
use crate::meter::Meter;
use crate::store::Node;

/// Returns a cheapest path from `start` to a node for which `success` holds, both included, and its
/// cost. `heuristic` must not overestimate the cost from a node to a goal.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn astar<N, C, FN, IN, FH, FS>(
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

/// Returns what [`astar`] does, by that same search.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn fringe<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost + Bounded,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar(start, successors, heuristic, success)
}

/// Returns what [`astar`] does with no heuristic.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    astar(start, successors, |_| C::zero(), success)
}

/// Maps each node that `start` reaches, but not `start` itself, to its parent on a cheapest path
/// and its least cost. [`build_path`] follows the parents.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    dijkstra_partial(start, successors, |_| false).0
}

/// Like [`dijkstra_all`], but shows `stop` each node in order of cost, and ends at the first that
/// it accepts, which is returned too.
///
/// The costs of the nodes shown are the least. The map also has their successors, at the least cost
/// found by then.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    with_carrier!(parents::<C>(start, successors, stop))
}

/// Follows `parents` from `target` back to a node that has none, and returns that path from its
/// start.
///
/// # Panics
///
/// If the parents run in a circle.
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C), impl BuildHasher>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let ancestors = std::iter::successors(Some(target), |node| Some(&parents.get(node)?.0));
    let mut path: Vec<N> = ancestors.take(parents.len() + 2).cloned().collect();
    assert!(path.len() <= parents.len() + 1, "the parents run in a circle");
    path.reverse();
    path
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
    let (problem, meter) =
        (&weighted::<K, _, _, _>(start, successors, heuristic, |_| false), &mut Meter::unlimited());
    let mut run = best_first(problem, meter);
    let end = or_panic(run.search(problem, meter, |_, node: &mut Node<N, K>| {
        node.cost.restore().is_none() || success(&node.state)
    }))?;
    let registry = &run.storage.registry;
    let path = registry.path_states(end).ok()?;
    Some((path, registry.path_cost(end).restore()?))
}

fn parents<K, N, C, IN>(
    start: &N,
    successors: impl FnMut(&N) -> IN,
    mut stop: impl FnMut(&N) -> bool,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    K: Carrier<C>,
    N: Eq + Hash + Clone,
    C: PathCost,
    IN: IntoIterator<Item = (N, C)>,
{
    let (problem, meter) = (
        &weighted::<K, _, _, _>(start, successors, |_| C::zero(), |_| false),
        &mut Meter::unlimited(),
    );
    let mut run = best_first(problem, meter);
    let end = or_panic(run.search(problem, meter, |_, node: &mut Node<N, K>| {
        node.cost.restore().is_none() || stop(&node.state)
    }));
    let registry = &run.storage.registry;
    let mut parents = HashMap::with_capacity((registry.len() as usize).saturating_sub(1));
    for node in registry.iter() {
        if let Some((parent, cost)) = node.parent().zip(node.cost.restore()) {
            parents.insert(node.state.clone(), (registry[parent].state.clone(), cost));
        }
    }
    let end = end.map(|id| &registry[id]).filter(|node| node.cost.restore().is_some());
    (parents, end.map(|node| node.state.clone()))
}
