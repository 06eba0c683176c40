//! Lets one problem run with `state_index` and without.

use statewalk::{Problem, Successors};

pub trait Numbered: Problem {
    fn number(&self, state: &Self::State) -> usize;
    /// More than any number.
    fn size(&self) -> usize;
}

/// The same problem with `state_index`.
pub struct Indexed<'a, P>(pub &'a P);

impl<P: Numbered> Problem for Indexed<'_, P> {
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

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.0.heuristic(state)
    }

    fn state_index(&self, state: &P::State) -> Option<usize> {
        Some(self.0.number(state))
    }
}
