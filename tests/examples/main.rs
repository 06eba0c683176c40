//! Runs the examples as a user would.

mod compare;
mod jugs;
mod npuzzle;
mod runner;
