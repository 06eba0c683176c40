//! Limits for an answer that comes piece by piece.

use crate::limits::Meter;
use crate::{ErrorKind, Limits, SearchError};

/// One call on a meter that lasts over many items. A stop is told once, as the last item.
pub(super) struct Stream {
    pub(super) meter: Meter,
    has_stopped: bool,
    /// Still set after a panic.
    is_working: bool,
}

impl Stream {
    pub(super) fn new(held_bytes: usize, limits: &Limits) -> Self {
        let mut meter = Meter::default();
        meter.memory.charge(held_bytes);
        meter.begin_call(limits);
        Self { meter, has_stopped: false, is_working: false }
    }

    pub(super) fn resume(&mut self, limits: &Limits) {
        self.meter.end_call();
        self.meter.begin_call(limits);
        self.has_stopped = false;
    }

    /// Does `work`, unless the problem has failed or a limit is already past.
    #[inline]
    pub(super) fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Meter) -> Result<T, ErrorKind>,
    ) -> Result<T, SearchError> {
        let meter = &mut self.meter;
        if std::mem::replace(&mut self.is_working, true) {
            meter.note_panic();
        }
        let ready =
            meter.faults.check().and(meter.memory.check()).and_then(|()| meter.deadline.poll());
        let result = ready.and_then(|()| work(meter));
        self.is_working = false;
        meter.faults.check().and(result).map_err(|kind| meter.error(kind))
    }

    /// Like [`run`](Self::run), for `Iterator::next`.
    #[inline]
    pub(super) fn next<T>(
        &mut self,
        work: impl FnOnce(&mut Meter) -> Result<Option<T>, ErrorKind>,
    ) -> Option<Result<T, SearchError>> {
        if self.has_stopped {
            return None;
        }
        let item = self.run(work).transpose();
        self.has_stopped = !matches!(item, Some(Ok(_)));
        item
    }
}
