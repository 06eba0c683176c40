//! Makes solutions of stored nodes. They have no actions, which would often double their size.

use std::error::Error;

use crate::cost::{is_step, larger};
use crate::store::{NodeId, Registry};
use crate::{Cost, ErrorKind, Problem, SearchError, Sink, Solution, SolutionOf, Stats};

/// The only value of an action type that has no size, once a step has shown it. A path of such
/// actions is built without asking the problem.
pub(crate) struct UnitAction<A>(Option<A>);

impl<A> UnitAction<A> {
    pub(crate) const APPLIES: bool = size_of::<A>() == 0;

    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(None)
    }

    #[inline(always)]
    pub(crate) fn learn(&mut self, action: A) {
        if Self::APPLIES {
            self.0 = Some(action);
        }
    }
}

impl<A: Clone> UnitAction<A> {
    /// Makes a solution of `states`. The `cost` is asked for only if the problem is not, and is
    /// `None` if it overflows.
    #[inline]
    pub(crate) fn solution<P: Problem<Action = A>>(
        &self,
        problem: &P,
        states: Vec<P::State>,
        cost: impl FnOnce() -> Option<P::Cost>,
    ) -> Result<SolutionOf<P>, SearchError> {
        let Some(action) = &self.0 else { return recover_actions(problem, states) };
        let actions = vec![action.clone(); states.len() - 1];
        Ok(Solution::new(states, actions, cost().ok_or_else(overflow)?))
    }
}

/// Builds paths in one registry.
pub(crate) struct PathBuilder<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) registry: &'a Registry<P::State, P::Cost>,
    pub(crate) action: &'a UnitAction<P::Action>,
}

impl<P: Problem> PathBuilder<'_, P> {
    /// Builds the path from a start to node `id`.
    #[inline]
    pub(crate) fn to(&self, id: NodeId) -> Result<SolutionOf<P>, SearchError> {
        let states = self.registry.path_states(id)?;
        self.action.solution(self.problem, states, || Some(self.registry.path_cost(id)))
    }

    /// Builds the path to what [`closest`] finds.
    pub(super) fn to_closest<'s>(
        &'s self,
        starts: impl Iterator<Item = &'s P::State>,
    ) -> Option<SolutionOf<P>> {
        closest(self.problem, self.registry, starts, |id| self.to(id))
    }
}

/// Finds the state of lowest heuristic, the cheapest among equals, and returns its `path`.
/// `starts` may not be stored yet, and count too.
pub(super) fn closest<'a, P: Problem, L: Cost>(
    problem: &P,
    registry: &'a Registry<P::State, L>,
    starts: impl Iterator<Item = &'a P::State>,
    path: impl FnOnce(NodeId) -> Result<SolutionOf<P>, SearchError>,
) -> Option<SolutionOf<P>> {
    let stored = registry.iter().zip(0..).map(|(node, id)| (&node.state, node.cost, Some(id)));
    let waiting = starts.map(|start| (start, L::ZERO, None));
    let ranked = stored.chain(waiting).map(|(state, cost, id)| {
        let heuristic = problem.heuristic(state);
        let (zero, most) = (P::Cost::ZERO, P::Cost::MAX);
        let estimate = if heuristic < most { larger(heuristic, zero) } else { most };
        ((estimate, cost), state, id)
    });
    match ranked.reduce(|best, other| if other.0 < best.0 { other } else { best })? {
        (_, _, Some(id)) => path(id).ok(),
        (_, start, None) => Some(Solution::new(vec![start.clone()], Vec::new(), P::Cost::ZERO)),
    }
}

/// Makes a solution of `states` by asking the problem for the cheapest action between each two.
pub(crate) fn recover_actions<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
) -> Result<SolutionOf<P>, SearchError> {
    let mut actions = Vec::with_capacity(states.len() - 1);
    let mut total = P::Cost::ZERO;
    for (number, pair) in (1..).zip(states.windows(2)) {
        let mut out = CheapestStep { target: &pair[1], best: None, failure: None };
        problem.successors(&pair[0], &mut out);
        if let Some(error) = out.failure {
            return Err(SearchError::problem(error));
        }
        let (action, step) = out.best.ok_or_else(|| {
            SearchError::problem(format!(
                "`successors` lacks step {number} of the path: a known path is wrong, `successors` \
                 is not pure, or `predecessors` differs"
            ))
        })?;
        total = total.checked_add(step).ok_or_else(overflow)?;
        actions.push(action);
    }
    Ok(Solution::new(states, actions, total))
}

/// Like [`recover_actions`], for states that a user gave.
pub(super) fn replay_to_goal<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
) -> Result<SolutionOf<P>, SearchError> {
    check_ends_at_goal(problem, &states)?;
    recover_actions(problem, states)
}

pub(super) fn check_ends_at_goal<P: Problem>(
    problem: &P,
    states: &[P::State],
) -> Result<(), SearchError> {
    match states.last() {
        Some(last) if problem.is_goal(last) => Ok(()),
        _ => Err(SearchError::problem("the known solution ends at no goal")),
    }
}

pub(super) fn overflow() -> SearchError {
    SearchError::new(ErrorKind::CostOverflow, Stats::default(), None)
}

/// Keeps the first of the cheapest steps to one state.
struct CheapestStep<'a, A, S, C> {
    target: &'a S,
    best: Option<(A, C)>,
    failure: Option<Box<dyn Error + Send + Sync>>,
}

impl<A, S: Eq, C: Cost> Sink<A, S, C> for CheapestStep<'_, A, S, C> {
    #[inline]
    fn push(&mut self, action: A, state: S, step: C) {
        let is_wanted = state == *self.target && is_step(step);
        if is_wanted && self.best.as_ref().is_none_or(|best| step < best.1) {
            self.best = Some((action, step));
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.failure.get_or_insert(error);
    }
}
