//! Sets of columns, a bit for each.

use super::error::TableError;
use crate::store::matching_bytes;

pub(super) const MOST_COLUMNS: usize = 1 << u16::BITS;

/// The union of some sets, each taken through its column map.
pub(super) struct ColumnUnion {
    unmapped: Vec<u64>,
    /// A byte for each column, because setting a bit would wait for the last write to its word.
    /// There is room for any `u16`, so that no bound is checked.
    mapped: Box<[u8; MOST_COLUMNS]>,
    is_empty: bool,
}

impl ColumnUnion {
    #[inline]
    pub(super) fn new(words: usize) -> Self {
        Self { unmapped: vec![0; words], mapped: Box::new([0; MOST_COLUMNS]), is_empty: true }
    }

    #[inline]
    pub(super) fn add(&mut self, set: &[u64], map: Option<&[u16]>) -> Result<(), TableError> {
        self.is_empty = false;
        let Some(map) = map else {
            self.unmapped.iter_mut().zip(set).for_each(|(word, set)| *word |= set);
            return Ok(());
        };
        let mapped = &mut *self.mapped;
        for_each_bit(set, |column| map.get(column).map(|&to| mapped[usize::from(to)] = 1))
            .ok_or_else(bad_map)
    }

    /// Empties the union, and returns how many of its columns are not `seen`. If there are any,
    /// they are in `new`.
    #[inline]
    pub(super) fn take_unseen(&mut self, seen: &[u64], new: &mut [u64]) -> u32 {
        if std::mem::replace(&mut self.is_empty, true) {
            return 0;
        }
        let (quarters, _) = self.mapped.as_chunks_mut::<16>();
        let union = quarters.as_chunks_mut::<4>().0.iter_mut().zip(&mut self.unmapped);
        for ((bytes, unmapped), (new, seen)) in union.zip(new.iter_mut().zip(seen)) {
            let mapped =
                bytes.iter().rfold(0, |word, it| word << 16 | u64::from(matching_bytes(it, 1)));
            *new = (mapped | *unmapped) & !seen;
            (*bytes, *unmapped) = Default::default();
        }
        new.iter().map(|word| word.count_ones()).sum()
    }

    /// Checks that no map has led past the last word.
    pub(super) fn finish(self) -> Result<(), TableError> {
        if self.mapped.contains(&1) { Err(bad_map()) } else { Ok(()) }
    }
}

#[inline]
pub(super) fn bad_map() -> TableError {
    TableError::invalid("a column map is too short or leads out of the row".into())
}

/// Stops when `visit` returns `None`.
#[inline(always)]
pub(super) fn for_each_bit(
    words: &[u64],
    mut visit: impl FnMut(usize) -> Option<()>,
) -> Option<()> {
    for (at, &word) in words.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(at * 64 + rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
        }
    }
    Some(())
}
