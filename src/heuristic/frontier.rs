//! The states that wait to be expanded while a table is filled, by cost and by range of index.
//!
//! States with near indexes tend to have neighbours with near indexes. Taking them a range at a
//! time keeps the table's entries in the cache, as a sweep over the table does.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::error::TableError;
use super::table_meter::reserved;
use crate::ErrorKind;
use crate::limits::HeapEstimate;

const LEAST_RANGE: usize = 1 << 10;
const MOST_RANGES: usize = 1 << 15;

/// Memory that all the threads of a build draw on.
pub(super) struct SharedBudget {
    held: AtomicUsize,
    limit: usize,
    undeclared: Mutex<HeapEstimate>,
}

impl SharedBudget {
    pub(super) fn new(held: usize, limit: usize) -> Self {
        Self { held: AtomicUsize::new(held), limit, undeclared: Mutex::default() }
    }

    #[inline]
    pub(super) fn claim(&self, bytes: usize) -> Result<(), TableError> {
        if bytes == 0 {
            return Ok(());
        }
        match self.held.fetch_add(bytes, Relaxed).saturating_add(bytes) {
            needed if needed > self.limit => {
                Err(TableError::TooLarge { needed, limit: self.limit })
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn release(&self, bytes: usize) {
        if bytes > 0 {
            self.held.fetch_sub(bytes, Relaxed);
        }
    }

    /// Books a `change` in the count of states that do not declare their heap. `guess` is for one.
    pub(super) fn count_undeclared(&self, change: isize, guess: usize) -> Result<(), TableError> {
        let mut estimate = self.undeclared.lock().unwrap_or_else(PoisonError::into_inner);
        let before = estimate.bytes();
        estimate.states = estimate.states.saturating_add_signed(change - 1);
        if estimate.add_state() {
            estimate.revise(guess, self.held.load(Relaxed).saturating_sub(before), self.limit);
        }
        self.release(before.saturating_sub(estimate.bytes()));
        self.claim(estimate.bytes().saturating_sub(before))
    }

    /// Pushes to a vector whose whole capacity is booked.
    #[inline(always)]
    pub(super) fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), TableError> {
        if items.len() == items.capacity() {
            self.grow(items, items.len() / 2 + 16)?;
        }
        items.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&self, items: &mut Vec<T>, extra: usize) -> Result<(), TableError> {
        let old_bytes = items.capacity() * size_of::<T>();
        self.claim((items.len() + extra) * size_of::<T>())?;
        items.try_reserve_exact(extra).map_err(|_| TableError::Stopped(ErrorKind::MemoryLimit))?;
        self.release(old_bytes);
        Ok(())
    }

    pub(super) fn free<T>(&self, items: Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
    }
}

/// One thread's share of the waiting states. A state stays when a cheaper way to it is found.
pub(super) struct Frontier<S> {
    /// By cost, then by range. A cost with no states has no ranges.
    lists: Vec<Vec<Vec<S>>>,
    range_bits: u32,
    ranges: usize,
}

impl<S> Frontier<S> {
    pub(super) fn new(entries: usize) -> Result<Self, TableError> {
        let range = entries.div_ceil(MOST_RANGES).max(LEAST_RANGE).next_power_of_two();
        let mut lists = reserved(256)?;
        lists.resize_with(256, Vec::new);
        Ok(Self { lists, range_bits: range.ilog2(), ranges: entries.div_ceil(range) })
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        state: S,
        index: usize,
        cost: u8,
        budget: &SharedBudget,
    ) -> Result<(), TableError> {
        let lists = &mut self.lists[usize::from(cost)];
        if lists.is_empty() {
            budget.grow(lists, self.ranges)?;
            lists.resize_with(self.ranges, Vec::new);
        }
        budget.push(&mut lists[index >> self.range_bits], state)
    }

    /// Takes the lists of states of one cost, each with the number of its range.
    pub(super) fn take(
        &mut self,
        cost: u8,
        budget: &SharedBudget,
    ) -> impl Iterator<Item = (usize, Vec<S>)> + use<S> {
        let lists = std::mem::take(&mut self.lists[usize::from(cost)]);
        budget.release(lists.capacity() * size_of::<Vec<S>>());
        lists.into_iter().enumerate().filter(|(_, states)| !states.is_empty())
    }
}
