//! The textbook solver, to compare with.

use super::{Grid, Step};
use crate::{Problem, Successors};

/// Plain backtracking: tries each digit that fits the first blank cell, and deduces nothing.
#[derive(Clone, Debug)]
pub struct Backtracking {
    givens: Grid,
    has_clash: bool,
}

impl Backtracking {
    /// Returns the problem of completing `grid`.
    #[must_use]
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        Self { givens: grid.clone(), has_clash: grid.clash().is_some() }
    }
}

impl Problem for Backtracking {
    type State = Grid;
    type Action = Step;
    type Cost = u32;

    fn initial(&self) -> Grid {
        self.givens.clone()
    }

    fn successors(&self, grid: &Grid, out: &mut impl Successors<Self>) {
        let blank = grid.cells().iter().position(|&digit| digit == 0);
        let Some(cell) = blank.filter(|_| !self.has_clash) else { return };
        let used = grid.size().neighbours(cell).fold(0_u32, |set, at| set | 1 << grid.cells[at]);
        for digit in (1..=grid.size().side() as u8).filter(|digit| used >> digit & 1 == 0) {
            let mut next = grid.clone();
            next.cells[cell] = digit;
            out.push(Step::Place { cell: cell as u8, digit }, next, 1);
        }
    }

    fn is_goal(&self, grid: &Grid) -> bool {
        !self.has_clash && !grid.cells().contains(&0)
    }

    fn is_tree(&self) -> bool {
        true
    }
}
