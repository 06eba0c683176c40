//! A table with four bits for each entry.

use std::fmt;

use super::database::DEAD_END;
use crate::store::{Block, prefetch_address};

const DEAD_END_NIBBLE: u8 = 15;

/// A [`PatternDatabase`](super::PatternDatabase) in half the memory, for costs up to 14.
/// [`TableBuilder::compact`](super::TableBuilder::compact) makes one.
#[derive(Clone)]
pub struct CompactDatabase {
    /// The entry of the even index is the low half of a byte.
    pub(super) pairs: Block<u8>,
    pub(super) entries: usize,
}

impl CompactDatabase {
    /// Returns the cost at `index`: 14 if it is higher, or `u32::MAX` if no goal can be reached,
    /// which engines take for a dead end.
    ///
    /// # Panics
    ///
    /// If the table has no such index.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> u32 {
        assert!(index < self.entries, "the index is past the end of the table");
        match self.pairs[index / 2] >> (index % 2 * 4) & 15 {
            DEAD_END_NIBBLE => u32::MAX,
            cost => cost.into(),
        }
    }

    /// Starts loading an entry into the cache, so that several lookups wait for memory together.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch_address(self.pairs.as_ptr().wrapping_add(index / 2));
    }

    /// Returns the memory that the table holds.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.pairs.len()
    }
}

impl fmt::Debug for CompactDatabase {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompactDatabase").field("entries", &self.entries).finish()
    }
}

/// Packs entries of a byte each. Only the last `costs` of a table may be an odd number.
#[inline]
pub(super) fn append(pairs: &mut Block<u8>, costs: &[u8]) {
    let nibble = |cost: u8| if cost == DEAD_END { DEAD_END_NIBBLE } else { cost.min(14) };
    let (first, (even, odd)) = (pairs.len(), costs.as_chunks());
    pairs.push_copies(0, even.len());
    for (pair, &[low, high]) in pairs[first..].iter_mut().zip(even) {
        *pair = nibble(low) | nibble(high) << 4;
    }
    odd.iter().for_each(|&last| pairs.push(nibble(last)));
}
