//! Where engines keep states. Everything here books its memory with the meter before it grows,
//! and can be interrupted while it does.

mod arena;
mod batch;
mod block;
mod budget;
mod cpu;
mod frontier;
mod hash;
mod index;
mod nodes;
mod open_set;
mod path_set;
mod scout;
mod siblings;
mod starts;
mod trail;

pub(crate) use batch::Batch;
pub(crate) use budget::Budgeted;
pub(crate) use frontier::Priority;
pub(crate) use nodes::{Lookup, Node, NodeId, Nodes};
pub(crate) use open_set::{OpenSet, Ranking};
pub(crate) use starts::Starts;
pub(crate) use trail::{Repeats, Trail};
