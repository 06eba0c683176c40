//! One strategy against another.

use super::{Game, Player, Strategy};
use crate::store::FastMap;
use crate::{Limits, SearchError};

/// A finished game, as [`play`] returns it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Match<A> {
    actions: Vec<A>,
    outcome: i32,
}

impl<A> Match<A> {
    /// Returns the moves of both players, in the order made.
    #[must_use]
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// Returns the outcome for `First`. It is zero if a position repeated.
    #[must_use]
    pub fn outcome(&self) -> i32 {
        self.outcome
    }
}

/// Which occurrence of a position draws a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Repetition {
    /// The second.
    #[default]
    Twofold,
    /// The third, as in chess.
    Threefold,
}

/// Plays `first` against `second` from `start` until the game is over or a position repeats.
///
/// `limits` hold for each move, and each strategy is told the game's history. A strategy may hold
/// the game, or a reference to it.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::Limits;
/// use statewalk::game::{AlphaBeta, Game, Mcts, play};
/// use statewalk::puzzles::tictactoe::TicTacToe;
///
/// let game = TicTacToe::default();
/// let (mut exact, mut sampler) = (AlphaBeta::new(&game), Mcts::new(&game).seed(7));
/// let played = play(&game, &game.initial(), &mut exact, &mut sampler, &Limits::new())?;
/// assert!(played.outcome() >= 0, "perfect play never loses: {:?}", played.actions());
/// # Ok::<(), statewalk::SearchError>(())
/// ```
///
/// # Errors
///
/// A strategy's error, or [`ErrorKind::Problem`](crate::ErrorKind::Problem) if it chooses no move
/// or an illegal one.
pub fn play<G, F, S>(
    game: &G,
    start: &G::State,
    first: &mut (impl Strategy<F> + ?Sized),
    second: &mut (impl Strategy<S> + ?Sized),
    limits: &Limits,
) -> Result<Match<G::Action>, SearchError>
where
    G: Game,
    F: Game<State = G::State, Action = G::Action>,
    S: Game<State = G::State, Action = G::Action>,
{
    play_with(game, start, first, second, limits, Repetition::Twofold)
}

/// Plays as [`play`] does, under a rule for repetitions of your choice.
///
/// A strategy takes any position of its history for a draw. So under [`Repetition::Threefold`] its
/// history has only the positions that have occurred twice.
///
/// # Errors
///
/// Those of [`play`].
pub fn play_with<G, F, S>(
    game: &G,
    start: &G::State,
    first: &mut (impl Strategy<F> + ?Sized),
    second: &mut (impl Strategy<S> + ?Sized),
    limits: &Limits,
    repetition: Repetition,
) -> Result<Match<G::Action>, SearchError>
where
    G: Game,
    F: Game<State = G::State, Action = G::Action>,
    S: Game<State = G::State, Action = G::Action>,
{
    let drawing_occurrence = match repetition {
        Repetition::Twofold => 2,
        Repetition::Threefold => 3,
    };
    let (mut state, mut history, mut occurrences) = (start.clone(), Vec::new(), FastMap::default());
    let (mut moves, mut legal) = (Vec::new(), Vec::new());
    while game.outcome(&state).is_none() {
        let occurrence: &mut u8 = occurrences.entry(state.clone()).or_default();
        *occurrence += 1;
        if *occurrence == drawing_occurrence {
            break;
        }
        let draws_next_time = *occurrence + 1 == drawing_occurrence;
        let mover = game.to_move(&state);
        let decision = match mover {
            Player::First => first.decide_after(&history, &state, limits)?,
            Player::Second => second.decide_after(&history, &state, limits)?,
        };
        legal.clear();
        game.actions(&state, &mut legal);
        let action =
            decision.action().filter(|action| legal.contains(action)).ok_or_else(|| {
                let number = moves.len() + 1;
                SearchError::problem(format!("{mover:?} chose no legal move at move {number}"))
            })?;
        let next = game.apply(&state, action);
        let left = std::mem::replace(&mut state, next);
        history.extend(draws_next_time.then_some(left));
        moves.push(action.clone());
    }
    Ok(Match { actions: moves, outcome: game.outcome(&state).unwrap_or(0) })
}
