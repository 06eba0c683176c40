//! The sliding-tile puzzle, on any board of up to 144 cells.
//!
//! [`Solver`] solves a [`Board`] of any size. [`NPuzzle`] is the [`Problem`](crate::Problem)
//! underneath, for use with an engine directly. Hard boards need [`Tables`], whose problem is
//! [`TablePuzzle`].
//!
//! ```
//! use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, Move, Solver};
//! use statewalk::{IdaStar, Limits};
//!
//! let board: Board = "1 2 3 / 4 _ 6 / 7 5 8".parse()?;
//! let mut solver = Solver::new(&board, Goal::BlankLast, Heuristic::LinearConflict, IdaStar::new());
//! assert_eq!(solver.solve_within(&Limits::new())?, Some(vec![Move::Down, Move::Right]));
//! for board in board.replay(&[Move::Down, Move::Right]) {
//!     println!("{board}\n");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod display;
mod error;
mod flip;
mod heuristic;
mod moves;
mod parse;
mod position;
mod problem;
mod quick;
mod size;
mod solver;
mod tables;
mod tiles;

pub use error::BoardError;
pub use heuristic::Heuristic;
pub use moves::Move;
pub use parse::{Entry, read_boards};
pub use position::{Board, Goal};
pub use problem::NPuzzle;
pub use quick::{solve_quickly, solve_quickly_between};
pub use size::Size;
pub use solver::Solver;
pub use tables::{Indexed, TablePuzzle, Tables};
pub use tiles::{Packed, Tiles, Wide};
