//! Runs a `Problem` on the `pathfinding` crate.

use std::error::Error;

use smallvec::{Array, SmallVec};
use statewalk::{Problem, Sink};

/// Keeps what `item` makes of each step, inline up to the length of the array `A`.
struct Steps<A: Array, F> {
    items: SmallVec<A>,
    item: F,
}

impl<S, A: Array, F: Fn(S, u32) -> A::Item> Sink<(), S, u32> for Steps<A, F> {
    #[inline(always)]
    fn push(&mut self, (): (), state: S, cost: u32) {
        self.items.push((self.item)(state, cost));
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        panic!("{error}");
    }
}

pub trait Plain: Problem<Action = (), Cost = u32> {
    #[inline(always)]
    fn steps<T, const N: usize>(
        &self,
        state: &Self::State,
        item: impl Fn(Self::State, u32) -> T,
    ) -> SmallVec<[T; N]> {
        let mut steps = Steps { items: SmallVec::new(), item };
        self.successors(state, &mut steps);
        steps.items
    }
}

impl<P: Problem<Action = (), Cost = u32>> Plain for P {}

/// `N` is the most successors that a state has.
pub fn astar<const N: usize>(problem: &impl Plain) -> u32 {
    let found = pathfinding::prelude::astar(
        &problem.initial(),
        |state| problem.steps::<_, N>(state, |state, cost| (state, cost)),
        |state| problem.heuristic(state),
        |state| problem.is_goal(state),
    );
    found.expect("a path").1
}

pub fn dijkstra<const N: usize>(problem: &impl Plain) -> u32 {
    let found = pathfinding::prelude::dijkstra(
        &problem.initial(),
        |state| problem.steps::<_, N>(state, |state, cost| (state, cost)),
        |state| problem.is_goal(state),
    );
    found.expect("a path").1
}

/// The greatest of the least costs of all states.
pub fn farthest<const N: usize>(problem: &impl Plain) -> u32 {
    let field = pathfinding::prelude::dijkstra_all(&problem.initial(), |state| {
        problem.steps::<_, N>(state, |state, cost| (state, cost))
    });
    field.values().map(|&(_, cost)| cost).max().unwrap_or(0)
}

pub fn ida<const N: usize>(problem: &impl Plain) -> u32 {
    let found = pathfinding::prelude::idastar(
        &problem.initial(),
        |state| problem.steps::<_, N>(state, |state, cost| (state, cost)),
        |state| problem.heuristic(state),
        |state| problem.is_goal(state),
    );
    found.expect("a path").1
}

pub fn bfs<const N: usize>(problem: &impl Plain) -> u32 {
    let found = pathfinding::prelude::bfs(
        &problem.initial(),
        |state| problem.steps::<_, N>(state, |state, _| state),
        |state| problem.is_goal(state),
    );
    found.expect("a path").len() as u32 - 1
}
