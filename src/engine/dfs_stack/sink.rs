//! The sink of a depth-first search. The engine sees each successor before it is kept.

use std::error::Error;

use super::Step;
use crate::meter::Meter;
use crate::store::Budgeted;
use crate::{Cost, Problem, Sink};

type StepOf<P, N> = Step<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost, N>;

/// A successor that the engine may admit.
pub(crate) struct Successor<'a, S, A, C, N> {
    parent: &'a S,
    pub(crate) parent_note: N,
    action: &'a A,
    state: &'a S,
    pub(crate) step: C,
    /// The cost of the path from the start.
    cost: C,
}

impl<S, A, C: Cost, N> Successor<'_, S, A, C, N> {
    /// Returns the heuristic as the problem gives it and f, or `None` if the step is dropped.
    #[inline(always)]
    pub(crate) fn estimate<P>(&self, problem: &P, of_parent: C, meter: &mut Meter) -> Option<(C, C)>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let heuristic = problem.heuristic_after(self.parent, of_parent, self.action, self.state);
        let estimate = meter.estimate(heuristic)?;
        Some((heuristic, meter.sum(self.cost, estimate)?))
    }
}

/// The parent's fields are copies, which no push can alias.
pub(super) struct StepSink<'a, P: Problem, N, F> {
    pub(super) problem: &'a P,
    pub(super) untried: &'a mut Vec<StepOf<P, N>>,
    pub(super) parent: &'a P::State,
    pub(super) so_far: P::Cost,
    pub(super) parent_note: N,
    pub(super) depth: u32,
    /// The state before the parent, or at a start the parent itself.
    pub(super) back: &'a P::State,
    pub(super) skips_back: bool,
    pub(super) admit: F,
    pub(super) meter: &'a mut Meter,
    pub(super) generated: u64,
    pub(super) is_full: &'a mut bool,
}

impl<P: Problem, N: Copy, F> Sink<P::Action, P::State, P::Cost> for StepSink<'_, P, N, F>
where
    F: FnMut(Successor<'_, P::State, P::Action, P::Cost, N>, &mut Meter) -> Option<(N, bool)>,
{
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.generated += 1;
        // The cheaper of the two tests goes first.
        let is_skipped = match is_tiny::<P::State>() {
            true => *self.back == state && self.skips_back,
            false => self.skips_back && *self.back == state,
        };
        if is_skipped {
            return self.meter.check_step(step);
        }
        let Some(cost) = self.meter.extend(self.so_far, step) else { return };
        let (parent, parent_note) = (self.parent, self.parent_note);
        let offer = Successor { parent, parent_note, action: &action, state: &state, step, cost };
        let Some((note, keeps)) = (self.admit)(offer, self.meter) else { return };
        // Whether a child is kept cannot be predicted, so a small one is written either way.
        let is_small = size_of::<StepOf<P, N>>() <= 64
            && !std::mem::needs_drop::<(P::State, P::Action)>()
            && self.problem.heap_bytes(&state) == 0;
        if !is_small && !keeps {
            return;
        }
        if self.untried.make_room(1, self.meter).is_err()
            || self.meter.claim(self.problem.heap_bytes(&state)).is_err()
        {
            return note_full(self.is_full);
        }
        let len = self.untried.len() + usize::from(keeps);
        self.untried.push(Step { state, action: Some(action), cost, depth: self.depth, note });
        self.untried.truncate(len);
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}

/// Tells whether a state fits in registers.
#[inline(always)]
pub(super) const fn is_tiny<S>() -> bool {
    size_of::<S>() <= 16 && !std::mem::needs_drop::<S>()
}

/// Out of line, so that the flag takes no register.
#[cold]
#[inline(never)]
fn note_full(is_full: &mut bool) {
    *is_full = true;
}
