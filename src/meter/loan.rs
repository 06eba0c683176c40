//! Shares one search's limits among threads. Each thread has a meter of its own, which borrows
//! expansions and memory from the search's and gives back what it did not use.

use std::sync::{Mutex, PoisonError};

use super::Meter;
use crate::threads;

/// What a thread's meter was given.
pub(crate) struct Loan {
    pub(crate) expansions: u64,
    bytes: usize,
    held_bytes: usize,
}

impl Meter {
    /// Takes over the deadline of a `deputy`, so that its polls count towards the next reading.
    pub(crate) fn dismiss(&mut self, deputy: Self) {
        self.call.deadline = deputy.call.deadline;
    }

    /// Does `work` for each of `workers` on a thread of its own, in an equal part of the limits.
    pub(crate) fn split_among<W: Send, R: Send>(
        &mut self,
        workers: Vec<W>,
        work: impl Fn(W, &mut Self) -> R + Sync,
    ) -> Vec<R> {
        let (count, finished) = (workers.len(), Mutex::new(Vec::new()));
        let share = |(at, worker)| {
            let (mut meter, parts) = (self.deputy(), count - at);
            let loan = self.lend(&mut meter, self.spare_expansions().div_ceil(parts as u64), parts);
            (at, worker, meter, loan)
        };
        let waiting =
            Mutex::new(workers.into_iter().enumerate().map(share).collect::<Vec<_>>().into_iter());
        let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || {
            while let Some((at, worker, mut meter, loan)) = take() {
                let result = work(worker, &mut meter);
                finished
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push((at, result, meter, loan));
            }
        };
        threads::with_helpers(1..count, |_| drain(), drain);
        let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        finished.sort_unstable_by_key(|worker| worker.0);
        let settle = |(_, result, mut meter, loan)| {
            self.settle(&mut meter, &loan);
            result
        };
        finished.into_iter().map(settle).collect()
    }

    pub(crate) fn spare_expansions(&self) -> u64 {
        self.call.last_expansion - self.expanded
    }

    /// Lets `deputy` expand up to `most` states, in one of `parts` of the spare memory.
    pub(crate) fn lend(&mut self, deputy: &mut Self, most: u64, parts: usize) -> Loan {
        let expansions = most.min(self.call.last_expansion - self.expanded);
        let (bytes, held_bytes) = (self.spare_bytes() / parts, self.held_bytes);
        self.call.last_expansion -= expansions;
        self.call.most_bytes -= bytes;
        (deputy.call.last_expansion, deputy.call.most_bytes) = (expansions, held_bytes + bytes);
        (deputy.held_bytes, deputy.peak_bytes) = (held_bytes, held_bytes);
        deputy.pruned = self.pruned;
        Loan { expansions, bytes, held_bytes }
    }

    /// Books what `deputy` did with its `loan`.
    pub(crate) fn settle(&mut self, deputy: &mut Self, loan: &Loan) {
        self.call.last_expansion += loan.expansions;
        self.call.most_bytes += loan.bytes;
        self.expanded += std::mem::take(&mut deputy.expanded);
        self.generated += std::mem::take(&mut deputy.generated);
        self.solutions += std::mem::take(&mut deputy.solutions);
        let held = self.held_bytes;
        self.peak_bytes = self.peak_bytes.max(held + (deputy.peak_bytes - loan.held_bytes));
        self.held_bytes = (held + deputy.held_bytes).saturating_sub(loan.held_bytes);
        self.pruned |= deputy.pruned;
        self.has_met_ceiling |= deputy.has_met_ceiling;
        self.overflowed |= deputy.overflowed;
        if self.fault.is_none() {
            (self.fault, self.source) = (deputy.fault.take(), deputy.source.take());
        }
    }
}
