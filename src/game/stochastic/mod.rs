//! Games with chance, hidden information or any number of players.

mod checked;
mod expectimax;
mod ismcts;
mod play;
mod rules;
mod strategy;

pub use expectimax::Expectimax;
pub use ismcts::Ismcts;
pub use play::{StochasticMatch, play_stochastic};
pub use rules::{StochasticGame, Turn};
pub use strategy::StochasticStrategy;
