//! Sudoku against a brute-force oracle and published answers.

mod published;
mod reading;
mod solving;
