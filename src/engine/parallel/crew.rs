//! The jobs and the threads of one search, between shifts.

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::job::Job;
use super::shift::Shift;
use super::worksheet::Worksheet;
use crate::engine::run::Want;
use crate::meter::Meter;
use crate::{ErrorKind, Problem, SolutionOf};

pub(super) struct Crew<P: Problem, J: Job<P>> {
    sheet: Worksheet<P, J>,
    /// Zero means one for each core.
    threads: usize,
    /// Made when a search first outlasts one turn. It is the search's own, so that other users of
    /// rayon cannot hold it past a deadline.
    pool: Option<ThreadPool>,
    reported: Option<SolutionOf<P>>,
    /// Still set after a panic, which has lost a job.
    is_working: bool,
}

impl<P: Problem + Sync, J: Job<P>> Crew<P, J>
where
    P::State: Send,
    P::Action: Send,
{
    pub(super) fn new(threads: usize) -> Self {
        Self { sheet: Worksheet::new(), threads, pool: None, reported: None, is_working: false }
    }

    pub(super) fn assign(&mut self, job: J) {
        self.sheet.add(job);
    }

    pub(super) fn is_idle(&self) -> bool {
        self.sheet.is_done()
    }

    /// Takes what the jobs finished so far have learnt.
    pub(super) fn findings(&mut self) -> Option<J::Findings> {
        self.sheet.findings.take()
    }

    pub(super) fn abandon(&mut self, problem: &P, meter: &mut Meter) {
        self.sheet.take_all().for_each(|job| drop(job.finish(problem, meter)));
    }

    /// Tells whether there is a goal to report, and if so makes it the [`solution`](Self::solution).
    pub(super) fn takes_goal(&mut self) -> bool {
        self.reported = self.sheet.goals.pop();
        self.reported.is_some()
    }

    pub(super) fn solution(&self) -> SolutionOf<P> {
        self.reported.clone().expect("a goal was taken")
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
        if std::mem::replace(&mut self.is_working, true) {
            meter.fail("an earlier call panicked, and lost a part of the search".into());
            return meter.sound();
        }
        let shift = Shift::new(problem, &mut self.sheet, meter, want, most);
        if shift.work_alone(self.threads != 1) {
            if self.pool.is_none() {
                let builder = ThreadPoolBuilder::new().num_threads(self.threads);
                self.pool = builder.thread_name(|_| "statewalk".into()).build().ok();
            }
            match &self.pool {
                Some(pool) => shift.work_together(pool),
                None => self.threads = 1,
            }
        }
        let outcome = shift.outcome();
        self.is_working = false;
        meter.sound()?;
        // A limit can wait for the next call, and a goal cannot.
        if self.sheet.goals.is_empty() { outcome } else { Ok(()) }
    }
}
