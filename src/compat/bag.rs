//! All the cheapest paths.
//!
//! [`cheapest_paths`](crate::analysis::cheapest_paths) asks for each node's successors a second
//! time, which an `FnMut` would notice. Here the steps are kept as they are generated.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::iter::FusedIterator;

use super::cost::{Carrier, PathCost, with_carrier};
use super::run::{best_first, or_panic, weighted};
use crate::Problem;
use crate::meter::Meter;
use crate::store::{NoInfo, Node, NodeId};

/// Returns an iterator over all the cheapest paths from `start` to nodes for which `success` holds,
/// and their cost. `heuristic` must not overestimate. No path has a node twice.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    with_carrier!(all_cheapest::<C>(start, successors, heuristic, success))
}

/// Collects the paths of [`astar_bag`], of which there can be exponentially many.
///
/// # Panics
///
/// If a step costs less than zero.
pub fn astar_bag_collect<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<Vec<N>>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar_bag(start, successors, heuristic, success).map(|(paths, cost)| (paths.collect(), cost))
}

fn all_cheapest<K, N, C, IN>(
    start: &N,
    mut successors: impl FnMut(&N) -> IN,
    heuristic: impl FnMut(&N) -> C,
    mut success: impl FnMut(&N) -> bool,
) -> Option<(AstarSolution<N>, C)>
where
    K: Carrier<C>,
    N: Eq + Hash + Clone,
    C: PathCost,
    IN: IntoIterator<Item = (N, C)>,
{
    let (steps, current) = (RefCell::new(Vec::with_capacity(32)), Cell::new(0));
    let keep =
        |(next, cost): &(N, C)| steps.borrow_mut().push((current.get(), next.clone(), *cost));
    let successors = |node: &N| successors(node).into_iter().inspect(keep);
    let (problem, meter) =
        (&weighted::<K, _, _, _>(start, successors, heuristic, |_| false), &mut Meter::unlimited());
    let (mut run, mut least, mut goals) = (best_first(problem, meter), None::<K>, Vec::new());
    or_panic(run.search(problem, meter, |id, node: &mut Node<N, K>| {
        let is_past =
            |least| node.cost.checked_add(problem.heuristic(&node.state)).is_none_or(|f| f > least);
        if least.is_some_and(is_past) || node.cost.restore().is_none() {
            return true;
        }
        if success(&node.state) {
            least.get_or_insert(node.cost);
            goals.push(id);
        }
        current.set(id);
        false
    }));
    let (cost, registry) = (least?.restore()?, &mut run.storage.registry);
    or_panic(registry.finish_growth(&NoInfo, meter));
    let is_tight = |(from, next, step): (NodeId, N, C)| {
        let to = registry.find(&next, &NoInfo).filter(|&to| to != START && to != from)?;
        (registry[from].cost.checked_add(K::of_step(step)) == Some(registry[to].cost))
            .then_some((to, from))
    };
    let steps = steps.take().into_iter().filter_map(is_tight).collect();
    let nodes = registry.iter().map(|node| node.state.clone()).collect();
    Some((AstarSolution::new(nodes, steps, &goals), cost))
}

const START: NodeId = 0;

/// The iterator of [`astar_bag`].
#[derive(Clone, Debug)]
#[must_use = "an iterator does nothing until it is asked"]
pub struct AstarSolution<N> {
    nodes: Vec<N>,
    /// Each node's parents on cheapest paths. The goals are the parents of one more node.
    parents: Vec<NodeId>,
    first_parent: Vec<usize>,
    /// A depth-first search back from that node: each node, and the next of its parents to try.
    stack: Vec<(NodeId, usize)>,
    /// Steps that cost nothing can run in a circle.
    is_on_stack: Vec<bool>,
}

impl<N> AstarSolution<N> {
    /// `steps` are pairs of a node and its parent.
    fn new(nodes: Vec<N>, mut steps: Vec<(NodeId, NodeId)>, goals: &[NodeId]) -> Self {
        let end = nodes.len();
        steps.extend(goals.iter().map(|&goal| (end as NodeId, goal)));
        steps.sort_unstable_by_key(|&(to, from)| u64::from(to) << NodeId::BITS | u64::from(from));
        steps.dedup();
        let mut first_parent = vec![0; end + 2];
        steps.iter().for_each(|&(to, _)| first_parent[to as usize + 1] += 1);
        (1..end + 2).for_each(|node| first_parent[node] += first_parent[node - 1]);
        let (parents, stack) =
            (steps.iter().map(|step| step.1).collect(), vec![(end as NodeId, first_parent[end])]);
        Self { nodes, parents, first_parent, stack, is_on_stack: vec![false; end + 1] }
    }
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        loop {
            let (node, next) = self.stack.last_mut()?;
            if *next == self.first_parent[*node as usize + 1] {
                self.is_on_stack[*node as usize] = false;
                self.stack.pop();
                continue;
            }
            let parent = self.parents[*next];
            *next += 1;
            if parent == START {
                let path =
                    std::iter::once(START).chain(self.stack[1..].iter().rev().map(|frame| frame.0));
                return Some(path.map(|id| self.nodes[id as usize].clone()).collect());
            } else if !std::mem::replace(&mut self.is_on_stack[parent as usize], true) {
                self.stack.push((parent, self.first_parent[parent as usize]));
            }
        }
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}
