//! The limits that hold while a process waits for others.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::{ErrorKind, Limits};

#[derive(Clone)]
pub(crate) struct Patience {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Patience {
    pub(crate) fn new(limits: &Limits) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline, cancel: limits.cancel.clone() }
    }

    /// Returns the limit that has been reached, if any.
    pub(super) fn spent(&self) -> Option<ErrorKind> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Some(ErrorKind::Cancelled);
        }
        self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| ErrorKind::TimeLimit)
    }
}
