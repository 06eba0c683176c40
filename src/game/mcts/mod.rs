//! Monte Carlo tree search with UCT. Endings that the tree proves are passed up as such.

mod choice;
mod edge;
#[cfg(feature = "parallel")]
mod parallel;
mod sampler;
mod strategies;
mod tree;

#[cfg(feature = "parallel")]
pub use parallel::ParallelMcts;
pub use strategies::{Mcts, PersistentMcts};
