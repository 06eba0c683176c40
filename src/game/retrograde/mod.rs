//! Solves a small game whole, cycles included.

mod graph;
mod solve;
mod tablebase;

use std::fmt;

pub(super) use self::tablebase::Tablebase;
use super::strategy::{decide_with, decide_without_history};
use super::{Decision, Game, Strategy};
use crate::{Limits, SearchError};

/// Retrograde analysis: values every position that can be reached, as an endgame table does.
///
/// Time and memory are linear in the positions and moves, however many cycles there are. The values
/// are those of [`Minimax`](super::Minimax), and are kept, so later calls only look them up. A
/// history changes them, which costs one more pass over the stored graph.
///
/// At a limit the move is no more than legal, and the next call goes on where this one stopped.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::Limits;
/// use statewalk::game::{Game, Retrograde, Strategy};
/// use statewalk::puzzles::tictactoe::TicTacToe;
///
/// let game = TicTacToe::default();
/// let decision = Retrograde::new(&game).decide(&game.initial(), &Limits::new())?;
/// assert_eq!((decision.outcome(), decision.stats().stored), (Some(0), 5478));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[must_use]
pub struct Retrograde<G: Game> {
    game: G,
    tablebase: Tablebase<G::State>,
}

impl<G: Game> Retrograde<G> {
    /// Returns the strategy for `game`. It does its work when first asked for a move.
    pub fn new(game: G) -> Self {
        Self { game, tablebase: Tablebase::new() }
    }
}

impl<G: Game> Strategy<G> for Retrograde<G> {
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        let Self { game, tablebase } = self;
        decide_with(game, state, limits, |_, decision, meter| {
            let history = if game.can_repeat() { history } else { &[] };
            tablebase.charge(&mut meter.memory);
            let updated = tablebase.update(game, history, state, u64::MAX, meter);
            meter.counts.stored = tablebase.positions() as u64;
            updated?;
            if let Some((outcome, line)) = tablebase.best_play(game, &[], meter)? {
                decision.set_proved(outcome, line.len() as u32);
                decision.line = line;
            }
            Ok(())
        })
    }
}

/// The copy has not valued any position.
impl<G: Game + Clone> Clone for Retrograde<G> {
    fn clone(&self) -> Self {
        Self::new(self.game.clone())
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Retrograde<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrograde")
            .field("game", &self.game)
            .field("positions", &self.tablebase.positions())
            .finish_non_exhaustive()
    }
}
