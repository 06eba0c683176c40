//! The value of every position that a game can reach, and the best play that follows from them.

use std::hash::Hash;

use super::graph::Graph;
use super::solve::Solver;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::strategy::list_actions;
use crate::limits::{Ledger, Meter};
use crate::store::{FastSet, NodeId};

pub(in crate::game) struct Tablebase<S> {
    graph: Graph<S>,
    solver: Solver,
    /// The position asked about last, once all that it can reach is valued.
    root: Option<NodeId>,
}

impl<S: Clone + Eq + Hash> Tablebase<S> {
    pub(in crate::game) fn new() -> Self {
        Self { graph: Graph::new(), solver: Solver::default(), root: None }
    }

    pub(super) fn positions(&self) -> usize {
        self.graph.ids().len()
    }

    /// Books it with a new call's ledger.
    pub(super) fn charge(&self, memory: &mut Ledger) {
        self.graph.charge(memory);
        memory.charge(self.solver.bytes());
    }

    /// Goes on valuing all that `state` can reach, for at most `work` expansions.
    pub(in crate::game) fn update<G: Game<State = S>>(
        &mut self,
        game: &G,
        history: &[S],
        state: &S,
        work: u64,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.root = None;
        meter.memory.check()?;
        let Some(root) = self.graph.explore(game, state, work, meter)? else { return Ok(()) };
        let mut drawn: Vec<NodeId> =
            history.iter().filter_map(|state| self.graph.find(game, state)).collect();
        drawn.sort_unstable();
        if self.solver.positions != self.positions() || self.solver.drawn != drawn {
            meter.memory.release(self.solver.bytes());
            self.solver = Solver::new(self.positions(), drawn);
        }
        self.solver.advance(game, &self.graph, meter)?;
        self.root = Some(root);
        Ok(())
    }

    /// Returns the outcome, and the moves to the end of the game or to a repetition, if the last
    /// update was complete. If there are `first_moves`, it begins with the first best of those.
    #[expect(clippy::type_complexity)]
    pub(in crate::game) fn best_play<G: Game<State = S>>(
        &self,
        game: &G,
        first_moves: &[G::Action],
        meter: &mut Meter,
    ) -> Result<Option<(i32, Vec<G::Action>)>, ErrorKind> {
        let Some(mut id) = self.root else { return Ok(None) };
        let mut seen: FastSet<NodeId> = self.solver.drawn.iter().copied().chain([id]).collect();
        let (mut line, mut actions, endings) = (Vec::new(), Vec::new(), &self.solver.endings);
        loop {
            let (state, successors) = (self.graph.state(id), self.graph.successors(id));
            actions.clear();
            list_actions(game, state, &mut actions, meter)?;
            let mut moves: Vec<_> = actions.iter().zip(successors.iter().copied()).collect();
            if line.is_empty() && !first_moves.is_empty() {
                let listed = |first| moves.iter().find(|&&(action, _)| action == first).copied();
                moves = first_moves.iter().filter_map(listed).collect();
            }
            let merit = |next: NodeId| endings[next as usize].merit(game.to_move(state));
            let best = moves.into_iter().rev().max_by_key(|&(_, next)| merit(next));
            let Some((action, next)) = best else { return Ok(None) };
            line.push(action.clone());
            if self.graph.successors(next).is_empty() || !seen.insert(next) {
                return Ok(Some((endings[next as usize].outcome, line)));
            }
            id = next;
        }
    }
}
