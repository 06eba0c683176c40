//! The strategies for games, against each other and against plain references.

#[path = "../support/mod.rs"]
mod support;

mod alpha_beta;
mod connect4;
mod cycles;
mod depth;
mod graph_game;
mod history;
#[allow(dead_code)]
#[path = "../../examples/othello/rules.rs"]
mod othello;
#[allow(dead_code)]
#[path = "../../examples/connect4/rules.rs"]
mod rules;
mod sampling;
mod short_of_time;
mod stochastic;
mod take_away;
#[cfg(feature = "puzzles")]
mod tree_search;

/// Holds if it compiles.
const _: () = {
    use statewalk::game::{AlphaBeta, Decision, Match, Mcts, Minimax, MonteCarlo, Player};
    type Rules = graph_game::GraphGame;
    const fn shareable<T: Clone + Send + Sync + std::fmt::Debug>() {}

    shareable::<(AlphaBeta<Rules>, Minimax<Rules>, Mcts<Rules>, MonteCarlo<Rules>)>();
    shareable::<(Decision<usize>, Match<usize>, Player)>();
};
