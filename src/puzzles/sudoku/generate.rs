//! Seeded puzzles with one solution.

use fastrand::Rng;

use super::{Grid, Size, Sudoku};
use crate::{Dfs, Engine, Limits};

const EXPANSIONS_TO_FILL: u64 = 2_000;

impl Grid {
    /// Returns a puzzle with exactly one solution, the same for the same seed within a release.
    ///
    /// At 4×4 and 9×9 no given can be spared. At 16×16 a given also stays if a short search
    /// cannot prove it needless.
    #[must_use]
    #[inline]
    pub fn generate(size: Size, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut grid = loop {
            if let Some(grid) = try_to_fill(size, &mut rng) {
                break grid;
            }
        };
        let limits = match size {
            Size::Sixteen => Limits::new().expansions(50),
            _ => Limits::new(),
        };
        for cell in shuffled(size.cell_count(), &mut rng) {
            let digit = std::mem::take(&mut grid.cells[usize::from(cell)]);
            let mut search = Dfs::new().search(Sudoku::new(&grid));
            let mut has_next = || search.next_solution(&limits).map(|found| found.is_some()).ok();
            if !(has_next() == Some(true) && has_next() == Some(false)) {
                grid.cells[usize::from(cell)] = digit;
            }
        }
        grid
    }
}

/// The boxes on the diagonal share no row or column, so any digits in them are free of clashes.
#[inline]
fn try_to_fill(size: Size, rng: &mut Rng) -> Option<Grid> {
    let mut grid = Grid::empty(size);
    for square in (0..size.side()).step_by(size.box_side() + 1) {
        for (&cell, digit) in size.unit(Size::BOXES, square).iter().zip(shuffled(size.side(), rng))
        {
            grid.cells[usize::from(cell)] = digit + 1;
        }
    }
    let limits = Limits::new().expansions(EXPANSIONS_TO_FILL);
    Some(Dfs::new().solve_within(Sudoku::new(&grid), &limits).ok()?.goal().grid())
}

/// Sorts by 64-bit keys, as `Rng::shuffle` draws differently where `usize` is narrower.
#[inline]
fn shuffled(count: usize, rng: &mut Rng) -> Vec<u8> {
    let mut items: Vec<u8> = (0..=u8::MAX).take(count).collect();
    items.sort_by_cached_key(|_| rng.u64(..));
    items
}
