//! Estimates what states own on the heap, where `heap_bytes` does not say.
//!
//! The bytes that a state feeds to `Hash` give a guess, which misses spare capacity, the nodes of
//! trees and fields that are not hashed. The growth of resident memory misses none of those, but
//! shows nothing while freed memory is reused, and includes other threads. So the guess is the
//! least that is booked, and resident memory raises it as far as this thread can be to blame.

use std::hash::{Hash, Hasher};

/// No collection of the standard library takes more than this many times its guess.
const MOST_ERROR: usize = 8;
/// A search of fewer states does not ask the system.
const FEWEST_MEASURED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct HeapEstimate {
    pub(crate) states: usize,
    pub(super) bytes_each: usize,
    /// The count of states at the last sample, and at the next.
    sampled_at: usize,
    next_sample: usize,
    /// The mean of the guesses.
    guess_each: f64,
    /// What was measured for each byte that was guessed.
    pub(super) correction: f64,
    /// The first of this call. Between calls the program allocates for its own ends.
    pub(super) first_reading: Option<Reading>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    resident: usize,
    touched_by_thread: usize,
    booked: usize,
    states: usize,
}

impl HeapEstimate {
    pub(crate) fn bytes(&self) -> usize {
        self.states.saturating_mul(self.bytes_each)
    }

    /// Counts one more state, and tells whether it is to be a sample.
    #[inline]
    pub(crate) fn add_state(&mut self) -> bool {
        self.states += 1;
        self.states >= self.next_sample
    }

    /// Takes in the `guess` for a sample. All else that the search holds is `booked`.
    pub(crate) fn revise(&mut self, guess: usize, booked: usize, limit: usize) {
        let share = (self.states - self.sampled_at.min(self.states)) as f64 / self.states as f64;
        self.guess_each += share * (guess as f64 - self.guess_each);
        if limit < usize::MAX && self.states >= FEWEST_MEASURED {
            self.measure(booked);
        }
        self.bytes_each = (self.guess_each * self.correction.max(1.0)) as usize;
        let is_near_limit = booked.saturating_add(self.bytes()) > limit / 16;
        let interval = if is_near_limit { self.states / 16 + 8 } else { self.states.max(7) };
        (self.sampled_at, self.next_sample) = (self.states, self.states + interval);
    }

    /// Takes in `states` that an earlier call left, with the sum of their guesses.
    pub(super) fn inherit(&mut self, states: usize, guessed: usize, correction: f64) {
        let all_guessed = self.guess_each * self.states as f64 + guessed as f64;
        self.states += states;
        (self.guess_each, self.correction) = (all_guessed / self.states as f64, correction);
        self.bytes_each = (self.guess_each * correction.max(1.0)) as usize;
        self.sampled_at = self.states;
    }

    fn measure(&mut self, booked: usize) {
        let Some(usage) = memory_stats::memory_stats() else { return };
        let (resident, states) = (usage.physical_mem, self.states);
        let now = Reading { resident, touched_by_thread: touched_by_thread(), booked, states };
        let first = *self.first_reading.get_or_insert(now);
        let added = states.saturating_sub(first.states);
        if added > states / 8 {
            let guessed = added as f64 * self.guess_each;
            let growth = (resident + first.booked).saturating_sub(first.resident + booked);
            let touched = now.touched_by_thread.saturating_sub(first.touched_by_thread);
            let most = (touched as f64).max(guessed * MOST_ERROR as f64);
            self.correction = (growth as f64).min(most) / guessed;
        }
    }
}

/// The memory that this thread's page faults have brought in, at least.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn touched_by_thread() -> usize {
    // SAFETY: all zeros are a valid `rusage`, and the call writes nothing but that struct.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_THREAD, &raw mut usage);
        usage
    };
    usize::try_from(usage.ru_minflt).unwrap_or(0).saturating_mul(4096)
}

#[cfg(not(target_os = "linux"))]
fn touched_by_thread() -> usize {
    0
}

/// Guesses what a state that needs to be dropped owns.
#[cold]
pub(crate) fn guess<S: Hash>(state: &S) -> usize {
    let mut fed = ByteCounter(0);
    state.hash(&mut fed);
    let inline = size_of::<S>().saturating_sub(size_of::<Vec<u8>>());
    fed.0.saturating_sub(inline).max(ALLOCATION)
}

/// What an allocation commonly takes beyond its contents, with the pointer to it.
const ALLOCATION: usize = 24;

struct ByteCounter(usize);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    /// Every collection begins with its length.
    fn write_usize(&mut self, _: usize) {
        self.0 += size_of::<usize>() + ALLOCATION / 2;
    }

    fn finish(&self) -> u64 {
        0
    }
}
