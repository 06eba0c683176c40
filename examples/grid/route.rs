//! The search problem: from one cell to another with eight moves and plain `f64` costs.

use std::f64::consts::SQRT_2;

use statewalk::{Problem, Successors};

use super::map::{Cell, Map, STEPS, moved};

#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub map: &'a Map,
    pub start: Cell,
    pub goal: Cell,
}

impl Problem for Route<'_> {
    type State = Cell;
    type Action = ();
    type Cost = f64;

    fn initial(&self) -> Cell {
        self.start
    }

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        let exits = self.map.exits(cell);
        for (number, &step) in STEPS.iter().enumerate() {
            if exits >> number & 1 == 1 {
                out.push((), moved(cell, step), if number < 4 { 1.0 } else { SQRT_2 });
            }
        }
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.goal
    }

    /// The octile distance: the cost if nothing were in the way.
    #[inline]
    fn heuristic(&self, &(x, y): &Cell) -> f64 {
        let (across, down) = (x.abs_diff(self.goal.0), y.abs_diff(self.goal.1));
        f64::from(across.max(down)) + (SQRT_2 - 1.0) * f64::from(across.min(down))
    }

    /// With this, the engine finds a cell in an array and hashes nothing.
    #[inline]
    fn state_index(&self, &cell: &Cell) -> Option<usize> {
        Some(self.map.position(cell))
    }
}
