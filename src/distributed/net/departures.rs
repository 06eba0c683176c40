//! Who has left the search, and so which rounds can never be complete.
//!
//! Leaving is no fault in itself: whoever collects the last round first leaves while others still
//! wait for it. It is one only to a worker that waits for a round that the leaver did not finish.

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::explained;
use crate::{ErrorKind, SearchError};

/// The kinds that others repeat as their own; the first stands for all the rest.
const KINDS: [ErrorKind; 6] = [
    ErrorKind::Cluster,
    ErrorKind::TimeLimit,
    ErrorKind::ExpansionLimit,
    ErrorKind::MemoryLimit,
    ErrorKind::Cancelled,
    ErrorKind::Problem,
];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Departure {
    /// How many rounds the leaver saw complete.
    rounds: u64,
    /// An index into [`KINDS`].
    kind: usize,
    cause: String,
}

impl Departure {
    pub(super) fn fault(rounds: u64, cause: String) -> Self {
        Self { rounds, kind: 0, cause }
    }

    pub(super) fn with_error(rounds: u64, name: &str, error: &SearchError) -> Self {
        let kind = KINDS.iter().position(|&kind| kind == error.kind());
        let cause = match (kind, error.source()) {
            (Some(_), Some(source)) => format!("{name} stopped: {source}"),
            (Some(_), None) => format!("{name} stopped"),
            (None, _) => format!("{name} stopped: {error}"),
        };
        Self { rounds, kind: kind.unwrap_or(0), cause }
    }
}

/// The earliest departure that this process knows of.
pub(super) struct Departures {
    /// Its rounds, to be read without the lock.
    horizon: AtomicU64,
    earliest: Mutex<Option<Departure>>,
}

impl Departures {
    pub(super) fn new() -> Self {
        Self { horizon: AtomicU64::new(u64::MAX), earliest: Mutex::new(None) }
    }

    pub(super) fn record(&self, departure: Departure) {
        let mut earliest = self.lock();
        if departure.rounds < self.horizon.fetch_min(departure.rounds, Ordering::Relaxed) {
            *earliest = Some(departure);
        }
    }

    pub(super) fn earliest(&self) -> Option<Departure> {
        self.lock().clone()
    }

    /// Returns the reason why `round` may never be complete, if there is one.
    pub(super) fn obstacle(&self, round: u64) -> Option<SearchError> {
        if round < self.horizon.load(Ordering::Relaxed) {
            return None;
        }
        let Departure { kind, cause, .. } = self.earliest()?;
        Some(explained(KINDS.get(kind).copied().unwrap_or(ErrorKind::Cluster), cause))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Departure>> {
        self.earliest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
