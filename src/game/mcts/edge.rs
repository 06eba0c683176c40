//! A move in the search tree: its playouts, and what is proved of it.

use std::ops::Range;

use crate::game::Player;
use crate::game::ending::Ending;
use crate::game::playout::Tally;

/// A position with priors gives each of its k open moves at least √(N / 8k) of its N playouts. That
/// is an eighth of them at most, and a share that shrinks to nothing.
const FORCED_PLAYOUT_DIVISOR: f64 = 8.0;

/// The winner is certain, or the draw. A faster win may have been overlooked.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    /// Its plies count the move itself.
    pub(super) ending: Ending,
    /// The margin is certain too.
    pub(super) is_exact: bool,
    /// It may not hold after another line or history.
    pub(super) rests_on_repetition: bool,
}

impl Proof {
    pub(super) const REPETITION: Self =
        Self { ending: Ending { outcome: 0, plies: 1 }, is_exact: true, rests_on_repetition: true };

    /// The proof of a move that ends the game.
    pub(super) fn game_over(outcome: i32) -> Self {
        Self { ending: Ending { outcome, plies: 1 }, is_exact: true, rests_on_repetition: false }
    }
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

    #[inline]
    pub(super) fn is_proved_draw(&self) -> bool {
        self.proof.is_some_and(|proof| proof.ending.outcome == 0)
    }

    /// The upper confidence bound: UCB1, or PUCT where there is a prior. A playout can tell nothing
    /// of a proved draw or loss, so those come last.
    #[inline]
    fn upper_bound(&self, bonus: Bonus) -> f64 {
        let playouts = self.tally.playouts as f64;
        match (self.proved_sign(), self.prior) {
            (Some(1), _) => f64::INFINITY,
            (Some(_), _) => f64::MIN,
            (_, Some(_)) if playouts + 1.0 <= bonus.forced_playouts => f64::MAX,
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
struct Bonus {
    ucb: f64,
    puct: f64,
    /// What a move gets however low its prior is.
    forced_playouts: f64,
}

impl Bonus {
    fn new(exploration: f64, playouts: u64, moves: usize) -> Self {
        let playouts = playouts.max(1) as f64;
        Self {
            ucb: exploration * playouts.ln().sqrt(),
            puct: exploration * playouts.sqrt(),
            forced_playouts: (playouts / (FORCED_PLAYOUT_DIVISOR * moves as f64)).sqrt(),
        }
    }
}

/// The place of the move for the next playout, at a position that has had `playouts`.
#[inline]
pub(super) fn select<A>(edges: &[Edge<A>], exploration: f64, playouts: u64) -> usize {
    let bonus = Bonus::new(exploration, playouts, edges.len());
    let bounds = edges.iter().map(|edge| edge.upper_bound(bonus));
    let higher =
        |best: (f64, usize), other: (f64, usize)| if other.0 > best.0 { other } else { best };
    bounds.zip(0..).fold((f64::NEG_INFINITY, 0), higher).1
}

/// The place of the move to make: a quick win, or else the most visited open move, or else a slow
/// loss. A proved draw goes before an open move that does no better.
pub(super) fn best_move<A>(edges: &[Edge<A>]) -> Option<usize> {
    let merit = |edge: &Edge<A>| match edge.proof {
        Some(proof) => proof.ending.merit(edge.mover),
        None => (0, edge.tally.playouts as i64),
    };
    let (place, best) = edges.iter().enumerate().rev().max_by_key(|(_, edge)| merit(edge))?;
    let settles = best.is_proved_draw() || (best.proof.is_none() && best.tally.mean() <= 0.0);
    // The draw that did best in playouts leaves the opponent the most ways to go wrong.
    let draws = edges.iter().enumerate().rev().filter(|(_, edge)| settles && edge.is_proved_draw());
    let draw = draws.max_by(|(_, a), (_, b)| a.tally.mean().total_cmp(&b.tally.mean()));
    Some(draw.map_or(place, |(place, _)| place))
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
    let rests_on_repetition =
        edges.iter().any(|edge| edge.proof.is_some_and(|proof| proof.rests_on_repetition));
    Some((Proof { ending, is_exact, rests_on_repetition }, place))
}
