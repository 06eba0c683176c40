//! A node as it waits in a radix heap.

use std::cmp::Ordering;

use super::priority::Priority;
use crate::Cost;
use crate::store::registry::NodeId;

#[derive(Clone, Copy)]
pub(super) struct Entry<C> {
    pub(super) priority: Priority<C>,
    pub(super) id: NodeId,
}

impl<C: Cost> Entry<C> {
    #[inline]
    pub(super) fn rank(&self) -> u64 {
        self.priority.key.queue_rank().unwrap_or(0)
    }

    /// The same as `self > other` for costs that have ranks, without a branch.
    #[inline(always)]
    pub(super) fn precedes(&self, other: &Self) -> bool {
        let ranks = |entry: &Self| {
            u128::from(entry.rank()) << 64
                | u128::from(entry.priority.tie.queue_rank().unwrap_or(0))
        };
        let (ours, theirs) = (ranks(self), ranks(other));
        (ours < theirs) | ((ours == theirs) & (self.id > other.id))
    }
}

/// The greatest entry has the lowest priority, and among equals is the newest node.
impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.order(self.priority).then(self.id.cmp(&other.id))
    }
}

crate::store::order_by_cmp!([C: Cost] Entry<C>);

/// The place of the highest digit in which `rank` differs from a lower `horizon`, and that digit.
#[inline(always)]
pub(super) fn bucket_of(rank: u64, horizon: u64, digit_bits: u32) -> (usize, usize) {
    let level = ((rank ^ horizon) | 1).ilog2() / digit_bits;
    (level as usize, (rank >> (level * digit_bits)) as usize % (1 << digit_bits))
}
