//! Runs jobs on threads until they are done or something stops them.
//!
//! Jobs stand in the order in which one thread would do them. A thread takes the first that is
//! waiting, works on it for a short turn and puts it back. The very first job is cut in two after
//! each turn, and so is any job while a thread has nothing to do. All threads therefore stay near
//! where one thread would be, and little work is spent beyond the first solution.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon_core::{Scope, ThreadPool};

use super::job::Job;
use super::worksheet::Worksheet;
use crate::engine::run::{Reached, Want};
use crate::meter::{Instant, Meter};
use crate::{ErrorKind, Problem, SolutionOf};

/// Long beside a lock and a split, short beside a wait that anyone would notice.
const TURN: Duration = Duration::from_micros(500);
/// Bounds the wait for a thread whose problem has suddenly turned slow.
const MOST_EXPANSIONS_A_TURN: u64 = 1 << 14;
/// More waiting jobs than this are made only for an idle thread.
const MOST_WAITING: usize = 64;
/// A split may copy this many steps, and one more for each expansion since the last split.
const FREE_COPIES: u64 = 256;

pub(super) struct Shift<'a, P: Problem, J: Job<P>> {
    problem: &'a P,
    want: Want,
    books: Mutex<Books<'a, P, J>>,
}

struct Books<'a, P: Problem, J: Job<P>> {
    sheet: &'a mut Worksheet<P, J>,
    meter: &'a mut Meter,
    /// Expansions that may still be lent.
    fuel: u64,
    threads: usize,
    busy_threads: usize,
    /// Set once all threads are to stop.
    outcome: Option<Result<(), ErrorKind>>,
}

/// How a turn ended.
enum Turn<P: Problem, J: Job<P>> {
    /// With the part that was split off, if any.
    Paused(Box<J>, Option<J>),
    Found(Box<J>, SolutionOf<P>),
    Stopped(Box<J>, ErrorKind),
    Finished(J::Findings),
}

impl<'a, P: Problem + Sync, J: Job<P>> Shift<'a, P, J>
where
    P::State: Send,
    P::Action: Send,
{
    pub(super) fn new(
        problem: &'a P,
        sheet: &'a mut Worksheet<P, J>,
        meter: &'a mut Meter,
        want: Want,
        fuel: u64,
    ) -> Self {
        let books = Books { sheet, meter, fuel, threads: 1, busy_threads: 1, outcome: None };
        Self { problem, want, books: Mutex::new(books) }
    }

    /// Works on this thread, for only a turn's time if it `may_get_help`. Tells whether there is
    /// more to do.
    pub(super) fn work_alone(&self, may_get_help: bool) -> bool {
        self.take_turns(None, may_get_help.then(Instant::now));
        let books = self.books();
        books.outcome.is_none() && !books.sheet.is_done()
    }

    pub(super) fn work_together(&self, pool: &ThreadPool) {
        let mut books = self.books();
        (books.threads, books.busy_threads) = (pool.current_num_threads(), 1);
        drop(books);
        pool.in_place_scope(|scope| self.take_turns(Some(scope), None));
    }

    pub(super) fn outcome(self) -> Result<(), ErrorKind> {
        self.books().outcome.unwrap_or(Ok(()))
    }

    fn books(&self) -> MutexGuard<'_, Books<'a, P, J>> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's loop. It ends when no job is waiting; whoever splits one calls another thread.
    fn take_turns<'s>(&'s self, scope: Option<&Scope<'s>>, alone_since: Option<Instant>) {
        let _recall = RecallOnPanic(self);
        let (mut pace, mut credit, mut is_steady) = (1, 0, false);
        let mut books = self.books();
        let mut deputy = books.meter.deputy();
        while books.outcome.is_none()
            && let Some((id, job)) = books.sheet.take_first()
        {
            let waiting = books.sheet.waiting();
            let has_idle_thread = books.busy_threads < books.threads;
            if let Some(scope) = scope.filter(|_| has_idle_thread && waiting > 0) {
                books.busy_threads += 1;
                scope.spawn(|scope| self.take_turns(Some(scope), None));
            }
            let leads = books.threads > 1 && books.sheet.is_first(id);
            let splits =
                (has_idle_thread && waiting == 0) || (leads && is_steady && waiting < MOST_WAITING);
            let (most, parts) = (pace.min(books.fuel), 2 * books.threads - 1);
            let loan = books.meter.lend(&mut deputy, most, parts);
            books.fuel -= loan.expansions;
            drop(books);

            let began = Instant::now();
            let turn = self.turn(job, &mut deputy, splits.then_some(FREE_COPIES + credit));
            let took = began.elapsed();
            credit = if matches!(turn, Turn::Paused(_, Some(_))) { 0 } else { credit + pace };
            if matches!(turn, Turn::Paused(..)) {
                is_steady = took > TURN / 2 || pace == MOST_EXPANSIONS_A_TURN;
                pace = next_pace(pace, took);
            }

            books = self.books();
            books.fuel += loan.expansions - deputy.expanded;
            books.meter.settle(&mut deputy, &loan);
            books.record(id, turn, loan.expansions == 0);
            if alone_since.is_some_and(|since| since.elapsed() >= TURN) {
                break;
            }
        }
        books.busy_threads -= 1;
        books.meter.dismiss(deputy);
    }

    /// Works on `job` until `meter` stops it, and then splits it if told how much to copy.
    fn turn(&self, mut job: Box<J>, meter: &mut Meter, most_copied: Option<u64>) -> Turn<P, J> {
        let problem = self.problem;
        loop {
            return match job.advance(problem, meter, self.want) {
                Ok(Reached::Goal) if self.want == Want::Count => {
                    meter.solutions += 1;
                    continue;
                }
                Ok(Reached::Goal) => match job.solution(problem) {
                    Ok(solution) => Turn::Found(job, solution),
                    Err(error) => Turn::Stopped(job, meter.fail_with(&error)),
                },
                Ok(Reached::End) => Turn::Finished(job.finish(problem, meter)),
                Err(ErrorKind::ExpansionLimit) => {
                    let most_copied = most_copied.filter(|_| meter.has_memory_to_spare());
                    let rest = most_copied.and_then(|most| job.split(most, problem, meter));
                    Turn::Paused(job, rest)
                }
                Err(kind) => Turn::Stopped(job, kind),
            };
        }
    }
}

impl<P: Problem, J: Job<P>> Books<'_, P, J> {
    fn record(&mut self, id: u64, turn: Turn<P, J>, is_out_of_fuel: bool) {
        let (job, rest, outcome) = match turn {
            Turn::Finished(findings) => return self.sheet.strike_off(id, findings),
            Turn::Paused(job, rest) => {
                (job, rest, is_out_of_fuel.then_some(Err(ErrorKind::ExpansionLimit)))
            }
            Turn::Found(job, solution) => {
                self.sheet.goals.push(solution);
                (job, None, Some(Ok(())))
            }
            Turn::Stopped(job, kind) => (job, None, Some(Err(kind))),
        };
        self.sheet.put_back(id, job, rest);
        self.outcome = self.outcome.or(outcome.map(|outcome| self.confirmed(outcome)));
    }

    /// One thread among many has only a part of the expansions and the memory. The next shift
    /// begins with one thread, which finds out whether the whole search has run out.
    fn confirmed(&mut self, outcome: Result<(), ErrorKind>) -> Result<(), ErrorKind> {
        match outcome {
            Err(ErrorKind::ExpansionLimit | ErrorKind::MemoryLimit) if self.threads > 1 => Ok(()),
            Err(ErrorKind::ExpansionLimit) => self.meter.may_expand(),
            _ => outcome,
        }
    }
}

fn next_pace(pace: u64, took: Duration) -> u64 {
    if took < TURN / 2 {
        (pace * 2).min(MOST_EXPANSIONS_A_TURN)
    } else if took > TURN * 2 {
        pace.div_ceil(4)
    } else {
        pace
    }
}

/// Stops the other threads when user code panics. Rayon then hands the panic to the caller.
struct RecallOnPanic<'s, 'a, P: Problem, J: Job<P>>(&'s Shift<'a, P, J>);

impl<P: Problem, J: Job<P>> Drop for RecallOnPanic<'_, '_, P, J> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.books.lock().unwrap_or_else(PoisonError::into_inner).outcome = Some(Ok(()));
        }
    }
}
