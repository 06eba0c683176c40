//! The fast problem: deduce, then guess.

use super::bands::Bands;
use super::cells::Cells;
use super::step::Verdict;
use super::{Grid, Size, Step};
use crate::{Problem, Successors};

/// Completing a grid by deduction, with a two-way guess wherever that stalls.
///
/// It is a tree with one goal for each solution, and [`Dfs`](crate::Dfs) is its engine. A state's
/// deductions are made when it is expanded, so a guess that is never tried costs nothing.
#[derive(Clone, Debug)]
pub struct Sudoku {
    givens: Grid,
}

impl Sudoku {
    /// Returns the problem of completing `grid`. If givens clash, it has no solution.
    #[must_use]
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        Self { givens: grid.clone() }
    }
}

/// A state of [`Sudoku`]: the digits that each cell may still hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates {
    layout: Layout,
    is_solved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Layout {
    Bands(Bands),
    Cells(Box<Cells>),
}

impl Candidates {
    /// Returns the cells that have one digit left. At a goal, that is the solution.
    #[must_use]
    pub fn grid(&self) -> Grid {
        match &self.layout {
            Layout::Bands(bands) => bands.grid(),
            Layout::Cells(cells) => cells.grid(),
        }
    }
}

impl Problem for Sudoku {
    type State = Candidates;
    type Action = Step;
    type Cost = u32;

    #[inline]
    fn initial(&self) -> Candidates {
        let layout = match self.givens.size() {
            Size::Nine => Layout::Bands(Bands::new(&self.givens)),
            _ => Layout::Cells(Box::new(Cells::new(&self.givens))),
        };
        Candidates { layout, is_solved: false }
    }

    #[inline]
    fn successors(&self, state: &Candidates, out: &mut impl Successors<Self>) {
        match &state.layout {
            _ if state.is_solved => {}
            Layout::Bands(bands) => {
                let mut bands = bands.clone();
                let verdict = bands.deduce();
                branch(verdict, out, |step| {
                    let mut next = bands.clone();
                    match step {
                        Step::Place { cell, digit } => next.place(cell, digit),
                        Step::Exclude { cell, digit } => next.exclude(cell, digit),
                        Step::Finish => {}
                    }
                    Layout::Bands(next)
                });
            }
            Layout::Cells(cells) => expand_cells(cells, out),
        }
    }

    #[inline]
    fn is_goal(&self, state: &Candidates) -> bool {
        state.is_solved
    }

    fn is_tree(&self) -> bool {
        true
    }

    #[inline]
    fn heap_bytes(&self, state: &Candidates) -> usize {
        match state.layout {
            Layout::Bands(_) => 0,
            Layout::Cells(_) => size_of::<Cells>(),
        }
    }
}

#[inline(never)]
fn expand_cells(cells: &Cells, out: &mut impl Successors<Sudoku>) {
    let mut cells = cells.clone();
    branch(cells.deduce(), out, |step| {
        let mut next = Box::new(cells.clone());
        match step {
            Step::Place { cell, digit } => next.place(cell, digit),
            Step::Exclude { cell, digit } => next.exclude(cell, digit),
            Step::Finish => {}
        }
        Layout::Cells(next)
    });
}

#[inline(always)]
fn branch(verdict: Verdict, out: &mut impl Successors<Sudoku>, after: impl Fn(Step) -> Layout) {
    let steps: &[Step] = match verdict {
        Verdict::Impossible => &[],
        Verdict::Solved => &[Step::Finish],
        Verdict::Guess { cell, digit } => {
            &[Step::Place { cell, digit }, Step::Exclude { cell, digit }]
        }
    };
    for &step in steps {
        out.push(step, Candidates { layout: after(step), is_solved: step == Step::Finish }, 1);
    }
}
