//! Slow, plain answers that the engines must match.

use super::erased::{Action, Path};
use super::graph::{Graph, Node};
use statewalk::{Collector, Cost, Problem};
use std::collections::{BTreeMap, BTreeSet};

/// Bellman-Ford: the least cost of each node that a path reaches without overflow.
pub fn distances<K: Cost>(edges: &[(Node, Node, K)], sources: &[Node]) -> BTreeMap<Node, K> {
    let mut best: BTreeMap<Node, K> = sources.iter().map(|&node| (node, K::ZERO)).collect();
    loop {
        let mut improved = false;
        for &(from, to, step) in edges {
            let Some(cost) = best.get(&from).and_then(|so_far| so_far.checked_add(step)) else {
                continue;
            };
            if best.get(&to).is_none_or(|&known| cost < known) {
                best.insert(to, cost);
                improved = true;
            }
        }
        if !improved {
            return best;
        }
    }
}

/// The least cost of each node from the starts.
pub fn costs<K: Cost>(graph: &Graph<K>) -> BTreeMap<Node, K> {
    distances(&graph.steps().collect::<Vec<_>>(), &graph.starts)
}

/// The least cost from each node to a goal.
pub fn costs_to_go<K: Cost>(graph: &Graph<K>) -> BTreeMap<Node, K> {
    let reversed: Vec<_> = graph.steps().map(|(from, to, cost)| (to, from, cost)).collect();
    distances(&reversed, &graph.goals)
}

/// The cost of the cheapest solution that fits in `K`.
pub fn least_cost<K: Cost>(graph: &Graph<K>) -> Option<K> {
    let goals = costs(graph).into_iter().filter(|(node, _)| graph.is_goal(node));
    goals.map(|(_, cost)| cost).reduce(|best, cost| if cost < best { cost } else { best })
}

/// The fewest actions to each node from `sources`, whatever they cost.
pub fn depths<K: Cost>(graph: &Graph<K>, sources: &[Node]) -> BTreeMap<Node, usize> {
    let edges: Vec<_> = graph.steps().map(|(from, to, _)| (from, to, 1)).collect();
    distances(&edges, sources)
}

/// The goals at most `max_depth` actions from a start, in order of number.
pub fn goals_within<K: Cost>(graph: &Graph<K>, max_depth: usize) -> Vec<Node> {
    let near = depths(graph, &graph.starts).into_iter().filter(|&(_, depth)| depth <= max_depth);
    near.map(|(node, _)| node).filter(|node| graph.is_goal(node)).collect()
}

/// Every path to a goal that repeats no node and has at most `max_depth` actions, sorted.
pub fn simple_paths<K: Cost>(graph: &Graph<K>, max_depth: usize) -> Vec<Vec<Node>> {
    paths_where(graph, |path, next| path.len() <= max_depth && !path.contains(&next))
}

/// As `simple_paths`, but nodes may repeat.
pub fn walks<K: Cost>(graph: &Graph<K>, max_depth: usize) -> Vec<Vec<Node>> {
    paths_where(graph, |path, _| path.len() <= max_depth)
}

fn paths_where<K: Cost>(
    graph: &Graph<K>,
    allows: impl Fn(&[Node], Node) -> bool,
) -> Vec<Vec<Node>> {
    let mut open: BTreeSet<Vec<Node>> = graph.starts.iter().map(|&start| vec![start]).collect();
    let mut found = Vec::new();
    while let Some(path) = open.pop_first() {
        let last = path[path.len() - 1];
        for (from, to, _) in graph.steps() {
            if from == last && allows(&path, to) {
                open.insert([&path[..], &[to]].concat());
            }
        }
        if graph.is_goal(&last) {
            found.push(path);
        }
    }
    found
}

/// Panics unless each action is a cheapest step from its state to the next, and the cost their sum.
#[track_caller]
pub fn assert_replays<P: Problem<Action = Action>>(
    problem: &P,
    path: &Path<P::State, P::Cost>,
    context: impl std::fmt::Debug,
) {
    assert_eq!(path.states().len(), path.actions().len() + 1, "{context:?}");
    assert!(path.states().last() == Some(path.goal()), "{context:?}");
    let mut total = P::Cost::ZERO;
    for (pair, action) in path.states().windows(2).zip(path.actions()) {
        let mut listed = Collector::new();
        problem.successors(&pair[0], &mut listed);
        let mut parallel = listed.steps().iter().filter(|step| step.1 == pair[1]);
        let Some(&(_, _, cost)) = parallel.clone().find(|step| step.0 == *action) else {
            panic!("{context:?}: action {action} does not lead to the next state");
        };
        assert!(cost < P::Cost::MAX, "{context:?}: action {action} is no step");
        // Sums are compared, since floats that differ in their last bit can add up alike.
        let sum = total.checked_add(cost).expect("a reported path fits its cost type");
        let is_cheapest = parallel.all(|step| total.checked_add(step.2).is_none_or(|it| it >= sum));
        assert!(is_cheapest, "{context:?}: action {action} is the dearer");
        total = sum;
    }
    assert_eq!(path.cost(), total, "{context:?}");
}
