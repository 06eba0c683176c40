//! The `minimax` crate's `IterativeSearch` as a statewalk strategy, on the same rules and evaluation.

use std::hash::BuildHasher;
use std::marker::PhantomData;

use minimax::{Evaluation, IterativeOptions, IterativeSearch, Winner};
use rustc_hash::FxBuildHasher;
use statewalk::game::{Decision, Game, Player, Strategy};
use statewalk::{Limits, SearchError};

/// A game whose moves have numbers for the peer's history tables.
pub trait Shared: Game<State: Send + Sync, Action: Copy + Send + Sync> + Copy + Sync {
    const MOST_INDEX: u16;

    fn index(action: Self::Action) -> u16;

    /// The same game with turns that alternate, as the peer needs them.
    fn alternating(self) -> Self {
        self
    }
}

pub struct Peer<G: Shared> {
    game: G,
    search: IterativeSearch<Rules<G>>,
    /// With none, it keeps to the time limit.
    depth: Option<u8>,
}

impl<G: Shared> Peer<G> {
    pub fn new(game: G, options: IterativeOptions, depth: Option<u8>) -> Self {
        let game = game.alternating();
        Self { game, search: IterativeSearch::new(Rules(PhantomData), options), depth }
    }
}

impl<G: Shared> Strategy<G> for Peer<G> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        use minimax::Strategy;
        match self.depth {
            Some(depth) => self.search.set_max_depth(depth),
            None => self.search.set_timeout(limits.time_limit().expect("a depth or a time")),
        }
        let action = self.search.choose_move(&(self.game, state.clone())).or_else(|| {
            // It has no move if the machine stalls before its first iteration ends.
            let mut actions = Vec::new();
            self.game.actions(state, &mut actions);
            actions.first().copied()
        });
        let estimate = sign(self.game.to_move(state)) * i32::from(self.search.root_value());
        Ok(Decision::new(action).with_estimate(estimate, None))
    }
}

fn sign(player: Player) -> i32 {
    if player == Player::First { 1 } else { -1 }
}

struct Rules<G>(PhantomData<G>);

impl<G: Shared> minimax::Game for Rules<G> {
    type S = (G, G::State);
    type M = G::Action;

    fn generate_moves(position: &Self::S, moves: &mut Vec<G::Action>) -> Option<Winner> {
        let winner = Self::get_winner(position);
        if winner.is_none() {
            position.0.actions(&position.1, moves);
        }
        winner
    }

    fn apply((game, state): &mut Self::S, action: G::Action) -> Option<Self::S> {
        Some((*game, game.apply(state, &action)))
    }

    fn get_winner((game, state): &Self::S) -> Option<Winner> {
        Some(match game.outcome(state)? * sign(game.to_move(state)) {
            0 => Winner::Draw,
            1.. => Winner::PlayerToMove,
            _ => Winner::PlayerJustMoved,
        })
    }

    fn zobrist_hash((_, state): &Self::S) -> u64 {
        let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }

    fn table_index(action: G::Action) -> u16 {
        G::index(action)
    }

    fn max_table_index() -> u16 {
        G::MOST_INDEX
    }
}

impl<G: Shared> minimax::Evaluator for Rules<G> {
    type G = Self;

    fn evaluate(&self, (game, state): &(G, G::State)) -> Evaluation {
        (sign(game.to_move(state)) * game.evaluate(state)) as Evaluation
    }
}
