//! What a user implements, and the adapters: closures, graphs, rewards and a watcher.

mod bottleneck;
mod collector;
pub(crate) mod cost;
pub(crate) mod definition;
pub(crate) mod dominance;
mod from_fn;
#[cfg(feature = "petgraph")]
mod from_graph;
pub(crate) mod maximize;
#[cfg(feature = "ordered-float")]
mod ordered_float_costs;
pub(crate) mod reversible;
pub(crate) mod reward;
mod watched;

pub use bottleneck::Bottleneck;
pub use collector::Collector;
pub use cost::Cost;
pub use definition::{Problem, Sink, SolutionOf, Successors};
pub use dominance::Dominance;
pub use from_fn::{FromFn, Unweighted, WithIndex, from_fn, from_fn_unweighted};
#[cfg(feature = "petgraph")]
pub use from_graph::{FromGraph, from_graph};
pub use maximize::{Bounded, Maximize};
pub use reversible::Reversible;
pub use reward::Reward;
pub use watched::Watched;
