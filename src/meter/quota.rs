//! Shares one search's limits among threads. Each thread has a meter of its own, which is granted
//! expansions and memory from the search's and gives back what it did not use.

use std::sync::{Mutex, PoisonError};

use super::Meter;
use crate::threads;

/// What a thread's meter was given.
pub(crate) struct Quota {
    pub(crate) expansions: u64,
    bytes: usize,
    held_bytes: usize,
}

impl Meter {
    /// Takes over the deadline of a `thread_meter`, so that its polls count towards the next
    /// reading.
    pub(crate) fn adopt_deadline(&mut self, thread_meter: Self) {
        self.call.deadline = thread_meter.call.deadline;
    }

    /// Does `work` for each of `workers` on a thread of its own, in an equal part of the limits.
    pub(crate) fn split_among<W: Send, R: Send>(
        &mut self,
        workers: Vec<W>,
        work: impl Fn(W, &mut Self) -> R + Sync,
    ) -> Vec<R> {
        let (count, finished) = (workers.len(), Mutex::new(Vec::new()));
        let share = |(at, worker)| {
            let (mut meter, parts) = (self.for_thread(), count - at);
            let quota =
                self.grant(&mut meter, self.spare_expansions().div_ceil(parts as u64), parts);
            (at, worker, meter, quota)
        };
        let waiting =
            Mutex::new(workers.into_iter().enumerate().map(share).collect::<Vec<_>>().into_iter());
        let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || {
            while let Some((at, worker, mut meter, quota)) = take() {
                let result = work(worker, &mut meter);
                finished
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push((at, result, meter, quota));
            }
        };
        threads::with_helpers(1..count, |_| drain(), drain);
        let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        finished.sort_unstable_by_key(|worker| worker.0);
        let merge = |(_, result, mut meter, quota)| {
            self.merge(&mut meter, &quota);
            result
        };
        finished.into_iter().map(merge).collect()
    }

    pub(crate) fn spare_expansions(&self) -> u64 {
        self.call.last_expansion - self.expanded
    }

    /// Lets `thread_meter` expand up to `most` states, in one of `parts` of the spare memory.
    pub(crate) fn grant(&mut self, thread_meter: &mut Self, most: u64, parts: usize) -> Quota {
        let expansions = most.min(self.call.last_expansion - self.expanded);
        let (bytes, held_bytes) = (self.spare_bytes() / parts, self.held_bytes);
        self.call.last_expansion -= expansions;
        self.call.most_bytes -= bytes;
        (thread_meter.call.last_expansion, thread_meter.call.most_bytes) =
            (expansions, held_bytes + bytes);
        (thread_meter.held_bytes, thread_meter.peak_bytes) = (held_bytes, held_bytes);
        thread_meter.pruned = self.pruned;
        Quota { expansions, bytes, held_bytes }
    }

    /// Books what `thread_meter` did with its `quota`.
    pub(crate) fn merge(&mut self, thread_meter: &mut Self, quota: &Quota) {
        self.call.last_expansion += quota.expansions;
        self.call.most_bytes += quota.bytes;
        self.expanded += std::mem::take(&mut thread_meter.expanded);
        self.generated += std::mem::take(&mut thread_meter.generated);
        self.solutions += std::mem::take(&mut thread_meter.solutions);
        let held = self.held_bytes;
        self.peak_bytes = self.peak_bytes.max(held + (thread_meter.peak_bytes - quota.held_bytes));
        self.held_bytes = (held + thread_meter.held_bytes).saturating_sub(quota.held_bytes);
        self.pruned |= thread_meter.pruned;
        self.has_met_ceiling |= thread_meter.has_met_ceiling;
        self.overflowed |= thread_meter.overflowed;
        if self.fault.is_none() {
            (self.fault, self.source) = (thread_meter.fault.take(), thread_meter.source.take());
        }
    }
}
