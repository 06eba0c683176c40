//! The loop that A* and greedy search share: expand the open node of lowest priority.

use crate::cost::{queue_order, with_rounding};
use crate::meter::Meter;
use crate::run::{Reached, Run, Want};
use crate::store::{Batch, Frontier, Lookup, Node, NodeId, Nodes, Priority};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf};

/// What makes one best-first search differ from another.
pub trait Ranking {
    /// Whether a state moves up the queue, and is even expanded again, when a cheaper path to it
    /// turns up.
    const REOPENS: bool;

    /// The priority of a state, from its path's `cost` and its `estimate`. `None` drops it.
    fn priority<C: Cost>(&self, cost: C, estimate: C, meter: &mut Meter) -> Option<Priority<C>>;
}

pub struct BestFirst<P: Problem, R> {
    ranking: R,
    nodes: Nodes<P::State, P::Cost>,
    frontier: Frontier<P::Cost>,
    batch: Batch<P::State, P::Cost>,
    /// Taken from the frontier and not yet expanded.
    current: Option<NodeId>,
}

impl<P: Problem, R: Ranking> Run<P> for BestFirst<P, R> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            if let Some(id) = self.current {
                meter.may_expand()?;
                self.current = None;
                self.expand(id, problem, meter)?;
            }
            self.open_batch(problem, meter)?;
            if self.batch.seed(problem, &self.nodes, meter) {
                meter.poll()?;
                continue;
            }
            let Some(id) = self.frontier.pop(meter)? else { return Ok(Reached::End) };
            let node = &mut self.nodes[id];
            // A node found again by a cheaper path has left its old entry in the frontier.
            if node.is_closed() {
                meter.poll()?;
                continue;
            }
            node.close();
            self.current = Some(id);
            if problem.is_goal(&node.state) && node.parent().is_some() && node.mark() {
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.nodes.path(problem, self.current.expect("a goal was just reached"))
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.nodes.closest(problem)
    }
}

impl<P: Problem, R: Ranking> BestFirst<P, R> {
    pub(super) fn new(ranking: R, problem: &P, starts: Vec<P::State>) -> Self {
        let nodes = Nodes::new(if problem.is_tree() { Lookup::Never } else { Lookup::Hash });
        Self { ranking, nodes, frontier: Frontier::new(), batch: Batch::new(starts), current: None }
    }

    #[inline(always)]
    fn expand(&mut self, id: NodeId, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        if let Some(upcoming) = self.frontier.upcoming() {
            self.nodes.prefetch(upcoming);
        }
        // Most problems have a step straight back, which one comparison spares a lookup.
        let back = self.nodes[id].parent().map(|parent| &self.nodes[parent].state);
        self.batch.expand(problem, &self.nodes, id, back, meter)
    }

    /// Puts each child that is new, or reached more cheaply, on the frontier. The first one given
    /// goes on last, and so comes off first among equals.
    #[inline(always)]
    fn open_batch(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        while let Some(child) = self.batch.children.last() {
            self.nodes.reserve(meter)?;
            let known = self.nodes.find(child.hash, &child.node);
            let Node { state, cost, .. } = &child.node;
            let priority = match known {
                Some(id) if !Self::improves(*cost, &self.nodes[id]) => None,
                _ => meter
                    .estimate(problem.heuristic(state))
                    .and_then(|estimate| self.ranking.priority(*cost, estimate, meter)),
            };
            let Some(priority) = priority else {
                self.batch.children.pop();
                continue;
            };
            if known.is_none() || R::REOPENS {
                let bytes = if known.is_none() { problem.heap_bytes(state) } else { 0 };
                meter.claim(bytes)?;
                let id = known.unwrap_or(self.nodes.len());
                self.frontier.push(priority, id, meter).inspect_err(|_| meter.release(bytes))?;
            }
            let Some(child) = self.batch.children.pop() else { break };
            match known {
                Some(id) => self.nodes[id].reroute(child.node),
                None => _ = self.nodes.add(child.hash, child.node, meter),
            }
        }
        meter.sound()
    }

    #[inline(always)]
    fn improves(cost: P::Cost, node: &Node<P::State, P::Cost>) -> bool {
        cost < node.cost
            && match node.is_closed() {
                true => R::REOPENS && with_rounding(cost) < node.cost,
                false => queue_order(cost, node.cost).is_lt(),
            }
    }
}
