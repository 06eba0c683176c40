//! The trait that describes a game.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

/// One of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Player {
    /// Wants the outcome high.
    #[default]
    First,
    /// Wants the outcome low.
    Second,
}

impl Player {
    /// Returns the other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Turns an outcome for `First` into this player's gain.
    #[inline]
    pub(crate) fn gain(self, outcome: i32) -> i64 {
        match self {
            Self::First => outcome.into(),
            Self::Second => -i64::from(outcome),
        }
    }
}

/// The rules of a game for two players, with no chance and nothing hidden.
///
/// A position that repeats on a line of play counts as a draw.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a game",
    label = "needs `impl statewalk::game::Game`"
)]
pub trait Game {
    /// A position, with whose turn it is.
    type State: Clone + Eq + Hash;
    /// A move.
    type Action: Clone + Eq;

    /// Returns the position before any move.
    fn initial(&self) -> Self::State;

    /// Tells whose turn it is. A player may have several turns in a row, each of them a ply.
    fn to_move(&self, state: &Self::State) -> Player;

    /// Pushes the legal moves, the likeliest best first. A game that is not over must have one.
    fn actions(&self, state: &Self::State, out: &mut Vec<Self::Action>);

    /// Returns the position after a legal move.
    fn apply(&self, state: &Self::State, action: &Self::Action) -> Self::State;

    /// `Some` once the game is over: above zero `First` has won, below zero `Second`, by that
    /// margin.
    fn outcome(&self, state: &Self::State) -> Option<i32>;

    /// A guess for `First` where a search stops early. Any proved win outranks any guess.
    fn evaluate(&self, _state: &Self::State) -> i32 {
        0
    }

    /// No game is won by more than this. With 1, a search may stop at the first quickest win.
    /// It is believed: too low a number gives wrong values.
    fn max_margin(&self) -> u32 {
        u32::MAX
    }

    /// Return `false` if no position can come twice on a line, and a search need not check.
    fn can_repeat(&self) -> bool {
        true
    }

    /// In a game that is not over, `player` cannot force a win in fewer plies than this; `None`
    /// if never. Too low a number only costs time, but too high a one gives wrong values.
    fn earliest_win(&self, _state: &Self::State, _player: Player) -> Option<u32> {
        Some(1)
    }

    /// Pushes the moves that [`AlphaBeta`](super::AlphaBeta) should try, the likeliest best first.
    /// A move may be left out if one that stays is as good, in outcome and in plies. If none is
    /// pushed, all are tried.
    fn promising_actions(&self, state: &Self::State, out: &mut Vec<Self::Action>) {
        self.actions(state, out);
    }

    /// Pushes the legal moves that must be played out before [`evaluate`](Self::evaluate) is
    /// trusted, such as captures, the likeliest best first.
    ///
    /// At its depth limit [`AlphaBeta`](super::AlphaBeta) then runs a quiescence search: the player
    /// to move may take the evaluation or make one of these moves, for up to 1,024 further plies.
    fn noisy_actions(&self, _state: &Self::State, _out: &mut Vec<Self::Action>) {}

    /// Pushes a weight for each of `actions`, in proportion to its chance of being the best.
    /// [`Mcts`](super::Mcts) then spends its playouts accordingly, by the PUCT rule. A weight of
    /// zero delays a move, but does not rule it out.
    fn priors(&self, _state: &Self::State, _actions: &[Self::Action], _out: &mut Vec<f32>) {}

    /// The rollout policy: returns the place in `actions` of the move that a playout makes, or
    /// `None` for any of them at random. `random` is a fresh number from the strategy's seed.
    fn playout_choice(
        &self,
        _state: &Self::State,
        _actions: &[Self::Action],
        _random: u32,
    ) -> Option<usize> {
        None
    }

    /// The bytes that `state` owns on the heap, for the memory limit and the size of a table.
    /// At zero they are estimated, as for [`Problem::heap_bytes`](crate::Problem::heap_bytes).
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }
}

macro_rules! forward_game {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<G: Game + ?Sized> Game for $pointer {
            type State = G::State;
            type Action = G::Action;

            #[inline]
            fn initial(&self) -> G::State {
                (**self).initial()
            }

            #[inline]
            fn to_move(&self, state: &G::State) -> Player {
                (**self).to_move(state)
            }

            #[inline]
            fn actions(&self, state: &G::State, out: &mut Vec<G::Action>) {
                (**self).actions(state, out);
            }

            #[inline]
            fn apply(&self, state: &G::State, action: &G::Action) -> G::State {
                (**self).apply(state, action)
            }

            #[inline]
            fn outcome(&self, state: &G::State) -> Option<i32> {
                (**self).outcome(state)
            }

            #[inline]
            fn evaluate(&self, state: &G::State) -> i32 {
                (**self).evaluate(state)
            }

            #[inline]
            fn max_margin(&self) -> u32 {
                (**self).max_margin()
            }

            #[inline]
            fn can_repeat(&self) -> bool {
                (**self).can_repeat()
            }

            #[inline]
            fn earliest_win(&self, state: &G::State, player: Player) -> Option<u32> {
                (**self).earliest_win(state, player)
            }

            #[inline]
            fn promising_actions(&self, state: &G::State, out: &mut Vec<G::Action>) {
                (**self).promising_actions(state, out);
            }

            #[inline]
            fn noisy_actions(&self, state: &G::State, out: &mut Vec<G::Action>) {
                (**self).noisy_actions(state, out);
            }

            #[inline]
            fn priors(&self, state: &G::State, actions: &[G::Action], out: &mut Vec<f32>) {
                (**self).priors(state, actions, out);
            }

            #[inline]
            fn playout_choice(
                &self,
                state: &G::State,
                actions: &[G::Action],
                random: u32,
            ) -> Option<usize> {
                (**self).playout_choice(state, actions, random)
            }

            #[inline]
            fn heap_bytes(&self, state: &G::State) -> usize {
                (**self).heap_bytes(state)
            }
        }
    )*};
}

forward_game!(&G, Box<G>, Rc<G>, Arc<G>);
