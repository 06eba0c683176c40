//! Runs a `Route` on the `pathfinding` crate, whose costs must be `Ord`.

use std::error::Error;

use ordered_float::OrderedFloat;
use smallvec::SmallVec;
use statewalk::{Problem, Sink};

use super::map::Cell;
use super::route::Route;

struct Steps(SmallVec<[(Cell, OrderedFloat<f64>); 8]>);

impl Sink<(), Cell, f64> for Steps {
    #[inline(always)]
    fn push(&mut self, (): (), cell: Cell, cost: f64) {
        self.0.push((cell, OrderedFloat(cost)));
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        panic!("{error}");
    }
}

#[inline(never)]
pub fn astar(route: &Route) -> f64 {
    let successors = |cell: &Cell| {
        let mut steps = Steps(SmallVec::new());
        route.successors(cell, &mut steps);
        steps.0
    };
    let found = pathfinding::prelude::astar(
        &route.initial(),
        successors,
        |cell| OrderedFloat(route.heuristic(cell)),
        |cell| route.is_goal(cell),
    );
    found.expect("a path").1.0
}
