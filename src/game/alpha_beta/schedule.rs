//! Which search gets the work.
//!
//! 1. With nothing to stop it, a call is all proof.
//! 2. Otherwise it deepens. Each iteration earns the proof a [share](GameLength::proof_share) of its
//!    work, which grows as the end of the game comes into reach. The proof starts each turn from
//!    the root, so it waits until it has earned twice as much as for its last.
//! 3. If they search the same few positions again and again, the game is small, but long or full
//!    of cycles. The proof then [takes turns](Turn) with a retrograde analysis, which values
//!    each position once. The first to finish decides.

use fastrand::Rng;

use super::root::Root;
use super::table::Table;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::playout::Playout;
use crate::limits::Meter;

const SAMPLE_GAMES: u32 = 4;
/// A game's hooks can prove what its length says is hopeless.
const LEAST_SHARE: f64 = 1.0 / 32.0;
const FIRST_PROOF_TURN: f64 = 8.0;
/// The searches repeat each other once they have searched each stored position this often.
const SEARCHES_PER_STATE: u64 = 6;
/// So few searches tell nothing.
const LEAST_SEARCHES: u64 = 1024;

/// The expansions that the proof has earned, and how many it needs for its next turn.
pub(super) struct ProofCredit {
    earned: f64,
    price: f64,
}

impl ProofCredit {
    pub(super) fn new() -> Self {
        Self { earned: 0.0, price: FIRST_PROOF_TURN }
    }

    /// Returns the expansions of the proof's turn, if one is due.
    pub(super) fn earn(&mut self, expansions: f64) -> Option<u64> {
        self.earned += expansions;
        (self.earned >= self.price).then(|| {
            self.price *= 2.0;
            std::mem::take(&mut self.earned) as u64
        })
    }
}

/// When the proof must give way.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The count of expansions at which its share is spent.
    pub(super) ends_at: u64,
    /// From so many searches on, it gives way to the retrograde analysis if they repeat each other.
    yields_at: u64,
}

impl Turn {
    /// A retrograde analysis would see past a depth limit.
    pub(super) fn first<G: Game>(root: &Root<'_, G>) -> Self {
        let yields_at = if root.has_depth_limit() { u64::MAX } else { LEAST_SEARCHES };
        Self { ends_at: 0, yields_at }
    }

    #[inline(always)]
    pub(super) fn is_over<S>(&self, meter: &Meter, table: &Table<S>) -> bool {
        meter.counts.expanded >= self.ends_at || self.is_retrograde_due(table)
    }

    #[inline(always)]
    pub(super) fn is_retrograde_due<S>(&self, table: &Table<S>) -> bool {
        table.searches >= self.yields_at.max(SEARCHES_PER_STATE * table.states() as u64)
            && table.is_roomy()
    }

    /// Returns the expansions for the retrograde analysis, and lets the searches double their work
    /// before the next time. Those expansions store every child, so they are fewer.
    pub(super) fn pass_to_retrograde<S>(&mut self, table: &Table<S>) -> u64 {
        self.yields_at = 2 * table.searches;
        table.searches / 4
    }

    pub(super) fn rule_out_retrograde(&mut self) {
        self.yields_at = u64::MAX;
    }
}

/// The length of the longest of a few random games from the root.
#[derive(Default)]
pub(super) struct GameLength(Option<u32>);

impl GameLength {
    /// Returns the length, unless it is above `most`.
    pub(super) fn within<G: Game>(
        &mut self,
        most: u32,
        root: &Root<'_, G>,
        meter: &mut Meter,
    ) -> Result<Option<u32>, ErrorKind> {
        if self.0.is_none() {
            let mut playout = Playout::new(root.game, root.history, root.state, meter)?;
            let (mut random, mut longest) = (Rng::with_seed(0), Ok(Some(0)));
            for _ in 0..SAMPLE_GAMES {
                let Ok(Some(so_far)) = longest else { break };
                let length = playout.measure_length(most, &mut random, meter);
                longest = length.map(|length| length.map(|length| length.max(so_far)));
            }
            playout.free(meter);
            self.0 = longest?;
        }
        Ok(self.0.filter(|&length| length <= most))
    }

    /// The proof's work for each expansion of the estimate's. A proof needs no evaluation and a
    /// game narrows towards its end, so it reaches about half as deep again as the estimate.
    pub(super) fn proof_share<G: Game>(
        &mut self,
        depth: u32,
        root: &Root<'_, G>,
        meter: &mut Meter,
    ) -> Result<f64, ErrorKind> {
        let reach = depth.saturating_add(depth / 2 + 2);
        let length = self.within(reach.saturating_mul(3), root, meter)?;
        let share = length.map_or(0.0, |length| (f64::from(reach) / f64::from(length)).powi(3));
        Ok(share.clamp(LEAST_SHARE, 1.0))
    }
}
