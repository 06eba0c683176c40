//! Runs jobs on threads until they are done or something stops them.
//!
//! Jobs stand in the order in which one thread would do them. A thread takes the first that is
//! waiting, works on it for a short time slice and puts it back. The very first job is cut in two
//! after each time slice, and so is any job while a thread has nothing to do. All threads therefore
//! stay near where one thread would be, and little work is spent beyond the first solution.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon_core::Scope;

use super::job::Job;
use super::job_queue::JobQueue;
use crate::engine::run::{Reached, Want};
use crate::limits::threads;
use crate::limits::{Instant, Meter};
use crate::{ErrorKind, Problem, SolutionOf};

/// Long beside a lock and a split, short beside a wait that anyone would notice.
const TIME_SLICE: Duration = Duration::from_micros(500);
/// Bounds the wait for a thread whose problem has suddenly turned slow.
const MOST_EXPANSIONS_A_SLICE: u64 = 1 << 14;
/// More waiting jobs than this are made only for an idle thread.
const MOST_WAITING: usize = 64;
/// A split may copy this many steps, and one more for each expansion since the last split.
const FREE_COPIES: u64 = 256;

pub(super) struct Scheduler<'a, P: Problem, J: Job<P>> {
    problem: &'a P,
    want: Want,
    shared: Mutex<Shared<'a, P, J>>,
    wakes_caller: Condvar,
}

struct Shared<'a, P: Problem, J: Job<P>> {
    queue: &'a mut JobQueue<P, J>,
    meter: &'a mut Meter,
    /// Expansions that may still be granted.
    expansions_left: u64,
    threads: usize,
    busy_threads: usize,
    is_caller_idle: bool,
    /// Set once all threads are to stop.
    outcome: Option<Result<(), ErrorKind>>,
}

/// How a time slice ended.
enum SliceEnd<P: Problem, J: Job<P>> {
    /// With the part that was split off, if any.
    Paused(Box<J>, Option<J>),
    Found(Box<J>, SolutionOf<P>),
    Stopped(Box<J>, ErrorKind),
    Finished(J::Findings),
}

impl<'a, P: Problem + Sync, J: Job<P>> Scheduler<'a, P, J>
where
    P::State: Send,
    P::Action: Send,
{
    pub(super) fn new(
        problem: &'a P,
        queue: &'a mut JobQueue<P, J>,
        meter: &'a mut Meter,
        want: Want,
        expansions_left: u64,
    ) -> Self {
        let shared = Shared {
            queue,
            meter,
            expansions_left,
            threads: 1,
            busy_threads: 1,
            is_caller_idle: false,
            outcome: None,
        };
        Self { problem, want, shared: Mutex::new(shared), wakes_caller: Condvar::new() }
    }

    /// Works on this thread, for only a time slice if it `may_get_help`. Tells whether there is
    /// more to do.
    pub(super) fn work_alone(&self, may_get_help: bool) -> bool {
        let shared = self.run_slices(None, may_get_help.then(Instant::now));
        shared.outcome.is_none() && !shared.queue.is_done()
    }

    /// Goes on alone, where no other thread can be had.
    pub(super) fn continue_alone(&self) {
        self.shared().busy_threads = 1;
        drop(self.run_slices(None, None));
    }

    /// Works on this thread and on others of `scope`, `threads` in all.
    pub(super) fn work_together<'s>(&'s self, scope: &Scope<'s>, threads: usize) {
        let mut shared = self.shared();
        (shared.threads, shared.busy_threads) = (threads, 1);
        loop {
            drop(shared);
            shared = self.run_slices(Some(scope), None);
            // At the end of a scope, only a thread of the pool goes on taking what is spawned.
            if threads::is_in_pool() {
                return;
            }
            shared.is_caller_idle = true;
            let waits = |it: &mut Shared<'a, P, J>| {
                it.is_caller_idle && it.busy_threads > 0 && it.outcome.is_none()
            };
            shared =
                self.wakes_caller.wait_while(shared, waits).unwrap_or_else(PoisonError::into_inner);
            if std::mem::take(&mut shared.is_caller_idle) {
                return;
            }
        }
    }

    pub(super) fn outcome(self) -> Result<(), ErrorKind> {
        self.shared().outcome.unwrap_or(Ok(()))
    }

    fn shared(&self) -> MutexGuard<'_, Shared<'a, P, J>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's loop. It ends when no job is waiting; whoever splits one calls another thread.
    /// Returns the lock that it holds at that moment.
    fn run_slices<'s>(
        &'s self,
        scope: Option<&Scope<'s>>,
        alone_since: Option<Instant>,
    ) -> MutexGuard<'s, Shared<'a, P, J>> {
        let stop_on_panic = StopOnPanic(self);
        let (mut pace, mut credit, mut is_steady) = (1, 0, false);
        let mut shared = self.shared();
        let mut thread_meter = shared.meter.for_thread();
        while shared.outcome.is_none()
            && let Some((id, job)) = shared.queue.take_first()
        {
            let waiting = shared.queue.waiting();
            let has_idle_thread = shared.busy_threads < shared.threads;
            if let Some(scope) = scope.filter(|_| has_idle_thread && waiting > 0) {
                shared.busy_threads += 1;
                match std::mem::take(&mut shared.is_caller_idle) {
                    true => self.wakes_caller.notify_one(),
                    false => scope.spawn(|scope| drop(self.run_slices(Some(scope), None))),
                }
            }
            let leads = shared.threads > 1 && shared.queue.is_first(id);
            let splits =
                (has_idle_thread && waiting == 0) || (leads && is_steady && waiting < MOST_WAITING);
            let (most, parts) = (pace.min(shared.expansions_left), 2 * shared.threads - 1);
            let quota = shared.meter.grant(&mut thread_meter, most, parts);
            shared.expansions_left -= quota.expansions;
            drop(shared);

            let began = Instant::now();
            let end =
                self.run_slice(job, &mut thread_meter, splits.then_some(FREE_COPIES + credit));
            let took = began.elapsed();
            credit = if matches!(end, SliceEnd::Paused(_, Some(_))) { 0 } else { credit + pace };
            if matches!(end, SliceEnd::Paused(..)) {
                is_steady = took > TIME_SLICE / 2 || pace == MOST_EXPANSIONS_A_SLICE;
                pace = next_pace(pace, took);
            }

            shared = self.shared();
            shared.expansions_left += quota.expansions - thread_meter.counts.expanded;
            shared.meter.merge(&mut thread_meter, &quota);
            shared.record(id, end, quota.expansions == 0);
            if alone_since.is_some_and(|since| since.elapsed() >= TIME_SLICE) {
                break;
            }
        }
        shared.busy_threads -= 1;
        // Its polls count towards the next reading of the clock.
        shared.meter.deadline = thread_meter.deadline;
        if shared.is_caller_idle {
            self.wakes_caller.notify_one();
        }
        std::mem::forget(stop_on_panic);
        shared
    }

    /// Works on `job` until `meter` stops it, and then splits it if told how much to copy.
    fn run_slice(
        &self,
        mut job: Box<J>,
        meter: &mut Meter,
        most_copied: Option<u64>,
    ) -> SliceEnd<P, J> {
        let problem = self.problem;
        loop {
            return match job.advance(problem, meter, self.want) {
                Ok(Reached::Goal) if self.want == Want::Count => {
                    meter.counts.solutions += 1;
                    continue;
                }
                Ok(Reached::Goal) => match job.solution(problem) {
                    Ok(solution) => SliceEnd::Found(job, solution),
                    Err(error) => SliceEnd::Stopped(job, meter.faults.fail_with(&error)),
                },
                Ok(Reached::End) => SliceEnd::Finished(job.finish(problem, meter)),
                Err(ErrorKind::ExpansionLimit) => {
                    let most_copied = most_copied.filter(|_| meter.memory.has_memory_to_spare());
                    let rest = most_copied.and_then(|most| job.split(most, problem, meter));
                    SliceEnd::Paused(job, rest)
                }
                Err(kind) => SliceEnd::Stopped(job, kind),
            };
        }
    }
}

impl<P: Problem, J: Job<P>> Shared<'_, P, J> {
    fn record(&mut self, id: u64, end: SliceEnd<P, J>, is_out_of_expansions: bool) {
        let (job, rest, outcome) = match end {
            SliceEnd::Finished(findings) => return self.queue.complete(id, findings),
            SliceEnd::Paused(job, rest) => {
                (job, rest, is_out_of_expansions.then_some(Err(ErrorKind::ExpansionLimit)))
            }
            SliceEnd::Found(job, solution) => {
                self.queue.goals.push(solution);
                (job, None, Some(Ok(())))
            }
            SliceEnd::Stopped(job, kind) => (job, None, Some(Err(kind))),
        };
        self.queue.put_back(id, job, rest);
        self.outcome = self.outcome.or(outcome.map(|outcome| self.confirmed(outcome)));
    }

    /// One thread among many has only a part of the expansions and the memory. The next call
    /// begins with one thread, which finds out whether the whole search has run out.
    fn confirmed(&mut self, outcome: Result<(), ErrorKind>) -> Result<(), ErrorKind> {
        match outcome {
            Err(ErrorKind::ExpansionLimit | ErrorKind::MemoryLimit) if self.threads > 1 => Ok(()),
            Err(ErrorKind::ExpansionLimit) => self.meter.check_limits(),
            _ => outcome,
        }
    }
}

fn next_pace(pace: u64, took: Duration) -> u64 {
    if took < TIME_SLICE / 2 {
        (pace * 2).min(MOST_EXPANSIONS_A_SLICE)
    } else if took > TIME_SLICE * 2 {
        pace.div_ceil(4)
    } else {
        pace
    }
}

/// Stops the other threads when user code panics, and is forgotten otherwise. Rayon then hands the
/// panic to the caller.
struct StopOnPanic<'s, 'a, P: Problem, J: Job<P>>(&'s Scheduler<'a, P, J>);

impl<P: Problem, J: Job<P>> Drop for StopOnPanic<'_, '_, P, J> {
    fn drop(&mut self) {
        self.0.shared.lock().unwrap_or_else(PoisonError::into_inner).outcome = Some(Ok(()));
        self.0.wakes_caller.notify_one();
    }
}
