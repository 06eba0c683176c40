//! Choosing a move in such a game.

use crate::game::Decision;
use crate::{Limits, SearchError};

/// A way to choose moves in a [`StochasticGame`](super::StochasticGame) with states `S` and actions
/// `A`.
///
/// Write your own to seat it in a [match](super::play_stochastic). One that searches keeps its
/// limits with a [`Budget`](crate::Budget).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a strategy for this stochastic game",
    note = "a strategy holds the game, as in `Ismcts::new(&game)`"
)]
pub trait StochasticStrategy<S, A> {
    /// Chooses a move for the player whose turn it is. A limit or a cancel is no error: the best
    /// move so far comes back.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`](crate::ErrorKind::Problem) if the game breaks its rules.
    fn decide(&mut self, state: &S, limits: &Limits) -> Result<Decision<A>, SearchError>;
}

impl<S, A, T: StochasticStrategy<S, A> + ?Sized> StochasticStrategy<S, A> for Box<T> {
    fn decide(&mut self, state: &S, limits: &Limits) -> Result<Decision<A>, SearchError> {
        (**self).decide(state, limits)
    }
}
