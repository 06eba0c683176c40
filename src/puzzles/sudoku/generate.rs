//! Seeded puzzles with one solution.

use fastrand::Rng;

use super::{Grid, Size, Sudoku};
use crate::{Budget, Dfs, Engine, ErrorKind, Limits, SearchError};

const EXPANSIONS_TO_FILL: u64 = 2_000;
const EXPANSIONS_TO_PROVE: u64 = 50;

impl Grid {
    /// Returns a puzzle with exactly one solution, the same for the same seed within a release.
    ///
    /// At 4×4 and 9×9 no given can be spared. At 16×16 a given also stays if a short search
    /// cannot prove it needless.
    #[must_use]
    #[inline]
    pub fn generate(size: Size, seed: u64) -> Self {
        Self::generate_within(size, seed, &Limits::new()).expect("there is no limit")
    }

    /// Returns the same puzzle as [`generate`](Self::generate), within `limits`. Each short search
    /// counts as one expansion.
    ///
    /// # Errors
    ///
    /// A limit or a cancel.
    #[inline]
    pub fn generate_within(size: Size, seed: u64, limits: &Limits) -> Result<Self, ErrorKind> {
        let (mut rng, mut budget) = (Rng::with_seed(seed), Budget::new(limits));
        // Returns the first `count` solutions, or `None` if they take over `expansions` each.
        let mut solve = |grid: &Self, count: usize, expansions: u64| {
            budget.expand()?;
            let limits = limits.after(budget.stats()).expansions(expansions);
            let mut search = Dfs::new().search(Sudoku::new(grid));
            let found = std::iter::from_fn(|| search.next_solution(&limits).transpose());
            let grids = found.take(count).map(|found| Ok(found?.goal().grid()));
            match grids.collect::<Result<Vec<Self>, SearchError>>().map_err(|error| error.kind()) {
                Err(ErrorKind::ExpansionLimit) => Ok(None),
                outcome => outcome.map(Some),
            }
        };
        let mut grid = loop {
            let filled = solve(&diagonal_boxes(size, &mut rng), 1, EXPANSIONS_TO_FILL)?;
            if let Some(grid) = filled.into_iter().flatten().next() {
                break grid;
            }
        };
        let expansions = if size == Size::Sixteen { EXPANSIONS_TO_PROVE } else { u64::MAX };
        for cell in shuffled(size.cell_count(), &mut rng) {
            let digit = std::mem::take(&mut grid.cells[usize::from(cell)]);
            if solve(&grid, 2, expansions)?.is_none_or(|solutions| solutions.len() != 1) {
                grid.cells[usize::from(cell)] = digit;
            }
        }
        Ok(grid)
    }
}

/// The boxes on the diagonal share no row or column, so any digits in them are free of clashes.
#[inline]
fn diagonal_boxes(size: Size, rng: &mut Rng) -> Grid {
    let mut grid = Grid::empty(size);
    for square in (0..size.side()).step_by(size.box_side() + 1) {
        for (&cell, digit) in size.unit(Size::BOXES, square).iter().zip(shuffled(size.side(), rng))
        {
            grid.cells[usize::from(cell)] = digit + 1;
        }
    }
    grid
}

/// Sorts by 64-bit keys, as `Rng::shuffle` draws differently where `usize` is narrower.
#[inline]
fn shuffled(count: usize, rng: &mut Rng) -> Vec<u8> {
    let mut items: Vec<u8> = (0..=u8::MAX).take(count).collect();
    items.sort_by_cached_key(|_| rng.u64(..));
    items
}
