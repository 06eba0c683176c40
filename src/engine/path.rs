//! Makes solutions of stored nodes. They have no actions, which would often double their size.

use std::error::Error;
use std::sync::atomic::Ordering::Relaxed;

use super::storage::Storage;
use crate::problem::cost::{is_step, larger};
use crate::store::NodeId;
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

    #[inline(always)]
    pub(super) fn learn_from(&mut self, other: Self) {
        if let Some(action) = other.0 {
            self.learn(action);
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
        if const { !Self::APPLIES } {
            recover_actions(problem, states)
        } else {
            // Only a path of no steps can come before the first step.
            let actions =
                self.0.as_ref().map_or(Vec::new(), |action| vec![action.clone(); states.len() - 1]);
            Ok(Solution::new(states, actions, cost().ok_or_else(overflow)?))
        }
    }
}

/// Builds paths to the nodes of one search.
pub(crate) struct PathBuilder<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) storage: &'a Storage<P::State, P::Cost>,
    pub(crate) action: &'a UnitAction<P::Action>,
}

impl<P: Problem> PathBuilder<'_, P> {
    /// Builds the path from a start to node `id`.
    #[inline]
    pub(crate) fn to(&self, id: NodeId) -> Result<SolutionOf<P>, SearchError> {
        let registry = &self.storage.registry;
        let states = registry.path_states(id)?;
        if const { !UnitAction::<P::Action>::APPLIES } {
            return find_actions(self.problem, states, self.storage.passes_parents);
        }
        self.action.solution(self.problem, states, || Some(registry.path_cost(id)))
    }

    /// Builds the path to the closest of all nodes and `starts`, which may not be stored yet.
    pub(super) fn to_closest<'s>(
        &'s self,
        starts: impl Iterator<Item = &'s P::State>,
    ) -> Option<SolutionOf<P>> {
        self.to_closest_of(closest_node(self.problem, self.storage), starts)
    }

    /// The same, for an engine that knows which node is closest.
    pub(super) fn to_closest_of<'s>(
        &'s self,
        node: Option<NodeId>,
        starts: impl Iterator<Item = &'s P::State>,
    ) -> Option<SolutionOf<P>> {
        closest_path(self.problem, node.and_then(|id| self.to(id).ok()), starts)
    }
}

fn remoteness<P: Problem>(problem: &P, state: &P::State) -> P::Cost {
    let heuristic = problem.heuristic(state);
    if heuristic < P::Cost::MAX { larger(heuristic, P::Cost::ZERO) } else { P::Cost::MAX }
}

/// Finds the node of lowest heuristic, the cheapest among equals. It looks only at the best of the
/// last call and at the nodes stored since.
pub(super) fn closest_node<P: Problem, L: Cost>(
    problem: &P,
    storage: &Storage<P::State, L>,
) -> Option<NodeId> {
    let (registry, known) = (&storage.registry, storage.closest.load(Relaxed));
    let (seen, best) = ((known >> u32::BITS) as NodeId, known as NodeId);
    let ids = (seen > 0).then_some(best).into_iter().chain(seen..registry.len());
    let ranked = ids.map(|id| ((remoteness(problem, &registry[id].state), registry[id].cost), id));
    let (_, best) = ranked.reduce(|best, other| if other.0 < best.0 { other } else { best })?;
    storage.closest.store(u64::from(registry.len()) << u32::BITS | u64::from(best), Relaxed);
    Some(best)
}

/// Returns `path`, unless one of `starts` is closer or as close and cheaper.
pub(super) fn closest_path<'a, P: Problem<State: 'a>>(
    problem: &P,
    path: Option<SolutionOf<P>>,
    starts: impl Iterator<Item = &'a P::State>,
) -> Option<SolutionOf<P>> {
    let starts = starts.map(|start| Solution::new(vec![start.clone()], Vec::new(), P::Cost::ZERO));
    let rank = |path: &SolutionOf<P>| (remoteness(problem, path.goal()), path.cost());
    path.into_iter()
        .chain(starts)
        .reduce(|best, other| if rank(&other) < rank(&best) { other } else { best })
}

/// Makes a solution of `states` by asking the problem for the cheapest action between each two.
pub(crate) fn recover_actions<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
) -> Result<SolutionOf<P>, SearchError> {
    find_actions(problem, states, false)
}

fn find_actions<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
    passes_parents: bool,
) -> Result<SolutionOf<P>, SearchError> {
    let mut actions = Vec::with_capacity(states.len() - 1);
    let mut total = P::Cost::ZERO;
    for (number, pair) in (1..).zip(states.windows(2)) {
        let mut out = CheapestStep { target: &pair[1], best: None, failure: None };
        if passes_parents && number > 1 {
            problem.successors_from(&pair[0], &states[number - 2], &mut out);
        }
        // A state may have taken another parent since it was expanded.
        if out.best.is_none() {
            problem.successors(&pair[0], &mut out);
        }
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
