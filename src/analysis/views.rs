//! A problem without its goals and its heuristic, so that a search covers all of it.

use std::error::Error;

use crate::problem::cost::{is_infinite, is_step};
use crate::{Cost, Problem, Reversible, Sink, Successors};

/// Keeps the costs. The heuristic must go, since its dead ends are reachable too.
pub(super) struct Uninformed<P>(pub(super) P);

impl<P: Problem> Problem for Uninformed<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> P::State {
        self.0.initial()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.0.successors(state, out);
    }

    fn is_goal(&self, _state: &P::State) -> bool {
        false
    }

    #[inline]
    fn state_index(&self, state: &P::State) -> Option<usize> {
        self.0.state_index(state)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }

    #[inline(always)]
    fn on_expand(&self, state: &P::State) {
        self.0.on_expand(state);
    }
}

/// Takes each step backwards.
pub(super) struct Backward<P>(pub(super) P);

impl<P: Reversible> Problem for Backward<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> P::State {
        self.0.initial()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.0.predecessors(state, out);
    }

    fn is_goal(&self, _state: &P::State) -> bool {
        false
    }

    #[inline]
    fn state_index(&self, state: &P::State) -> Option<usize> {
        self.0.state_index(state)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }

    #[inline(always)]
    fn on_expand(&self, state: &P::State) {
        self.0.on_expand(state);
    }
}

/// Each step costs one, so a node's cost is its depth and cannot overflow.
pub(super) struct ByDepth<P>(pub(super) P);

impl<P: Problem> Problem for ByDepth<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = i32;

    fn initial(&self) -> P::State {
        self.0.initial()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.0.successors(state, &mut UnitSteps(out));
    }

    fn is_goal(&self, _state: &P::State) -> bool {
        false
    }

    fn is_tree(&self) -> bool {
        self.0.is_tree()
    }

    #[inline]
    fn state_index(&self, state: &P::State) -> Option<usize> {
        self.0.state_index(state)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }

    #[inline(always)]
    fn on_expand(&self, state: &P::State) {
        self.0.on_expand(state);
    }
}

struct UnitSteps<'a, T>(&'a mut T);

impl<A, S, C: Cost, T: Sink<A, S, i32>> Sink<A, S, C> for UnitSteps<'_, T> {
    /// What was no step stays none, and what was invalid stays invalid.
    #[inline(always)]
    fn push(&mut self, action: A, state: S, cost: C) {
        let refusal = if is_infinite(cost) { i32::MAX } else { -1 };
        self.0.push(action, state, if is_step(cost) { 1 } else { refusal });
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.0.fail(error);
    }
}
