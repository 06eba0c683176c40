//! The wrapper that an engine searches in place of the user's problem, and reports its expansions
//! to.

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::trace::{Arrival, Trace};
use crate::expanded::Expanded;
use crate::{Dominance, Problem, Reversible, Sink};

/// It is `pub` only because it seals `Recordable`.
pub struct Recorder<P: Problem> {
    problem: P,
    trace: Mutex<Trace<P::State, P::Cost>>,
    /// Spares the rest of the search the lock.
    is_full: AtomicBool,
}

impl<P: Problem> Recorder<P> {
    pub(super) fn new(problem: P, trace: Trace<P::State, P::Cost>) -> Self {
        Self { problem, trace: Mutex::new(trace), is_full: AtomicBool::new(false) }
    }

    pub(super) fn into_parts(self) -> (P, Trace<P::State, P::Cost>) {
        (self.problem, self.trace.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Records an expansion, whose steps `generate` gives once more.
    fn record(
        &self,
        expanded: &Expanded<'_, P::State, P::Action, P::Cost>,
        is_backward: bool,
        generate: impl FnOnce(&mut StepSink<'_, P::State, P::Cost>),
    ) {
        if self.is_full.load(Relaxed) {
            return;
        }
        let mut trace = self.trace.lock().unwrap_or_else(PoisonError::into_inner);
        let begun = trace.expand(expanded.state, (expanded.parent)(), expanded.cost, is_backward);
        if let Some((place, arrival)) = begun {
            generate(&mut StepSink { trace: &mut trace, place, arrival });
        }
        self.is_full.store(begun.is_none(), Relaxed);
    }
}

#[diagnostic::do_not_recommend]
impl<P: Problem> Problem for Recorder<P> {
    crate::problem::forward_hooks!(P, self => self.problem);

    fn on_expand(&self, state: &P::State) {
        self.problem.on_expand(state);
    }

    fn report_expansion(&self, expanded: Expanded<'_, P::State, P::Action, P::Cost>) {
        let state = expanded.state;
        self.on_expand(state);
        self.record(&expanded, false, |out| match expanded.after {
            Some(last) => self.problem.successors_after(state, last, out),
            None => self.problem.successors(state, out),
        });
    }
}

#[diagnostic::do_not_recommend]
impl<P: Dominance> Dominance for Recorder<P> {
    crate::dominance::forward_dominance!(P, self => self.problem);
}

#[diagnostic::do_not_recommend]
impl<P: Reversible> Reversible for Recorder<P> {
    crate::reversible::forward_reversible!(P, self => self.problem);

    fn report_backward_expansion(&self, expanded: Expanded<'_, P::State, P::Action, P::Cost>) {
        self.on_expand(expanded.state);
        self.record(&expanded, true, |out| self.problem.predecessors(expanded.state, out));
    }
}

struct StepSink<'a, S, C> {
    trace: &'a mut Trace<S, C>,
    place: usize,
    arrival: Arrival<C>,
}

impl<A, S: Clone + Eq + std::hash::Hash, C: crate::Cost> Sink<A, S, C> for StepSink<'_, S, C> {
    fn push(&mut self, _: A, state: S, cost: C) {
        self.trace.add_step(self.place, self.arrival, &state, cost);
    }

    /// The engine's own call meets the same failure.
    fn fail(&mut self, _: Box<dyn Error + Send + Sync>) {}
}
