//! Dijkstra's algorithm: to a goal, to every node, or from both ends.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use crate::compat::cost::{PathCost, checked_sum};
use crate::compat::dijkstra_search::Dijkstra;
use crate::compat::table::{Id, NONE};
use crate::compat::tree::{Label, START};

/// Returns a cheapest path from `start` to a node for which `success` holds, both included, and its
/// cost.
///
/// # Panics
///
/// If a step costs less than zero, or if there is no path unless it is one whose cost overflows.
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, mut success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let mut search = Dijkstra::new(start);
    let Some(goal) = search.run(successors, |node, _| success(node)) else {
        search.tree.assert_complete();
        return None;
    };
    Some(search.tree.path(goal))
}

/// Maps each node that `start` reaches, but not `start` itself, to its parent on a cheapest path
/// and its least cost. [`build_path`] follows the parents.
///
/// # Panics
///
/// If a step costs less than zero, or if a node's least cost overflows.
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
/// it accepts, which is returned too. A node is shown again for each dearer way that was queued.
///
/// The costs of the nodes shown are the least. The map also has their successors, at the least cost
/// found by then, if that fits the type.
///
/// # Panics
///
/// If a step costs less than zero, or if the least cost of the next node to show overflows.
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    mut stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let mut search = Dijkstra::new(start);
    let end = search.run(successors, |node, _| stop(node));
    if end.is_none() {
        search.tree.assert_complete();
    }
    let nodes = &search.tree.nodes;
    let node = |id: Id| nodes.state(id).clone();
    let parents =
        (START + 1..nodes.len()).map(|id| (node(id), (node(nodes[id].parent), nodes[id].g)));
    (parents.collect(), end.map(node))
}

/// Follows `parents` from `target` back to a node that has none, and returns that path from its
/// start.
///
/// # Panics
///
/// If the parents run in a circle.
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C)>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let ancestors = std::iter::successors(Some(target), |node| Some(&parents.get(node)?.0));
    let mut path: Vec<N> = ancestors.take(parents.len() + 2).cloned().collect();
    assert!(path.len() <= parents.len() + 1, "the parents run in a circle");
    path.reverse();
    path
}

/// Returns a cheapest path from `start` to `end` and its cost, searching from both. `predecessors`
/// must give each edge the cost that `successors` does.
///
/// # Panics
///
/// As [`dijkstra`] does.
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    mut successors: FS,
    mut predecessors: FP,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FS: FnMut(&N) -> IS,
    IS: IntoIterator<Item = (N, C)>,
    FP: FnMut(&N) -> IP,
    IP: IntoIterator<Item = (N, C)>,
{
    if start == end {
        return Some((vec![start.clone()], C::zero()));
    }
    let (mut forwards, mut backwards) = (Dijkstra::new(start), Dijkstra::new(end));
    // The least cost of a whole path, and the ids of the node where its halves meet.
    let mut best: Option<(C, Id, Id)> = None;
    while let (Some(ahead), Some(behind)) = (forwards.least_cost(), backwards.least_cost()) {
        let floor = checked_sum(ahead, behind);
        if best.is_some_and(|(cost, ..)| floor.is_none_or(|floor| floor >= cost)) {
            break;
        }
        let mut meet = |cost: C, near: Id, far: Id| {
            if best.is_none_or(|(least, ..)| cost < least) {
                best = Some((cost, near, far));
            }
        };
        expand_towards(&mut forwards, &backwards, &mut successors, &mut meet);
        expand_towards(&mut backwards, &forwards, &mut predecessors, |cost, far, near| {
            meet(cost, near, far);
        });
    }
    let Some((cost, near, far)) = best else {
        // Unless the backward side has reached all that it can, the forward side has to decide.
        if backwards.least_cost().is_some() || backwards.tree.has_lost_a_node() {
            forwards.run(successors, |_, _| false);
            forwards.tree.assert_complete();
        }
        return None;
    };
    let (mut path, _) = forwards.tree.path(near);
    path.extend(backwards.tree.path(far).0.into_iter().rev().skip(1));
    Some((path, cost))
}

/// Expands the next node of `side`. For each child that `other` has too, it gives `meet` the cost
/// of the whole path and the child's id on each side.
#[inline]
fn expand_towards<N: Eq + Hash + Clone, C: PathCost, IN: IntoIterator<Item = (N, C)>>(
    side: &mut Dijkstra<N, C>,
    other: &Dijkstra<N, C>,
    mut steps: impl FnMut(&N) -> IN,
    mut meet: impl FnMut(C, Id, Id),
) {
    let Some((parent, g)) = side.pop() else { return };
    for step in steps(side.tree.nodes.state(parent)) {
        if let Some((id, g)) = side.relax(parent, g, step)
            && let Some(other_id) = other.tree.nodes.get(side.tree.nodes.state(id))
            && let Some(cost) = checked_sum(g, other.tree.nodes[other_id].g)
        {
            meet(cost, id, other_id);
        }
    }
}

/// Visits each node that `start` reaches, the cheapest first. The graph may be infinite.
///
/// # Panics
///
/// The iterator does, if a step costs less than zero, or if the cost of its next node overflows.
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    DijkstraReachable { search: Dijkstra::new(start), successors }
}

/// A node that [`dijkstra_reach`] has reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The node.
    pub node: N,
    /// The node before it on a cheapest path; the start has none.
    pub parent: Option<N>,
    /// The cost of that path.
    pub total_cost: C,
}

/// The iterator of [`dijkstra_reach`].
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is asked"]
pub struct DijkstraReachable<N, C, FN> {
    search: Dijkstra<N, C>,
    successors: FN,
}

impl<N, C, FN, IN> Iterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    type Item = DijkstraReachableItem<N, C>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let search = &mut self.search;
        let Some((id, _)) = search.least_cost().and_then(|_| search.pop()) else {
            search.tree.assert_complete();
            return None;
        };
        let nodes = &search.tree.nodes;
        let (node, Label { parent, g }) = (nodes.state(id).clone(), nodes[id]);
        let parent = (parent != NONE).then(|| nodes.state(parent).clone());
        for step in (self.successors)(&node) {
            search.relax(id, g, step);
        }
        Some(DijkstraReachableItem { node, parent, total_cost: g })
    }
}

impl<N, C, FN> FusedIterator for DijkstraReachable<N, C, FN> where Self: Iterator {}

impl<N, C, FN> fmt::Debug for DijkstraReachable<N, C, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DijkstraReachable").finish_non_exhaustive()
    }
}
