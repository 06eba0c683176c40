//! Who has left the search, and so which rounds can never be complete.
//!
//! Leaving is no fault in itself: whoever collects the last round first leaves while others still
//! wait for it. It is one only to a worker that waits for a round that the leaver did not finish.

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::{SentKind, explained};
use crate::{ErrorKind, SearchError};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Departure {
    /// How many rounds the leaver saw complete.
    rounds: u64,
    kind: SentKind,
    cause: String,
}

impl Departure {
    pub(super) fn fault(rounds: u64, cause: String) -> Self {
        Self { rounds, kind: SentKind::new(ErrorKind::Cluster), cause }
    }

    pub(super) fn with_error(rounds: u64, name: &str, error: &SearchError) -> Self {
        let kind = SentKind::new(error.kind());
        let cause = match (kind.get() == error.kind(), error.source()) {
            (true, Some(source)) => format!("{name} stopped: {source}"),
            (true, None) => format!("{name} stopped"),
            (false, _) => format!("{name} stopped: {error:#}"),
        };
        Self { rounds, kind, cause }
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
    pub(super) fn error_in(&self, round: u64) -> Option<SearchError> {
        if round < self.horizon.load(Ordering::Relaxed) {
            return None;
        }
        let Departure { kind, cause, .. } = self.earliest()?;
        Some(explained(kind.get(), cause))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Departure>> {
        self.earliest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
