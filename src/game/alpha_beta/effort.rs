//! Decides how much work a proof deserves, from how soon random games end.

use fastrand::Rng;

use super::root::Root;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::playout::Playout;
use crate::limits::Meter;

const SAMPLE_GAMES: u32 = 4;
/// A game's hooks can prove what its length says is hopeless.
const LEAST_SHARE: f64 = 1.0 / 32.0;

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
