//! Data structures that know nothing of problems or of algorithms. Each books its memory with the
//! ledger before it grows, and can be interrupted while it does.

mod arena;
mod block;
mod budget;
mod byte_match;
mod cpu;
mod group_index;
mod hash;
mod hash_table;
mod index_array;
mod node;
mod open_list;
mod pareto_front;
mod path_set;
mod path_tree;
mod radix_heap;
mod registry;
mod siblings;
mod tie_order;

pub use cpu::prefetch;

pub(crate) use arena::Arena;
pub(crate) use block::Block;
pub(crate) use budget::{Budgeted, filled, make_room_in_heap};
pub(crate) use byte_match::matching_bytes;
pub(crate) use cpu::prefetch_address;
pub(crate) use group_index::GroupIndex;
pub(crate) use hash::{FastMap, FastSet, fibonacci_hash, hash_state};
pub(crate) use node::{Node, NodeId};
pub(crate) use open_list::{HEADROOM, OpenList, Priority};
pub(crate) use pareto_front::ParetoFront;
pub(crate) use path_set::PathSet;
pub(crate) use path_tree::{NO_PARENT, PathTree};
pub(crate) use registry::{Entry, Key, Lookup, Registry, Sight, StateInfo};
pub(crate) use siblings::Siblings;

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
