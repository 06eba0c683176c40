//! Asks a game's rules, and turns an answer that breaks them into an error.

use fastrand::Rng;

use super::rules::{StochasticGame, Turn};
use crate::ErrorKind;
use crate::game::strategy::fail;
use crate::limits::Meter;

/// It allows for probabilities that were worked out in `f32`.
const SUM_TOLERANCE: f64 = 1e-5;
/// A game that goes on for longer is taken to be endless.
pub(super) const MOST_PLIES: u32 = 1 << 20;

#[inline]
pub(super) fn turn<G: StochasticGame>(
    game: &G,
    state: &G::State,
    meter: &mut Meter,
) -> Result<Turn, ErrorKind> {
    match (game.turn(state), game.players()) {
        (Turn::Player(player), players) if player >= players => {
            fail(meter, format!("it is the turn of player {player}, but the game has {players}"))
        }
        (turn, _) => Ok(turn),
    }
}

/// Replaces `out` with the moves of the player whose turn it is.
#[inline]
pub(super) fn actions<G: StochasticGame>(
    game: &G,
    state: &G::State,
    out: &mut Vec<G::Action>,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    out.clear();
    game.actions(state, out);
    if out.is_empty() {
        fail(meter, "it is a player's turn, but there are no actions")
    } else {
        Ok(())
    }
}

/// Replaces `out` with what chance can do, less what it never does.
#[inline]
pub(super) fn chances<G: StochasticGame>(
    game: &G,
    state: &G::State,
    out: &mut Vec<(G::Action, f64)>,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    out.clear();
    game.chances(state, out);
    if let Some((_, negative)) = out.iter().find(|chance| chance.1 < 0.0) {
        return fail(meter, format!("a probability is negative: {negative}"));
    }
    let sum: f64 = out.iter().map(|chance| chance.1).sum();
    if !(1.0 - SUM_TOLERANCE..=1.0 + SUM_TOLERANCE).contains(&sum) {
        return fail(
            meter,
            format!("the probabilities of chance sum to {}, not to one", sum.abs()),
        );
    }
    out.retain(|chance| chance.1 > 0.0);
    Ok(())
}

/// Writes each player's payoff into `out`.
#[inline]
pub(super) fn payoffs<G: StochasticGame>(
    game: &G,
    state: &G::State,
    out: &mut [f64],
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    for (player, payoff) in out.iter_mut().enumerate() {
        *payoff = game.payoff(state, player);
        if !payoff.is_finite() {
            return fail(meter, format!("the payoff of player {player} is {payoff}"));
        }
    }
    Ok(())
}

/// Draws one of the checked `chances`.
#[inline]
pub(super) fn draw<'a, A>(chances: &'a [(A, f64)], random: &mut Rng) -> &'a A {
    let mut rest = random.f64();
    let drawn = chances.iter().find(|(_, probability)| {
        rest -= probability;
        rest < 0.0
    });
    &drawn.unwrap_or(&chances[chances.len() - 1]).0
}
