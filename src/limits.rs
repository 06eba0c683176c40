//! How far one call may go.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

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
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) expansions: Option<u64>,
    pub(crate) memory: Option<usize>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// Returns no limits at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after `duration`, to within a few milliseconds or one call of `successors`.
    ///
    /// A call that outlasts a few thousand expansions starts one sleeping thread as its alarm,
    /// which is cheaper than reading the clock at each.
    pub fn time(mut self, duration: Duration) -> Self {
        self.time = Some(duration);
        self
    }

    /// Stops rather than ask for the successors of more than `count` states.
    pub fn expansions(mut self, count: u64) -> Self {
        self.expansions = Some(count);
        self
    }

    /// Stops rather than hold more than `bytes`.
    ///
    /// What states own on the heap counts only if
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
}
