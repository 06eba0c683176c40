//! Two simple players, written as a user writes a strategy.

use fastrand::Rng;
use statewalk::game::{Decision, StochasticGame, StochasticStrategy};
use statewalk::{Limits, SearchError};

use crate::rules::{Card, Deal, Whist};

#[derive(Clone)]
pub enum Opponent {
    /// Plays any legal card.
    Random(Whist, Rng),
    /// Leads its best card. Otherwise it beats the trick as cheaply as it can, or throws its worst.
    Greedy(Whist),
}

impl StochasticStrategy<Deal, Card> for Opponent {
    fn decide(&mut self, deal: &Deal, _: &Limits) -> Result<Decision<Card>, SearchError> {
        let (Self::Random(game, _) | Self::Greedy(game), mut legal) = (&*self, Vec::new());
        game.actions(deal, &mut legal);
        let best = deal.winning_place().map(|place| deal.trick()[place]);
        Ok(Decision::new(match (self, best) {
            (Self::Random(_, random), _) => random.choice(legal),
            (_, None) => legal.into_iter().max_by_key(|card| card.worth()),
            (_, Some(best)) => {
                legal.into_iter().min_by_key(|card| (!card.beats(best), card.worth()))
            }
        }))
    }
}
