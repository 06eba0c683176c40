//! Solutions that a user brings, checked against the problem.

use super::path::replay_to_goal;
use crate::cost::is_step;
use crate::{Collector, Cost, Problem, SearchError, Solution};

impl<S: Clone + Eq, A, C: Cost> Solution<S, A, C> {
    /// Makes a solution of the states from the initial one to a goal, with the cheapest action
    /// between each two, for [`Search::offer_solution`](crate::Search::offer_solution).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`](crate::ErrorKind::Problem) if they are no such path, and
    /// [`ErrorKind::CostOverflow`](crate::ErrorKind::CostOverflow).
    pub fn from_states(
        problem: &impl Problem<State = S, Action = A, Cost = C>,
        states: Vec<S>,
    ) -> Result<Self, SearchError> {
        if states.first() != Some(&problem.initial()) {
            return Err(SearchError::problem("the known solution begins at no start"));
        }
        replay_to_goal(problem, states)
    }

    /// Like [`from_states`](Self::from_states), by playing `actions` from the initial state.
    ///
    /// # Errors
    ///
    /// As [`from_states`](Self::from_states).
    pub fn from_actions(
        problem: &impl Problem<State = S, Action = A, Cost = C>,
        actions: impl IntoIterator<Item = A>,
    ) -> Result<Self, SearchError>
    where
        A: PartialEq,
    {
        let mut states = vec![problem.initial()];
        for (at, action) in actions.into_iter().enumerate() {
            let mut out = Collector::new();
            problem.successors(&states[at], &mut out);
            let step = out.steps().iter().find(|step| step.0 == action && is_step(step.2));
            let impossible = || format!("action {} of the known solution cannot be taken", at + 1);
            states.push(step.ok_or_else(|| SearchError::problem(impossible()))?.1.clone());
        }
        replay_to_goal(problem, states)
    }
}
