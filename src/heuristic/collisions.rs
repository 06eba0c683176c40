//! Notices two states with one index while a table is filled.
//!
//! A watched index keeps 16 bits of the hash of the first state that had it. A slip in an index's
//! formula makes many indexes collide, so a sample finds it.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::error::TableError;
use super::table_meter::{CHUNK_BYTES, TableMeter};
use crate::store::Block;

/// A release build watches about this many indexes or more, and at least one in `SPARSEST`.
const FEWEST_WATCHED: usize = 1 << 12;
const SPARSEST: usize = 1 << 10;
const UNSEEN: u16 = 0;

/// Shuffles the indexes by one multiplication, and watches those that come first.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// An odd number times 2 to the `shift`, so that a product is a shuffled index in the top bits.
    multiplier: u64,
    shift: u32,
    last_product: u64,
}

impl Sample {
    #[inline(always)]
    pub(super) fn has(self, index: usize) -> bool {
        (index as u64).wrapping_mul(self.multiplier) <= self.last_product
    }
}

pub(super) struct Fingerprints {
    pub(super) sample: Sample,
    hashes: Block<AtomicU16>,
}

impl Fingerprints {
    #[inline]
    pub(super) fn new(entries: usize, table_meter: &mut TableMeter) -> Result<Self, TableError> {
        let span = entries.max(2).next_power_of_two();
        let wanted =
            if cfg!(debug_assertions) { entries } else { FEWEST_WATCHED.max(span / SPARSEST) };
        let affordable = table_meter.spare_bytes() / 16 / size_of::<u16>();
        let (watched, shift) = (wanted.min(affordable).min(entries).max(1), 64 - span.ilog2());
        let odd = if watched >= entries { 1 } else { (0x9E37_79B9_7F4A_7C15 >> shift) | 1 };
        let last_product = (watched as u64 - 1) << shift;
        let mut hashes = table_meter.allocate(watched)?;
        for first in (0..watched).step_by(CHUNK_BYTES / size_of::<u16>()) {
            table_meter.poll()?;
            let chunk = (first..watched).take(CHUNK_BYTES / size_of::<u16>());
            chunk.for_each(|_| hashes.push(AtomicU16::new(UNSEEN)));
        }
        Ok(Self { sample: Sample { multiplier: odd << shift, shift, last_product }, hashes })
    }

    /// Compares a state's `hash` with that of the first state at a watched `index`.
    #[inline]
    pub(super) fn check(&self, index: usize, hash: u32) -> Result<(), TableError> {
        let place = (index as u64).wrapping_mul(self.sample.multiplier) >> self.sample.shift;
        let (first, hash) = (&self.hashes[place as usize], (hash as u16).max(UNSEEN + 1));
        match first.fetch_update(Relaxed, Relaxed, |held| (held == UNSEEN).then_some(hash)) {
            Err(held) if held != hash => {
                Err(TableError::invalid(format!("two different states have the index {index}")))
            }
            _ => Ok(()),
        }
    }
}
