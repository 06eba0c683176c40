//! Runs the examples as a user would.

mod anagram;
mod compare;
mod connect4_solve;
mod cryptarithm;
mod fifteen;
mod grid;
mod jugs;
mod knapsack;
mod npuzzle;
mod pictures;
mod queens;
mod runner;
mod sudoku;
mod teams;
mod tictactoe;
mod tsp;
