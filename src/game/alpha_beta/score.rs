//! One number that orders losses, guesses and wins, for the player to move.
//!
//! Guesses and the draw stand for themselves. Beyond them each margin has a band of its own, in
//! which a shorter win is higher. Negating a score gives the opponent's.

use crate::game::repetitions::Earlier;
use crate::game::{Game, Player};

pub(super) type Score = i64;

/// No line is longer, so the bands never overlap.
pub(super) const MOST_PLIES: u32 = (1 << 30) - 1;
pub(super) const INFINITY: Score = 1 << 62;

const BAND: Score = 1 << 30;
const GUESS_BANDS: Score = 4;

/// The score of a game that ends with `gain` after `plies`.
#[inline]
pub(super) fn ending(gain: i64, plies: u32) -> Score {
    gain * BAND + gain.signum() * (GUESS_BANDS * BAND - Score::from(plies))
}

#[inline]
pub(super) fn is_decisive(score: Score) -> bool {
    score.abs() > GUESS_BANDS * BAND
}

/// The score of the same ending when it is `plies` further away.
#[inline]
pub(super) fn delayed(score: Score, plies: i64) -> Score {
    if is_decisive(score) { score - score.signum() * plies } else { score }
}

/// The gain and the plies of a win or a loss.
pub(super) fn decode(score: Score) -> Option<(i64, u32)> {
    let bands = (score.abs() + BAND - 1) / BAND;
    let plies = (bands * BAND - score.abs()) as u32;
    is_decisive(score).then(|| (score.signum() * (bands - GUESS_BANDS), plies))
}

/// The largest gain that a game allows.
#[inline]
pub(super) fn margin(game: &impl Game) -> i64 {
    game.max_margin().min(1 << 31).into()
}

/// The scores that matter, both ends excluded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The null window, which only asks whether `target` is reached.
    #[inline]
    pub(super) fn reaching(target: Score) -> Self {
        Self { alpha: target - 1, beta: target }
    }

    #[inline]
    pub(super) fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    #[inline]
    pub(super) fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A score, and how far up the line it depends on a repetition.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) score: Score,
    /// The lowest ply of a position whose repetition counted. The value holds on other lines only
    /// if that is not above its own position: this is the graph history interaction.
    pub(super) repeats_ply: u32,
}

impl Value {
    /// A value that holds on any line.
    #[inline]
    pub(super) fn plain(score: Score) -> Self {
        Self { score, repeats_ply: u32::MAX }
    }

    /// The table is only used under one history, so a draw by that holds on any line.
    #[inline]
    pub(super) fn repetition(earlier: Earlier) -> Self {
        match earlier {
            Earlier::InHistory => Self::plain(0),
            Earlier::AtPly(repeats_ply) => Self { score: 0, repeats_ply },
        }
    }

    /// Turns a value for `mover` into one for `player`.
    #[inline]
    pub(super) fn seen_by(self, player: Player, mover: Player) -> Self {
        if player == mover { self } else { Self { score: -self.score, ..self } }
    }

    /// Takes in the value of one more move. A cut-off rests on that move alone.
    #[inline]
    pub(super) fn improve(&mut self, other: Self, beta: Score) {
        self.score = self.score.max(other.score);
        self.repeats_ply = if other.score >= beta {
            other.repeats_ply
        } else {
            self.repeats_ply.min(other.repeats_ply)
        };
    }

    #[inline]
    pub(super) fn holds_on_any_line_to(self, ply: usize) -> bool {
        self.repeats_ply as usize >= ply
    }
}
