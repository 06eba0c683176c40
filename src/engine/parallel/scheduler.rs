//! Runs jobs on threads until they are done or something stops them.
//!
//! Jobs stand in the order in which one thread would do them. A thread takes the first that is
//! waiting, works on it for a short time slice and puts it back. The very first job is cut in two
//! after each time slice, and so is any job while a thread has nothing to do. All threads therefore
//! stay near where one thread would be, and little work is spent beyond the first solution.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon_core::Scope;

use super::jobs::{Job, Jobs};
use crate::engine::dfs_stack::Divisible;
use crate::engine::run::{Reached, Want};
use crate::limits::threads::{self, Team};
use crate::limits::{Instant, Meter};
use crate::{ErrorKind, Problem};

/// Long beside a lock and a split, short beside a wait that anyone would notice.
const TIME_SLICE: Duration = Duration::from_micros(500);
/// Bounds the wait for a thread whose problem has suddenly turned slow.
const MOST_EXPANSIONS_A_SLICE: u64 = 1 << 14;
/// More waiting jobs than this are made only for an idle thread.
const MOST_WAITING: usize = 64;
/// A split may copy this many steps, and one more for each expansion since the last split.
const FREE_COPIES: u64 = 256;

/// The jobs and the threads of one search.
pub(super) struct Workers<P: Problem, V: Divisible<P>> {
    pub(super) jobs: Jobs<P, V>,
    /// Zero leaves it to the rayon pool.
    threads: usize,
    /// For a caller outside any pool, made when a search first outlasts one time slice. Other users
    /// of the global pool could hold the search past a deadline.
    team: Team,
}

impl<P: Problem<State: Send, Action: Send> + Sync, V: Divisible<P> + Send> Workers<P, V> {
    pub(super) fn new(threads: usize, visitor: V) -> Self {
        Self { jobs: Jobs::new(visitor), threads, team: Team::default() }
    }

    /// Works on the jobs for at most `most` expansions, or to a goal whose path is wanted. It may
    /// stop earlier.
    pub(super) fn work(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
        most: u64,
    ) -> Result<(), ErrorKind> {
        let shared = Mutex::new(Shared {
            jobs: &mut self.jobs,
            meter,
            expansions_left: most,
            threads: 1,
            busy_threads: 1,
            is_caller_idle: false,
            outcome: None,
        });
        let scheduler = Scheduler { problem, want, shared, wakes_caller: Condvar::new() };
        // The first time slice is the caller's alone, so a small search starts no thread.
        let shared = scheduler.run_slices(None, (self.threads != 1).then(Instant::now));
        let has_more = shared.outcome.is_none() && !shared.jobs.is_done();
        drop(shared);
        if has_more {
            let count = threads::wanted(self.threads);
            scheduler.shared().busy_threads = 1;
            if count > 1 && threads::is_in_pool() {
                rayon_core::in_place_scope(|scope| scheduler.work_together(scope, count));
            } else if count > 1
                && let Some(pool) = self.team.pool(count - 1)
            {
                let count = pool.current_num_threads() + 1;
                pool.in_place_scope(|scope| scheduler.work_together(scope, count));
            } else {
                drop(scheduler.run_slices(None, None));
            }
        }
        let outcome = scheduler.shared().outcome.unwrap_or(Ok(()));
        meter.faults.check()?;
        // A limit can wait for the next call, and a goal cannot.
        if self.jobs.goals.is_empty() { outcome } else { Ok(()) }
    }
}

/// One call of [`Workers::work`].
struct Scheduler<'a, P: Problem, V: Divisible<P>> {
    problem: &'a P,
    want: Want,
    shared: Mutex<Shared<'a, P, V>>,
    wakes_caller: Condvar,
}

struct Shared<'a, P: Problem, V: Divisible<P>> {
    jobs: &'a mut Jobs<P, V>,
    meter: &'a mut Meter,
    /// Expansions that may still be granted.
    expansions_left: u64,
    threads: usize,
    busy_threads: usize,
    is_caller_idle: bool,
    /// Set once all threads are to stop.
    outcome: Option<Result<(), ErrorKind>>,
}

impl<'a, P: Problem<State: Send, Action: Send> + Sync, V: Divisible<P> + Send> Scheduler<'a, P, V> {
    /// Works on this thread and on others of `scope`, `threads` in all.
    fn work_together<'s>(&'s self, scope: &Scope<'s>, threads: usize) {
        let mut shared = self.shared();
        shared.threads = threads;
        loop {
            drop(shared);
            shared = self.run_slices(Some(scope), None);
            // At the end of a scope, only a thread of the pool goes on taking what is spawned.
            if threads::is_in_pool() {
                return;
            }
            shared.is_caller_idle = true;
            let waits = |it: &mut Shared<'a, P, V>| {
                it.is_caller_idle && it.busy_threads > 0 && it.outcome.is_none()
            };
            shared =
                self.wakes_caller.wait_while(shared, waits).unwrap_or_else(PoisonError::into_inner);
            if std::mem::take(&mut shared.is_caller_idle) {
                return;
            }
        }
    }

    fn shared(&self) -> MutexGuard<'_, Shared<'a, P, V>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's loop. It ends when no job is waiting; whoever splits one calls another thread.
    /// Returns the lock that it holds at that moment.
    fn run_slices<'s>(
        &'s self,
        scope: Option<&Scope<'s>>,
        alone_since: Option<Instant>,
    ) -> MutexGuard<'s, Shared<'a, P, V>> {
        let stop_on_panic = StopOnPanic(self);
        let (mut pace, mut credit, mut is_steady) = (1, 0, false);
        let mut shared = self.shared();
        let mut thread_meter = shared.meter.for_thread();
        while shared.outcome.is_none()
            && let Some((id, mut job)) = shared.jobs.take_first()
        {
            let waiting = shared.jobs.waiting();
            let has_idle_thread = shared.busy_threads < shared.threads;
            if let Some(scope) = scope.filter(|_| has_idle_thread && waiting > 0) {
                shared.busy_threads += 1;
                match std::mem::take(&mut shared.is_caller_idle) {
                    true => self.wakes_caller.notify_one(),
                    false => scope.spawn(|scope| drop(self.run_slices(Some(scope), None))),
                }
            }
            let leads = shared.threads > 1 && shared.jobs.is_first(id);
            let splits =
                (has_idle_thread && waiting == 0) || (leads && is_steady && waiting < MOST_WAITING);
            let (most, parts) = (pace.min(shared.expansions_left), 2 * shared.threads - 1);
            let quota = shared.meter.grant(&mut thread_meter, most, parts);
            shared.expansions_left -= quota.expansions;
            drop(shared);

            let began = Instant::now();
            let end = self.run_slice(&mut job, &mut thread_meter);
            let is_paused = end == Err(ErrorKind::ExpansionLimit);
            let rest = (is_paused && splits && thread_meter.memory.has_memory_to_spare())
                .then(|| job.stack.split(FREE_COPIES + credit, self.problem, &mut thread_meter))
                .flatten()
                .map(|stack| Job { stack, visitor: job.visitor.divide() });
            let goal = (end == Ok(Reached::Goal)).then(|| job.stack.solution());
            let took = began.elapsed();
            credit = if rest.is_some() { 0 } else { credit + pace };
            if is_paused {
                is_steady = took > TIME_SLICE / 2 || pace == MOST_EXPANSIONS_A_SLICE;
                pace = next_pace(pace, took);
            }

            shared = self.shared();
            shared.expansions_left += quota.expansions - thread_meter.counts.expanded;
            shared.meter.merge(&mut thread_meter, &quota);
            shared.jobs.goals.extend(goal);
            if end == Ok(Reached::End) {
                shared.jobs.complete(id, job.visitor);
            } else {
                shared.jobs.put_back(id, job, rest);
                if !is_paused || quota.expansions == 0 {
                    shared.stop(end.map(drop));
                }
            }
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

    /// Works on `job` until `meter` stops it, it ends, or it finds a path that is wanted.
    fn run_slice(&self, job: &mut Job<P, V>, meter: &mut Meter) -> Result<Reached, ErrorKind> {
        while job.stack.search(self.problem, &mut job.visitor, meter)? == Reached::Goal {
            if self.want == Want::Paths {
                return Ok(Reached::Goal);
            }
            meter.counts.solutions += 1;
        }
        job.stack.free(self.problem, meter);
        Ok(Reached::End)
    }
}

impl<P: Problem, V: Divisible<P>> Shared<'_, P, V> {
    /// One thread among many has only a part of the expansions and the memory. The next call
    /// begins with one thread, which finds out whether the whole search has run out.
    fn stop(&mut self, outcome: Result<(), ErrorKind>) {
        self.outcome.get_or_insert(match outcome {
            Err(ErrorKind::ExpansionLimit | ErrorKind::MemoryLimit) if self.threads > 1 => Ok(()),
            Err(ErrorKind::ExpansionLimit) => self.meter.check_limits(),
            _ => outcome,
        });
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
struct StopOnPanic<'s, 'a, P: Problem, V: Divisible<P>>(&'s Scheduler<'a, P, V>);

impl<P: Problem, V: Divisible<P>> Drop for StopOnPanic<'_, '_, P, V> {
    fn drop(&mut self) {
        self.0.shared.lock().unwrap_or_else(PoisonError::into_inner).outcome = Some(Ok(()));
        self.0.wakes_caller.notify_one();
    }
}
