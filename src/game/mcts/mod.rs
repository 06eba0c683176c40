//! Monte Carlo tree search with UCT. Endings that the tree proves are passed up as such.

mod choice;
mod edge;
mod sampler;
mod tree;
mod strategies;
#[cfg(feature = "parallel")]
mod parallel;

#[cfg(feature = "parallel")]
pub use parallel::ParallelMcts;
pub use strategies::{Mcts, PersistentMcts};
