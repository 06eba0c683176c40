//! How far one call may go.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::Stats;

/// When a call should give up. There is no limit until one is set.
///
/// Time and expansions count from each call; memory is all that the search holds. After a limit,
/// another call on the same [`Search`](crate::Search) goes on from where it stopped.
///
/// ```
/// use std::time::Duration;
/// use statewalk::Limits;
///
/// let limits = Limits::new().time(Duration::from_secs(2)).memory(512 << 20);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "limits do nothing until they are passed to a search"]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) expansions: Option<u64>,
    pub(crate) memory: Option<usize>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) cancel: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// Tells whether anything but memory can end a search before it is done.
    pub(crate) fn can_stop_early(&self) -> bool {
        self.time.is_some() || self.expansions.is_some() || self.cancel.is_some()
    }

    /// Returns no limits at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after `duration`, to within a few milliseconds or one call of `successors`.
    ///
    /// At a steady pace a call ends within some tens of microseconds of its limit, so a search can
    /// be given a millisecond of each frame. The clock is read only now and then. In case
    /// `successors` suddenly turns slow, all searches share one sleeping timer thread, which starts
    /// when first needed and lasts as long as the process. If it cannot be started, the clock is
    /// read at every step.
    pub fn time(mut self, duration: Duration) -> Self {
        self.time = Some(duration);
        self
    }

    /// Stops rather than expand more than `count` states.
    ///
    /// It does not count calls of `successors`: building a path calls that again, unless `Action`
    /// has no size.
    pub fn expansions(mut self, count: u64) -> Self {
        self.expansions = Some(count);
        self
    }

    /// Stops rather than hold more than `bytes`.
    ///
    /// What states own on the heap is estimated, unless
    /// [`Problem::heap_bytes`](crate::Problem::heap_bytes) tells it. A found path and one state's
    /// successors are outside the limit.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops once any thread sets `flag`.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Returns what [`time`](Self::time) has set.
    #[must_use]
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// Returns what [`expansions`](Self::expansions) has set.
    #[must_use]
    pub fn expansion_limit(&self) -> Option<u64> {
        self.expansions
    }

    /// Returns what [`memory`](Self::memory) has set.
    #[must_use]
    pub fn memory_limit(&self) -> Option<usize> {
        self.memory
    }

    /// Tells whether the flag of [`cancel`](Self::cancel) is set.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Returns these limits less the time and the expansions of `spent`, so that several calls or
    /// searches can share one allowance. Memory and cancel stay as they are.
    ///
    /// ```
    /// use statewalk::{Bfs, Engine, ErrorKind, Limits, from_fn};
    ///
    /// let leg = |from: u32, to| from_fn(from, |&n| [(n + 1, 1)], move |&n| n == to);
    /// let limits = Limits::new().expansions(15);
    ///
    /// let first = Bfs::new().solve_within(leg(0, 10), &limits)?;
    /// let stop = Bfs::new().solve_within(leg(10, 20), &limits.after(first.stats())).unwrap_err();
    /// assert_eq!((stop.kind(), stop.stats().expanded), (ErrorKind::ExpansionLimit, 5));
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn after(&self, spent: Stats) -> Self {
        Self {
            time: self.time.map(|time| time.saturating_sub(spent.elapsed)),
            expansions: self.expansions.map(|count| count.saturating_sub(spent.expanded)),
            ..self.clone()
        }
    }
}
