//! Limits and statistics for a search of the user's own.

use crate::limits::Meter;
use crate::{ErrorKind, Limits, Stats};

/// Holds a search or a strategy of your own to its [`Limits`], and counts its work. Its checks are
/// cheap enough for every position.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::game::{Decision, Game, Player, Strategy};
/// use statewalk::puzzles::tictactoe::TicTacToe;
/// use statewalk::{Budget, Limits, SearchError};
///
/// /// Takes the move that looks best, of those that it has time to look at.
/// struct OnePly<G>(G);
///
/// impl<G: Game> Strategy<G> for OnePly<G> {
///     fn decide(&mut self, state: &G::State, limits: &Limits) -> Result<Decision<G::Action>, SearchError> {
///         let (game, mut budget, mut actions) = (&self.0, Budget::new(limits), Vec::new());
///         game.actions(state, &mut actions);
///         let sign = if game.to_move(state) == Player::First { 1 } else { -1 };
///         let best = actions
///             .iter()
///             .take_while(|_| budget.expand().is_ok())
///             .max_by_key(|action| sign * i64::from(game.evaluate(&game.apply(state, action))));
///         Ok(Decision::new(best.or(actions.first()).cloned()).with_stats(budget.stats()))
///     }
/// }
///
/// let game = TicTacToe::default();
/// let decision = OnePly(&game).decide(&game.initial(), &Limits::new().expansions(5))?;
/// assert_eq!((decision.action(), decision.stats().expanded), (Some(&4), 5));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Debug)]
pub struct Budget(Meter);

impl Budget {
    /// Starts the clock.
    #[must_use]
    pub fn new(limits: &Limits) -> Self {
        let mut meter = Meter::default();
        meter.begin_call(limits);
        Self(meter)
    }

    /// Checks the clock and the cancel flag.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TimeLimit`], [`ErrorKind::Cancelled`] or [`ErrorKind::NoClock`].
    #[inline]
    pub fn poll(&mut self) -> Result<(), ErrorKind> {
        self.0.deadline.poll()
    }

    /// Counts one expansion, if the limits allow it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::ExpansionLimit`], or those of [`poll`](Self::poll).
    #[inline]
    pub fn expand(&mut self) -> Result<(), ErrorKind> {
        self.0.check_limits()?;
        self.0.counts.expanded += 1;
        Ok(())
    }

    /// Returns the expansions and the time so far. The other fields are yours to fill in.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.0.stats()
    }
}
