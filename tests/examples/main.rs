//! Runs the examples as a user would.

mod anagram;
mod compare;
mod connect4_solve;
mod conventions;
mod cryptarithm;
mod cube;
mod fifteen;
mod grid;
mod jugs;
mod knapsack;
mod npuzzle;
mod ordinary_files;
mod othello;
mod pictures;
mod queens;
mod runner;
mod stochastic;
mod sudoku;
mod teams;
#[cfg(target_os = "linux")]
mod terminal;
mod tictactoe;
mod tsp;
mod tsptw;
#[allow(dead_code)]
#[path = "../../examples/cube/turn.rs"]
mod turn;
