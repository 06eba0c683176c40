//! What the solver reports, and its wording.

use std::fmt;

use indicatif::HumanCount;
use statewalk::Stats;
use statewalk::puzzles::npuzzle::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Hint,
    Solve,
}

pub struct Plan {
    pub moves: Vec<Move>,
    pub is_shortest: bool,
    pub purpose: Purpose,
    pub stats: Stats,
}

#[derive(Clone, Copy)]
pub enum Progress {
    Building { percent: u8 },
    Searching(Stats),
}

/// A count with its noun, such as "1 move" or "2,048 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number as u64), if number == 1 { "" } else { "s" })
}

fn work(stats: Stats) -> String {
    format!("{} states, {:.2} s", HumanCount(stats.generated), stats.elapsed.as_secs_f64())
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = count(self.moves.len(), "move");
        if self.is_shortest {
            write!(f, "Shortest solution: {length} ({}).", work(self.stats))
        } else {
            write!(f, "Quick solution: {length}. The shortest was out of reach.")
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Building { percent } => write!(f, "Building the pattern tables: {percent}%"),
            Self::Searching(stats) => write!(f, "Searching: {}", work(stats)),
        }
    }
}
