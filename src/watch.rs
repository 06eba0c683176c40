//! Notices a deadline or a cancel at the price of two loads for each look.
//!
//! Reading the clock costs as much as a small expansion, and reading it only now and then would
//! overshoot when `successors` turns slow. So a long call sets an alarm thread instead.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::{ErrorKind, Limits};

/// About as many clock readings as starting a thread costs.
const READINGS_BEFORE_ALARM: u32 = 2048;
/// The clock is still read this often, in case the alarm thread is starved.
const POLLS_BETWEEN_READINGS: u32 = 512;
/// The alarm rings this early; from then on every poll reads the clock.
const ALARM_LEAD: Duration = Duration::from_millis(1);

#[derive(Clone, Debug)]
pub(crate) struct Watch {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    alarm: Option<Alarm>,
    polls_to_reading: u32,
    readings: u32,
}

impl Watch {
    /// Returns `None` if there is nothing to watch.
    pub(crate) fn new(limits: &Limits, now: Instant) -> Option<Self> {
        let deadline = limits.time.and_then(|time| now.checked_add(time));
        (deadline.is_some() || limits.cancel.is_some()).then(|| Self {
            deadline,
            cancel: limits.cancel.clone(),
            alarm: None,
            polls_to_reading: 0,
            readings: 0,
        })
    }

    #[inline]
    pub(crate) fn poll(&mut self) -> Result<(), ErrorKind> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(ErrorKind::Cancelled);
        }
        if self.polls_to_reading == 0 || self.alarm.as_ref().is_some_and(Alarm::has_rung) {
            return self.read_clock();
        }
        self.polls_to_reading -= 1;
        Ok(())
    }

    #[cold]
    fn read_clock(&mut self) -> Result<(), ErrorKind> {
        let Some(deadline) = self.deadline else {
            self.polls_to_reading = u32::MAX;
            return Ok(());
        };
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimeLimit);
        }
        self.readings = self.readings.saturating_add(1);
        if self.readings == READINGS_BEFORE_ALARM && left > 2 * ALARM_LEAD {
            self.alarm = Alarm::set(deadline - ALARM_LEAD);
        }
        if self.alarm.is_some() {
            self.polls_to_reading = POLLS_BETWEEN_READINGS;
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Alarm {
    rung: Arc<AtomicBool>,
    /// Dropping its last copy wakes and ends the thread.
    _leash: Sender<()>,
}

impl Alarm {
    fn set(at: Instant) -> Option<Self> {
        let rung = Arc::new(AtomicBool::new(false));
        let bell = Arc::clone(&rung);
        let (leash, dropped) = mpsc::channel();
        let sleep = move || {
            let wait = at.saturating_duration_since(Instant::now());
            if dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bell.store(true, Relaxed);
            }
        };
        thread::Builder::new().name("statewalk-alarm".into()).spawn(sleep).ok()?;
        Some(Self { rung, _leash: leash })
    }

    #[inline]
    fn has_rung(&self) -> bool {
        self.rung.load(Relaxed)
    }
}
