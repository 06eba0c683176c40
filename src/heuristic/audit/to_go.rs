//! Checks admissibility against the cheapest paths seen, by Dijkstra's algorithm from the goals.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Fault;
use super::auditor::{Auditor, END, Place};
use super::compare::estimate;
use crate::store::NodeId;
use crate::wording::counted;
use crate::{Cost, ErrorKind, Problem};

/// An entry of the queue, the cheapest first. One is booked with each state and each edge, so
/// that this check can still run at the memory limit.
pub(super) struct Waiting<C>(C, NodeId);

impl<C: Cost> Ord for Waiting<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal)
    }
}

crate::store::order_by_cmp!([C: Cost] Waiting<C>);

impl<P: Problem> Auditor<'_, P> {
    pub(super) fn check_costs_to_go(&mut self) -> Result<(), ErrorKind> {
        if !self.summary.has_seen_goal {
            return Ok(());
        }
        self.find_costs_to_go()?;
        let (mut shares, mut count) = (0.0, 0_u32);
        for id in 0..self.nodes.len() {
            self.meter.deadline.poll()?;
            let Some((cost, steps)) = self.facts(id).to_go else { continue };
            self.check_admissibility(id, cost, steps);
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

    /// A path whose cost overflows is no path, as in the engines.
    fn find_costs_to_go(&mut self) -> Result<(), ErrorKind> {
        let mut queue = BinaryHeap::new();
        let room = self.facts.len() + self.edges.len();
        queue.try_reserve_exact(room).map_err(|_| ErrorKind::MemoryLimit)?;
        for (facts, id) in self.facts.iter_mut().zip(0..) {
            self.meter.deadline.poll()?;
            facts.to_go = facts.is_goal.then_some((P::Cost::ZERO, 0));
            queue.extend(facts.to_go.map(|(cost, _)| Waiting(cost, id)));
        }
        while let Some(Waiting(cost, id)) = queue.pop() {
            self.meter.deadline.poll()?;
            let Some((_, steps)) = self.facts(id).to_go.filter(|best| best.0 == cost) else {
                continue;
            };
            let mut next = self.facts(id).last_edge_in;
            while next != END {
                self.meter.deadline.poll()?;
                let edge = self.edges[next as usize];
                next = edge.previous_in;
                let Some(sum) = cost.checked_add(edge.cost) else { continue };
                let best = &mut self.facts[edge.from as usize].to_go;
                if sum >= cost && best.is_none_or(|(best, _)| sum < best) {
                    *best = Some((sum, steps + 1));
                    queue.push(Waiting(sum, edge.from));
                }
            }
        }
        Ok(())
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
