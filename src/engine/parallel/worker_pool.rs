//! The jobs and the threads of one search, between calls of the scheduler.

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::job::Job;
use super::job_queue::JobQueue;
use super::scheduler::Scheduler;
use crate::engine::run::Want;
use crate::limits::Meter;
use crate::limits::threads;
use crate::{ErrorKind, Problem, SolutionOf};

pub(super) struct WorkerPool<P: Problem, J: Job<P>> {
    queue: JobQueue<P, J>,
    /// Zero leaves it to the rayon pool.
    threads: usize,
    /// For a caller outside any pool, made when a search first outlasts one time slice. Other users
    /// of the global pool could hold the search past a deadline.
    pool: Option<ThreadPool>,
    reported: Option<SolutionOf<P>>,
}

impl<P: Problem + Sync, J: Job<P>> WorkerPool<P, J>
where
    P::State: Send,
    P::Action: Send,
{
    pub(super) fn new(threads: usize) -> Self {
        Self { queue: JobQueue::new(), threads, pool: None, reported: None }
    }

    pub(super) fn assign(&mut self, job: J) {
        self.queue.add(job);
    }

    pub(super) fn is_idle(&self) -> bool {
        self.queue.is_done()
    }

    /// Takes what the jobs finished so far have learnt.
    pub(super) fn findings(&mut self) -> Option<J::Findings> {
        self.queue.findings.take()
    }

    pub(super) fn abandon(&mut self, problem: &P, meter: &mut Meter) {
        self.queue.take_all().for_each(|job| drop(job.finish(problem, meter)));
    }

    /// Makes the next goal the [`solution`](Self::solution), and tells whether there was one.
    pub(super) fn pop_goal(&mut self) -> bool {
        self.reported = self.queue.goals.pop();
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
        let scheduler = Scheduler::new(problem, &mut self.queue, meter, want, most);
        if scheduler.work_alone(self.threads != 1) {
            let count = threads::wanted(self.threads);
            if count > 1 && threads::is_in_pool() {
                rayon_core::in_place_scope(|scope| scheduler.work_together(scope, count));
            } else {
                if count > 1 && self.pool.is_none() {
                    let builder = ThreadPoolBuilder::new().num_threads(count - 1);
                    self.pool = builder.thread_name(|_| "statewalk".into()).build().ok();
                }
                match self.pool.as_ref().filter(|_| count > 1) {
                    Some(pool) => pool.in_place_scope(|scope| {
                        scheduler.work_together(scope, pool.current_num_threads() + 1);
                    }),
                    None => scheduler.continue_alone(),
                }
            }
        }
        let outcome = scheduler.outcome();
        meter.faults.check()?;
        // A limit can wait for the next call, and a goal cannot.
        if self.queue.goals.is_empty() { outcome } else { Ok(()) }
    }
}
