//! Single-observer information-set MCTS (Cowling, Powley and Whitehouse, 2012).

mod sampler;
mod tree;

use fastrand::Rng;

use self::sampler::Sampler;
use super::rules::StochasticGame;
use super::strategy::StochasticStrategy;
use crate::game::Decision;
use crate::game::playout::{CutOff, bounded, checked_exploration};
use crate::limits::Meter;
use crate::{Limits, SearchError};

/// Monte Carlo tree search that does not peek. Each playout starts from a fresh
/// [determinization](StochasticGame::determinize), and all of them grow one tree of moves.
///
/// It needs nothing but the rules, and takes payoffs on any scale. A playout is one expansion; with
/// no limit on time or expansions it runs 10,000.
///
/// The other players are taken to see every move, and to make no use of what only they know. So it
/// does not bluff, nor read a bluff.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ismcts<G> {
    game: G,
    random: Rng,
    exploration: f64,
    playout_plies: u32,
}

impl<G: StochasticGame> Ismcts<G> {
    /// Returns the strategy for `game`, with a seed of zero.
    pub fn new(game: G) -> Self {
        let playout_plies = CutOff::LONGEST.plies;
        Self { game, random: Rng::with_seed(0), exploration: 0.7, playout_plies }
    }

    /// Sets the seed. The same seed and the same numbers of playouts give the same moves.
    pub fn seed(mut self, seed: u64) -> Self {
        self.random.seed(seed);
        self
    }

    /// Sets the exploration constant, as a share of the range of the payoffs seen so far. It is 0.7
    /// by default; a lower one searches deeper and narrower.
    ///
    /// # Panics
    ///
    /// If `constant` is negative or not finite.
    pub fn exploration(mut self, constant: f64) -> Self {
        self.exploration = checked_exploration(constant);
        self
    }

    /// Ends each playout `plies` beyond the tree, and takes [`StochasticGame::payoff`] there. It is
    /// 65,536 by default.
    pub fn cut_off(mut self, plies: u32) -> Self {
        self.playout_plies = plies;
        self
    }

    /// Chooses the most visited move. If chance is to move or the game is over, there are only the
    /// payoffs.
    ///
    /// A limit or a cancel is no error. Under a time limit, an only move comes back at once.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`](crate::ErrorKind::Problem) if the game breaks its rules.
    pub fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        let mut meter = Meter::default();
        meter.begin_call(&bounded(limits));
        let settings = (self.exploration, self.playout_plies);
        let decided = Sampler::new(&self.game, state, settings, &mut self.random, &mut meter)
            .and_then(|sampler| sampler.decide(limits.time.is_some()));
        decided.map(|decision| decision.with_stats(meter.stats())).map_err(|kind| meter.error(kind))
    }
}

impl<G: StochasticGame> StochasticStrategy<G::State, G::Action> for Ismcts<G> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        Ismcts::decide(self, state, limits)
    }
}
