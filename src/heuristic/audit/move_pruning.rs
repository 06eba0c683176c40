//! Checks that `successors_after` adds no step, and leaves out only steps that others make
//! needless.

use super::auditor::{Auditor, Place, Step};
use super::compare::{match_steps, targets};
use super::fault::Fault;
use crate::problem::cost::saturating_sum;
use crate::store::NodeId;
use crate::{ErrorKind, Problem};

impl<P: Problem> Auditor<'_, P> {
    /// `step` is one of the `siblings` out of `parent`, and `plain` holds all the steps after it.
    pub(super) fn check_successors_after(
        &mut self,
        parent: NodeId,
        siblings: &[Step<P>],
        step: &Step<P>,
        child: NodeId,
        plain: &[Step<P>],
    ) -> Result<(), ErrorKind> {
        if self.has_noted(Fault::SuccessorsAfter) {
            return Ok(());
        }
        let given = self.ask(child, &step.1, Some(&step.0))?;
        let added = match_steps(&targets(&given), &targets(plain), &mut self.meter)?.unmatched;
        let (verb, culprit) = match added {
            Some(at) => ("adds", &given[at]),
            None => match self.first_lost(parent, siblings, step, plain, &given)? {
                Some(lost) => ("leaves out", lost),
                None => return Ok(()),
            },
        };
        if self.ask_again(child, &self.nodes[child].state.clone())?.is_some()
            && !self.has_noted(Fault::UnstableSuccessors)
        {
            self.note(Fault::SuccessorsAfter, || {
                let detail =
                    format!("it {verb} the step of cost {:?} to the other state", culprit.2);
                let place = Place::after(parent, step);
                (Place::after(parent, step), Some(place.then(culprit)), detail)
            });
        }
        Ok(())
    }

    /// Finds a step of `plain` whose state `parent` no longer reaches as cheaply in up to two
    /// steps.
    fn first_lost<'s>(
        &mut self,
        parent: NodeId,
        siblings: &[Step<P>],
        step: &Step<P>,
        plain: &'s [Step<P>],
        given: &[Step<P>],
    ) -> Result<Option<&'s Step<P>>, ErrorKind> {
        let (mut lost, mut rest) = (Vec::new(), plain);
        while let Some(at) =
            match_steps(&targets(rest), &targets(given), &mut self.meter)?.unmatched
        {
            lost.push(&rest[at]);
            rest = &rest[at + 1..];
        }
        // A step back or on the spot is on no path that an engine reports.
        lost.retain(|(_, state, _)| *state != self.nodes[parent].state && *state != step.1);
        let tolerance = self.tolerance;
        let replaces = |lost: &Step<P>, state: &P::State, cost: P::Cost| {
            *state == lost.1 && !tolerance.exceeds(cost, saturating_sum(step.2, lost.2), 2)
        };
        lost.retain(|lost| !siblings.iter().any(|(_, state, cost)| replaces(lost, state, *cost)));
        for (action, between, first) in siblings {
            if lost.is_empty() {
                break;
            }
            // Engines take only one of several steps to the same state.
            if *between != step.1 {
                for (_, state, second) in self.ask(parent, between, Some(action))? {
                    lost.retain(|lost| !replaces(lost, &state, saturating_sum(*first, second)));
                }
            }
        }
        Ok(lost.first().copied())
    }
}
