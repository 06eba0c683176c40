//! A match among any number of strategies.

use fastrand::Rng;

use super::checked::{self, MOST_PLIES};
use super::rules::{StochasticGame, Turn};
use super::strategy::StochasticStrategy;
use crate::game::strategy::fail;
use crate::limits::Meter;
use crate::{ErrorKind, Limits, SearchError};

/// A finished game, as [`play_stochastic`] returns it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StochasticMatch<S, A> {
    actions: Vec<A>,
    end: S,
    payoffs: Vec<f64>,
}

impl<S, A> StochasticMatch<S, A> {
    /// Returns the moves of the players and of chance, in the order made.
    #[must_use]
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// Returns the last position.
    #[must_use]
    pub fn end(&self) -> &S {
        &self.end
    }

    /// Returns what each player got.
    #[must_use]
    pub fn payoffs(&self) -> &[f64] {
        &self.payoffs
    }
}

/// Plays from `start` to the end, with one of `strategies` for each player. `seed` decides chance,
/// and `limits` hold for each move.
///
/// A strategy is shown a [determinization](StochasticGame::determinize) for its player and not the
/// true state, so none can peek.
///
/// # Errors
///
/// A strategy's error, or [`ErrorKind::Problem`] if the game breaks its rules, the number of
/// strategies is wrong, one chooses no legal move, or there is no end after 2²⁰ moves.
pub fn play_stochastic<G: StochasticGame>(
    game: &G,
    start: &G::State,
    strategies: &mut [&mut dyn StochasticStrategy<G::State, G::Action>],
    seed: u64,
    limits: &Limits,
) -> Result<StochasticMatch<G::State, G::Action>, SearchError> {
    let (players, seated) = (game.players(), strategies.len());
    if players != seated {
        return Err(SearchError::problem(format!("{seated} strategies for {players} players")));
    }
    let mut played =
        StochasticMatch { actions: Vec::new(), end: start.clone(), payoffs: vec![0.0; players] };
    let mut meter = Meter::default();
    play_out(game, &mut played, strategies, seed, limits, &mut meter)
        .map_err(|kind| meter.error(kind))?;
    Ok(played)
}

fn play_out<G: StochasticGame>(
    game: &G,
    StochasticMatch { actions, end: state, payoffs }: &mut StochasticMatch<G::State, G::Action>,
    strategies: &mut [&mut dyn StochasticStrategy<G::State, G::Action>],
    seed: u64,
    limits: &Limits,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    let (mut dice, mut legal, mut chances) = (Rng::with_seed(seed), Vec::new(), Vec::new());
    let mut views = dice.fork();
    for number in 1..=MOST_PLIES {
        let action = match checked::turn(game, state, meter)? {
            Turn::Over => return checked::payoffs(game, state, payoffs, meter),
            Turn::Chance => {
                checked::chances(game, state, &mut chances, meter)?;
                checked::draw(&chances, &mut dice).clone()
            }
            Turn::Player(player) => {
                checked::actions(game, state, &mut legal, meter)?;
                let seen = game.determinize(state, player, views.u64(..));
                let decided = strategies[player].decide(&seen, limits);
                match decided.map_err(|error| meter.faults.fail_with(&error))?.action() {
                    Some(action) if legal.contains(action) => action.clone(),
                    _ => {
                        let fault = format!("player {player} chose no legal move at move {number}");
                        return fail(meter, fault);
                    }
                }
            }
        };
        *state = game.apply(state, &action);
        actions.push(action);
    }
    fail(meter, format!("the game has not ended after {MOST_PLIES} moves"))
}
