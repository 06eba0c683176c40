//! What an open list is ordered by.

use std::cmp::Ordering;

use crate::Cost;
use crate::cost::queue_order;

/// The lowest `key` goes first, and among those the lowest `tie`. Neither is negative.
#[derive(Clone, Copy, Debug)]
pub struct Priority<C> {
    pub(crate) key: C,
    pub(crate) tie: C,
}

impl<C: Cost> Priority<C> {
    #[inline]
    pub(crate) fn order(self, other: Self) -> Ordering {
        queue_order(self.key, other.key).then_with(|| queue_order(self.tie, other.tie))
    }

    /// The key and the tie of whole-number costs, each capped at `u32::MAX`.
    #[inline(always)]
    pub(super) fn capped(self) -> (u32, u32) {
        let cap =
            |cost: C| cost.queue_rank().map_or(u32::MAX, |rank| rank.min(u32::MAX.into()) as u32);
        (cap(self.key), cap(self.tie))
    }

    /// The priority of a `rank` that was made of whole-number costs.
    pub(super) fn unpacked(rank: u64) -> Self {
        let cost = |half: u64| C::from_number(f64::from(half as u32)).unwrap_or(C::MAX);
        Self { key: cost(rank >> u32::BITS), tie: cost(rank) }
    }
}

/// One number in the order of a key and its tie.
#[inline(always)]
pub(super) fn rank(key: u32, tie: u32) -> u64 {
    u64::from(key) << u32::BITS | u64::from(tie)
}
