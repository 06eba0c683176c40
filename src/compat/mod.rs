//! The searches of the `pathfinding` crate 4.17, under their own names and signatures.
//!
//! Change `use pathfinding::prelude::astar;` to `use statewalk::compat::astar;` and keep the rest.
//!
//! ```
//! use statewalk::compat::astar;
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
//! Closures are `FnMut`, and `successors` is called only for a node that is being expanded. These
//! things differ:
//!
//! - Of several equally cheap paths, another may be returned.
//! - A sum of integer costs never wraps. A path whose cost does not fit the type is no path, so a
//!   search that has only such paths returns `None`. A step of `u32::MAX` or `u64::MAX` is a
//!   wall.
//! - A step that costs less than zero panics.
//! - No search recurses, so only memory limits a path's length.
//! - A cost type is also `Send + Sync + 'static`, which generic code must say: see [`PathCost`].
//!
//! For limits, actions, statistics and more speed, move on to [`from_fn`](crate::from_fn).

mod all_paths;
mod bag;
mod bidirectional;
mod cheapest;
mod cost;
mod deepening;
mod nearest;
mod node_refs;
mod reach;
mod run;
mod unweighted;

pub use all_paths::{count_paths, yen};
pub use bag::{AstarSolution, astar_bag, astar_bag_collect};
pub use bidirectional::{bfs_bidirectional, dijkstra_bidirectional};
pub use cheapest::{astar, build_path, dijkstra, dijkstra_all, dijkstra_partial, fringe};
pub use cost::PathCost;
pub use deepening::{idastar, iddfs};
pub use nearest::{DijkstraReachable, DijkstraReachableItem, dijkstra_reach};
pub use node_refs::NodeRefs;
pub use reach::{BfsReachable, DfsReachable, bfs_reach, dfs_reach};
pub use unweighted::{bfs, bfs_loop, dfs};
