//! Checks admissibility against the cheapest paths seen, by Dijkstra's algorithm from the goals.

use super::Fault;
use super::auditor::{Auditor, Place};
use super::compare::estimate;
use crate::limits::Meter;
use crate::problem::reward::is_reward;
use crate::store::{NodeId, OpenList, Priority};
use crate::wording::counted;
use crate::{Cost, ErrorKind, Limits, Problem};

impl<P: Problem> Auditor<'_, P> {
    /// An entry of the queue is booked with each state and each edge, so that this check can still
    /// run at the memory limit.
    pub(super) const QUEUE_ENTRY_BYTES: usize = size_of::<(Priority<P::Cost>, NodeId)>();

    pub(super) fn check_costs_to_go(&mut self) -> Result<(), ErrorKind> {
        if !self.summary.has_seen_goal {
            return Ok(());
        }
        if is_reward::<P::Cost>() {
            return self.check_bounds();
        }
        self.find_costs_to_go()?;
        let (mut shares, mut count) = (0.0, 0_u32);
        for id in 0..self.nodes.len() {
            self.meter.deadline.poll()?;
            let vertex = self.graph.vertices[id as usize];
            let Some(cost) = vertex.to_go else { continue };
            self.check_admissibility(id, cost, vertex.steps);
            let heuristic = estimate(self.facts(id).heuristic).and_then(Cost::to_number);
            if let Some((heuristic, cost)) =
                heuristic.zip(cost.to_number().filter(|&cost| cost > 0.0))
            {
                shares += heuristic / cost;
                count += 1;
            }
        }
        self.summary.informedness = (count > 0).then(|| shares / f64::from(count));
        Ok(())
    }

    /// The queue is already booked, so only the deadline applies.
    fn find_costs_to_go(&mut self) -> Result<(), ErrorKind> {
        let mut meter = Meter::default();
        meter.begin_call(&Limits::new());
        std::mem::swap(&mut meter.deadline, &mut self.meter.deadline);
        let at_goals = |id: usize, _| self.facts[id].is_goal.then_some(P::Cost::ZERO);
        let outcome = self.graph.find_costs_to_go(at_goals, &mut OpenList::new(), &mut meter);
        self.meter.deadline = meter.deadline;
        outcome
    }

    fn check_admissibility(&mut self, id: NodeId, cost: P::Cost, steps: u32) {
        let (heuristic, is_goal) = (self.facts(id).heuristic, self.facts(id).is_goal);
        let is_dead_end = heuristic >= P::Cost::MAX;
        if !is_dead_end && !self.tolerance.exceeds(heuristic, cost, steps) {
            return;
        }
        let fault = match (is_goal, is_dead_end) {
            (true, _) => Fault::NonZeroAtGoal,
            (_, true) => Fault::FalseDeadEnd,
            _ => Fault::Overestimate,
        };
        self.note(fault, || {
            let truth = match is_goal {
                true => "this is a goal".to_owned(),
                false => {
                    format!("a goal lies {} on, at cost {cost:?}", counted(steps.into(), "step"))
                }
            };
            (Place::at(id), None, format!("it gives {heuristic:?}, but {truth}"))
        });
    }
}
