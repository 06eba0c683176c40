//! Solutions that a user brings, checked against the problem.

use super::path::{check_ends_at_goal, overflow, replay_to_goal};
use crate::problem::cost::is_step;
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

    /// Makes a solution by playing `actions` from the initial state. It has those very actions, and
    /// their cost.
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
        let (mut states, mut cost) = (vec![problem.initial()], C::ZERO);
        let actions: Vec<A> = actions.into_iter().collect();
        for (at, action) in actions.iter().enumerate() {
            let mut out = Collector::new();
            problem.successors(&states[at], &mut out);
            if let Some(failure) = out.failure {
                return Err(SearchError::problem(failure));
            }
            let steps = out.steps.into_iter().filter(|step| step.0 == *action && is_step(step.2));
            let cheapest = steps
                .reduce(|best, step| if step.1 == best.1 && step.2 < best.2 { step } else { best });
            let impossible = || format!("action {} of the known solution cannot be taken", at + 1);
            let (_, state, step) = cheapest.ok_or_else(|| SearchError::problem(impossible()))?;
            cost = cost.checked_add(step).ok_or_else(overflow)?;
            states.push(state);
        }
        check_ends_at_goal(problem, &states)?;
        Ok(Self::new(states, actions, cost))
    }
}
