//! The example's route with whole costs, as games commonly have them.

use statewalk::{Problem, Successors};

use super::map::{Cell, STEPS, moved};
use super::route::Route;

pub const STRAIGHT: u32 = 70;
/// 99/70 is √2 to within one part in 10,000.
const DIAGONAL: u32 = 99;

pub struct IntegerRoute<'a>(pub Route<'a>);

impl Problem for IntegerRoute<'_> {
    type State = Cell;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> Cell {
        self.0.initial()
    }

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Self>) {
        let exits = self.0.map.exits(cell);
        for (number, &step) in STEPS.iter().enumerate() {
            if exits >> number & 1 == 1 {
                out.push((), moved(cell, step), if number < 4 { STRAIGHT } else { DIAGONAL });
            }
        }
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.0.is_goal(cell)
    }

    #[inline]
    fn heuristic(&self, &(x, y): &Cell) -> u32 {
        let (across, down) = (x.abs_diff(self.0.goal.0), y.abs_diff(self.0.goal.1));
        STRAIGHT * u32::from(across.max(down)) + (DIAGONAL - STRAIGHT) * u32::from(across.min(down))
    }

    #[inline]
    fn state_index(&self, cell: &Cell) -> Option<usize> {
        self.0.state_index(cell)
    }
}
