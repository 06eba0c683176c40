//! Makes tables under one set of limits.

use std::path::Path;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::{Abstraction, Factored, PatternDatabase, TableError, factored, file, plain};
use crate::Limits;
use crate::meter::Meter;
use crate::store::Block;

/// Bytes to fill or read between two looks at the clock.
pub(super) const CHUNK_BYTES: usize = 2 << 20;

/// Builds and loads tables, on all cores with the feature `parallel`.
///
/// Time counts from [`new`](Self::new), and memory is every table returned so far plus the work
/// in hand. A limit on expansions does not apply. Each `progress` is called on the calling thread
/// with the share done, which rises to 1.
#[derive(Debug)]
pub struct TableBuilder {
    meter: Meter,
    memory_limit: usize,
}

impl TableBuilder {
    /// Returns a builder that keeps to `limits`.
    #[must_use]
    pub fn new(limits: &Limits) -> Self {
        let mut meter = Meter::default();
        meter.begin_call(limits);
        Self { memory_limit: meter.spare_bytes(), meter }
    }

    /// Returns the memory that the limit still allows.
    #[must_use]
    pub fn spare_bytes(&self) -> usize {
        self.meter.spare_bytes()
    }

    /// Builds the table of `abstraction`. It takes a byte for each entry, and meanwhile holds the
    /// states that wait to be expanded.
    ///
    /// # Errors
    ///
    /// [`TableError::TooLarge`] or [`TableError::Stopped`] at a limit. [`TableError::Invalid`] for
    /// an index out of range, a negative cost or a call of [`Sink::fail`](crate::Sink::fail).
    pub fn build(
        &mut self,
        abstraction: &impl Abstraction,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        self.make(&mut progress, |builder, progress| plain::fill(abstraction, builder, progress))
    }

    /// Builds the table of an abstraction in two coordinates. It takes a byte for each entry, and
    /// meanwhile three bits for each column of each state, and the steps between the states.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build). A cost other than 1 or a column out of range is invalid too.
    pub fn build_factored(
        &mut self,
        abstraction: &impl Factored,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        self.make(&mut progress, |builder, progress| factored::fill(abstraction, builder, progress))
    }

    /// Loads a table of `entries` entries that was [saved](PatternDatabase::save) with `label`.
    ///
    /// # Errors
    ///
    /// [`TableError::BadFile`] if the file holds anything else, [`TableError::Io`] if it cannot be
    /// read, and [`TableError::TooLarge`] or [`TableError::Stopped`] at a limit.
    pub fn load(
        &mut self,
        path: impl AsRef<Path>,
        label: &str,
        entries: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        self.make(&mut progress, |builder, progress| {
            file::read(path.as_ref(), label, entries, builder, progress)
        })
    }

    /// Of all that `fill` books, only the table that it returns stays booked.
    fn make(
        &mut self,
        progress: &mut dyn FnMut(f64),
        fill: impl FnOnce(&mut Self, &mut dyn FnMut(f64)) -> Result<Block<u8>, TableError>,
    ) -> Result<PatternDatabase, TableError> {
        let spare = self.spare_bytes();
        let costs = fill(self, progress);
        self.release(spare - self.spare_bytes());
        let costs = costs?;
        self.meter.charge(costs.bytes());
        progress(1.0);
        Ok(PatternDatabase { costs })
    }

    pub(super) fn poll(&mut self) -> Result<(), TableError> {
        self.meter.poll().map_err(TableError::Stopped)
    }

    /// Checks that `bytes` more would fit.
    pub(super) fn check(&self, bytes: usize) -> Result<(), TableError> {
        let (limit, spare) = (self.memory_limit, self.spare_bytes());
        if bytes > spare {
            return Err(TableError::TooLarge {
                needed: bytes.saturating_add(limit - spare),
                limit,
            });
        }
        Ok(())
    }

    pub(super) fn claim(&mut self, bytes: usize) -> Result<(), TableError> {
        self.check(bytes).map(|()| self.meter.charge(bytes))
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.meter.release(bytes);
    }

    /// Pushes to a vector whose whole capacity is booked.
    #[inline]
    pub(super) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), TableError> {
        if items.len() == items.capacity() {
            let (old, extra) = (items.len(), items.len() / 2 + 16);
            self.claim((old + extra) * size_of::<T>())?;
            items.reserve_exact(extra);
            self.release(old * size_of::<T>());
        }
        items.push(item);
        Ok(())
    }

    pub(super) fn allocate<T>(&mut self, len: usize) -> Result<Block<T>, TableError> {
        self.check(len.saturating_mul(size_of::<T>()))?;
        Block::allocate(len, &mut self.meter).map_err(TableError::Stopped)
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

/// Does the jobs on all cores, and returns their results in order.
pub(super) fn run_all<J: Send, R: Send>(
    jobs: Vec<J>,
    work: impl Fn(J) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    return jobs.into_par_iter().map(work).collect();
    #[cfg(not(feature = "parallel"))]
    return jobs.into_iter().map(work).collect();
}

/// How many jobs to hand to [`run_all`] at once. Limits are checked between such rounds.
pub(super) fn jobs_per_round() -> usize {
    #[cfg(feature = "parallel")]
    return 16 * rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    return 16;
}
