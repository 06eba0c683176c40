//! Sudoku of 4×4, 9×9 and 16×16 cells.
//!
//! A [`Grid`] solves itself. For limits and statistics, hand an engine one of the two problems:
//! [`Sudoku`], which deduces all it can before each guess, or plain [`Backtracking`].
//!
//! ```
//! use statewalk::puzzles::sudoku::{Grid, Sudoku};
//! use statewalk::{Dfs, Engine, Limits};
//!
//! let grid: Grid = "1... ..2. .3.. ...4".parse()?;
//! let solution = grid.unique_solution().expect("just one");
//! assert_eq!(solution.to_line(), "1243342143122134");
//!
//! let empty: Grid = ".".repeat(16).parse()?;
//! assert_eq!(Dfs::new().search(Sudoku::new(&empty)).count_solutions(&Limits::new())?, 288);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backtracking;
mod bands;
mod cells;
mod display;
mod error;
mod generate;
mod grid;
mod parse;
mod problem;
mod solve;
mod step;
mod units;

pub use backtracking::Backtracking;
pub use error::{Clash, GridError};
pub use grid::{Grid, Size};
pub use parse::{Entry, read_grids};
pub use problem::{Candidates, Sudoku};
pub use step::Step;
