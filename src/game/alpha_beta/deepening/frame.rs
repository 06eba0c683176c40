//! What the principal-variation search keeps for each position on its line.

use super::ordering::Source;
use crate::game::Player;
use crate::game::alpha_beta::levels::Level;
use crate::game::alpha_beta::score::{Score, Value};
use crate::limits::Meter;
use crate::store::Budgeted;

/// The scores that matter, both ends excluded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The null window, which only asks whether `alpha` is beaten.
    #[inline]
    pub(super) fn null(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha + 1 }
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

/// The moves to search at the root.
pub(super) enum RootMoves<'a, A> {
    /// All, after the best of the last iteration if there was one.
    After(Option<&'a A>),
    /// These, in this order.
    Only(&'a [A]),
}

/// How a move is searched. One that beats alpha is searched again in the next way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    /// With a null window, and less deeply.
    Reduced,
    /// With a null window.
    Scout,
    Full,
}

/// What a position is asked. Scores are for its mover, with plies counted from the root.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) window: Window,
    /// Plies to the horizon; in the quiescence search, zero or less.
    pub(super) depth: i32,
    /// The position's level once it is entered, and until then that of the one before.
    pub(super) level: Level,
    /// All moves will likely fail low, so their order does not matter.
    pub(super) expects_all: bool,
    /// It may be put off while another thread is on it.
    pub(super) may_defer: bool,
}

pub(super) struct Frame<S> {
    pub(super) state: S,
    pub(super) mover: Player,
    pub(super) key: u32,
    pub(super) query: Query,
    /// The query's window, narrowed by the moves so far.
    pub(super) window: Window,
    pub(super) best: Value,
    /// Places in the list of moves: of the best, and of the one being searched.
    pub(super) best_place: usize,
    pub(super) place: usize,
    pub(super) attempt: Attempt,
    /// How much of the order has been tried.
    pub(super) tried: usize,
    /// The rest of the order is sorted once this much has been tried.
    pub(super) sorts_at: usize,
    /// Where the first move came from, if there was a choice.
    pub(super) trial: Option<Source>,
}

/// The vectors of one ply, which serve one position after another.
pub(super) struct Lists<A> {
    pub(super) actions: Vec<A>,
    /// Places in `actions`, in the order to try them.
    pub(super) order: Vec<u32>,
    /// The principal variation from here, the last move first.
    pub(super) line: Vec<A>,
}

impl<A> Lists<A> {
    pub(super) fn new() -> Self {
        Self { actions: Vec::new(), order: Vec::new(), line: Vec::new() }
    }

    pub(super) fn free(&mut self, meter: &mut Meter) {
        self.actions.free(&mut meter.memory);
        self.order.free(&mut meter.memory);
        self.line.free(&mut meter.memory);
    }
}
