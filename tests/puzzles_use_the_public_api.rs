//! Holds if it compiles: the bundled puzzles and the grid router, built where they can reach only what users can.

// Their `crate::` paths lead here.
use statewalk::*;

#[allow(unused, reason = "they are only compiled")]
#[path = "../src/puzzles/mod.rs"]
mod puzzles;

#[allow(unused, reason = "it is only compiled")]
#[path = "../src/grid/mod.rs"]
mod grid;

fn main() {}
