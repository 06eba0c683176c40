//! Holds if it compiles: the bundled puzzles, built where they can reach only what users can.

// The puzzles' `crate::` paths lead here.
use statewalk::*;

#[allow(unused, reason = "they are only compiled")]
#[path = "../src/puzzles/mod.rs"]
mod puzzles;

fn main() {}
