//! Choosing a move.

use super::{Decision, Game};
use crate::limits::Meter;
use crate::{ErrorKind, Limits, SearchError};

/// A way to choose moves. Bring this trait into scope to call `decide`.
///
/// It can be used as `Box<dyn Strategy<G>>`, and you can write your own. One that searches keeps
/// its limits with a [`Budget`](crate::Budget).
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::game::{Decision, Game, Strategy};
/// use statewalk::puzzles::tictactoe::TicTacToe;
/// use statewalk::{Limits, SearchError};
///
/// /// Takes the first legal move.
/// struct Hasty<G>(G);
///
/// impl<G: Game> Strategy<G> for Hasty<G> {
///     fn decide(&mut self, state: &G::State, _: &Limits) -> Result<Decision<G::Action>, SearchError> {
///         let mut actions = Vec::new();
///         self.0.actions(state, &mut actions);
///         Ok(Decision::new(actions.into_iter().next()))
///     }
/// }
///
/// let game = TicTacToe::default();
/// assert_eq!(Hasty(&game).decide(&game.initial(), &Limits::new())?.action(), Some(&4));
/// # Ok::<(), SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a strategy for a game",
    note = "a strategy holds the game, as in `AlphaBeta::new(&game)`"
)]
pub trait Strategy<G: Game> {
    /// Chooses a move in `state`.
    ///
    /// A limit or a cancel is no error here: the best move so far comes back, a legal one even
    /// with no time at all.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if a game that is not over has no actions.
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError>;

    /// Chooses a move in a game that has already been in the positions of `history`: oldest first,
    /// and without `state`. A line that reaches one of them is a draw.
    ///
    /// Where only a third occurrence draws, pass just the positions that have occurred twice.
    ///
    /// By default the history is ignored. All the strategies of this crate heed it.
    ///
    /// # Errors
    ///
    /// Those of [`decide`](Self::decide).
    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        let _ = history;
        self.decide(state, limits)
    }
}

impl<G: Game, S: Strategy<G> + ?Sized> Strategy<G> for Box<S> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        (**self).decide(state, limits)
    }

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        (**self).decide_after(history, state, limits)
    }
}

/// Writes `decide` for a strategy that has its own `decide_after`.
macro_rules! decide_without_history {
    () => {
        fn decide(
            &mut self,
            state: &G::State,
            limits: &Limits,
        ) -> Result<Decision<G::Action>, SearchError> {
            self.decide_after(&[], state, limits)
        }
    };
}
pub(super) use decide_without_history;

/// Fills the empty `out` with the actions of a game that is not over, of which there must be one.
#[inline]
pub(super) fn list_actions<G: Game>(
    game: &G,
    state: &G::State,
    out: &mut Vec<G::Action>,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    debug_assert!(out.is_empty(), "a game may sort or clear the list");
    game.actions(state, out);
    if out.is_empty() {
        return fail(meter, "the game is not over, but it has no actions");
    }
    Ok(())
}

/// What every strategy does around its search. `think` gets the legal moves, and keeps the
/// decision, which starts as the first of them, up to date: a limit then simply ends it.
pub(super) fn decide_with<G: Game>(
    game: &G,
    state: &G::State,
    limits: &Limits,
    think: impl FnOnce(&[G::Action], &mut Decision<G::Action>, &mut Meter) -> Result<(), ErrorKind>,
) -> Result<Decision<G::Action>, SearchError> {
    if let Some(outcome) = game.outcome(state) {
        let mut decision = Decision::new(None);
        decision.set_proved(outcome, 0);
        return Ok(decision);
    }
    let (mut meter, mut actions) = (Meter::default(), Vec::new());
    meter.begin_call(limits);
    list_actions(game, state, &mut actions, &mut meter).map_err(|kind| meter.error(kind))?;
    let mut decision = Decision::new(actions[0].clone());
    match think(&actions, &mut decision, &mut meter) {
        Err(kind) if !kind.is_limit() => Err(meter.error(kind)),
        _ => Ok(decision.with_stats(meter.stats())),
    }
}

/// Ends the search, because the game has broken a rule.
#[cold]
pub(super) fn fail<T>(meter: &mut Meter, message: impl Into<String>) -> Result<T, ErrorKind> {
    meter.faults.fail(message.into().into());
    Err(ErrorKind::Problem)
}
