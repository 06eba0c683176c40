//! A move in the search tree: its playouts, and what is proved of it.

use std::ops::Range;

use crate::game::Player;
use crate::game::ending::Ending;
use crate::game::playout::Tally;

/// The winner is certain, or the draw. A faster win may have been overlooked.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    /// Its plies count the move itself.
    pub(super) ending: Ending,
    /// The margin is certain too.
    pub(super) is_exact: bool,
}

#[derive(Clone)]
pub(super) struct Edge<A> {
    pub(super) action: A,
    pub(super) mover: Player,
    pub(super) tally: Tally,
    /// The move's share of its position's priors, if the game gives any.
    pub(super) prior: Option<f32>,
    /// The edges that follow, once the position after this move is expanded.
    pub(super) replies: Range<usize>,
    pub(super) proof: Option<Proof>,
}

impl<A> Edge<A> {
    /// 1 if the mover is proved to win, -1 if to lose, and 0 for a draw.
    pub(super) fn proved_sign(&self) -> Option<i64> {
        self.proof.map(|proof| self.mover.gain(proof.ending.outcome).signum())
    }

    /// Orders the final choice: a quick win, or else the most visited move that is not lost, or
    /// else a slow loss.
    pub(super) fn merit(&self) -> (i64, i64) {
        match self.proof {
            Some(Proof { ending, .. }) if ending.outcome != 0 => ending.merit(self.mover),
            _ => (0, self.tally.playouts as i64),
        }
    }

    /// The upper confidence bound: UCB1, or PUCT where there is a prior.
    #[inline]
    pub(super) fn upper_bound(&self, bonus: Bonus) -> f64 {
        let playouts = self.tally.playouts as f64;
        match (self.proved_sign(), self.prior) {
            (Some(1), _) => f64::INFINITY,
            (Some(-1), _) => f64::MIN,
            (_, Some(prior)) => {
                self.tally.mean() + bonus.puct * f64::from(prior) / (1.0 + playouts)
            }
            _ if self.tally.playouts == 0 => f64::MAX,
            _ => self.tally.mean() + bonus.ucb / playouts.sqrt(),
        }
    }
}

/// The part of the exploration term that all the moves of a position share.
#[derive(Clone, Copy)]
pub(super) struct Bonus {
    ucb: f64,
    puct: f64,
}

impl Bonus {
    pub(super) fn new(exploration: f64, playouts: u64) -> Self {
        let playouts = playouts.max(1) as f64;
        Self { ucb: exploration * playouts.ln().sqrt(), puct: exploration * playouts.sqrt() }
    }
}

/// What the moves of a position prove of it, as in MCTS-Solver: one win is enough, and anything
/// else takes all of them. Returns the proof and the place of its move.
pub(super) fn prove<A>(edges: &[Edge<A>], max_margin: u32) -> Option<(Proof, usize)> {
    let merit = |edge: &Edge<A>| edge.proof.map(|proof| proof.ending.merit(edge.mover));
    let (place, best) = edges.iter().enumerate().rev().max_by_key(|(_, edge)| merit(edge))?;
    let ending = best.proof?.ending;
    if best.proved_sign() != Some(1) && edges.iter().any(|edge| edge.proof.is_none()) {
        return None;
    }
    let is_exact = ending.outcome == 0
        || ending.outcome.unsigned_abs() >= max_margin
        || edges.iter().all(|edge| edge.proof.is_some_and(|proof| proof.is_exact));
    Some((Proof { ending, is_exact }, place))
}
