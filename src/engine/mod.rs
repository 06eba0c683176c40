//! One file for each algorithm.

mod algorithm;
mod astar;
mod best_first;
mod bfs;
mod deepening;
mod dfs;
mod greedy;
mod ida_star;
mod visited;

pub use algorithm::{Algorithm, ParseAlgorithmError};
pub use astar::AStar;
pub use bfs::Bfs;
pub use dfs::Dfs;
pub use greedy::Greedy;
pub use ida_star::IdaStar;
pub use visited::Visited;
