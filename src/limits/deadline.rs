//! Notices a time limit or a cancel, at the price of one countdown for each poll.
//!
//! Reading the clock costs as much as a small expansion, so it is read at a stride that follows
//! the pace of the polls. A stride alone would overshoot when `successors` suddenly turns slow, so
//! the [`Timer`] cuts it short. Without the timer, every poll reads the clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::clock::{HAS_CLOCK, Instant};
use super::timer::{EPOCH_STEP, NEVER, Nanos, TIMER, Timer, nanos, nanos_at};
use crate::{ErrorKind, Limits};

/// The time aimed at between readings, and so the usual overshoot.
const READING_INTERVAL: Nanos = 10_000;
/// One ring must end any stride.
const LONGEST_STRIDE: u64 = EPOCH_STEP as u64;
/// A few fast polls say little about the next thousand.
const MOST_STRIDE_GROWTH: u64 = 4;
/// The timer rings this long after a deadline, so that one ring serves several short calls.
const TIMER_SLACK: Nanos = 1_000_000;

/// Polls left, counted down to the timer's epoch and not to zero. One comparison then sees both
/// the end of a stride and a ring.
#[derive(Clone, Copy, Debug)]
struct Countdown(i64);

impl Countdown {
    const ENDED: Self = Self(0);
    const ENDLESS: Self = Self(i64::MAX);

    /// Counts one poll, and tells whether any are left. Once ended it stays so.
    #[inline]
    fn tick(&mut self, timer: &Timer) -> bool {
        self.0 = self.0.wrapping_sub(1);
        self.0 > timer.epoch()
    }
}

/// The time limit and the cancel flag of one call.
#[derive(Clone, Debug)]
pub(crate) struct Deadline {
    /// To the next reading. A cancel flag must be seen at every poll, so with one this stays ended.
    to_check: Countdown,
    /// To the next reading, if there is a cancel flag.
    to_reading: Countdown,
    cancel: Option<Arc<AtomicBool>>,
    expires: Nanos,
    last_reading: Nanos,
    /// Polls from the last reading to the next; zero before the first.
    stride: u64,
}

impl Default for Deadline {
    #[inline]
    fn default() -> Self {
        Self {
            to_check: Countdown::ENDLESS,
            to_reading: Countdown::ENDLESS,
            cancel: None,
            expires: NEVER,
            last_reading: 0,
            stride: 0,
        }
    }
}

impl Deadline {
    #[inline]
    pub(super) fn new(limits: &Limits, now: Instant) -> Self {
        let mut deadline = Self::default();
        if let Some(time) = limits.time {
            deadline.expires = nanos_at(now).saturating_add(nanos(time));
            (deadline.to_check, deadline.to_reading) = (Countdown::ENDED, Countdown::ENDED);
        }
        if let Some(flag) = &limits.cancel {
            deadline.cancel = Some(Arc::clone(flag));
            deadline.to_check = Countdown::ENDED;
        }
        deadline
    }

    #[cfg(feature = "distributed")]
    pub(crate) fn from_now(limits: &Limits) -> Self {
        Self::new(limits, Instant::now())
    }

    /// Returns the limit that has been reached, if any. It reads the clock each time.
    #[cfg(feature = "distributed")]
    pub(crate) fn reached(&self) -> Option<ErrorKind> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Some(ErrorKind::Cancelled);
        }
        (nanos_at(Instant::now()) >= self.expires).then_some(ErrorKind::TimeLimit)
    }

    #[inline]
    pub(crate) fn poll(&mut self) -> Result<(), ErrorKind> {
        self.poll_with(&TIMER)
    }

    #[inline]
    fn poll_with(&mut self, timer: &'static Timer) -> Result<(), ErrorKind> {
        if self.to_check.tick(timer) { Ok(()) } else { self.check(timer) }
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self, timer: &'static Timer) -> Result<(), ErrorKind> {
        match &self.cancel {
            Some(flag) if flag.load(Relaxed) => Err(ErrorKind::Cancelled),
            Some(_) if self.to_reading.tick(timer) => Ok(()),
            _ => self.read_clock(timer),
        }
    }

    // Apart from `check`, so that a look at the cancel flag saves no registers.
    #[inline(never)]
    fn read_clock(&mut self, timer: &'static Timer) -> Result<(), ErrorKind> {
        if !HAS_CLOCK {
            return Err(ErrorKind::NoClock);
        }
        let now = nanos_at(Instant::now());
        if now >= self.expires {
            return Err(ErrorKind::TimeLimit);
        }
        let took = now.saturating_sub(std::mem::replace(&mut self.last_reading, now));
        let ring_by = self.expires.saturating_add(TIMER_SLACK);
        let Some(epoch) = timer.request_ring(ring_by, now) else {
            self.stride = 1;
            return Ok(());
        };
        self.stride = next_stride(self.stride, took);
        let countdown = Countdown(epoch + self.stride.cast_signed());
        match self.cancel {
            Some(_) => self.to_reading = countdown,
            None => self.to_check = countdown,
        }
        Ok(())
    }
}

/// Returns the polls that should fill a reading interval, if the last `stride` polls `took` so
/// long.
fn next_stride(stride: u64, took: Nanos) -> u64 {
    let at_this_pace = stride * READING_INTERVAL / took.max(1);
    at_this_pace.min(stride * MOST_STRIDE_GROWTH).clamp(1, LONGEST_STRIDE)
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn leak(timer: Timer) -> &'static Timer {
        Box::leak(Box::new(timer))
    }

    fn after_many_polls(limits: &Limits, timer: &'static Timer) -> Deadline {
        let mut deadline = Deadline::new(limits, Instant::now());
        (0..10_000).for_each(|_| deadline.poll_with(timer).unwrap());
        deadline
    }

    fn request_until_granted(timer: &'static Timer, time: Nanos) -> i64 {
        std::iter::repeat_with(|| timer.request_ring(time, 0)).flatten().next().unwrap()
    }

    #[test]
    fn the_stride_grows_by_steps_and_shrinks_at_once() {
        assert_eq!(next_stride(0, 0), 1);
        assert_eq!(next_stride(1, 0), MOST_STRIDE_GROWTH);
        assert_eq!(next_stride(100, 2 * READING_INTERVAL), 50);
        assert_eq!(next_stride(LONGEST_STRIDE, 1), LONGEST_STRIDE);
        assert_eq!(next_stride(LONGEST_STRIDE, NEVER), 1);
    }

    #[test]
    fn a_ring_ends_the_stride() {
        for limits in [Limits::new(), Limits::new().cancel(Arc::default())] {
            let timer = leak(Timer::new());
            let mut deadline = after_many_polls(&limits.time(HOUR), timer);
            deadline.expires = 0;
            let epoch = request_until_granted(timer, 0);
            while timer.epoch() == epoch {
                thread::yield_now();
            }
            assert_eq!(deadline.poll_with(timer), Err(ErrorKind::TimeLimit));
            assert_eq!(deadline.poll_with(timer), Err(ErrorKind::TimeLimit));
        }
    }

    #[test]
    fn without_a_thread_every_poll_reads_the_clock() {
        let timer = leak(Timer::broken(None));
        let mut deadline = after_many_polls(&Limits::new().time(HOUR), timer);
        deadline.expires = 0;
        assert_eq!(deadline.poll_with(timer), Err(ErrorKind::TimeLimit));
    }

    #[test]
    fn a_starved_thread_costs_at_most_one_stride_and_is_then_not_relied_on() {
        let timer = leak(Timer::broken(Some(thread::current())));
        let mut deadline = after_many_polls(&Limits::new().time(HOUR), timer);
        deadline.expires = 0;
        assert!((0..LONGEST_STRIDE).any(|_| deadline.poll_with(timer).is_err()));

        request_until_granted(timer, 0);
        thread::sleep(Duration::from_millis(5));
        let mut deadline = after_many_polls(&Limits::new().time(HOUR), timer);
        deadline.expires = 0;
        assert_eq!(deadline.poll_with(timer), Err(ErrorKind::TimeLimit));
    }
}
