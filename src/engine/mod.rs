//! Every decision of an algorithm: what to expand, prune and reopen, and when to stop.

mod algorithm;
mod any_engine;
mod anytime_beam;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod branch_and_bound;
mod ceiling;
mod dfs;
mod dfs_stack;
mod dominance_table;
mod expand;
mod explicit_graph;
mod greedy;
mod ida_star;
mod incumbent;
mod known_solution;
mod load_ahead;
mod next_layer;
#[cfg(feature = "parallel")]
mod parallel;
mod path;
mod paused;
mod ranking;
mod relation;
mod run;
mod search;
mod storage;
mod transposition_table;
mod visited;
mod weight;
mod with_dominance;
mod workspace;

pub use algorithm::{Algorithm, ParseAlgorithmError};
pub use any_engine::AnyEngine;
pub use anytime_beam::AnytimeBeam;
#[cfg(feature = "parallel")]
pub use anytime_beam::ParallelAnytimeBeam;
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
pub use paused::Paused;
pub use search::{Engine, Optimizer, Search};
pub use visited::Visited;
pub use with_dominance::WithDominance;
pub use workspace::Workspace;

pub(crate) use best_first::BestFirst;
pub(crate) use bfs::BfsRun;
pub(crate) use explicit_graph::{Edge, ExplicitGraph};
pub(crate) use path::UnitAction;
#[cfg(feature = "distributed")]
pub(crate) use path::recover_actions;
pub(crate) use ranking::Ranking;
pub(crate) use run::{Run, Setup, Start, Starts};
pub(crate) use storage::Storage;
