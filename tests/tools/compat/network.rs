//! Small random graphs with cycles, self-loops, parallel edges and several goals.

use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;

pub const NODES: u8 = 9;

#[derive(Clone, Debug)]
pub struct Network {
    pub edges: Vec<(u8, u8, u32)>,
    pub goals: Vec<u8>,
    /// An estimate for each node, which may be too high.
    pub guesses: Vec<u32>,
}

pub fn networks(least_cost: u32) -> impl Strategy<Value = Network> {
    networks_of(NODES, 0..30, least_cost..5)
}

pub fn networks_of(
    nodes: u8,
    edges: Range<usize>,
    costs: Range<u32>,
) -> impl Strategy<Value = Network> {
    let edges = vec((0..nodes, 0..nodes, costs), edges);
    (edges, vec(0..nodes, 0..3), vec(0..9_u32, nodes as usize))
        .prop_map(|(edges, goals, guesses)| Network { edges, goals, guesses })
}

impl Network {
    pub fn steps(&self, node: &u8) -> Vec<(u8, u32)> {
        self.edges.iter().filter(|edge| edge.0 == *node).map(|edge| (edge.1, edge.2)).collect()
    }

    pub fn next(&self, node: &u8) -> Vec<u8> {
        self.steps(node).into_iter().map(|step| step.0).collect()
    }

    pub fn is_goal(&self, node: &u8) -> bool {
        self.goals.contains(node)
    }

    /// Admissible, and seldom consistent.
    pub fn estimate(&self, node: &u8) -> u32 {
        let exact =
            pathfinding::prelude::dijkstra(node, |it| self.steps(it), |it| self.is_goal(it));
        self.guesses[*node as usize].min(exact.map_or(9, |it| it.1))
    }

    /// Panics unless `path` is one.
    pub fn cost_of(&self, path: &[u8]) -> u32 {
        let step = |pair: &[u8]| {
            self.steps(&pair[0]).iter().filter(|it| it.0 == pair[1]).map(|it| it.1).min()
        };
        path.windows(2).map(|pair| step(pair).unwrap()).sum()
    }

    /// Every loopless path from 0, by brute force.
    pub fn all_paths(&self, passes_goals: bool) -> Vec<Vec<u8>> {
        let (mut open, mut paths) = (vec![vec![0]], Vec::new());
        while let Some(path) = open.pop() {
            let last = path.last().unwrap();
            if passes_goals || !self.is_goal(last) {
                let next =
                    (0..NODES).filter(|it| self.next(last).contains(it) && !path.contains(it));
                open.extend(next.map(|it| [&path[..], &[it]].concat()));
            }
            paths.extend(self.is_goal(last).then_some(path));
        }
        paths.sort();
        paths
    }
}
