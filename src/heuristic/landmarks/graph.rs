//! A copy of a problem's steps between numbered states, and Dijkstra's algorithm on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Budgeted, Lookup, NodeId, Registry, filled, make_room_in_heap};
use crate::{Collector, Cost, ErrorKind, Reversible};

/// Every whole number below this is an `f64`.
pub(super) const EXACT_BELOW: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Clone, Copy, PartialEq)]
struct Edge {
    to: NodeId,
    cost: f64,
}

/// The edges of a node are in order of their ends, one for each end.
#[derive(PartialEq)]
pub(super) struct Graph {
    /// Where each node's edges begin, and where the last one's end.
    firsts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Graph {
    /// Numbers all states that steps in either direction join to the start or a goal.
    pub(super) fn explore<P: Reversible>(
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(Self, Registry<P::State, u32>), ErrorKind> {
        let mut states = Registry::new(Lookup::Keyed);
        for state in std::iter::once(problem.initial()).chain(problem.goals()) {
            meter.deadline.poll()?;
            states.intern(state, None, problem, meter)?;
        }
        let mut graph = Self { firsts: filled(1, 0, meter)?, edges: Vec::new() };
        let (mut out, mut edges) = (Collector::new(), Vec::new());
        while graph.len() < states.len() as usize {
            meter.check_limits()?;
            let from = graph.len() as NodeId;
            problem.on_expand(&states[from].state);
            problem.successors(&states[from].state, &mut out);
            let forwards = out.steps.len();
            problem.predecessors(&states[from].state, &mut out);
            meter.count_and_check(&mut out)?;
            for (place, (_, state, cost)) in out.steps.drain(..).enumerate() {
                if is_step(cost) {
                    let (to, _) = states.intern(state, None, problem, meter)?;
                    if place < forwards && to != from {
                        edges.push(Edge { to, cost: number_at_most(cost) });
                    }
                }
            }
            edges.sort_unstable_by(|a, b| a.to.cmp(&b.to).then(a.cost.total_cmp(&b.cost)));
            edges.dedup_by_key(|edge| edge.to);
            graph.edges.make_room(edges.len(), &mut meter.memory)?;
            graph.edges.append(&mut edges);
            graph.firsts.push_within(graph.edges.len(), &mut meter.memory)?;
        }
        Ok((graph, states))
    }

    pub(super) fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    fn edges(&self, from: usize) -> &[Edge] {
        &self.edges[self.firsts[from]..self.firsts[from + 1]]
    }

    /// Returns the graph with every edge turned round, or `None` if that is the same graph.
    pub(super) fn reversed(&self, meter: &mut Meter) -> Result<Option<Self>, ErrorKind> {
        let mut firsts = filled(self.firsts.len(), 0, meter)?;
        for edge in &self.edges {
            meter.deadline.poll()?;
            firsts[edge.to as usize] += 1;
        }
        for node in 1..firsts.len() {
            firsts[node] += firsts[node - 1];
        }
        let mut edges = filled(self.edges.len(), Edge { to: 0, cost: 0.0 }, meter)?;
        for from in (0..self.len()).rev() {
            meter.deadline.poll()?;
            for &Edge { to, cost } in self.edges(from) {
                firsts[to as usize] -= 1;
                edges[firsts[to as usize]] = Edge { to: from as NodeId, cost };
            }
        }
        let reversed = Self { firsts, edges };
        if reversed != *self {
            return Ok(Some(reversed));
        }
        reversed.free(meter);
        Ok(None)
    }

    pub(super) fn free(self, meter: &mut Meter) {
        meter.memory.release(self.firsts.bytes() + self.edges.bytes());
    }
}

/// The cheapest paths from one root.
pub(super) struct Tree {
    /// Infinite where there is no path.
    pub(super) distances: Vec<f64>,
    pub(super) parents: Vec<NodeId>,
    /// The nodes that have a path, each after its parent.
    pub(super) order: Vec<NodeId>,
    /// The bits of floats that are not negative are in the floats' order.
    open: BinaryHeap<Reverse<(u64, NodeId)>>,
}

impl Tree {
    pub(super) fn new(nodes: usize, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let mut order = Vec::new();
        order.make_exact_room(nodes, &mut meter.memory)?;
        let (distances, parents) = (filled(nodes, f64::INFINITY, meter)?, filled(nodes, 0, meter)?);
        Ok(Self { distances, parents, order, open: BinaryHeap::new() })
    }

    /// Becomes the tree of `root`.
    pub(super) fn grow(
        &mut self,
        graph: &Graph,
        root: usize,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let Self { distances, parents, order, open } = self;
        order.drain(..).for_each(|node| distances[node as usize] = f64::INFINITY);
        distances[root] = 0.0;
        make_room_in_heap(open, 1, &mut meter.memory)?;
        open.push(Reverse((0, root as NodeId)));
        while let Some(Reverse((bits, from))) = open.pop() {
            let distance = f64::from_bits(bits);
            if distance > distances[from as usize] {
                continue;
            }
            meter.check_limits()?;
            let edges = graph.edges(from as usize);
            meter.counts.expanded += 1;
            meter.counts.generated += edges.len() as u64;
            order.push(from);
            make_room_in_heap(open, edges.len(), &mut meter.memory)?;
            for &Edge { to, cost } in edges {
                let through = sum_at_most(distance, cost);
                if through < distances[to as usize] {
                    (distances[to as usize], parents[to as usize]) = (through, from);
                    open.push(Reverse((through.to_bits(), to)));
                }
            }
        }
        Ok(())
    }
}

fn number_at_most<C: Cost>(cost: C) -> f64 {
    let number = cost.to_number().unwrap_or(0.0);
    if number < EXACT_BELOW { number } else { number.next_down() }
}

/// Adds and rounds down. Two distances then differ by no more than the steps between them, however
/// small those are beside the way to the landmark. The test is Dekker's, and is exact.
#[inline]
fn sum_at_most(left: f64, right: f64) -> f64 {
    let sum = left + right;
    if sum - left > right || sum - right > left { sum.next_down() } else { sum }
}
