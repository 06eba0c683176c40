//! A finished table, and the two ways to combine tables.

use std::fmt;

use crate::store::{Block, prefetch_address};

/// The entry of a state that reaches no goal.
pub(super) const DEAD_END: u8 = u8::MAX;
/// Higher costs are stored as this one, which keeps them lower bounds.
pub(super) const HIGHEST: u8 = DEAD_END - 1;

/// The least cost to a goal for each index of an [`Abstraction`](super::Abstraction), one byte
/// each. A large table lies on huge pages where the system has them.
#[derive(Clone)]
pub struct PatternDatabase {
    pub(super) costs: Block<u8>,
}

impl PatternDatabase {
    /// Returns the cost at `index`: 254 if it is higher, or `u32::MAX` if no goal can be reached,
    /// which engines take for a dead end.
    ///
    /// # Panics
    ///
    /// If the table has no such index.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> u32 {
        match self.costs[index] {
            DEAD_END => u32::MAX,
            cost => cost.into(),
        }
    }

    /// Starts loading an entry into the cache, so that several lookups wait for memory together.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch_address(self.costs.as_ptr().wrapping_add(index));
    }

    /// Returns every entry, with 255 where no goal can be reached.
    #[inline]
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.costs
    }
}

impl fmt::Debug for PatternDatabase {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("entries", &self.costs.len()).finish()
    }
}

/// Returns the greatest of the costs at these indexes. It never overestimates if none of them does.
///
/// # Panics
///
/// If a table has no such index.
#[inline]
#[must_use]
pub fn max_of<'a>(lookups: impl IntoIterator<Item = (&'a PatternDatabase, usize)>) -> u32 {
    lookups.into_iter().map(|(table, index)| table.get(index)).fold(0, u32::max)
}

/// Returns the sum of the costs at these indexes; a dead end stays one.
///
/// It never overestimates if the cost of each real step is split among the abstractions.
///
/// # Panics
///
/// If a table has no such index.
#[inline]
#[must_use]
pub fn sum_of<'a>(lookups: impl IntoIterator<Item = (&'a PatternDatabase, usize)>) -> u32 {
    lookups.into_iter().map(|(table, index)| table.get(index)).fold(0, u32::saturating_add)
}
