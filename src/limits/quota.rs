//! Shares one search's limits among threads. Each thread has a meter of its own, which is granted
//! expansions and memory from the search's and gives back what it did not use.

use std::sync::{Mutex, PoisonError};

use super::{Meter, threads};

/// What a thread's meter was given.
pub(crate) struct Quota {
    pub(crate) expansions: u64,
    bytes: usize,
    held_bytes: usize,
    undeclared_states: usize,
}

impl Meter {
    /// Does `work` for each of `workers` on a thread of its own, in an equal part of the limits.
    pub(crate) fn split_among<W: Send, R: Send>(
        &mut self,
        workers: Vec<W>,
        work: impl Fn(W, &mut Self) -> R + Sync,
    ) -> Vec<R> {
        let (count, finished) = (workers.len(), Mutex::new(Vec::new()));
        let share = |(at, worker)| {
            let (mut meter, parts) = (self.for_thread(), count - at);
            let expansions = self.counts.spare_expansions().div_ceil(parts as u64);
            let quota = self.grant(&mut meter, expansions, parts);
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

    /// Lets `thread` expand up to `most` states, in one of `parts` of the spare memory.
    pub(crate) fn grant(&mut self, thread: &mut Self, most: u64, parts: usize) -> Quota {
        let expansions = most.min(self.counts.spare_expansions());
        self.counts.most_expanded -= expansions;
        thread.counts.most_expanded = expansions;

        let (bytes, held_bytes) = (self.memory.spare_bytes() / parts, self.memory.held);
        self.memory.most -= bytes;
        (thread.memory.held, thread.memory.peak) = (held_bytes, held_bytes);
        thread.memory.most = held_bytes + bytes;
        thread.memory.undeclared = self.memory.undeclared.clone();

        thread.faults.pruned = self.faults.pruned;
        Quota { expansions, bytes, held_bytes, undeclared_states: self.memory.undeclared.states }
    }

    /// Books what `thread` did with its `quota`.
    pub(crate) fn merge(&mut self, thread: &mut Self, quota: &Quota) {
        let counts = &mut self.counts;
        counts.most_expanded += quota.expansions;
        counts.expanded += std::mem::take(&mut thread.counts.expanded);
        counts.generated += std::mem::take(&mut thread.counts.generated);
        counts.solutions += std::mem::take(&mut thread.counts.solutions);

        let (memory, used) = (&mut self.memory, &thread.memory);
        memory.most += quota.bytes;
        memory.peak = memory.peak.max(memory.held + (used.peak - quota.held_bytes));
        memory.held = (memory.held + used.held).saturating_sub(quota.held_bytes);
        let states = memory.undeclared.states + used.undeclared.states;
        // The thread's sample is the newer.
        if used.undeclared.states > memory.undeclared.states {
            memory.undeclared = used.undeclared.clone();
        }
        memory.undeclared.states = states.saturating_sub(quota.undeclared_states);

        let (faults, met) = (&mut self.faults, &mut thread.faults);
        faults.pruned |= met.pruned;
        faults.has_met_ceiling |= met.has_met_ceiling;
        faults.has_overflowed |= met.has_overflowed;
        if faults.first.is_none() {
            (faults.first, faults.source) = (met.first.take(), met.source.take());
        }
    }
}
