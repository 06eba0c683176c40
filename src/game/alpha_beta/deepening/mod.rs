//! Estimates a position by iterative deepening.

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
use crate::limits::Meter;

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
        let mut depth = (self.depth + (self.depth / 16).max(1)).min(root.max_depth);
        if root.wants_only_last_depth {
            depth += (root.max_depth - depth) % 2;
        }
        let (last_best, aspiration) =
            (self.line.first(), self.aspiration(if root.wants_only_last_depth { 1 } else { 2 }));
        let (is_long, began) = (self.last_work >= LONG_ITERATION, meter.counts.expanded);
        let (score, line) =
            run(&Iteration { root, moves, last_best, depth, aspiration, is_long }, meter);
        // A move that has beaten the last best is better, even if the others were not searched.
        let is_better = moves.is_empty() && !line.is_empty() && line.first() != last_best;
        if score.is_ok() || is_better {
            self.line = line;
        }
        match score {
            Ok(score) => self.scores.push(score),
            Err(Stop::Error(kind)) => return Err(kind),
            Err(Stop::Paused | Stop::TooDeep) => {
                unreachable!("some thread finishes or meets a limit")
            }
        }
        (self.depth, self.last_work) = (depth, meter.counts.expanded - began);
        Ok(())
    }

    /// Scores swing between odd and even depths, so the guide is the one `back` iterations ago. The
    /// evaluation's scale is unknown, so the window's width comes from earlier errors.
    fn aspiration(&self, back: usize) -> Option<(Score, Score)> {
        let recent = &self.scores[self.scores.len().saturating_sub(back + 2)..];
        let error =
            recent.windows(back + 1).map(|scores| (scores[back] - scores[0]).abs()).max()?;
        (!recent.iter().copied().any(is_decisive)).then(|| (recent[recent.len() - back], error + 1))
    }
}
