//! Runs a route on the `pathfinding` crate, whose costs `C` must be `Ord`.

use std::error::Error;

use pathfinding::num_traits::Zero;
use smallvec::SmallVec;
use statewalk::{Problem, Sink};

use super::map::Cell;

struct Steps<C>(SmallVec<[(Cell, C); 8]>);

impl<Ours, C: From<Ours>> Sink<(), Cell, Ours> for Steps<C> {
    #[inline(always)]
    fn push(&mut self, (): (), cell: Cell, cost: Ours) {
        self.0.push((cell, cost.into()));
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        panic!("{error}");
    }
}

#[inline(never)]
pub fn astar<P, C>(route: &P) -> C
where
    P: Problem<State = Cell, Action = ()>,
    C: From<P::Cost> + Zero + Ord + Copy,
{
    let successors = |cell: &Cell| {
        let mut steps = Steps::<C>(SmallVec::new());
        route.successors(cell, &mut steps);
        steps.0
    };
    let found = pathfinding::prelude::astar(
        &route.initial(),
        successors,
        |cell| route.heuristic(cell).into(),
        |cell| route.is_goal(cell),
    );
    found.expect("a path").1
}
