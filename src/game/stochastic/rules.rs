//! The trait that describes such a game.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

/// Who moves next in a [`StochasticGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Turn {
    /// The player of this number, from 0.
    Player(usize),
    /// A die is rolled, or a card is drawn.
    Chance,
    /// Nobody.
    Over,
}

/// The rules of a game for any number of players, which may have chance and hidden information.
///
/// Each player wants their own expected payoff high. A repeated position is no draw here.
///
/// ```
/// use statewalk::Limits;
/// use statewalk::game::{Expectimax, StochasticGame, Turn};
///
/// /// Keep the die's score, or roll again while rolls are left.
/// struct Reroll;
///
/// #[derive(Clone, Debug, PartialEq, Eq)]
/// enum Move { Keep, Roll, Show(u8) }
///
/// impl StochasticGame for Reroll {
///     type State = (Option<u8>, u8); // the face, unless the die is in the air; the rolls left
///     type Action = Move;
///
///     fn players(&self) -> usize { 1 }
///     fn payoff(&self, state: &Self::State, _: usize) -> f64 { state.0.map_or(3.5, f64::from) }
///     fn actions(&self, _: &Self::State, out: &mut Vec<Move>) { out.extend([Move::Keep, Move::Roll]) }
///
///     fn turn(&self, state: &Self::State) -> Turn {
///         match state {
///             (None, _) => Turn::Chance,
///             (_, 0) => Turn::Over,
///             _ => Turn::Player(0),
///         }
///     }
///
///     fn chances(&self, _: &Self::State, out: &mut Vec<(Move, f64)>) {
///         out.extend((1..=6).map(|face| (Move::Show(face), 1.0 / 6.0)));
///     }
///
///     fn apply(&self, &(face, left): &Self::State, action: &Move) -> Self::State {
///         match *action {
///             Move::Keep => (face, 0),
///             Move::Roll => (None, left - 1),
///             Move::Show(face) => (Some(face), left),
///         }
///     }
/// }
///
/// let decision = Expectimax::new(Reroll).decide(&(Some(4), 2), &Limits::new())?;
/// assert_eq!(decision.action(), Some(&Move::Roll));
/// assert!((decision.payoffs()[0] - 4.25).abs() < 1e-9);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a stochastic game",
    label = "needs `impl statewalk::game::StochasticGame`"
)]
pub trait StochasticGame {
    /// A position, with whose turn it is and all that is hidden.
    type State: Clone + Eq + Hash;
    /// A move of a player, or of chance.
    type Action: Clone + Eq;

    /// Returns the number of players.
    fn players(&self) -> usize;

    /// Tells who moves next.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Pushes the legal moves of the player whose turn it is. There must be one.
    fn actions(&self, state: &Self::State, out: &mut Vec<Self::Action>);

    /// Pushes what chance can do on its turn, with probabilities that sum to one.
    fn chances(&self, _state: &Self::State, _out: &mut Vec<(Self::Action, f64)>) {}

    /// Returns the position after a move.
    fn apply(&self, state: &Self::State, action: &Self::Action) -> Self::State;

    /// Returns what `player` gets, as a finite number on any scale. Before the end it is an estimate.
    fn payoff(&self, state: &Self::State, player: usize) -> f64;

    /// The bytes that `state` owns on the heap, as for [`Game::heap_bytes`](crate::game::Game::heap_bytes).
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Returns a random state that `observer` cannot tell from this one. By default nothing is
    /// hidden.
    ///
    /// Let the result depend only on `seed` and on what the observer sees: sort the unseen cards
    /// before you shuffle them. [`Ismcts`](super::Ismcts) can then tell what a move will reveal.
    fn determinize(&self, state: &Self::State, _observer: usize, _seed: u64) -> Self::State {
        state.clone()
    }
}

macro_rules! forward_stochastic_game {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<G: StochasticGame + ?Sized> StochasticGame for $pointer {
            type State = G::State;
            type Action = G::Action;

            #[inline]
            fn players(&self) -> usize {
                (**self).players()
            }

            #[inline]
            fn turn(&self, state: &G::State) -> Turn {
                (**self).turn(state)
            }

            #[inline]
            fn actions(&self, state: &G::State, out: &mut Vec<G::Action>) {
                (**self).actions(state, out);
            }

            #[inline]
            fn chances(&self, state: &G::State, out: &mut Vec<(G::Action, f64)>) {
                (**self).chances(state, out);
            }

            #[inline]
            fn apply(&self, state: &G::State, action: &G::Action) -> G::State {
                (**self).apply(state, action)
            }

            #[inline]
            fn payoff(&self, state: &G::State, player: usize) -> f64 {
                (**self).payoff(state, player)
            }

            #[inline]
            fn heap_bytes(&self, state: &G::State) -> usize {
                (**self).heap_bytes(state)
            }

            #[inline]
            fn determinize(&self, state: &G::State, observer: usize, seed: u64) -> G::State {
                (**self).determinize(state, observer, seed)
            }
        }
    )*};
}

forward_stochastic_game!(&G, Box<G>, Rc<G>, Arc<G>);
