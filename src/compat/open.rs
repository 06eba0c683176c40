//! The entries of an open list.
//!
//! Which of two equal entries comes first is up to the standard `BinaryHeap`. The searches match
//! `pathfinding` because they give that heap the same pushes and pops, with the same order on
//! entries. No other queue would do, and nor would leaving out a stale entry.

use std::cmp::Ordering;

use super::table::Id;

/// The greatest entry has the least `cost`, and then the greatest `tie`. The id does not count.
#[derive(Clone, Copy)]
pub(super) struct Open<C, T> {
    pub(super) cost: C,
    pub(super) tie: T,
    pub(super) id: Id,
}

impl<C: Ord, T: Ord> Ord for Open<C, T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.cmp(&self.cost).then(self.tie.cmp(&other.tie))
    }
}

impl<C: Ord, T: Ord> PartialOrd for Open<C, T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap sifts by this test, whose result is too random for a branch.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        let by_cost = other.cost.cmp(&self.cost);
        by_cost.is_lt() | (by_cost.is_eq() & self.tie.cmp(&other.tie).is_le())
    }
}

impl<C: Ord, T: Ord> PartialEq for Open<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Ord, T: Ord> Eq for Open<C, T> {}
