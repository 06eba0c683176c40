//! Flat Monte Carlo: the move after which random play does best.

use fastrand::Rng;

use super::playout::{Arrival, CutOff, Playout, Tally, bounded};
use super::strategy::{decide_with, decide_without_history};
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

impl<G: Game> MonteCarlo<G> {
    /// Returns the strategy for `game`, with a seed of zero.
    pub fn new(game: G) -> Self {
        Self { game, random: Rng::with_seed(0) }
    }

    /// Sets the seed. The same seed and the same numbers of playouts give the same moves.
    pub fn seed(mut self, seed: u64) -> Self {
        self.random.seed(seed);
        self
    }
}

impl<G: Game> Strategy<G> for MonteCarlo<G> {
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        decide_with(&self.game, state, &bounded(limits), |actions, decision, meter| {
            let mover = self.game.to_move(state);
            let mut playout = Playout::new(&self.game, history, state, meter)?;
            // Among equal means, a move that wins on the spot is the surer.
            let mut tallies = vec![(Tally::default(), 0); actions.len()];
            let stop = (0..actions.len()).cycle().try_for_each(|index| {
                meter.check_limits()?;
                playout.restart(meter);
                let (tally, sure_gain) = &mut tallies[index];
                let arrival = playout.play(&actions[index], meter)?;
                let finish = || playout.finish(CutOff::LONGEST, &mut self.random, meter);
                tally.add(mover, arrival.reward().map_or_else(finish, Ok)?);
                if let Arrival::Over(outcome) = arrival {
                    *sure_gain = mover.gain(outcome);
                }
                meter.counts.expanded += 1;
                Ok(())
            });
            let merits = tallies.iter().map(|&(tally, sure_gain)| (tally.mean(), sure_gain));
            let best = merits
                .zip(actions)
                .reduce(|best, other| if other.0 > best.0 { other } else { best });
            *decision = Decision::new(best.map(|(_, action)| action.clone()));
            let samples = actions.iter().zip(tallies);
            decision.set_samples(
                samples.map(|(it, (tally, _))| (it.clone(), tally.playouts, tally.result())),
            );
            stop
        })
    }
}
