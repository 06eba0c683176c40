//! The bundled puzzles, against brute force and published answers.

#[allow(dead_code, reason = "only `read` is needed")]
#[path = "../../benches/common/data.rs"]
mod data;
#[path = "../support/mod.rs"]
mod support;

mod cryptarithm;
mod knapsack;
mod npuzzle;
mod sudoku;
mod tictactoe;
