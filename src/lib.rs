//! State-space search: describe a puzzle once, and solve it with any engine, under limits, with
//! statistics and honest errors.
//!
//! New to search? Start with [the tutorial](manual::tutorial). The [`manual`] has the other guides.
//!
//! Implement [`Problem`], whose page has a whole example, or make one of closures with
//! [`from_fn`]. Then bring [`Engine`] into scope and pick one:
//!
//! ```
//! use statewalk::{AStar, Engine, Limits, from_fn};
//!
//! // From 1 to 100, where adding one costs 1 and doubling costs 3.
//! let problem = from_fn(1_u64, |&n| [(n + 1, 1), (n * 2, 3)], |&n| n == 100);
//! let solution = AStar::new().solve_within(problem, &Limits::new().memory(64 << 20))?;
//! assert_eq!(solution.cost(), 18);
//! # Ok::<(), statewalk::SearchError>(())
//! ```
//!
//! | you want | look at |
//! |---|---|
//! | the least cost | [`AStar`], or in little memory [`IdaStar`] and [`BranchAndBound`] |
//! | a good answer now, its gap, and a proof later | [`AnytimeBeam`], [`Search::lower_bound`] |
//! | the greatest reward | [`Maximize`] |
//! | the least maximum, such as a makespan | [`Bottleneck`] |
//! | the fewest actions | [`Bfs`], [`Bidirectional`] |
//! | some solution, soon | [`Greedy`], [`Dfs`], [`Beam`] |
//! | routes on a map of square cells | [`grid`] |
//! | many quick searches on another map | [`Problem::state_index`], [`Workspace`], [`heuristic::Landmarks`] |
//! | more solutions, progress, or to stop and go on | [`Search`], [`Limits`] |
//! | to switch from the `pathfinding` crate | [`compat`] |
//! | to watch a search | [`Watched`] |
//! | to know why there is no answer | [`ErrorKind`] |
//! | the best action in a game, with chance or without | [`game`] |
//! | to check a heuristic, or to build one | [`heuristic`] |
//! | layers, distances, flow fields, all cheapest paths, pictures | [`analysis`] |
//! | sliding tiles, sudoku, cryptarithms, knapsacks, tic-tac-toe | `puzzles` |
//!
//! | feature | adds |
//! |---|---|
//! | `parallel`, on by default | `ParallelIdaStar`, `ParallelDfs`, `ParallelAnytimeBeam`, and tables built on every core |
//! | `puzzles`, on by default | the module `puzzles` |
//! | `distributed` | the module `distributed`: one search on many machines |
//! | `serde` | `Serialize` and `Deserialize` for solutions, statistics, limits, decisions and settings |
//! | `ordered-float` | `OrderedFloat` and `NotNan` as costs |
//! | `petgraph` | `from_graph`: a graph as a problem |
//! | `web` | the browser's clock, for time limits on `wasm32-unknown-unknown` |

pub mod analysis;
pub mod compat;
#[cfg(feature = "distributed")]
pub mod distributed;
mod engine;
mod error;
pub mod game;
pub mod grid;
pub mod heuristic;
mod limits;
#[cfg(any(all(doc, not(doctest)), all(doctest, feature = "puzzles")))]
pub mod manual;
mod problem;
#[cfg(feature = "puzzles")]
pub mod puzzles;
mod solution;
mod stats;
mod store;
mod wording;

pub use engine::{
    AStar, Algorithm, AnyEngine, AnytimeBeam, Beam, Bfs, Bidirectional, BranchAndBound, Dfs,
    Engine, Greedy, IdaStar, Optimizer, ParseAlgorithmError, Paused, Search, Visited,
    WithDominance, WithMaxCost, Workspace,
};
#[cfg(feature = "parallel")]
pub use engine::{ParallelAnytimeBeam, ParallelDfs, ParallelIdaStar};
pub use error::{ErrorKind, SearchError};
pub use limits::{Budget, Limits};
pub use problem::{
    Bottleneck, Bounded, Collector, Cost, Dominance, FromFn, Maximize, Problem, Reversible, Reward,
    Sink, SolutionOf, Successors, Unweighted, Watched, WithIndex, from_fn, from_fn_unweighted,
};
#[cfg(feature = "petgraph")]
pub use problem::{FromGraph, from_graph};
pub use solution::Solution;
pub use stats::Stats;
pub use store::prefetch;
