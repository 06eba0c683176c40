#![doc = include_str!("../README.md")]

mod collector;
mod cost;
mod engine;
mod error;
mod limits;
mod meter;
mod problem;
pub mod puzzles;
mod run;
mod search;
mod solution;
mod stats;
mod store;
mod watch;

pub use collector::Collector;
pub use cost::Cost;
pub use engine::{AStar, Algorithm, Bfs, Dfs, Greedy, IdaStar, ParseAlgorithmError, Visited};
pub use error::{ErrorKind, SearchError};
pub use limits::Limits;
pub use problem::{Problem, Sink, Successors};
pub use search::{Engine, Search};
pub use solution::{Solution, SolutionOf};
pub use stats::Stats;
