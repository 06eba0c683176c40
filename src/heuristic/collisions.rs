//! Notices two states with one index while a table is filled.
//!
//! A watched index keeps 16 bits of the hash of the first state that had it. A slip in an index's
//! formula makes many indexes collide, so a sample finds it.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::error::TableError;
use super::table_meter::{CHUNK_BYTES, TableMeter};
use crate::store::Block;

/// A release build watches at least this many indexes, and at least one in `WIDEST_GROUP`.
const FEWEST_WATCHED: usize = 1 << 12;
const WIDEST_GROUP: usize = 1 << 9;
const UNSEEN: u16 = 0;

/// One hash for each group of consecutive indexes.
pub(super) struct Fingerprints {
    hashes: Block<AtomicU16>,
    group_bits: u32,
    group_mask: usize,
}

impl Fingerprints {
    #[inline]
    pub(super) fn new(entries: usize, table_meter: &mut TableMeter) -> Result<Self, TableError> {
        let widest = if cfg!(debug_assertions) { 1 } else { WIDEST_GROUP };
        let wanted = 1 << (entries / FEWEST_WATCHED).clamp(1, widest).ilog2();
        let affordable = (table_meter.spare_bytes() / 16 / size_of::<u16>()).max(1);
        let group = entries.div_ceil(affordable).next_power_of_two().max(wanted);
        let groups = entries.div_ceil(group);
        let mut hashes = table_meter.allocate(groups)?;
        for first in (0..groups).step_by(CHUNK_BYTES / size_of::<u16>()) {
            table_meter.poll()?;
            let chunk = (first..groups).take(CHUNK_BYTES / size_of::<u16>());
            chunk.for_each(|_| hashes.push(AtomicU16::new(UNSEEN)));
        }
        Ok(Self { hashes, group_bits: group.ilog2(), group_mask: group - 1 })
    }

    /// The watched place moves from group to group, so that no column of a map escapes.
    #[inline(always)]
    pub(super) fn watches(&self, index: usize) -> bool {
        (index ^ (index >> self.group_bits)) & self.group_mask == 0
    }

    /// Compares a state's `hash` with that of the first state at a watched `index`.
    #[inline]
    pub(super) fn check(&self, index: usize, hash: u32) -> Result<(), TableError> {
        let (first, hash) = (&self.hashes[index >> self.group_bits], (hash as u16).max(UNSEEN + 1));
        match first.fetch_update(Relaxed, Relaxed, |held| (held == UNSEEN).then_some(hash)) {
            Err(held) if held != hash => {
                Err(TableError::invalid(format!("two different states have the index {index}")))
            }
            _ => Ok(()),
        }
    }
}
