//! Shortcuts that run [`Dfs`] on [`Sudoku`] without limits.

use super::{Grid, Sudoku};
use crate::{Dfs, Engine, Limits};

/// The tree is at most 4,096 steps deep and each costs 1.
const NO_FAULT: &str = "a sudoku search without limits cannot fail";

impl Grid {
    /// Returns every solution, each found when it is asked for.
    #[inline]
    pub fn solutions(&self) -> impl Iterator<Item = Self> + use<> {
        let mut search = Dfs::new().search(Sudoku::new(self));
        std::iter::from_fn(move || {
            Some(search.next_solution(&Limits::new()).expect(NO_FAULT)?.goal().grid())
        })
    }

    /// Returns a solution, if there is one.
    #[must_use]
    #[inline]
    pub fn solve(&self) -> Option<Self> {
        self.solutions().next()
    }

    /// Returns the solution, if there is exactly one.
    #[must_use]
    #[inline]
    pub fn unique_solution(&self) -> Option<Self> {
        let mut solutions = self.solutions();
        solutions.next().filter(|_| solutions.next().is_none())
    }

    /// Counts the solutions one by one. A sparse grid has too many to wait for: to set a limit,
    /// call [`Search::count_solutions`](crate::Search::count_solutions) on a [`Sudoku`].
    #[must_use]
    #[inline]
    pub fn count_solutions(&self) -> u64 {
        Dfs::new().search(Sudoku::new(self)).count_solutions(&Limits::new()).expect(NO_FAULT)
    }
}
