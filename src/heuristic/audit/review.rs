//! Asks about an expanded state again, and holds the answers and the hooks against the record.

use super::Fault;
use super::auditor::{Auditor, Place, Step};
use super::compare::{estimate, match_steps, targets};
use crate::problem::reward::is_reward;
use crate::store::{NodeId, hash_state};
use crate::wording::counted;
use crate::{ErrorKind, Problem};

/// How often `heuristic_after` must disagree before it is blamed.
const REPEATS: usize = 16;

/// The state that each step leads to, or how the steps differ from the record.
type Comparison = Result<Vec<NodeId>, String>;

impl<P: Problem> Auditor<'_, P> {
    pub(super) fn review_next(&mut self) -> Result<(), ErrorKind> {
        let id = self.reviewed;
        self.reviewed += 1;
        let state = self.nodes[id].state.clone();
        let Some((steps, children)) = self.ask_again(id, &state)? else { return Ok(()) };
        let heuristic = self.problem.heuristic(&state);
        for (step, child) in steps.iter().zip(children) {
            self.meter.deadline.poll()?;
            self.check_copy(id, step, child);
            self.check_index_of_copy(id, step, child);
            self.check_heuristic_after(id, heuristic, step);
            if child < self.expanded {
                self.check_steps_of_copy(id, &steps, step, child)?;
            }
        }
        Ok(())
    }

    /// Returns a stored state's steps and their states, unless they have changed.
    #[expect(clippy::type_complexity, reason = "a name would only hide the pair")]
    pub(super) fn ask_again(
        &mut self,
        id: NodeId,
        state: &P::State,
    ) -> Result<Option<(Vec<Step<P>>, Vec<NodeId>)>, ErrorKind> {
        let steps = self.ask(id, state, None)?;
        match self.compare_with_record(id, &steps)? {
            Ok(children) => {
                if !self.edges_out(id).iter().map(|edge| &edge.to).eq(&children) {
                    let detail = "a later call gave the same steps in another order";
                    self.note(Fault::UnstableOrder, || (Place::at(id), None, detail.to_owned()));
                }
                Ok(Some((steps, children)))
            }
            Err(detail) => {
                self.note(Fault::UnstableSuccessors, || (Place::at(id), None, detail));
                Ok(None)
            }
        }
    }

    fn compare_with_record(
        &mut self,
        id: NodeId,
        steps: &[Step<P>],
    ) -> Result<Comparison, ErrorKind> {
        let edges = self.edges_out(id).to_vec();
        let before: Vec<_> = edges.iter().map(|it| (&self.nodes[it.to].state, it.cost)).collect();
        let now = targets(steps);
        let forward = match_steps(&now, &before, &mut self.meter)?;
        let backward = match_steps(&before, &now, &mut self.meter)?;
        let (side, at, list) = match (forward.unmatched, backward.unmatched) {
            (Some(at), _) => ("second", at, &now),
            (_, Some(at)) => ("first", at, &before),
            _ => return Ok(Ok(forward.positions.iter().map(|&at| edges[at].to).collect())),
        };
        Ok(Err(format!(
            "the first call gave {} and the second {}; only the {side} has its step {}, of cost {:?}",
            counted(before.len() as u64, "step"),
            now.len(),
            at + 1,
            list[at].1,
        )))
    }

    /// Compares the state that `step` made with the equal one that was stored.
    fn check_copy(&mut self, parent: NodeId, step: &Step<P>, child: NodeId) {
        let both = |detail: String| (Place::at(child), Some(Place::after(parent, step)), detail);
        if hash_state(&step.1) != hash_state(&self.nodes[child].state) {
            self.note_hash_mismatch(child, || Place::after(parent, step));
        }
        if self.problem.is_goal(&step.1) != self.facts(child).is_goal {
            self.note(Fault::EqualStatesDiffer, || both("only one of them is a goal".to_owned()));
        }
        let (first, second) = (self.facts(child).heuristic, self.problem.heuristic(&step.1));
        // Under `Maximize` it holds the way to the state too.
        if !is_reward::<P::Cost>() && self.tolerance.differ(first, second) {
            self.note(Fault::UnstableHeuristic, || both(format!("{first:?}, then {second:?}")));
            // Any of its values may be used, so the highest must not overestimate.
            if second > first {
                self.facts[child as usize].heuristic = second;
            }
        }
    }

    fn check_heuristic_after(&mut self, parent: NodeId, of_parent: P::Cost, step: &Step<P>) {
        // No engine goes on from a dead end, so the hook need not cope with one.
        if estimate(of_parent).is_none() || self.has_noted(Fault::HeuristicAfter) {
            return;
        }
        let (action, state, _) = step;
        let (problem, tolerance) = (self.problem, self.tolerance.including(of_parent));
        let before = &self.nodes[parent].state;
        let update = || problem.heuristic_after(before, of_parent, action, state);
        let (plain, updated) = (problem.heuristic(state), update());
        // The hook calls `heuristic` by default, and is not to blame if that is random.
        if tolerance.differ(plain, updated)
            && (0..REPEATS).all(|_| !tolerance.differ(plain, problem.heuristic(state)))
            && (0..REPEATS).all(|_| tolerance.differ(plain, update()))
        {
            self.note(Fault::HeuristicAfter, || {
                let detail = format!(
                    "for the step to the other state it gives {updated:?}, and `heuristic` {plain:?}"
                );
                (Place::at(parent), Some(Place::after(parent, step)), detail)
            });
        }
    }

    fn check_steps_of_copy(
        &mut self,
        parent: NodeId,
        siblings: &[Step<P>],
        step: &Step<P>,
        child: NodeId,
    ) -> Result<(), ErrorKind> {
        let plain = self.ask(child, &step.1, None)?;
        let Err(detail) = self.compare_with_record(child, &plain)? else {
            return self.check_successors_after(parent, siblings, step, child, &plain);
        };
        // The copy is to blame only if `successors` has never been seen to change its mind.
        self.ask_again(child, &self.nodes[child].state.clone())?;
        let is_first_way = self.nodes[child].parent() == Some(parent)
            && self.edges_out(parent).iter().filter(|edge| edge.to == child).count() == 1;
        if is_first_way {
            self.note(Fault::UnstableSuccessors, || (Place::at(child), None, detail));
        } else if !self.has_noted(Fault::UnstableSuccessors) {
            self.note(Fault::EqualStatesDiffer, || {
                let detail = format!("asked for the successors of each in turn, {detail}");
                (Place::at(child), Some(Place::after(parent, step)), detail)
            });
        }
        Ok(())
    }
}
