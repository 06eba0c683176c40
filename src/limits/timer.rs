//! The one timer thread of the process, which tells every search to read the clock.
//!
//! It keeps only the earliest time asked for. When it rings it forgets that time, and each search
//! that has time left asks again. So a call has nothing to register, allocate or withdraw.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI64, AtomicU64};
use std::thread::{self, Thread};
use std::time::Duration;

use super::clock::Instant;

/// A span, or a time counted from the first use of [`nanos_at`].
pub(super) type Nanos = u64;

pub(super) const NEVER: Nanos = Nanos::MAX;
/// What each ring adds to [`Timer::epoch`].
pub(super) const EPOCH_STEP: i64 = 1 << 10;
/// A thread this late is starved, or was lost in a `fork`, and is not relied on.
const MOST_LATENESS: Nanos = 2_000_000;
/// Waking the thread costs hundreds of clock readings, so a small search does without it.
const REFUSALS_BEFORE_WAKING: u32 = 128;

pub(super) static TIMER: Timer = Timer::new();

thread_local! {
    /// Counted across calls, so that a run of small searches gets the timer too.
    static REFUSALS: Cell<u32> = const { Cell::new(0) };
}

pub(super) fn nanos(span: Duration) -> Nanos {
    span.as_nanos().try_into().unwrap_or(NEVER)
}

pub(super) fn nanos_at(instant: Instant) -> Nanos {
    static ORIGIN: OnceLock<Instant> = OnceLock::new();
    nanos(instant.saturating_duration_since(*ORIGIN.get_or_init(|| instant)))
}

/// Every poll of every search reads it, so it shares its cache line with nothing.
#[repr(align(128))]
pub(super) struct Timer {
    epoch: AtomicI64,
    next_ring: AtomicU64,
    /// Holds `None` if the thread could not be spawned.
    thread: OnceLock<Option<Thread>>,
}

impl Timer {
    pub(super) const fn new() -> Self {
        Self { epoch: AtomicI64::new(0), next_ring: AtomicU64::new(NEVER), thread: OnceLock::new() }
    }

    /// Returns a timer that believes `thread` to be its own, and so never rings.
    #[cfg(test)]
    pub(super) fn broken(thread: Option<Thread>) -> Self {
        Self { thread: OnceLock::from(thread), ..Self::new() }
    }

    #[inline]
    pub(super) fn epoch(&self) -> i64 {
        self.epoch.load(Relaxed)
    }

    /// Asks for a ring no later than `time`. Returns the epoch that the ring will end, or `None`
    /// if the caller must not count on one.
    pub(super) fn request_ring(&'static self, time: Nanos, now: Nanos) -> Option<i64> {
        // Read first: a ring that wipes out this request then also ends the epoch returned.
        let epoch = self.epoch.load(SeqCst);
        let next_ring = self.next_ring.load(SeqCst);
        if next_ring <= time {
            return (now.saturating_sub(next_ring) < MOST_LATENESS).then_some(epoch);
        }
        if REFUSALS.get() < REFUSALS_BEFORE_WAKING {
            REFUSALS.set(REFUSALS.get() + 1);
            return None;
        }
        REFUSALS.set(0);
        let thread = self.thread.get_or_init(|| self.spawn()).as_ref()?;
        self.next_ring.fetch_min(time, SeqCst);
        thread.unpark();
        Some(epoch)
    }

    fn spawn(&'static self) -> Option<Thread> {
        let spawned = thread::Builder::new().name("statewalk-timer".into()).spawn(|| self.run());
        spawned.ok().map(|handle| handle.thread().clone())
    }

    fn run(&self) {
        loop {
            let (next_ring, now) = (self.next_ring.load(SeqCst), nanos_at(Instant::now()));
            if next_ring == NEVER {
                thread::park();
            } else if now < next_ring {
                thread::park_timeout(Duration::from_nanos(next_ring - now));
            } else {
                self.next_ring.store(NEVER, SeqCst);
                self.epoch.fetch_add(EPOCH_STEP, SeqCst);
            }
        }
    }
}
