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
mod path_set;
mod siblings;
mod trail;

pub(crate) use batch::Batch;
pub(crate) use budget::Budgeted;
pub(crate) use frontier::{Frontier, Priority};
pub(crate) use nodes::{Lookup, Node, NodeId, Nodes};
pub(crate) use trail::{Repeats, Trail};
