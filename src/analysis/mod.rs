//! Questions about a whole space, for any [`Problem`](crate::Problem).
//!
//! | question | call |
//! |---|---|
//! | How many states lie at each depth? | [`layers`] |
//! | Which states can be reached? | [`reachable`], [`nearest_first`] |
//! | What does each cost, and by which path? | [`distances`] |
//! | And from the nearest of several starts? | [`distances_from`], [`distances_in`] |
//! | Which way to the nearest goal, from everywhere? | [`FlowField`] |
//! | What are all the best answers? | [`cheapest_paths`] |
//! | What are the k best? | [`loopless_paths`] |
//! | In how many ways can a goal be reached? | [`count_paths`] |
//! | What did a search do? | [`Recording`] |
//!
//! ```
//! use statewalk::analysis::{cheapest_paths, distances, layers};
//! use statewalk::{Limits, from_fn};
//!
//! let steps = |&(x, y): &(u8, u8)| [((2.min(x + 1), y), 1), ((x, 2.min(y + 1)), 5)];
//! let (walk, limits) = (from_fn((0, 0), steps, |&at| at == (2, 2)), Limits::new());
//! assert_eq!(layers(&walk, &limits)?, [1, 2, 3, 2, 1]);
//! assert_eq!(distances(&walk, &limits)?.cost(&(2, 1)), Some(7));
//! assert_eq!(cheapest_paths(&walk, &limits)?.count(&limits)?, 6);
//! # Ok::<(), statewalk::SearchError>(())
//! ```

mod cheapest;
mod count;
mod dijkstra;
mod distances;
mod flow_field;
mod loopless;
mod picture;
mod reachable;
mod stream;
mod views;

pub use cheapest::{CheapestPaths, Paths, cheapest_paths};
pub use count::count_paths;
pub use distances::{
    Distances, NearestFirst, distances, distances_from, distances_in, nearest_first,
};
pub use flow_field::FlowField;
pub use loopless::{LooplessPaths, loopless_paths};
pub use picture::{Picture, Recordable, Recording};
pub use reachable::{Reachable, layers, reachable};
