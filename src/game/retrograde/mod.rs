//! Solves a small game whole, cycles included.

mod graph;
mod solve;

use std::fmt;

use self::graph::Graph;
use self::solve::solve;
use super::ending::Ending;
use super::strategy::{decide_with, decide_without_history, list_actions};
use super::{Decision, Game, Strategy};
use crate::limits::Meter;
use crate::store::{Budgeted, FastSet, NodeId};
use crate::{ErrorKind, Limits, SearchError};

/// Retrograde analysis: values every position that can be reached, as an endgame table does.
///
/// Time and memory are linear in the positions and moves, however many cycles there are. The values
/// are those of [`Minimax`](super::Minimax), and are kept, so later calls only look them up. A
/// history changes them, which costs one more pass over the stored graph.
///
/// At a limit the move is no more than legal, and the next call goes on with the positions found.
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
        let tablebase = Tablebase { graph: Graph::new(), endings: Vec::new(), drawn: Vec::new() };
        Self { game, tablebase }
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
            let root = tablebase.update(game, history, state, meter);
            meter.counts.stored = tablebase.graph.ids().len() as u64;
            let (outcome, line) = tablebase.best_play(game, root?, meter)?;
            decision.set_proved(outcome, line.len() as u32);
            decision.line = line;
            Ok(())
        })
    }
}

struct Tablebase<S> {
    graph: Graph<S>,
    endings: Vec<Ending>,
    /// The positions of the history under which `endings` hold, in ascending order.
    drawn: Vec<NodeId>,
}

impl<S: Clone + Eq + std::hash::Hash> Tablebase<S> {
    /// Values all that `state` can reach, and returns its id.
    fn update<G: Game<State = S>>(
        &mut self,
        game: &G,
        history: &[S],
        state: &S,
        meter: &mut Meter,
    ) -> Result<NodeId, ErrorKind> {
        self.graph.charge(&mut meter.memory);
        meter.memory.charge(self.endings.bytes());
        meter.memory.check()?;
        let root = self.graph.explore(game, state, meter)?;
        let mut drawn: Vec<NodeId> =
            history.iter().filter_map(|state| self.graph.find(game, state)).collect();
        drawn.sort_unstable();
        if self.endings.len() != self.graph.ids().len() || self.drawn != drawn {
            self.endings.free(&mut meter.memory);
            self.endings = solve(game, &self.graph, &drawn, meter)?;
            self.drawn = drawn;
        }
        Ok(root)
    }

    /// Returns the outcome at `root`, and the moves to the end of the game or to a repetition.
    fn best_play<G: Game<State = S>>(
        &self,
        game: &G,
        root: NodeId,
        meter: &mut Meter,
    ) -> Result<(i32, Vec<G::Action>), ErrorKind> {
        let mut seen: FastSet<NodeId> = self.drawn.iter().copied().chain([root]).collect();
        let (mut id, mut line, mut actions) = (root, Vec::new(), Vec::new());
        loop {
            let (state, successors) = (self.graph.state(id), self.graph.successors(id));
            actions.clear();
            list_actions(game, state, &mut actions, meter)?;
            let merit = |next: NodeId| self.endings[next as usize].merit(game.to_move(state));
            let moves = actions.iter().zip(successors).rev();
            let (action, &next) = moves.max_by_key(|&(_, &next)| merit(next)).expect("a move");
            line.push(action.clone());
            if self.graph.successors(next).is_empty() || !seen.insert(next) {
                return Ok((self.endings[next as usize].outcome, line));
            }
            id = next;
        }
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
            .field("positions", &self.tablebase.graph.ids().len())
            .finish_non_exhaustive()
    }
}
