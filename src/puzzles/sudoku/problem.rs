//! The fast problem: deduce, then guess.

use super::bands::Bands;
use super::cells::Cells;
use super::step::Verdict;
use super::{Grid, Size, Step};
use crate::{Problem, Successors};

/// Completing a grid by deduction, with a two-way guess wherever that stalls.
///
/// It is a tree with one goal for each solution, and [`Dfs`](crate::Dfs) is its engine.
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
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Given,
    Guessed,
    Solved,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Layout {
    Bands(Bands),
    Cells(Box<Cells>),
}

impl Candidates {
    /// Returns the cells that have one digit left. At a goal, that is the solution.
    #[must_use]
    #[inline]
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
        Candidates { layout, stage: Stage::Given }
    }

    #[inline]
    fn successors(&self, state: &Candidates, out: &mut impl Successors<Self>) {
        match &state.layout {
            _ if state.stage == Stage::Solved => {}
            Layout::Bands(bands) => {
                let (mut bands, mut otherwise) = (bands.clone(), Bands::EMPTY);
                let verdict = bands.deduce(state.stage == Stage::Guessed, &mut otherwise);
                branch(verdict, Layout::Bands(bands), Layout::Bands(otherwise), out);
            }
            Layout::Cells(cells) => expand_cells(cells, out),
        }
    }

    #[inline]
    fn is_goal(&self, state: &Candidates) -> bool {
        state.stage == Stage::Solved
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
    let mut cells = Box::new(cells.clone());
    let verdict = cells.deduce();
    let mut otherwise = cells.clone();
    if let Verdict::Guess { cell, digit } = verdict {
        cells.place(cell, digit);
        otherwise.exclude(cell, digit);
    }
    branch(verdict, Layout::Cells(cells), Layout::Cells(otherwise), out);
}

#[inline(always)]
fn branch(verdict: Verdict, layout: Layout, otherwise: Layout, out: &mut impl Successors<Sudoku>) {
    match verdict {
        Verdict::Impossible => {}
        Verdict::Solved => out.push(Step::Finish, Candidates { layout, stage: Stage::Solved }, 1),
        Verdict::Guess { cell, digit } => {
            let stage = Stage::Guessed;
            out.push(Step::Place { cell, digit }, Candidates { layout, stage }, 1);
            out.push(Step::Exclude { cell, digit }, Candidates { layout: otherwise, stage }, 1);
        }
    }
}
