//! Counts of sets and of orders.

/// A set of cells is looked up in two halves of this many bits.
pub(super) const HALF: u32 = 13;
pub(super) const SETS: usize = 1 << HALF;

pub(super) fn factorial(count: usize) -> usize {
    (1..=count).product()
}

#[inline]
pub(super) fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}
