//! A directed graph as a reversible problem, and Dijkstra's algorithm in its plainest form.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::{Cost, Problem, Reversible, Successors};

#[derive(Clone, Debug)]
pub struct Network<C> {
    pub nodes: usize,
    pub arcs: Vec<(usize, usize, C)>,
    pub start: usize,
    pub goals: Vec<usize>,
    /// A node's index is its number times this.
    pub spacing: Option<usize>,
}

impl<C: Cost> Network<C> {
    pub fn with_costs<D>(&self, cost: impl Fn(C) -> D) -> Network<D> {
        let arcs = self.arcs.iter().map(|&(from, to, old)| (from, to, cost(old))).collect();
        let Self { nodes, start, spacing, .. } = *self;
        Network { nodes, arcs, start, goals: self.goals.clone(), spacing }
    }

    /// The least cost from each node to a goal, where one fits the type.
    pub fn costs_to_goals(&self) -> Vec<Option<C>> {
        let (mut costs, mut is_settled) = (vec![None; self.nodes], vec![false; self.nodes]);
        self.goals.iter().for_each(|&goal| costs[goal] = Some(C::ZERO));
        while let Some((cost, node)) = (0..self.nodes)
            .filter_map(|node| Some((costs[node].filter(|_| !is_settled[node])?, node)))
            .min_by(|a, b| a.partial_cmp(b).unwrap())
        {
            is_settled[node] = true;
            for &(from, _, step) in self.arcs.iter().filter(|arc| arc.1 == node && arc.2 < C::MAX) {
                let sum = cost.checked_add(step);
                if sum.is_some() && (costs[from].is_none() || sum < costs[from]) {
                    costs[from] = sum;
                }
            }
        }
        costs
    }
}

impl<C: Cost> Problem for Network<C> {
    type State = usize;
    type Action = ();
    type Cost = C;

    fn initial(&self) -> usize {
        self.start
    }

    fn successors(&self, &node: &usize, out: &mut impl Successors<Self>) {
        self.arcs.iter().filter(|arc| arc.0 == node).for_each(|arc| out.push((), arc.1, arc.2));
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn state_index(&self, node: &usize) -> Option<usize> {
        self.spacing.map(|spacing| node * spacing)
    }
}

impl<C: Cost> Reversible for Network<C> {
    fn goals(&self) -> Vec<usize> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &usize, out: &mut impl Successors<Self>) {
        self.arcs.iter().filter(|arc| arc.1 == node).for_each(|arc| out.push((), arc.0, arc.2));
    }
}

/// Directed or not, whole or in parts, with loops, free arcs and arcs side by side.
pub fn networks() -> impl Strategy<Value = Network<u32>> {
    (1..24_usize).prop_flat_map(|nodes| {
        let arcs = prop::collection::vec((0..nodes, 0..nodes, 0..100_u32), 0..3 * nodes);
        let goals = prop_oneof![Just(1), 0..4_usize, 9..20_usize]
            .prop_flat_map(move |count| prop::collection::vec(0..nodes, count));
        let spacing = prop::sample::select(vec![None, Some(1), Some(5), Some(usize::MAX / 32)]);
        (arcs, any::<bool>(), 0..nodes, goals, spacing).prop_map(
            move |(mut arcs, is_two_way, start, goals, spacing)| {
                if is_two_way {
                    arcs.extend(arcs.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
                }
                Network { nodes, arcs, start, goals, spacing }
            },
        )
    })
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A square of cells, in which a step costs what the cell that it enters does. The goal is cell 0.
#[derive(Clone, Copy)]
pub struct Hills {
    pub side: usize,
    pub has_index: bool,
}

impl Hills {
    pub fn height(cell: usize) -> u32 {
        (cell * cell % 1009 % 9) as u32 + 1
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, x, y) = (self.side, cell % self.side, cell / self.side);
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        around
            .into_iter()
            .filter(move |&(x, y)| x < side && y < side)
            .map(move |(x, y)| y * side + x)
    }
}

impl Problem for Hills {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> usize {
        self.side * self.side - 1
    }

    fn successors(&self, &cell: &usize, out: &mut impl Successors<Self>) {
        self.neighbours(cell).for_each(|next| out.push((), next, Self::height(next)));
    }

    fn is_goal(&self, &cell: &usize) -> bool {
        cell == 0
    }

    fn state_index(&self, &cell: &usize) -> Option<usize> {
        self.has_index.then_some(cell)
    }
}

impl Reversible for Hills {
    fn goals(&self) -> Vec<usize> {
        vec![0]
    }

    fn predecessors(&self, &cell: &usize, out: &mut impl Successors<Self>) {
        self.neighbours(cell).for_each(|last| out.push((), last, Self::height(cell)));
    }
}
