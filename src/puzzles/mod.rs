//! Ready-made problems. Each uses only the crate's public API and is solved by its engines.

// Functions here are `#[inline]` so that they are compiled only in the programs that call them.

pub mod cryptarithm;
pub mod knapsack;
pub mod npuzzle;
pub mod sudoku;
pub mod tictactoe;

mod delimited;
mod text;
