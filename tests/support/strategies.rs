//! Seeded random graphs.

#[allow(unused_imports, reason = "not every test binary checks properties")]
pub use super::check::check;
use super::graph::{Graph, Node};
use super::reference;
use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::Cost;

/// No random graph has more nodes, so no simple path has this many actions.
pub const MAX_NODES: Node = 8;

/// Graphs with cycles, self-loops, parallel edges, zero and `MAX` costs, any number of goals and
/// several starts, some repeated. The heuristic is admissible, seldom consistent, and marks some
/// of the dead ends.
pub fn graphs<K: Cost>(cost: impl Strategy<Value = K> + 'static) -> BoxedStrategy<Graph<K>> {
    let cost = cost.boxed();
    let step = prop_oneof![16 => cost.clone(), 3 => Just(K::ZERO), 1 => Just(K::MAX)];
    let guess = prop_oneof![Just(K::ZERO), cost, Just(K::MAX)];
    let node = || 0..MAX_NODES;
    let starts = prop_oneof![2 => vec(node(), 1), 1 => vec(node(), 2..5)];
    let edges = vec((node(), node(), step), 0..26);
    (edges, starts, vec(node(), 0..4), vec(guess, MAX_NODES as usize))
        .prop_map(|(edges, starts, goals, guesses)| {
            let graph = Graph { starts, goals, ..Graph::new(&edges) };
            let estimates = admissible(&graph, &guesses);
            graph.estimates(&estimates)
        })
        .boxed()
}

/// Lowers each guess that would overestimate.
fn admissible<K: Cost>(graph: &Graph<K>, guesses: &[K]) -> Vec<(Node, K)> {
    let to_go = reference::costs_to_go(graph);
    let is_dead_end = |node: Node| {
        let reached = reference::depths(graph, &[node]);
        !graph.goals.iter().any(|goal| reached.contains_key(goal))
    };
    let lowered = |node: Node, guess: K| match to_go.get(&node) {
        Some(&exact) if exact < guess => exact,
        _ if guess < K::MAX || is_dead_end(node) => guess,
        _ => K::ZERO,
    };
    (0..).zip(guesses).map(|(node, &guess)| (node, lowered(node, guess))).collect()
}
