//! Makes a problem of `FnMut` closures, and runs an engine on it with no limits and no clock.

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;

use super::cost::{Carrier, PathCost};
use crate::engine::{BestFirst, Reached, Run, Setup, Starts, Want};
use crate::meter::Meter;
use crate::{AStar, Engine, ErrorKind, Problem, SolutionOf, Workspace, from_fn};

/// A closure for weighted successors, without a type parameter for what it returns.
pub trait Steps<N, C> {
    type Steps: IntoIterator<Item = (N, C)>;

    fn steps(&mut self, node: &N) -> Self::Steps;
}

impl<N, C, IN: IntoIterator<Item = (N, C)>, F: FnMut(&N) -> IN> Steps<N, C> for F {
    type Steps = IN;

    #[inline(always)]
    fn steps(&mut self, node: &N) -> IN {
        self(node)
    }
}

pub(super) fn weighted<K, N, C, IN>(
    start: &N,
    successors: impl FnMut(&N) -> IN,
    heuristic: impl FnMut(&N) -> C,
    success: impl FnMut(&N) -> bool,
) -> impl Problem<State = N, Action = (), Cost = K>
where
    K: Carrier<C>,
    N: Eq + Hash + Clone,
    C: PathCost,
    IN: IntoIterator<Item = (N, C)>,
{
    let (successors, heuristic, success) =
        (RefCell::new(successors), RefCell::new(heuristic), RefCell::new(success));
    let steps = move |node: &N| {
        successors.borrow_mut()(node).into_iter().map(|(next, cost)| (next, K::of_step(cost)))
    };
    from_fn(start.clone(), steps, move |node| success.borrow_mut()(node))
        .with_heuristic(move |node| K::of_estimate(heuristic.borrow_mut()(node)))
}

/// An engine may test a node twice, so `success` is not asked again once it has said yes.
pub(super) fn unweighted<N, IN>(
    start: N,
    successors: impl FnMut(&N) -> IN,
    success: impl FnMut(&N) -> bool,
) -> impl Problem<State = N, Action = (), Cost = u8>
where
    N: Eq + Hash + Clone,
    IN: IntoIterator<Item = N>,
{
    let (successors, success, goal) =
        (RefCell::new(successors), RefCell::new(success), OnceCell::new());
    let steps = move |node: &N| successors.borrow_mut()(node).into_iter().map(|next| (next, 0));
    from_fn(start, steps, move |node| match goal.get() {
        Some(goal) => goal == node,
        None => success.borrow_mut()(node) && goal.set(node.clone()).is_ok(),
    })
}

/// A* that calls `successors` only for the node that it has just popped.
#[inline]
pub(super) fn best_first<P: Problem>(problem: &P, meter: &mut Meter) -> BestFirst<P, AStar> {
    let (starts, workspace) = (Starts::one(problem.initial()), &mut Workspace::temporary());
    BestFirst::new(AStar::new(), Setup { problem, starts, workspace, meter }).without_look_ahead()
}

/// Returns the first solution that ends at no start.
#[inline]
pub(super) fn first_solution<P: Problem>(
    engine: impl Engine<P>,
    problem: &P,
    starts: Starts<P::State>,
) -> Option<SolutionOf<P>> {
    let (meter, workspace) = (&mut Meter::unlimited(), &mut Workspace::temporary());
    let mut run = engine.start(Setup { problem, starts, workspace, meter });
    let reached = or_panic(run.advance(problem, meter, Want::Paths));
    (reached == Reached::Goal).then(|| run.solution(problem).ok()).flatten()
}

/// With no limits, only a lack of memory is left, which ends a standard collection too.
#[inline]
#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, ErrorKind>) -> T {
    result.unwrap_or_else(|kind| panic!("the search failed: {kind}"))
}
