//! Estimates a position by iterative deepening.

mod frame;
mod iteration;
mod ordering;
#[cfg(feature = "parallel")]
mod parallel;
mod pvs;
mod transpositions;

pub(super) use self::iteration::{Iteration, Searched};
pub(super) use self::ordering::CutOffs;
#[cfg(feature = "parallel")]
pub(super) use self::parallel::{SHARDS, run_on_threads};
use super::root::Root;
use super::score::{Score, is_decisive};
use super::stop::Stop;
use crate::ErrorKind;
use crate::game::Game;
use crate::meter::Meter;

/// Shallower iterations are too quick to gain from a window.
const LEAST_ASPIRATION_DEPTH: usize = 3;
/// Expansions that take longer than starting a thread.
const LONG_ITERATION: u64 = 500;

/// What the iterations so far have found.
pub(super) struct Deepening<A> {
    /// The plies searched in full.
    pub(super) depth: u32,
    /// The score of each iteration.
    scores: Vec<Score>,
    pub(super) line: Vec<A>,
    /// The expansions of the last iteration.
    pub(super) last_work: u64,
}

impl<A: Clone + Eq> Deepening<A> {
    pub(super) fn new() -> Self {
        Self { depth: 0, scores: Vec::new(), line: Vec::new(), last_work: 0 }
    }

    pub(super) fn score(&self) -> Option<Score> {
        self.scores.last().copied()
    }

    /// Has `run` search one iteration deeper. If there are `moves`, the root has only those.
    pub(super) fn deepen<G: Game<Action = A>>(
        &mut self,
        root: &Root<'_, G>,
        moves: &[A],
        meter: &mut Meter,
        run: impl FnOnce(&Iteration<'_, G>, &mut Meter) -> Searched<A>,
    ) -> Result<(), ErrorKind> {
        // Only a narrow game gets deep, and single steps would take it quadratic time.
        let depth = (self.depth + (self.depth / 16).max(1)).min(root.max_depth);
        let (last_best, aspiration) = (self.line.first(), self.aspiration());
        let (is_long, began) = (self.last_work >= LONG_ITERATION, meter.expanded);
        let (score, line) = run(&Iteration { root, moves, last_best, depth, aspiration, is_long }, meter);
        // A move that has beaten the last best is better, even if the others were not searched.
        let is_better = moves.is_empty() && !line.is_empty() && line.first() != last_best;
        if score.is_ok() || is_better {
            self.line = line;
        }
        match score {
            Ok(score) => self.scores.push(score),
            Err(Stop::Error(kind)) => return Err(kind),
            Err(Stop::Paused | Stop::TooDeep) => unreachable!("some thread finishes or meets a limit"),
        }
        (self.depth, self.last_work) = (depth, meter.expanded - began);
        Ok(())
    }

    /// Scores swing between odd and even depths, so the one before last is the better guide. The
    /// evaluation's scale is unknown, so the window's width comes from earlier errors.
    fn aspiration(&self) -> Option<(Score, Score)> {
        let recent = &self.scores[self.scores.len().saturating_sub(LEAST_ASPIRATION_DEPTH + 1)..];
        if recent.len() < LEAST_ASPIRATION_DEPTH || recent.iter().copied().any(is_decisive) {
            return None;
        }
        let error = recent.windows(3).map(|scores| (scores[2] - scores[0]).abs()).max()?;
        Some((recent[recent.len() - 2], error + 1))
    }
}
