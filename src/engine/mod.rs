//! One file for each algorithm.

mod algorithm;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod branch_and_bound;
mod ceiling;
mod deepening;
mod dfs;
mod greedy;
mod ida_star;
mod incumbent;
#[cfg(feature = "parallel")]
mod parallel;
mod visited;
mod with_dominance;

pub use algorithm::{Algorithm, ParseAlgorithmError};
pub use astar::AStar;
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use branch_and_bound::BranchAndBound;
pub use ceiling::WithMaxCost;
pub use dfs::Dfs;
pub use greedy::Greedy;
pub use ida_star::IdaStar;
#[cfg(feature = "parallel")]
pub use parallel::{ParallelDfs, ParallelIdaStar};
pub use visited::Visited;
pub use with_dominance::WithDominance;
