//! A path from a start to a goal.

use crate::{Problem, Stats};

/// A path from a start to a goal: action `i` leads from state `i` to state `i + 1`.
#[derive(Clone, Debug)]
pub struct Solution<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
    stats: Stats,
}

/// The [`Solution`] of a problem `P`.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Copy> Solution<S, A, C> {
    pub(crate) fn new(states: Vec<S>, actions: Vec<A>, cost: C) -> Self {
        debug_assert_eq!(states.len(), actions.len() + 1);
        Self { states, actions, cost, stats: Stats::default() }
    }

    pub(crate) fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// Returns the states from the start to the goal, both included.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Returns the actions in order, one fewer than the states.
    #[must_use]
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// Returns the sum of the steps' costs.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Returns the last state.
    #[must_use]
    pub fn goal(&self) -> &S {
        &self.states[self.actions.len()]
    }

    /// Returns the work done up to this solution.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Takes the states.
    #[must_use]
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// Takes the actions.
    #[must_use]
    pub fn into_actions(self) -> Vec<A> {
        self.actions
    }
}
