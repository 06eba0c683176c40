//! Flat Monte Carlo: the move after which random play does best.

use fastrand::Rng;

use super::decision::deliberate;
use super::playout::{Playout, Tally, bounded, seeded};
use super::{Decision, Game, Strategy};
use crate::{Limits, SearchError};

/// Plays random games after each move in turn, and takes the move that wins most.
///
/// It needs nothing but the rules and almost no memory, and misses traps that
/// [`Mcts`](super::Mcts) sees. A playout is one expansion; with no limit on time or expansions it
/// runs 10,000.
#[derive(Clone, Debug)]
#[must_use]
pub struct MonteCarlo<G> {
    game: G,
    random: Rng,
}

seeded!(MonteCarlo);

impl<G: Game> Strategy<G> for MonteCarlo<G> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        deliberate(&self.game, state, &bounded(limits), |actions, decision, meter| {
            let mover = self.game.to_move(state);
            let mut playout = Playout::new(&self.game, state, meter)?;
            // Among equal means, a move that wins on the spot is the surer.
            let mut tallies = vec![(Tally::default(), 0); actions.len()];
            let stop = (0..actions.len()).cycle().try_for_each(|index| {
                meter.may_expand()?;
                playout.restart();
                let (tally, sure_gain) = &mut tallies[index];
                let ended = playout.play(&actions[index], meter)?;
                let outcome = ended.map_or_else(|| playout.finish(&mut self.random, meter), Ok)?;
                tally.add(mover.gain(outcome));
                *sure_gain = ended.map_or(0, |outcome| mover.gain(outcome));
                meter.expanded += 1;
                Ok(())
            });
            let merits = tallies.iter().map(|&(tally, sure_gain)| (tally.mean(), sure_gain));
            let best = merits
                .zip(actions)
                .reduce(|best, other| if other.0 > best.0 { other } else { best });
            decision.action = best.map(|(_, action)| action.clone());
            stop
        })
    }
}
