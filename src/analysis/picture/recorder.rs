//! The wrapper that an engine searches in place of the user's problem.
//!
//! Each copy of a state carries the way by which it was reached. So the copy that an engine expands
//! tells which path the engine holds, and engines need know nothing of recordings.

use std::error::Error;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::trace::{Arrival, Trace};
use crate::{Cost, Dominance, Problem, Reversible, Sink, Successors};

/// It is `pub` only because it seals `Recordable`.
pub struct Recorder<P: Problem> {
    problem: P,
    trace: Mutex<Trace<P::State, P::Cost>>,
    /// Spares the rest of the search the lock.
    is_full: AtomicBool,
    /// The engine's last steps came from `successors_after`.
    prunes_moves: AtomicBool,
}

/// A state of [`Recorder`]. Two are equal if the states inside are.
#[derive(Clone)]
pub struct Traced<S, A, C> {
    state: S,
    /// The place of the state before, and the action that led here.
    from: Option<(usize, A)>,
    g: Option<C>,
    is_backward: bool,
}

type TracedOf<P> = Traced<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Cost> Traced<S, A, C> {
    fn root(state: S, is_backward: bool) -> Self {
        Self { state, from: None, g: Some(C::ZERO), is_backward }
    }

    pub(super) fn into_state(self) -> S {
        self.state
    }
}

impl<S: PartialEq, A, C> PartialEq for Traced<S, A, C> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S: Eq, A, C> Eq for Traced<S, A, C> {}

impl<S: Hash, A, C> Hash for Traced<S, A, C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl<P: Problem> Recorder<P> {
    pub(super) fn new(problem: P, trace: Trace<P::State, P::Cost>) -> Self {
        let (is_full, prunes_moves) = Default::default();
        Self { problem, trace: Mutex::new(trace), is_full, prunes_moves }
    }

    pub(super) fn into_parts(self) -> (P, Trace<P::State, P::Cost>) {
        (self.problem, self.trace.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn trace(&self) -> Option<MutexGuard<'_, Trace<P::State, P::Cost>>> {
        (!self.is_full.load(Relaxed))
            .then(|| self.trace.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn tracing<'a, O>(
        &self,
        parent: &TracedOf<P>,
        is_backward: bool,
        out: &'a mut O,
    ) -> TracingSink<'a, P::Cost, O> {
        let place = self.trace().and_then(|trace| trace.place_of(&parent.state));
        TracingSink { place, g: parent.g, is_backward, out }
    }

    /// Records an expansion, whose steps `generate` gives once more.
    fn record(
        &self,
        expanded: &TracedOf<P>,
        generate: impl FnOnce(&mut StepSink<'_, P::State, P::Cost>),
    ) {
        let Some(mut trace) = self.trace() else { return };
        let parent = expanded.from.as_ref().map(|from| from.0);
        let begun = trace.expand(&expanded.state, parent, expanded.g, expanded.is_backward);
        if let Some((place, arrival)) = begun {
            generate(&mut StepSink { trace: &mut trace, place, arrival });
        }
        self.is_full.store(begun.is_none(), Relaxed);
    }
}

#[diagnostic::do_not_recommend]
impl<P: Problem> Problem for Recorder<P> {
    type State = TracedOf<P>;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> Self::State {
        Traced::root(self.problem.initial(), false)
    }

    fn successors(&self, parent: &Self::State, out: &mut impl Successors<Self>) {
        self.prunes_moves.store(false, Relaxed);
        self.problem.successors(&parent.state, &mut self.tracing(parent, false, out));
    }

    fn successors_from(
        &self,
        traced: &Self::State,
        parent: &Self::State,
        out: &mut impl Successors<Self>,
    ) {
        self.prunes_moves.store(false, Relaxed);
        self.problem.successors_from(
            &traced.state,
            &parent.state,
            &mut self.tracing(traced, false, out),
        );
    }

    fn successors_after(
        &self,
        parent: &Self::State,
        last: &P::Action,
        out: &mut impl Successors<Self>,
    ) {
        self.prunes_moves.store(true, Relaxed);
        self.problem.successors_after(&parent.state, last, &mut self.tracing(parent, false, out));
    }

    fn is_goal(&self, traced: &Self::State) -> bool {
        self.problem.is_goal(&traced.state)
    }

    fn heuristic(&self, traced: &Self::State) -> P::Cost {
        self.problem.heuristic(&traced.state)
    }

    fn heuristic_after(
        &self,
        parent: &Self::State,
        estimate: P::Cost,
        action: &P::Action,
        traced: &Self::State,
    ) -> P::Cost {
        self.problem.heuristic_after(&parent.state, estimate, action, &traced.state)
    }

    fn guidance(&self, traced: &Self::State, cost: P::Cost) -> Option<P::Cost> {
        self.problem.guidance(&traced.state, cost)
    }

    fn is_tree(&self) -> bool {
        self.problem.is_tree()
    }

    fn state_index(&self, traced: &Self::State) -> Option<usize> {
        self.problem.state_index(&traced.state)
    }

    fn heap_bytes(&self, traced: &Self::State) -> usize {
        self.problem.heap_bytes(&traced.state)
    }

    /// A depth-first engine reports an expansion after it has made it, and no other prunes moves.
    /// A backward expansion is recorded when it is made, since no path is recovered backwards.
    fn on_expand(&self, traced: &Self::State) {
        self.problem.on_expand(&traced.state);
        if !traced.is_backward {
            self.record(traced, |out| match &traced.from {
                Some((_, last)) if self.prunes_moves.load(Relaxed) => {
                    self.problem.successors_after(&traced.state, last, out);
                }
                _ => self.problem.successors(&traced.state, out),
            });
        }
    }
}

#[diagnostic::do_not_recommend]
impl<P: Dominance> Dominance for Recorder<P> {
    type Group = P::Group;

    fn group(&self, traced: &Self::State) -> P::Group {
        self.problem.group(&traced.state)
    }

    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool {
        self.problem.dominates(&better.state, &worse.state)
    }

    fn usage(&self, traced: &Self::State) -> Option<u64> {
        self.problem.usage(&traced.state)
    }
}

#[diagnostic::do_not_recommend]
impl<P: Reversible> Reversible for Recorder<P> {
    fn goals(&self) -> Vec<Self::State> {
        self.problem.goals().into_iter().map(|goal| Traced::root(goal, true)).collect()
    }

    fn predecessors(&self, traced: &Self::State, out: &mut impl Successors<Self>) {
        self.record(traced, |out| self.problem.predecessors(&traced.state, out));
        self.problem.predecessors(&traced.state, &mut self.tracing(traced, true, out));
    }
}

/// Tells each child where it comes from.
struct TracingSink<'a, C, O> {
    place: Option<usize>,
    g: Option<C>,
    is_backward: bool,
    out: &'a mut O,
}

impl<A: Clone, S, C: Cost, O: Sink<A, Traced<S, A, C>, C>> Sink<A, S, C> for TracingSink<'_, C, O> {
    fn push(&mut self, action: A, state: S, cost: C) {
        let from = self.place.map(|place| (place, action.clone()));
        let g = self.g.and_then(|g| g.checked_add(cost));
        self.out.push(action, Traced { state, from, g, is_backward: self.is_backward }, cost);
    }

    fn try_prune(&mut self, cost: C, estimate: C) -> bool {
        self.out.try_prune(cost, estimate)
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.out.fail(error);
    }
}

struct StepSink<'a, S, C> {
    trace: &'a mut Trace<S, C>,
    place: usize,
    arrival: Arrival<C>,
}

impl<A, S: Clone + Eq + Hash, C: Cost> Sink<A, S, C> for StepSink<'_, S, C> {
    fn push(&mut self, _: A, state: S, cost: C) {
        self.trace.add_step(self.place, self.arrival, &state, cost);
    }

    /// The engine's own call meets the same failure.
    fn fail(&mut self, _: Box<dyn Error + Send + Sync>) {}
}
