//! One strategy against another.

use super::{Game, Player, Strategy};
use crate::store::FastSet;
use crate::{Limits, SearchError};

/// A finished game, as [`play`] returns it.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Plays `first` against `second` from `start` until the game is over or a position repeats.
/// `limits` hold for each move. Each strategy may hold the game, or a reference to it.
///
/// ```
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
    let (mut state, mut moves, mut legal) = (start.clone(), Vec::new(), Vec::new());
    let mut earlier = FastSet::default();
    while game.outcome(&state).is_none() && earlier.insert(state.clone()) {
        let mover = game.to_move(&state);
        let decision = match mover {
            Player::First => first.decide(&state, limits)?,
            Player::Second => second.decide(&state, limits)?,
        };
        legal.clear();
        game.actions(&state, &mut legal);
        let action = decision.action.filter(|action| legal.contains(action)).ok_or_else(|| {
            SearchError::problem(format!(
                "{mover:?} chose no legal move at move {}",
                moves.len() + 1
            ))
        })?;
        state = game.apply(&state, &action);
        moves.push(action);
    }
    Ok(Match { actions: moves, outcome: game.outcome(&state).unwrap_or(0) })
}
