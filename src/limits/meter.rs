//! The four accounts of one search, opened and closed together at each call.

use std::time::Duration;

use super::clock::Instant;
use super::counts::Counts;
use super::deadline::Deadline;
use super::faults::Faults;
use super::ledger::Ledger;
use crate::{Collector, Cost, ErrorKind, Limits, SearchError, Stats};

/// Engines report to its parts, and stop when one of them returns an error.
#[derive(Debug, Default)]
pub struct Meter {
    pub(crate) counts: Counts,
    pub(crate) deadline: Deadline,
    pub(crate) memory: Ledger,
    pub(crate) faults: Faults,
    elapsed: Duration,
    call_began: Option<Instant>,
}

impl Meter {
    /// If the last call never ended, a panic has left the search half changed.
    pub(crate) fn begin_call(&mut self, limits: &Limits) {
        let now = Instant::now();
        if self.call_began.replace(now).is_some() {
            self.note_panic();
        }
        let expansions = limits.expansions.unwrap_or(u64::MAX);
        self.counts.most_expanded = self.counts.expanded.saturating_add(expansions);
        self.memory.most = limits.memory.unwrap_or(usize::MAX);
        self.memory.undeclared.first_reading = None;
        self.deadline = Deadline::new(limits, now);
    }

    pub(crate) fn end_call(&mut self) {
        self.elapsed = self.stats().elapsed;
        self.call_began = None;
    }

    #[cold]
    pub(crate) fn note_panic(&mut self) {
        self.faults.fail("an earlier call panicked, and lost a part of the search".into());
    }

    #[inline]
    pub(crate) fn stats(&self) -> Stats {
        Stats {
            expanded: self.counts.expanded,
            generated: self.counts.generated,
            stored: self.counts.stored,
            solutions: self.counts.solutions,
            peak_bytes: self.memory.peak,
            elapsed: self.elapsed + self.call_began.map_or(Duration::ZERO, |began| began.elapsed()),
        }
    }

    /// Returns a meter for another thread, with the same deadline and cancel flag.
    pub(crate) fn for_thread(&self) -> Self {
        Self { deadline: self.deadline.clone(), ..Self::default() }
    }

    pub(crate) fn error(&self, kind: ErrorKind) -> SearchError {
        self.faults.error(kind, self.stats())
    }

    /// Checks that one more state may be expanded.
    #[inline(always)]
    pub(crate) fn check_limits(&mut self) -> Result<(), ErrorKind> {
        self.counts.check()?;
        self.deadline.poll()
    }

    /// Books collected steps as one expansion, and passes on a failure or an invalid cost.
    #[inline]
    pub(crate) fn count_and_check<A, S, C: Cost>(
        &mut self,
        out: &mut Collector<A, S, C>,
    ) -> Result<(), ErrorKind> {
        self.counts.expanded += 1;
        self.counts.generated += out.steps.len() as u64;
        if let Some(failure) = out.failure.take() {
            self.faults.fail(failure);
        }
        out.steps.iter().for_each(|step| self.faults.check_step(step.2));
        self.faults.check()
    }

    /// Does `work` that may claim `allowance`, or half of what is spare, and deducts what it keeps.
    #[inline]
    pub(crate) fn spending<T>(
        &mut self,
        allowance: &mut usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (most, held) = (self.memory.most, self.memory.held);
        self.memory.most = held + (self.memory.spare_bytes() / 2).min(*allowance);
        let outcome = work(self);
        self.memory.most = most;
        *allowance = allowance.saturating_add(held).saturating_sub(self.memory.held);
        outcome
    }

    /// Does `work` on `search`. While memory is short and the search can `shrink`, it tries again.
    #[inline]
    pub(crate) fn shrinking<S, T>(
        &mut self,
        search: &mut S,
        mut shrink: impl FnMut(&mut S, &mut Self),
        mut work: impl FnMut(&mut S, &mut Self) -> Result<T, ErrorKind>,
    ) -> Result<T, ErrorKind> {
        /// What is freed may be built again, so that trying would never end.
        const MOST_SHRINKS: usize = 2;
        let mut shrinks = 0..MOST_SHRINKS;
        loop {
            match (self.memory.check().and_then(|()| work(search, self)), shrinks.next()) {
                (Err(ErrorKind::MemoryLimit), Some(_)) if self.faults.check().is_ok() => {
                    let (held_before, held_unused) = (self.memory.held, self.memory.holds_unused);
                    shrink(search, self);
                    if self.memory.held >= held_before && !held_unused {
                        return Err(ErrorKind::MemoryLimit);
                    }
                }
                (outcome, _) => return outcome,
            }
        }
    }
}
