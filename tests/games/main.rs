//! The strategies for games, against each other and against plain references.

#[path = "../support/mod.rs"]
mod support;

mod alpha_beta;
mod connect4;
mod graph_game;
#[allow(dead_code)]
#[path = "../../examples/connect4/rules.rs"]
mod rules;
mod sampling;
mod short_of_time;
