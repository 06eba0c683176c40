//! Null-window searches that bisect the score, as in MTD(f).

use super::horizon::Horizon;
use super::probe::Prover;
use crate::game::Game;
use crate::game::alpha_beta::score::{INFINITY, MOST_PLIES, Score, decode, ending, margin};
use crate::game::alpha_beta::stop::Stop;

const SHORT_GAME_PLIES: u32 = 12;
const SHORT_GAME_WORK: u64 = 1000;

/// What is known of a score. It survives a probe that is interrupted.
pub(super) struct Bracket<A> {
    pub(super) least: Score,
    most: Score,
    /// A move that gets `least`.
    pub(super) action: Option<A>,
    /// Wins and losses by the full margin are looked for step by step, until they are ruled out.
    horizon: Option<Horizon>,
    probes: u32,
    has_risen: bool,
    is_new: bool,
}

impl<A> Bracket<A> {
    pub(super) fn new() -> Self {
        let (least, most, horizon) = (-INFINITY, INFINITY, Some(Horizon::new()));
        Self { least, most, action: None, horizon, probes: 0, has_risen: false, is_new: true }
    }

    /// Says that no win or loss by the full margin is within the depth limit.
    pub(super) fn rule_out_quick_endings(&mut self) {
        self.horizon = None;
    }

    /// Probes until the score is known, and returns it. `moves` are as for [`Prover::probe`].
    pub(super) fn close<G: Game<Action = A>>(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
        moves: &[A],
    ) -> Result<Score, Stop> {
        // A game that bounds its wins makes each round cheap.
        let has_no_bounds =
            || prover.game.earliest_win(state, prover.game.to_move(state)) == Some(1);
        if std::mem::take(&mut self.is_new) && has_no_bounds() {
            self.try_as_short_game(prover, state, moves)?;
        }
        while self.least < self.most {
            let quick = self.quick_ending(margin(prover.game), prover.max_depth);
            let target = quick.unwrap_or_else(|| self.next_target());
            let began = prover.meter.counts.expanded;
            let probed = prover.probe(state, moves, target);
            if let Some(horizon) = &mut self.horizon {
                horizon.spend(prover.meter.counts.expanded - began);
            }
            let (score, action) = probed?;
            self.probes += u32::from(quick.is_none());
            self.has_risen = score >= target;
            if self.has_risen {
                (self.least, self.action) = (score, action);
            } else {
                self.most = score;
            }
        }
        Ok(self.least)
    }

    /// A short game is solved sooner at once than step by step, and a long one soon shows itself.
    fn try_as_short_game<G: Game<Action = A>>(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
        moves: &[A],
    ) -> Result<(), Stop> {
        let (horizon, max_depth, ends_at) =
            (self.horizon.take(), prover.max_depth, prover.turn.ends_at);
        prover.max_depth = max_depth.min(SHORT_GAME_PLIES);
        prover.turn.ends_at = ends_at.min(prover.meter.counts.expanded + SHORT_GAME_WORK);
        let closed = self.close(prover, state, moves);
        (self.horizon, prover.max_depth, prover.turn.ends_at) = (horizon, max_depth, ends_at);
        if let Err(error @ Stop::Error(_)) = closed { Err(error) } else { Ok(()) }
    }

    /// The target that tests for the next quickest win or loss by the full margin. Such a probe
    /// goes no deeper than that ending, so these deepen step by step.
    fn quick_ending(&mut self, margin: i64, last: u32) -> Option<Score> {
        if margin > i64::from(i32::MAX) {
            return None;
        }
        let horizon = self.horizon.as_mut()?;
        loop {
            let reach = horizon.plies(last);
            // Where turns alternate, wins take an odd number of plies and losses an even one.
            let win = ending(margin, reach - u32::from(reach < last));
            let loss = -ending(margin, reach);
            if self.least >= win || self.most <= loss {
                return None;
            } else if self.most >= win {
                return Some(win);
            } else if self.least <= loss {
                return Some(loss + 1);
            }
            let slowest = ending(margin, MOST_PLIES);
            if reach >= last || (self.most < slowest && self.least > -slowest) {
                return None;
            }
            horizon.extend();
        }
    }

    /// A step past the newest bound mostly ends the search. Halving bounds the number of probes.
    fn next_target(&self) -> Score {
        const STEPS: u32 = 4;
        let gain = |score| decode(score).map(|(gain, _)| gain);
        let is_same_ending = gain(self.least).is_some() && gain(self.least) == gain(self.most);
        let target = if self.probes == 0 && !is_same_ending {
            1
        } else if self.probes >= STEPS && self.probes.is_multiple_of(2) {
            self.least.midpoint(self.most + 1)
        } else if is_same_ending {
            if self.least > 0 { self.least + 1 } else { self.most }
        } else if self.has_risen {
            self.least + 1
        } else {
            self.most
        };
        target.clamp(self.least + 1, self.most)
    }
}
