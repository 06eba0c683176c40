//! What a probe keeps for each position on its line.

use super::score::Score;
use super::table::PROVED;
use crate::game::Player;

/// What a probe does at its deepest ply.
#[derive(Clone, Copy)]
pub(super) enum Horizon {
    /// Asks `evaluate`.
    Guess(u32),
    /// Gives up with [`ErrorKind::Pruned`].
    Prove(u32),
}

impl Horizon {
    #[inline]
    pub(super) fn plies(self) -> u32 {
        let (Self::Guess(plies) | Self::Prove(plies)) = self;
        plies
    }
}

/// A lower bound if it reaches the target, and else an upper bound.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    pub(super) score: Score,
    /// The length of the shortest part of the line that holds a position whose repetition counted.
    pub(super) rests_on: u32,
}

impl Reply {
    #[inline]
    pub(super) fn firm(score: Score) -> Self {
        Self { score, rests_on: u32::MAX }
    }
}

/// A position on the line. Its scores are for its mover, with plies counted from the first.
pub(super) struct Turn<S> {
    pub(super) state: S,
    pub(super) mover: Player,
    pub(super) key: u32,
    pub(super) target: Score,
    pub(super) best: Reply,
    /// The move that is tried before the others.
    pub(super) first: usize,
    pub(super) tried: usize,
}

impl<S> Turn<S> {
    /// The place in the game's list of the move that is tried `nth`.
    #[inline]
    pub(super) fn place(&self, nth: usize) -> usize {
        if nth == 0 { self.first } else { nth - usize::from(nth <= self.first) }
    }
}

#[inline]
pub(super) fn seen_by(player: Player, mover: Player, reply: Reply) -> Reply {
    if player == mover { reply } else { Reply { score: -reply.score, ..reply } }
}

#[inline]
pub(super) fn depth_at(ply: usize, horizon: Horizon) -> u32 {
    match horizon {
        Horizon::Guess(last) => last - ply as u32,
        Horizon::Prove(_) => PROVED,
    }
}
