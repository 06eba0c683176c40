//! Expectimax for any number of players: max^n (Luckhardt and Irani, 1986) with chance nodes.

mod search;
mod table;

use std::fmt;

use self::search::Search;
use self::table::Table;
use super::checked::{self, MOST_PLIES};
use super::rules::{StochasticGame, Turn};
use super::strategy::StochasticStrategy;
use crate::game::Decision;
use crate::limits::Meter;
use crate::{ErrorKind, Limits, SearchError};

const DEFAULT_TABLE_BYTES: usize = 256 << 20;

/// Searches every move and every chance. A player takes the first move that is best for them, and
/// chance takes the mean.
///
/// With no limit on depth, time or expansions, its payoffs are exact. Otherwise it deepens step by
/// step, and asks [`StochasticGame::payoff`] for an estimate where it stops. A game that can repeat
/// a position needs such a limit.
///
/// It sees the whole state. Where something is hidden, use [`Ismcts`](super::Ismcts).
#[must_use]
pub struct Expectimax<G: StochasticGame> {
    game: G,
    max_depth: Option<u32>,
    table: Table<G::State>,
}

impl<G: StochasticGame> Expectimax<G> {
    /// Returns the strategy for `game`, with no depth limit and a table of up to 256 MiB.
    pub fn new(game: G) -> Self {
        Self { game, max_depth: None, table: Table::new(DEFAULT_TABLE_BYTES) }
    }

    /// Looks no more than `plies` moves ahead, but at least one. A move of chance is a ply too.
    pub fn max_depth(mut self, plies: u32) -> Self {
        self.max_depth = Some(plies.clamp(1, MOST_PLIES));
        self
    }

    /// Lets the table grow to `bytes`; 0 means no table. It also keeps within half of
    /// [`Limits::memory`]. A table that is full is emptied.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table = Table::new(bytes);
        self
    }

    /// Chooses a move. If chance is to move or the game is over, there are only the payoffs.
    ///
    /// A limit or a cancel is no error: the result of the deepest finished search comes back. Under
    /// a time limit, so does an only move at once.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if the game breaks its rules, or if it can repeat or go on for 2²⁰
    /// moves and there is no limit.
    pub fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        let (mut meter, mut decision) = (Meter::default(), Decision::new(None));
        meter.begin_call(limits);
        match self.think(state, limits, &mut decision, &mut meter) {
            Err(kind) if !kind.is_limit() => Err(meter.error(kind)),
            _ => Ok(decision.with_stats(meter.stats())),
        }
    }

    fn think(
        &mut self,
        state: &G::State,
        limits: &Limits,
        decision: &mut Decision<G::Action>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (game, mut actions) = (&self.game, Vec::new());
        decision.payoffs = vec![0.0; game.players()];
        checked::payoffs(game, state, &mut decision.payoffs, meter)?;
        match checked::turn(game, state, meter)? {
            Turn::Player(_) => checked::actions(game, state, &mut actions, meter)?,
            Turn::Chance => {}
            Turn::Over => {
                decision.has_exact_payoffs = true;
                return Ok(());
            }
        }
        decision.line.extend(actions.first().cloned());
        self.table.begin_call(meter);
        let mut search = Search::new(game, &mut self.table, self.max_depth.is_some(), meter);
        if !limits.can_stop_early() {
            return search.run(state, self.max_depth, decision);
        }
        let is_forced = actions.len() == 1 && limits.time.is_some();
        let (mut depth, last) =
            (0, if is_forced { 1 } else { self.max_depth.unwrap_or(MOST_PLIES) });
        while depth < last && !decision.has_exact_payoffs {
            // Only a narrow game gets deep, and single steps would take it quadratic time.
            depth = (depth + (depth / 8).max(1)).min(last);
            search.run(state, Some(depth), decision)?;
        }
        Ok(())
    }
}

impl<G: StochasticGame> StochasticStrategy<G::State, G::Action> for Expectimax<G> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        Expectimax::decide(self, state, limits)
    }
}

impl<G: StochasticGame + Clone> Clone for Expectimax<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), table: Table::new(self.table.most_bytes), ..*self }
    }
}

impl<G: StochasticGame + fmt::Debug> fmt::Debug for Expectimax<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expectimax")
            .field("game", &self.game)
            .field("max_depth", &self.max_depth)
            .field("table_bytes", &self.table.most_bytes)
            .finish_non_exhaustive()
    }
}
