//! Choosing a move.

use super::Game;
use crate::meter::Meter;
use crate::{ErrorKind, Limits, SearchError, Stats};

/// A way to choose moves. Bring this trait into scope to call `decide`.
///
/// It can be used as `Box<dyn Strategy<G>>`, and you can write your own:
///
/// ```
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
}

impl<G: Game, S: Strategy<G> + ?Sized> Strategy<G> for Box<S> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        (**self).decide(state, limits)
    }
}

/// The move that a [`Strategy`] chose, and what it proved.
#[derive(Clone, Debug)]
pub struct Decision<A> {
    pub(super) action: Option<A>,
    /// The outcome and the plies to it.
    pub(super) proved: Option<(i32, u32)>,
    pub(super) guess: Option<i32>,
    pub(super) stats: Stats,
}

impl<A> Decision<A> {
    /// Returns a decision that proves nothing, for a strategy of your own. It takes a move, or an
    /// `Option` of one that is `None` when the game is over.
    #[must_use]
    pub fn new(action: impl Into<Option<A>>) -> Self {
        Self { action: action.into(), proved: None, guess: None, stats: Stats::default() }
    }

    /// The decision in a game that is over.
    pub(super) fn finished(outcome: i32) -> Self {
        Self { proved: Some((outcome, 0)), ..Self::new(None) }
    }

    /// Returns the move. It is `None` only when the game is over.
    #[must_use]
    pub fn action(&self) -> Option<&A> {
        self.action.as_ref()
    }

    /// Returns the outcome for `First` under best play, once it is proved.
    #[must_use]
    pub fn outcome(&self) -> Option<i32> {
        self.proved.map(|(outcome, _)| outcome)
    }

    /// Returns the value for `First` on the scale of [`Game::evaluate`], as far as the strategy
    /// looked ahead. A certain win is `i32::MAX`, a certain loss `i32::MIN` and a proved draw zero.
    ///
    /// It is `None` if nothing was proved or evaluated, as by the strategies that sample.
    #[must_use]
    pub fn estimate(&self) -> Option<i32> {
        match self.outcome() {
            Some(1..) => Some(i32::MAX),
            Some(0) => Some(0),
            Some(..0) => Some(i32::MIN),
            None => self.guess,
        }
    }

    /// Returns the number of moves until the game ends, once the outcome is proved. The winner
    /// hurries and the loser delays; for a draw it is the length of one drawn line.
    #[must_use]
    pub fn plies(&self) -> Option<u32> {
        self.proved.map(|(_, plies)| plies)
    }

    /// Returns the work done for this decision.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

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
        meter.fail("the game is not over, but it has no actions".into());
        return Err(ErrorKind::Problem);
    }
    Ok(())
}

/// What every strategy does around its search. `think` gets the legal moves, and keeps the
/// decision, which starts as the first of them, up to date: a limit then simply ends it.
pub(super) fn deliberate<G: Game>(
    game: &G,
    state: &G::State,
    limits: &Limits,
    think: impl FnOnce(&[G::Action], &mut Decision<G::Action>, &mut Meter) -> Result<(), ErrorKind>,
) -> Result<Decision<G::Action>, SearchError> {
    if let Some(outcome) = game.outcome(state) {
        return Ok(Decision::finished(outcome));
    }
    let (mut meter, mut actions) = (Meter::default(), Vec::new());
    meter.begin_call(limits);
    list_actions(game, state, &mut actions, &mut meter).map_err(|kind| meter.error(kind))?;
    let mut decision = Decision::new(actions[0].clone());
    match think(&actions, &mut decision, &mut meter) {
        Err(kind) if !kind.is_limit() => Err(meter.error(kind)),
        _ => Ok(Decision { stats: meter.stats(), ..decision }),
    }
}
