//! Counts a search's work and memory, and says when it must stop.

mod clock;
mod deadline;
#[cfg(feature = "parallel")]
mod quota;
mod timer;

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use clock::Instant;
pub(crate) use deadline::Deadline;

use crate::cost::{is_infinite, is_step};
use crate::error::Source;
use crate::{Cost, ErrorKind, Limits, SearchError, Stats};

/// The counts and the limits of one search. Engines report to it and stop when it returns an error.
#[derive(Debug, Default)]
pub struct Meter {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) stored: u64,
    pub(crate) solutions: u64,
    /// Something was left out on purpose, so running dry proves nothing.
    pub(crate) pruned: bool,
    /// A path was left out because it cannot end within a cost ceiling.
    pub(crate) has_met_ceiling: bool,
    overflowed: bool,
    fault: Option<ErrorKind>,
    source: Option<Source>,
    held_bytes: usize,
    peak_bytes: usize,
    elapsed: Duration,
    call: Call,
}

/// The limits of the call in progress.
#[derive(Debug, Default)]
struct Call {
    began: Option<Instant>,
    last_expansion: u64,
    most_bytes: usize,
    deadline: Deadline,
}

impl Meter {
    #[inline]
    pub(crate) fn begin_call(&mut self, limits: &Limits) {
        let now = Instant::now();
        self.call = Call {
            began: Some(now),
            last_expansion: self.expanded.saturating_add(limits.expansions.unwrap_or(u64::MAX)),
            most_bytes: limits.memory.unwrap_or(usize::MAX),
            deadline: Deadline::new(limits, now),
        };
    }

    #[inline]
    pub(crate) fn end_call(&mut self) {
        self.elapsed = self.stats().elapsed;
        self.call = Call::default();
    }

    #[inline]
    pub(crate) fn stats(&self) -> Stats {
        Stats {
            expanded: self.expanded,
            generated: self.generated,
            stored: self.stored,
            solutions: self.solutions,
            peak_bytes: self.peak_bytes,
            elapsed: self.elapsed + self.call.began.map_or(Duration::ZERO, |began| began.elapsed()),
        }
    }

    /// Returns a meter for another thread, with the same deadline and cancel flag.
    pub(crate) fn for_thread(&self) -> Self {
        let call = Call { deadline: self.call.deadline.clone(), ..Call::default() };
        Self { call, ..Self::default() }
    }

    pub(crate) fn error(&self, kind: ErrorKind) -> SearchError {
        let source = self.source.clone().filter(|_| kind == ErrorKind::Problem);
        let is_over_ceiling = kind == ErrorKind::Pruned && !self.pruned;
        SearchError::new(kind, self.stats(), source).over_ceiling(is_over_ceiling)
    }

    /// Lowers the call's limit to `count` more expansions.
    pub(crate) fn allow_only(&mut self, count: u64) {
        self.call.last_expansion =
            self.call.last_expansion.min(self.expanded.saturating_add(count));
    }

    /// Checks time and cancel. Any loop that can run long without expanding calls it.
    #[inline]
    pub(crate) fn poll(&mut self) -> Result<(), ErrorKind> {
        self.call.deadline.poll()
    }

    /// Checks that one more state may be expanded.
    #[inline]
    pub(crate) fn check_limits(&mut self) -> Result<(), ErrorKind> {
        if self.expanded >= self.call.last_expansion {
            return Err(ErrorKind::ExpansionLimit);
        }
        self.poll()
    }

    /// Books memory before it is allocated.
    #[inline]
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), ErrorKind> {
        // Most states own nothing, which the compiler can see; the whole call then vanishes.
        if bytes == 0 {
            return Ok(());
        }
        if bytes > self.spare_bytes() {
            return Err(ErrorKind::MemoryLimit);
        }
        self.charge(bytes);
        Ok(())
    }

    /// Books memory that is already allocated.
    pub(crate) fn charge(&mut self, bytes: usize) {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
        self.peak_bytes = self.peak_bytes.max(self.held_bytes);
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held_bytes = self.held_bytes.saturating_sub(bytes);
    }

    /// Tells whether the successors of a few more states would be lost in the limit's margin.
    #[inline]
    pub(crate) fn has_memory_to_spare(&self) -> bool {
        self.spare_bytes() > self.held_bytes / 16
    }

    #[inline]
    pub(crate) fn spare_bytes(&self) -> usize {
        self.call.most_bytes.saturating_sub(self.held_bytes)
    }

    /// Does `work` that may claim `allowance`, or half of what is spare, and deducts what it keeps.
    #[inline]
    pub(crate) fn spending<T>(
        &mut self,
        allowance: &mut usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (most, held) = (self.call.most_bytes, self.held_bytes);
        self.call.most_bytes = held + (self.spare_bytes() / 2).min(*allowance);
        let outcome = work(self);
        self.call.most_bytes = most;
        *allowance = allowance.saturating_add(held).saturating_sub(self.held_bytes);
        outcome
    }

    /// A call's memory limit can be lower than what earlier calls left behind.
    pub(crate) fn check_memory(&self) -> Result<(), ErrorKind> {
        if self.held_bytes > self.call.most_bytes {
            return Err(ErrorKind::MemoryLimit);
        }
        Ok(())
    }

    /// Does `work` on `search`. If memory is short, it has the search `shrink` and tries once more.
    #[inline]
    pub(crate) fn shrinking<S, T>(
        &mut self,
        search: &mut S,
        shrink: impl FnOnce(&mut S, &mut Self),
        mut work: impl FnMut(&mut S, &mut Self) -> Result<T, ErrorKind>,
    ) -> Result<T, ErrorKind> {
        let mut shrink = Some(shrink);
        loop {
            match (self.check_memory().and_then(|()| work(search, self)), shrink.take()) {
                (Err(ErrorKind::MemoryLimit), Some(shrink)) if self.fault.is_none() => {
                    let held_before = self.held_bytes;
                    shrink(search, self);
                    if self.held_bytes >= held_before {
                        return Err(ErrorKind::MemoryLimit);
                    }
                }
                (outcome, _) => return outcome,
            }
        }
    }

    /// Returns the cost of a path after one more step, or `None` if the step is not to be taken.
    #[inline]
    pub(crate) fn extend<C: Cost>(&mut self, so_far: C, step: C) -> Option<C> {
        if is_step(step) {
            return self.sum(so_far, step);
        }
        self.refuse_step(is_infinite(step));
        None
    }

    /// Checks the cost of a step that is discarded for another reason.
    #[inline]
    pub(crate) fn check_step<C: Cost>(&mut self, step: C) {
        if !is_step(step) {
            self.refuse_step(is_infinite(step));
        }
    }

    #[cold]
    fn refuse_step(&mut self, is_infinite: bool) {
        if !is_infinite {
            self.fault.get_or_insert(ErrorKind::InvalidCost);
        }
    }

    /// Adds two costs, and notes a dropped path if they overflow.
    #[inline]
    pub(crate) fn sum<C: Cost>(&mut self, left: C, right: C) -> Option<C> {
        let sum = left.checked_add(right);
        if sum.is_none() {
            self.note_overflow();
        }
        sum
    }

    #[cold]
    pub(crate) fn note_overflow(&mut self) {
        self.overflowed = true;
    }

    #[inline]
    pub(crate) fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    pub(crate) fn forget_overflow(&mut self) {
        self.overflowed = false;
    }

    /// Returns a heuristic's value as engines use it, or `None` at a dead end.
    #[inline]
    pub(crate) fn estimate<C: Cost>(&mut self, heuristic: C) -> Option<C> {
        if is_step(heuristic) {
            return Some(heuristic);
        }
        if heuristic < C::ZERO {
            return Some(C::ZERO);
        }
        self.refuse_step(is_infinite(heuristic));
        None
    }

    #[cold]
    pub(crate) fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        if self.fault.is_none() {
            self.fault = Some(ErrorKind::Problem);
            self.source = Some(Arc::from(error));
        }
    }

    /// Ends the search for good with the kind and the source of `error`.
    pub(crate) fn fail_with(&mut self, error: &SearchError) -> ErrorKind {
        self.fault = Some(error.kind());
        self.source = error.shared_source();
        error.kind()
    }

    /// Returns the first fault of the problem's. Sinks cannot stop `successors`, so engines ask
    /// after each call.
    #[inline]
    pub(crate) fn check_fault(&self) -> Result<(), ErrorKind> {
        self.fault.map_or(Ok(()), Err)
    }

    /// Checks that a search that has run dry has proved something.
    pub(crate) fn check_exhaustive(&self) -> Result<(), ErrorKind> {
        match (self.pruned || self.has_met_ceiling, self.overflowed) {
            (true, _) => Err(ErrorKind::Pruned),
            (_, true) => Err(ErrorKind::CostOverflow),
            _ => Ok(()),
        }
    }
}
