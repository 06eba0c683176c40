//! Cryptarithms: known counts, random puzzles against brute force, and bad input.

mod counts;
mod random;
mod syntax;

use statewalk::puzzles::cryptarithm::{Cryptarithm, Smart};
use statewalk::{Dfs, Engine, Limits, Problem, SearchError};

fn try_count(problem: impl Problem) -> Result<u64, SearchError> {
    Dfs::new().search(problem).count_solutions(&Limits::new())
}

fn count(text: &str, base: u32) -> u64 {
    try_count(Smart::new(&Cryptarithm::with_base(text, base).unwrap())).unwrap()
}
