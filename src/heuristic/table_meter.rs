//! The limits of table builds, and the rounds in which threads work between looks at them.

use std::sync::{Mutex, PoisonError};

use super::error::TableError;
use crate::limits::Meter;
use crate::limits::threads;
use crate::store::{Block, Budgeted};
use crate::{ErrorKind, Limits};

/// Bytes to fill or read between two looks at the clock.
pub(super) const CHUNK_BYTES: usize = 2 << 20;

/// A meter whose errors are those of tables.
#[derive(Debug)]
pub(super) struct TableMeter {
    pub(super) meter: Meter,
    pub(super) memory_limit: usize,
}

impl TableMeter {
    #[inline]
    pub(super) fn new(limits: &Limits) -> Self {
        let mut meter = Meter::default();
        meter.begin_call(limits);
        Self { memory_limit: meter.memory.spare_bytes(), meter }
    }

    pub(super) fn spare_bytes(&self) -> usize {
        self.meter.memory.spare_bytes()
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.meter.memory.held()
    }

    pub(super) fn poll(&mut self) -> Result<(), TableError> {
        self.meter.deadline.poll().map_err(TableError::Stopped)
    }

    /// Checks that `bytes` more would fit.
    #[inline]
    pub(super) fn check(&self, bytes: usize) -> Result<(), TableError> {
        let (limit, spare) = (self.memory_limit, self.spare_bytes());
        if bytes > spare {
            return Err(TableError::TooLarge {
                needed: bytes.saturating_add(self.held_bytes()),
                limit,
            });
        }
        Ok(())
    }

    pub(super) fn claim(&mut self, bytes: usize) -> Result<(), TableError> {
        self.check(bytes).map(|()| self.meter.memory.charge(bytes))
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.meter.memory.release(bytes);
    }

    /// Pushes to a vector whose whole capacity is booked.
    #[inline]
    pub(super) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), TableError> {
        items.push_within(item, &mut self.meter.memory).map_err(|kind| {
            let least = items.bytes() + (items.bytes() / 8).max(size_of::<T>());
            self.check(least).err().unwrap_or(TableError::Stopped(kind))
        })
    }

    pub(super) fn allocate<T>(&mut self, len: usize) -> Result<Block<T>, TableError> {
        self.check(len.saturating_mul(size_of::<T>()))?;
        Block::allocate(len, &mut self.meter.memory).map_err(TableError::Stopped)
    }

    pub(super) fn filled<T: Copy>(&mut self, item: T, len: usize) -> Result<Block<T>, TableError> {
        let mut block = self.allocate(len)?;
        while block.len() < len {
            self.poll()?;
            block.push_copies(item, (len - block.len()).min(CHUNK_BYTES / size_of::<T>()));
        }
        Ok(block)
    }
}

/// An empty vector with room for `len` items, which are few or already booked.
pub(super) fn reserved<T>(len: usize) -> Result<Vec<T>, TableError> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| TableError::Stopped(ErrorKind::MemoryLimit))?;
    Ok(items)
}

/// Does the jobs on all threads, and returns their results in order.
pub(super) fn run_all<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
    let helpers = 1..threads::available().min(jobs.len());
    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next_job).for_each(|(job, result)| *result = Some(work(job)));
    threads::with_helpers(helpers, |_| drain(), drain);
    results.into_iter().flatten().collect()
}

/// How many jobs to hand to [`run_all`] at once. Limits are checked between such rounds.
#[inline]
pub(super) fn jobs_per_round() -> usize {
    16 * threads::available()
}
