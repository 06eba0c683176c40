//! How a line of play ends, and which ending a player prefers.

use super::Player;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ending {
    /// For `First`.
    pub(super) outcome: i32,
    pub(super) plies: u32,
}

impl Ending {
    pub(super) fn now(outcome: i32) -> Self {
        Self { outcome, plies: 0 }
    }

    /// The same ending, seen from the position before.
    pub(super) fn one_ply_later(self) -> Self {
        Self { plies: self.plies + 1, ..self }
    }

    /// Orders endings for `player`: the best outcome, then the fastest win or the slowest loss.
    pub(super) fn merit(self, player: Player) -> (i64, i64) {
        let gain = player.gain(self.outcome);
        (gain, -gain.signum() * i64::from(self.plies))
    }
}
