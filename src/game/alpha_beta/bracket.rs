//! Closes in on a position's score with one probe after another.

use super::probe::Prober;
use super::reach::Reach;
use super::score::{INFINITY, MOST_PLIES, Score, decode, ending};
use super::turn::Horizon;
use crate::ErrorKind;
use crate::game::Game;

/// What is known of a score. It survives a probe that is interrupted.
pub(super) struct Bracket<A> {
    pub(super) least: Score,
    most: Score,
    /// A move that gets `least`.
    pub(super) action: Option<A>,
    /// A proof looks for wins and losses within this before it looks further.
    reach: Reach,
    probes: u32,
    has_risen: bool,
}

impl<A> Bracket<A> {
    pub(super) fn new() -> Self {
        let (least, most) = (-INFINITY, INFINITY);
        Self { least, most, action: None, reach: Reach::new(), probes: 0, has_risen: false }
    }

    /// Probes until the score is known, and returns it. `expected` is where to start.
    pub(super) fn close<G: Game<Action = A>>(
        &mut self,
        prober: &mut Prober<'_, G>,
        state: &G::State,
        horizon: Horizon,
        expected: Score,
    ) -> Result<Score, ErrorKind> {
        while self.least < self.most {
            let quick = match horizon {
                Horizon::Prove(last) => self.quick_ending(prober.margin(), last),
                Horizon::Guess(_) => None,
            };
            let target = quick.unwrap_or_else(|| self.next_target(expected));
            let began = prober.meter.expanded;
            let probed = prober.probe(state, target, horizon);
            self.reach.spend(prober.meter.expanded - began);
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

    /// The target that tests for the next quickest win or loss by the full margin. Such a probe
    /// goes no deeper than that ending, so these deepen step by step.
    fn quick_ending(&mut self, margin: i64, last: u32) -> Option<Score> {
        if margin > i32::MAX.into() {
            return None;
        }
        loop {
            let reach = self.reach.plies(last);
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
            self.reach.extend();
        }
    }

    /// A step past the newest bound mostly ends the search. Halving bounds the number of probes.
    fn next_target(&self, expected: Score) -> Score {
        const STEPS: u32 = 4;
        let gain = |score| decode(score).map(|(gain, _)| gain);
        let is_same_ending = gain(self.least).is_some() && gain(self.least) == gain(self.most);
        let target = if self.probes == 0 && !is_same_ending {
            expected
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
