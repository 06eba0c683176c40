//! A hint to the processor, for heuristics that read large tables.

/// Starts loading `item` into the cache, and returns at once.
///
/// Asking for several entries of a large table before reading any lets their cache misses overlap.
/// It changes nothing but speed, and does nothing where the platform has no such hint.
///
/// ```
/// let table = vec![0_u8; 1 << 20];
/// let indexes = [17, 900_000, 4_096];
/// indexes.iter().for_each(|&index| statewalk::prefetch(&table[index]));
/// assert_eq!(indexes.map(|index| table[index]), [0; 3]);
/// ```
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    crate::store::prefetch(item);
}
