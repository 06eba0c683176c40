//! Questions about a whole space, for any [`Problem`](crate::Problem).
//!
//! | question | call |
//! |---|---|
//! | How many states lie at each depth? | [`layers`] |
//! | Which states can be reached? | [`reachable`], [`nearest_first`] |
//! | What does each cost, and by which path? | [`distances`] |
//! | What are all the best answers? | [`cheapest_paths`] |
//! | What did a search do? | [`Recording`] |

mod cheapest;
mod distances;
mod picture;
mod reachable;
mod stream;
mod views;

pub use cheapest::{CheapestPaths, Paths, cheapest_paths};
pub use distances::{Distances, NearestFirst, distances, nearest_first};
pub use picture::{Picture, Recordable, Recording};
pub use reachable::{Reachable, layers, reachable};
