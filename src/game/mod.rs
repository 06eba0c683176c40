//! Games: describe the rules once with [`Game`], and let a [`Strategy`] choose moves.
//!
//! For dice, cards or more than two players, there is [`StochasticGame`].
//!
//! ```
//! use statewalk::Limits;
//! use statewalk::game::{Game, Minimax, Player, Strategy};
//!
//! /// Take one to three sticks. Whoever takes the last one wins.
//! struct Sticks;
//!
//! impl Game for Sticks {
//!     type State = (u32, Player); // sticks left, and whose turn it is
//!     type Action = u32;
//!
//!     fn initial(&self) -> (u32, Player) { (10, Player::First) }
//!     fn to_move(&self, state: &(u32, Player)) -> Player { state.1 }
//!
//!     fn actions(&self, state: &(u32, Player), out: &mut Vec<u32>) {
//!         out.extend(1..=state.0.min(3));
//!     }
//!
//!     fn apply(&self, &(sticks, player): &(u32, Player), taken: &u32) -> (u32, Player) {
//!         (sticks - taken, player.opponent())
//!     }
//!
//!     fn outcome(&self, &(sticks, player): &(u32, Player)) -> Option<i32> {
//!         (sticks == 0).then_some(if player == Player::First { -1 } else { 1 })
//!     }
//! }
//!
//! let decision = Minimax::new(Sticks).decide(&Sticks.initial(), &Limits::new())?;
//! assert_eq!((decision.action(), decision.outcome()), (Some(&2), Some(1)));
//! # Ok::<(), statewalk::SearchError>(())
//! ```

mod alpha_beta;
mod decision;
mod ending;
mod heap_bytes;
mod mcts;
mod minimax;
mod monte_carlo;
mod play;
mod playout;
mod repetitions;
mod retrograde;
mod rules;
mod stochastic;
mod strategy;

pub use alpha_beta::AlphaBeta;
pub use decision::Decision;
pub use mcts::Mcts;
pub use minimax::Minimax;
pub use monte_carlo::MonteCarlo;
pub use play::{Match, Repetition, play, play_with};
pub use retrograde::Retrograde;
pub use rules::{Game, Player};
pub use stochastic::{
    Expectimax, Ismcts, StochasticGame, StochasticMatch, StochasticStrategy, Turn, play_stochastic,
};
pub use strategy::Strategy;
