//! Gives a statewalk game's rules, and its choice and order of moves, to the `minimax` crate.

use std::hash::BuildHasher;
use std::marker::PhantomData;

use minimax::{IterativeOptions, IterativeSearch, Negamax, Strategy, Winner};
use rustc_hash::FxBuildHasher;
use statewalk::game::{Game, Player};

/// One of the crate's single-threaded exact strategies. The number is the table's size in bytes.
#[derive(Clone, Copy, Debug)]
pub enum Peer {
    Negamax,
    Iterative(usize),
    Mtdf(usize),
}

impl Peer {
    /// Returns the sign of the value for the player to move, searching `plies` deep.
    pub fn solve<G>(self, game: &G, state: &G::State, plies: u8) -> i32
    where
        G: Game<Action: Copy>,
    {
        let (rules, position) = (Rules::<G>(PhantomData), (game, state.clone()));
        let options = match self {
            Self::Negamax => {
                let mut search = Negamax::new(rules, plies);
                search.choose_move(&position);
                return search.root_value().signum().into();
            }
            Self::Iterative(bytes) => IterativeOptions::new().with_table_byte_size(bytes),
            Self::Mtdf(bytes) => IterativeOptions::new().with_table_byte_size(bytes).with_mtdf(),
        };
        let mut search = IterativeSearch::new(rules, options.with_double_step_increment());
        search.set_max_depth(plies);
        search.choose_move(&position);
        search.root_value().signum().into()
    }
}

struct Rules<'a, G>(PhantomData<&'a G>);

impl<'a, G: Game<Action: Copy>> minimax::Game for Rules<'a, G> {
    type S = (&'a G, G::State);
    type M = G::Action;

    fn generate_moves(position: &Self::S, moves: &mut Vec<G::Action>) -> Option<Winner> {
        let winner = Self::get_winner(position);
        if winner.is_none() {
            position.0.promising_actions(&position.1, moves);
        }
        winner
    }

    fn apply((game, state): &mut Self::S, action: G::Action) -> Option<Self::S> {
        Some((*game, game.apply(state, &action)))
    }

    fn get_winner((game, state): &Self::S) -> Option<Winner> {
        Some(if game.outcome(state)? == 0 { Winner::Draw } else { Winner::PlayerJustMoved })
    }

    fn zobrist_hash((_, state): &Self::S) -> u64 {
        let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }
}

impl<'a, G: Game<Action: Copy>> minimax::Evaluator for Rules<'a, G> {
    type G = Self;

    fn evaluate(&self, _: &(&'a G, G::State)) -> minimax::Evaluation {
        0
    }
}

/// A game with none of the hooks that prune.
pub struct Plain<G>(pub G);

impl<G: Game> Game for Plain<G> {
    type State = G::State;
    type Action = G::Action;

    fn initial(&self) -> G::State {
        self.0.initial()
    }

    fn to_move(&self, state: &G::State) -> Player {
        self.0.to_move(state)
    }

    fn actions(&self, state: &G::State, out: &mut Vec<G::Action>) {
        self.0.actions(state, out);
    }

    fn apply(&self, state: &G::State, action: &G::Action) -> G::State {
        self.0.apply(state, action)
    }

    fn outcome(&self, state: &G::State) -> Option<i32> {
        self.0.outcome(state)
    }

    fn max_margin(&self) -> u32 {
        self.0.max_margin()
    }
}
