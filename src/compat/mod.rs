//! The searches of the `pathfinding` crate 4.17, under their own names, paths and signatures.
//!
//! Add one line, and keep the rest.
//!
//! ```
//! use statewalk::compat as pathfinding;
//!
//! use pathfinding::prelude::astar;
//!
//! let mut expanded = 0;
//! let steps = |&n: &u32| {
//!     expanded += 1;
//!     [(n + 1, 1), (n * 2, 2)]
//! };
//! assert_eq!(astar(&1, steps, |_| 0, |&n| n == 12), Some((vec![1, 2, 3, 6, 12], 6)));
//! assert!(expanded < 20);
//! ```
//!
//! Each function returns the same path among equal ones as its namesake. It also makes the same
//! calls of your closures, in the same order. These things differ:
//!
//! - A sum of integer costs never wraps. If the answer depends on a sum that does not fit, the
//!   search panics and says so.
//! - A step of `u32::MAX`, `u64::MAX` or `usize::MAX` is a wall.
//! - A step that costs less than zero panics.
//! - [`yen`] never passes over a cheaper path. It may make more calls at its end to be sure.
//! - [`idastar`] and [`astar_bag`] report the true cost of their paths, even if the heuristic is
//!   not zero at a goal.
//!
//! For limits, actions, statistics and more speed, move on to [`from_fn`](crate::from_fn).

mod cost;
mod dijkstra_search;
mod node_refs;
mod open;
mod table;
mod tree;

/// The searches, in one module for each algorithm.
pub mod directed {
    pub mod astar;
    pub mod bfs;
    pub mod count_paths;
    pub mod dfs;
    pub mod dijkstra;
    pub mod fringe;
    pub mod idastar;
    pub mod iddfs;
    pub mod yen;
}

/// All the searches, for a glob import.
pub mod prelude {
    pub use super::directed::{
        astar::*, bfs::*, count_paths::*, dfs::*, dijkstra::*, fringe::*, idastar::*, iddfs::*,
        yen::*,
    };
}

pub use cost::PathCost;
pub use node_refs::NodeRefs;
pub use num_traits;
#[doc(inline)]
pub use prelude::*;
