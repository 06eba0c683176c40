//! Checks that the bound of a problem under `Maximize` is never too low.
//!
//! `Maximize` itself notices a path that earns more than its bound, to within rounding. So the audit
//! finds the richest way on from each state, and walks those that look too rich.

use super::Fault;
use super::auditor::{Auditor, Place, Step};
use crate::problem::maximize::BoundTooLow;
use crate::store::NodeId;
use crate::{Collector, Cost, ErrorKind, Problem};

/// One pass settles a graph without cycles. Around a cycle that earns, the rewards never settle.
const MOST_PASSES: usize = 32;
const MOST_WALKS: usize = 256;

impl<P: Problem> Auditor<'_, P> {
    /// Sets each cost to go to the greatest reward seen, by Bellman and Ford's method.
    pub(super) fn find_rewards_to_go(&mut self) -> Result<(), ErrorKind> {
        let order = self.children_first()?;
        for (vertex, facts) in self.graph.vertices.iter_mut().zip(&self.facts) {
            (vertex.to_go, vertex.steps) = (facts.is_goal.then_some(P::Cost::ZERO), 0);
        }
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for &id in &order {
                self.meter.deadline.poll()?;
                let Some((to_go, steps, _)) = self.best_step(id) else { continue };
                let vertex = &mut self.graph.vertices[id as usize];
                has_changed |= vertex.to_go != Some(to_go);
                (vertex.to_go, vertex.steps) = (Some(to_go), steps);
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    /// The best cost to go by any step, the steps to the goal, and the place of that step.
    fn best_step(&self, id: NodeId) -> Option<(P::Cost, u32, usize)> {
        let ways = self.edges_out(id).iter().enumerate().filter_map(|(place, edge)| {
            let next = self.graph.vertices[edge.to as usize];
            Some((edge.cost.checked_add(next.to_go?)?, next.steps.saturating_add(1), place))
        });
        ways.reduce(|best, way| if way < best { way } else { best })
    }

    /// The states in depth-first postorder.
    fn children_first(&mut self) -> Result<Vec<NodeId>, ErrorKind> {
        let mut is_seen = vec![false; self.facts.len()];
        let (mut order, mut stack) = (Vec::new(), vec![(0, 0)]);
        is_seen[0] = true;
        while let Some((id, done)) = stack.pop() {
            self.meter.deadline.poll()?;
            let Some(edge) = self.edges_out(id).get(done) else {
                order.push(id);
                continue;
            };
            stack.push((id, done + 1));
            if !std::mem::replace(&mut is_seen[edge.to as usize], true) {
                stack.push((edge.to, 0));
            }
        }
        Ok(order)
    }

    pub(super) fn check_bounds(&mut self) -> Result<(), ErrorKind> {
        self.find_rewards_to_go()?;
        let excess = |id: NodeId| {
            let (bound, to_go) =
                (self.facts(id).heuristic, self.graph.vertices[id as usize].to_go?);
            let bound = P::Cost::ZERO.checked_add(bound).and_then(Cost::to_number);
            let excess = bound.unwrap_or(f64::INFINITY) - to_go.to_number()?;
            (self.facts(id).heuristic > to_go).then_some((excess, id))
        };
        // The greatest excess is the least likely to be rounding.
        let mut suspects: Vec<_> = (0..self.expanded).filter_map(excess).collect();
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, id) in suspects.into_iter().take(MOST_WALKS) {
            if !self.has_noted(Fault::BoundTooLow) {
                self.walk_richest_way(id)?;
            }
        }
        Ok(())
    }

    fn walk_richest_way(&mut self, from: NodeId) -> Result<(), ErrorKind> {
        let (mut id, mut walked) = (from, Vec::<Step<P>>::new());
        for _ in 0..=self.graph.vertices[from as usize].steps {
            self.meter.deadline.poll()?;
            let mut out = Collector::new();
            let state = walked.last().map_or(&self.nodes[from].state, |step| &step.1);
            self.problem.successors(state, &mut out);
            if let Some(error) = out.failure().and_then(|error| error.downcast_ref()) {
                self.note_low_bound(error, from, &walked);
                break;
            }
            let Some((_, _, place)) = self.best_step(id) else { break };
            let edge = self.edges_out(id)[place];
            let mut steps = out.into_steps().into_iter();
            let Some(step) =
                steps.find(|it| it.1 == self.nodes[edge.to].state && it.2 == edge.cost)
            else {
                break;
            };
            walked.push(step);
            id = edge.to;
        }
        Ok(())
    }

    /// The `error` has come from the state that lies the steps `walked` beyond state `id`.
    pub(super) fn note_low_bound(&mut self, error: &BoundTooLow, id: NodeId, walked: &[Step<P>]) {
        let mut lineage: Vec<_> = self.nodes.ancestry(id).collect();
        lineage.reverse();
        let beyond = |count: usize| walked.iter().take(count).fold(Place::at(id), Place::then);
        let bounded = match lineage.get(error.step as usize) {
            Some(&earlier) => Place::at(earlier),
            None => beyond(error.step as usize + 1 - lineage.len()),
        };
        let detail = format!(
            "with the bound here a path can total {}, but it has earned {} at the other state, or \
             one step on",
            error.allowed, error.earned
        );
        self.note(Fault::BoundTooLow, || (bounded, Some(beyond(walked.len())), detail));
    }
}
