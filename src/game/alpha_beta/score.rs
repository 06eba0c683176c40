//! One number that orders losses, guesses and wins, for the player to move.
//!
//! Guesses and the draw stand for themselves. Beyond them each margin has a band of its own, in
//! which a shorter win is higher. Negating a score gives the opponent's.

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
