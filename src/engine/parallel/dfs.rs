//! Depth-first search on many threads.

use super::job::{Job, split_work};
use super::worker_pool::WorkerPool;
use crate::engine::dfs::DfsRun;
use crate::engine::run::{Reached, Run, Setup, Start, Want};
use crate::limits::Meter;
use crate::{Dfs, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited};

/// Depth-first search on many threads, above all for counting solutions.
///
/// It keeps no visited set: like [`Dfs`] with [`Visited::Path`], it reports each path without a
/// cycle once. Solutions come in no fixed order. A panic in the problem's code reaches the caller.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::puzzles::sudoku::{Grid, Sudoku};
/// use statewalk::{Engine, Limits, ParallelDfs};
///
/// let empty: Grid = "................".parse()?;
/// let mut search = ParallelDfs::new().search(Sudoku::new(&empty));
/// assert_eq!(search.count_solutions(&Limits::new())?, 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ParallelDfs {
    dfs: Dfs,
    threads: usize,
}

impl ParallelDfs {
    /// Returns the engine, with the default number of [`threads`](Self::threads) and no depth limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many threads work at once. Zero, the default, means those of the rayon pool that the
    /// caller is in, and a search inside a pool gets no more than that. Outside a pool it means
    /// `RAYON_NUM_THREADS`, or else one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Follows no path of more than `actions` actions, as [`Dfs::max_depth`] does.
    pub fn max_depth(mut self, actions: usize) -> Self {
        self.dfs = self.dfs.max_depth(actions);
        self
    }
}

impl<P: Problem<State: Send, Action: Send> + Sync> Engine<P> for ParallelDfs {}

impl<P: Problem<State: Send, Action: Send> + Sync> Start<P> for ParallelDfs {
    type Run = ParallelDfsRun<P>;

    fn start(&self, setup: Setup<'_, P>) -> ParallelDfsRun<P> {
        let mut workers = WorkerPool::new(self.threads);
        workers.assign(self.dfs.visited(Visited::Path).start(setup));
        ParallelDfsRun(workers)
    }
}

pub struct ParallelDfsRun<P: Problem<State: Send, Action: Send>>(WorkerPool<P, DfsRun<P>>);

impl<P: Problem<State: Send, Action: Send> + Sync> Run<P> for ParallelDfsRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        while !self.0.pop_goal() {
            if self.0.is_idle() {
                return Ok(Reached::End);
            }
            self.0.work(problem, meter, want, u64::MAX)?;
        }
        Ok(Reached::Goal)
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.0.solution())
    }
}

impl<P: Problem<State: Send, Action: Send>> Job<P> for DfsRun<P> {
    type Findings = ();

    fn split(&mut self, most_copied: u64, problem: &P, meter: &mut Meter) -> Option<Self> {
        let starts = (&mut self.starts, self.next_start);
        let (stack, starts) = split_work(&mut self.stack, starts, most_copied, problem, meter)?;
        Some(DfsRun::new(stack, starts, self.visitor.max_depth))
    }

    fn finish(mut self, problem: &P, meter: &mut Meter) {
        self.stack.free(problem, meter);
    }

    fn merge((): (), (): ()) {}
}
