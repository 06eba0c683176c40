//! The search tree, and how it is carried over to the next move.

use std::ops::Range;

use super::edge::{Edge, Proof, best_move, prove};
use crate::ErrorKind;
use crate::game::Game;
use crate::limits::Meter;
use crate::store::Budgeted;

/// The position to decide is looked for this far below the last root.
const MOST_PLIES_BETWEEN_CALLS: usize = 4;

/// Positions are not stored: each playout makes its way down from the root.
pub(super) struct Tree<G: Game> {
    pub(super) edges: Vec<Edge<G::Action>>,
    /// The root's edges, which is empty until it is expanded.
    pub(super) first_moves: Range<usize>,
    root: Option<G::State>,
}

impl<G: Game> Tree<G> {
    pub(super) fn new() -> Self {
        Self { edges: Vec::new(), first_moves: 0..0, root: None }
    }

    pub(super) fn root_edges(&self) -> &[Edge<G::Action>] {
        &self.edges[self.first_moves.clone()]
    }

    /// What is proved of the root, and the place of the move that proves it.
    pub(super) fn proof(&self, game: &G) -> Option<(Proof, usize)> {
        prove(self.root_edges(), game.max_margin())
    }

    /// The root's move at `place`, and the best replies for as long as any were visited.
    pub(super) fn line(&self, place: usize) -> Vec<G::Action> {
        let best_reply = |edge: &&Edge<G::Action>| {
            let replies = &self.edges[edge.replies.clone()];
            let best = &replies[best_move(replies)?];
            (best.tally.playouts > 0 || best.proof.is_some()).then_some(best)
        };
        let edges = std::iter::successors(self.root_edges().get(place), best_reply);
        edges.map(|edge| edge.action.clone()).collect()
    }

    /// Makes `state` the root. Keeps what the tree knows below it, if that fits the memory limit.
    pub(super) fn move_root(
        &mut self,
        game: &G,
        has_history: bool,
        state: &G::State,
        meter: &mut Meter,
    ) {
        let old = std::mem::replace(self, Self::new());
        self.root = Some(state.clone());
        let Some(root) = &old.root else { return };
        if meter.memory.claim(old.edges.bytes()).is_err() {
            return;
        }
        let keeps_proofs = !(game.can_repeat() && has_history);
        let copied = old.find(game, root, state, meter).and_then(|moves| {
            self.first_moves = 0..moves.len();
            self.copy_subtree(&old, moves, keeps_proofs, meter)
        });
        if copied.is_err() {
            self.edges.free(&mut meter.memory);
            self.first_moves = 0..0;
        }
        meter.memory.release(old.edges.bytes());
    }

    /// Returns the edges out of `state`, by iterative deepening from `root`, or none.
    fn find(
        &self,
        game: &G,
        root: &G::State,
        state: &G::State,
        meter: &mut Meter,
    ) -> Result<Range<usize>, ErrorKind> {
        (0..=MOST_PLIES_BETWEEN_CALLS)
            .map(|plies| self.find_at(game, (root, self.first_moves.clone()), state, plies, meter))
            .find_map(Result::transpose)
            .unwrap_or(Ok(0..0))
    }

    fn find_at(
        &self,
        game: &G,
        (position, moves): (&G::State, Range<usize>),
        state: &G::State,
        plies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Range<usize>>, ErrorKind> {
        meter.deadline.poll()?;
        if plies == 0 {
            return Ok((position == state).then_some(moves));
        }
        let expanded = self.edges[moves].iter().filter(|edge| !edge.replies.is_empty());
        let mut below = expanded.map(|edge| {
            let next = game.apply(position, &edge.action);
            self.find_at(game, (&next, edge.replies.clone()), state, plies - 1, meter)
        });
        below.find_map(Result::transpose).transpose()
    }

    /// Copies `moves` and all below them, in breadth-first order.
    fn copy_subtree(
        &mut self,
        old: &Self,
        moves: Range<usize>,
        keeps_proofs: bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.edges.make_room(moves.len(), &mut meter.memory)?;
        self.edges.extend_from_slice(&old.edges[moves]);
        let mut next = 0;
        while let Some(edge) = self.edges.get(next) {
            let (replies, first) = (&old.edges[edge.replies.clone()], self.edges.len());
            self.edges.make_room(replies.len(), &mut meter.memory)?;
            self.edges.extend_from_slice(replies);
            let edge = &mut self.edges[next];
            edge.replies = first..first + replies.len();
            // A move that ends the game does so after any history.
            let holds = |proof: &Proof| keeps_proofs || proof.ending.plies == 1;
            edge.proof = edge.proof.filter(|proof| !proof.rests_on_repetition && holds(proof));
            next += 1;
            meter.deadline.poll()?;
        }
        Ok(())
    }
}
