#![doc = include_str!("../README.md")]

pub mod analysis;
mod collector;
mod cost;
#[cfg(feature = "distributed")]
pub mod distributed;
mod dominance;
mod engine;
mod error;
mod from_fn;
pub mod game;
pub mod heuristic;
mod limits;
mod meter;
mod problem;
pub mod puzzles;
mod reversible;
mod run;
mod search;
mod solution;
mod stats;
mod store;
mod watch;

pub use collector::Collector;
pub use cost::Cost;
pub use dominance::Dominance;
pub use engine::{
    AStar, Algorithm, Beam, Bfs, Bidirectional, BranchAndBound, Dfs, Greedy, IdaStar,
    ParseAlgorithmError, Visited, WithDominance, WithMaxCost,
};
#[cfg(feature = "parallel")]
pub use engine::{ParallelDfs, ParallelIdaStar};
pub use error::{ErrorKind, SearchError};
pub use from_fn::{FromFn, from_fn};
pub use limits::Limits;
pub use problem::{Problem, Sink, Successors};
pub use reversible::Reversible;
pub use search::{Engine, Optimizer, Search};
pub use solution::{Solution, SolutionOf};
pub use stats::Stats;

/// Runs the manual's code as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/analysis.md")]
    mod analysis {}
    #[doc = include_str!("../docs/audit.md")]
    mod audit {}
    #[doc = include_str!("../docs/cryptarithm.md")]
    mod cryptarithm {}
    #[doc = include_str!("../docs/fast-problems.md")]
    mod fast_problems {}
    #[doc = include_str!("../docs/from-pathfinding.md")]
    mod from_pathfinding {}
    #[doc = include_str!("../docs/npuzzle.md")]
    mod npuzzle {}
    #[doc = include_str!("../docs/optimising.md")]
    mod optimising {}
    #[doc = include_str!("../docs/pattern-databases.md")]
    mod pattern_databases {}
    #[doc = include_str!("../docs/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../docs/tictactoe.md")]
    mod tictactoe {}
}
