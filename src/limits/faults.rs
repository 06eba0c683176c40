//! What has gone wrong in a search or was left out of it, and so what its end proves.
//!
//! The arithmetic of costs is here because it is what finds invalid costs and overflows.

use std::error::Error;
use std::sync::Arc;

use crate::error::Source;
use crate::problem::cost::{is_infinite, is_step};
use crate::{Cost, ErrorKind, SearchError, Stats};

#[derive(Debug, Default)]
pub(crate) struct Faults {
    /// Something was left out on purpose, so running dry proves nothing.
    pub(crate) pruned: bool,
    /// A path was left out because it cannot end within a cost ceiling.
    pub(crate) has_met_ceiling: bool,
    /// A path was left out because its cost does not fit the type.
    pub(crate) has_overflowed: bool,
    pub(super) first: Option<ErrorKind>,
    pub(super) source: Option<Source>,
}

impl Faults {
    /// Returns the cost of a path after one more step, or `None` if the step is not to be taken.
    #[inline(always)]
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

    #[inline(always)]
    fn refuse_step(&mut self, is_infinite: bool) {
        seldom();
        if !is_infinite {
            self.first = self.first.or(Some(ErrorKind::InvalidCost));
        }
    }

    /// Adds two costs, and notes a dropped path if they overflow.
    #[inline(always)]
    pub(crate) fn sum<C: Cost>(&mut self, left: C, right: C) -> Option<C> {
        let sum = left.checked_add(right);
        if sum.is_none() {
            self.note_overflow();
        }
        sum
    }

    #[inline(always)]
    pub(crate) fn note_ceiling(&mut self) {
        seldom();
        self.has_met_ceiling = true;
    }

    #[inline(always)]
    pub(crate) fn note_overflow(&mut self) {
        seldom();
        self.has_overflowed = true;
    }

    /// Returns a heuristic's value as engines use it, or `None` at a dead end.
    #[inline(always)]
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

    /// Returns a number to sort by, unless it is NaN.
    #[inline(always)]
    pub(crate) fn ordered<C: Cost>(&mut self, key: C) -> Option<C> {
        if key.partial_cmp(&key).is_none() {
            self.refuse_step(false);
            return None;
        }
        Some(key)
    }

    /// Ends the search for good, with `error` as the source of an [`ErrorKind::Problem`].
    #[cold]
    pub(crate) fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        if self.first.is_none() {
            (self.first, self.source) = (Some(ErrorKind::Problem), Some(Arc::from(error)));
        }
    }

    /// Ends the search for good with the kind and the source of `error`.
    pub(crate) fn fail_with(&mut self, error: &SearchError) -> ErrorKind {
        self.source = error.shared_source();
        self.end_with(error.kind())
    }

    #[cold]
    pub(crate) fn end_with(&mut self, kind: ErrorKind) -> ErrorKind {
        *self.first.insert(kind)
    }

    /// Returns the first fault. Sinks cannot stop `successors`, so engines ask after each call.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), ErrorKind> {
        match self.first {
            None => Ok(()),
            Some(kind) => Err(kind),
        }
    }

    /// Checks that a search that has run dry has proved something.
    pub(crate) fn check_exhaustive(&self) -> Result<(), ErrorKind> {
        match (self.pruned || self.has_met_ceiling, self.has_overflowed) {
            (true, _) => Err(ErrorKind::Pruned),
            (_, true) => Err(ErrorKind::CostOverflow),
            _ => Ok(()),
        }
    }

    pub(super) fn error(&self, kind: ErrorKind, stats: Stats) -> SearchError {
        let source = self.source.clone().filter(|_| kind == ErrorKind::Problem);
        SearchError::new(kind, stats, source)
            .over_ceiling(kind == ErrorKind::Pruned && !self.pruned)
    }
}

/// Marks a branch as rare. A call that stayed in it would make the common one save registers.
#[cold]
#[inline]
fn seldom() {}
