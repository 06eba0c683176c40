//! The state of both searches.

use super::MAX_BASE;

/// Digits for some of a puzzle's letters. [`Cryptarithm::digits`](super::Cryptarithm::digits)
/// reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assignment {
    /// Zero for a letter that has no digit yet.
    pub(super) digits: [u8; MAX_BASE as usize],
    /// A bit for each letter that has a digit.
    pub(super) assigned: u64,
    /// A bit for each digit that no letter has.
    pub(super) free: u64,
}

impl Assignment {
    #[inline]
    pub(super) fn empty(base: u32) -> Self {
        Self { digits: [0; MAX_BASE as usize], assigned: 0, free: (1 << base) - 1 }
    }

    #[inline]
    pub(super) fn with(mut self, letter: usize, digit: u8) -> Self {
        self.digits[letter] = digit;
        self.assigned |= 1 << letter;
        self.free &= !(1 << digit);
        self
    }

    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.assigned.count_ones() as usize
    }
}

/// Returns the members of a bit set, lowest first.
#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub(super) fn contains(set: u64, member: usize) -> bool {
    set >> member & 1 == 1
}
