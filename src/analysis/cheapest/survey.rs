//! The search behind all cheapest paths: A*, carried on through every tie with its answer.

use super::graph::Graph;
use crate::cost::{larger, saturating_sum, with_rounding};
use crate::meter::Meter;
use crate::store::{Batch, Budgeted, Lookup, NodeId, Nodes, OpenSet};
use crate::{AStar, Cost, ErrorKind, Problem};

const FULL_BATCH: usize = 128;

/// Vertices are nodes, and the start is the first.
pub(super) struct Survey<S, C> {
    pub(super) nodes: Nodes<S, C>,
    pub(super) cost: C,
    /// The steps that reach their state at its least cost.
    pub(super) graph: Graph,
    /// Only for the goals of least cost.
    pub(super) is_goal: Vec<bool>,
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Survey<S, C> {
    pub(super) fn new<P>(problem: &P, meter: &mut Meter) -> Result<Self, ErrorKind>
    where
        P: Problem<State = S, Cost = C>,
    {
        let start = problem.initial();
        meter.claim(problem.heap_bytes(&start))?;
        let mut open = OpenSet::new(AStar::new(), Lookup::Hash, vec![start]);
        let cost = mark_candidates(&mut open, problem, meter)?;
        let (mut nodes, ceiling) = (open.nodes, with_rounding(cost));
        let (mut graph, mut is_goal) = (Graph::default(), Vec::new());
        let (mut batch, mut targets) = (Batch::new(), Vec::new());
        while graph.len() < nodes.len() as usize {
            // Several nodes are expanded before any lookup, so that the cache misses overlap.
            let first = is_goal.len() as NodeId;
            for id in first..nodes.len() {
                let is_candidate = !nodes[id].mark();
                let is_cheap = is_candidate && nodes[id].cost <= ceiling;
                is_goal.push_within(is_cheap && problem.is_goal(&nodes[id].state), meter)?;
                meter.poll()?;
                if is_candidate {
                    meter.may_expand()?;
                    batch.expand(problem, &nodes, id, false, meter)?;
                }
                let looks_ahead = nodes.is_large() && meter.has_memory_to_spare();
                if !looks_ahead || batch.children.len() >= FULL_BATCH {
                    break;
                }
            }
            batch.load_twins(&nodes);
            let mut children = batch.children.drain(..).peekable();
            for id in first..is_goal.len() as NodeId {
                while let Some(child) = children.next_if(|child| child.node.parent() == Some(id)) {
                    targets.extend(nodes.find(child.hash, &child.node).filter(|&target| {
                        target != id && child.node.cost <= with_rounding(nodes[target].cost)
                    }));
                }
                graph.push(&mut targets, meter)?;
            }
        }
        Ok(Self { nodes, cost, graph, is_goal })
    }
}

/// Returns the least cost, after expanding and marking every node whose f is no higher. Each state
/// of a cheapest path is among them, at its own least cost.
fn mark_candidates<P: Problem>(
    open: &mut OpenSet<P::State, P::Cost, AStar>,
    problem: &P,
    meter: &mut Meter,
) -> Result<P::Cost, ErrorKind> {
    let mut least = None;
    while let Some(id) = open.take_best(problem, meter)? {
        let node = &mut open.nodes[id];
        if let Some(least) = least {
            let estimate = larger(problem.heuristic(&node.state), P::Cost::ZERO);
            if saturating_sum(node.cost, estimate) > with_rounding(least) {
                break;
            }
        }
        if least.is_none_or(|least| node.cost < least) && problem.is_goal(&node.state) {
            least = Some(node.cost);
        }
        node.mark();
        // Goals are expanded too: another may lie behind at no cost.
        meter.may_expand()?;
        open.expand(id, problem, meter)?;
    }
    least.ok_or_else(|| meter.exhaustive().err().unwrap_or(ErrorKind::NoSolution))
}
