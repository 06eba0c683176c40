//! Holds a rule of dominance against the least costs to go of a space that was explored whole.

use super::Fault;
use super::auditor::{Auditor, Place};
use crate::problem::cost::total_order;
use crate::store::{FastSet, NodeId, hash_state};
use crate::{Cost, Dominance, ErrorKind};

/// In a larger group, a state is compared with this many neighbours in the order of their costs to
/// go, and with this many from the rest.
const PARTNERS: usize = 128;

impl<P: Dominance> Auditor<'_, P> {
    pub(super) fn check_dominance(&mut self) -> Result<(), ErrorKind> {
        let mut states = Vec::with_capacity(self.facts.len());
        for id in 0..self.nodes.len() {
            self.meter.deadline.poll()?;
            states.push((hash_state(&self.problem.group(&self.nodes[id].state)), id));
        }
        let to_go = |id| self.to_go(id).unwrap_or(P::Cost::MAX);
        states.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| total_order(to_go(a.1), to_go(b.1))));
        for group in states.chunk_by(|a, b| a.0 == b.0) {
            for (at, &(_, one)) in group.iter().enumerate() {
                let (far, near) = group[..at].split_at(at.saturating_sub(PARTNERS));
                let far = far.iter().step_by(far.len().div_ceil(PARTNERS).max(1));
                for &(_, other) in far.chain(near) {
                    self.meter.deadline.poll()?;
                    if self.share_a_group(one, other) {
                        self.compare(one, other)?;
                        self.compare(other, one)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn to_go(&self, id: NodeId) -> Option<P::Cost> {
        self.graph.vertices[id as usize].to_go
    }

    fn share_a_group(&self, one: NodeId, other: NodeId) -> bool {
        self.problem.group(&self.nodes[one].state) == self.problem.group(&self.nodes[other].state)
    }

    fn dominates(&self, better: NodeId, worse: NodeId) -> bool {
        self.share_a_group(better, worse)
            && self.problem.dominates(&self.nodes[better].state, &self.nodes[worse].state)
    }

    /// The two share a group.
    fn compare(&mut self, better: NodeId, worse: NodeId) -> Result<(), ErrorKind> {
        let [one, other] = [better, worse].map(|id| &self.nodes[id].state);
        let dominates = self.problem.dominates(one, other);
        let both = |detail: String| (Place::at(better), Some(Place::at(worse)), detail);
        if let Some((used, more)) = self.problem.usage(one).zip(self.problem.usage(other))
            && used != more
            && (used < more) != dominates
        {
            let detail =
                format!("their usage is {used} and {more}, but `dominates` gives {dominates}");
            self.note(Fault::UsageMismatch, || both(detail));
        }
        let Some(least) =
            self.to_go(worse).filter(|_| dominates && !self.has_noted(Fault::FalseDominance))
        else {
            return Ok(());
        };
        let steps = |id: NodeId| self.graph.vertices[id as usize].steps;
        let truth = match self.to_go(better) {
            None => "no goal can be reached from it".to_owned(),
            Some(cost) if self.tolerance.exceeds(cost, least, steps(better)) => {
                format!("its best way to a goal comes to {cost:?}")
            }
            Some(cost)
                if cost >= least
                    && steps(better) > steps(worse)
                    && self.blocks_itself(better)? =>
            {
                "each of its best ways leads at no cost to a state that it dominates".to_owned()
            }
            Some(_) => return Ok(()),
        };
        let detail = format!(
            "it dominates the other, whose best way to a goal comes to {least:?}, but {truth}"
        );
        self.note(Fault::FalseDominance, || both(detail));
        Ok(())
    }

    /// Tells whether every best way from `start` meets, before it costs anything, a state that an
    /// engine would drop for `start`.
    fn blocks_itself(&mut self, start: NodeId) -> Result<bool, ErrorKind> {
        let Some(least) = self.to_go(start) else { return Ok(false) };
        let (mut seen, mut stack) = (FastSet::from_iter([start]), vec![start]);
        while let Some(id) = stack.pop() {
            self.meter.deadline.poll()?;
            if self.facts(id).is_goal {
                return Ok(false);
            }
            for edge in self.edges_out(id) {
                let Some(rest) = self.to_go(edge.to) else { continue };
                let is_best = |sum| !self.tolerance.exceeds(sum, least, 1);
                if !edge.cost.checked_add(rest).is_some_and(is_best) {
                    continue;
                } else if rest != least {
                    return Ok(false);
                } else if !self.dominates(start, edge.to) && seen.insert(edge.to) {
                    stack.push(edge.to);
                }
            }
        }
        Ok(true)
    }
}
