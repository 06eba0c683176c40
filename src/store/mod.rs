//! Where engines keep states. Everything here books its memory with the meter before it grows,
//! and can be interrupted while it does.

mod arena;
mod batch;
mod block;
mod budget;
mod candidates;
mod cpu;
mod frontier;
mod fronts;
mod hash;
mod index;
mod nodes;
mod open_set;
mod path_set;
mod scout;
mod siblings;
mod sieve;
mod staircase;
mod starts;
mod trail;

#[cfg(feature = "distributed")]
pub(crate) use arena::Arena;
pub(crate) use batch::{Batch, Child};
pub(crate) use block::Block;
pub(crate) use budget::Budgeted;
pub(crate) use candidates::Candidates;
pub(crate) use cpu::{matching_bytes, prefetch};
pub(crate) use frontier::{Frontier, Priority};
pub(crate) use fronts::{AdmitAll, Fronts, Screen};
pub(crate) use hash::hash_state;
pub(crate) use nodes::{Lookup, Node, NodeId, Nodes};
pub(crate) use open_set::{OpenSet, Ranking};
pub(crate) use path_set::PathSet;
pub(crate) use starts::Starts;
pub(crate) use trail::{Repeats, Trail};

/// Derives the comparisons that a heap needs from a type's `Ord`.
macro_rules! order_by_cmp {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> PartialOrd for $type {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl<$($generics)*> Eq for $type {}
    };
}
pub(crate) use order_by_cmp;
