//! Depth-first search and IDA* on many threads.

use super::scheduler::Workers;
use crate::engine::dfs::DfsVisitor;
use crate::engine::dfs_stack::Divisible;
use crate::engine::ida_star::{Iteration, Thresholds};
use crate::engine::run::{Reached, Run, Setup, Start, Want};
use crate::limits::Meter;
use crate::{Dfs, Engine, ErrorKind, Problem, SearchError, SolutionOf};

/// Depth-first search on many threads, above all for counting solutions.
///
/// It keeps no visited set: like [`Dfs`] with [`Visited::Path`](crate::Visited::Path), it reports each path without a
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    fn start(&self, mut setup: Setup<'_, P>) -> ParallelDfsRun<P> {
        let visitor = DfsVisitor::new(self.dfs.max_depth.unwrap_or(u32::MAX));
        let mut workers = Workers::new(self.threads, visitor);
        workers.jobs.begin(setup.problem, setup.take_starts());
        ParallelDfsRun(workers)
    }
}

pub struct ParallelDfsRun<P: Problem>(Workers<P, DfsVisitor<P>>);

impl<P: Problem<State: Send, Action: Send> + Sync> Run<P> for ParallelDfsRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        while self.0.jobs.next_goal().is_none() {
            if self.0.jobs.is_done() {
                return Ok(Reached::End);
            }
            self.0.work(problem, meter, want, u64::MAX)?;
        }
        Ok(Reached::Goal)
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.0.jobs.solution())
    }
}

impl<P: Problem> Divisible<P> for DfsVisitor<P> {
    fn divide(&self) -> Self {
        Self::new(self.max_depth)
    }
}

/// [`IdaStar`](crate::IdaStar) on many threads, with the same least cost and the same limits.
///
/// Which of several cheapest solutions comes first, and the counts in the statistics, vary from
/// run to run. A panic in the problem's code reaches the caller.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::puzzles::npuzzle::{Goal, NPuzzle};
/// use statewalk::{Engine, ParallelIdaStar};
///
/// let puzzle: NPuzzle = NPuzzle::new(&"8 6 7 2 5 4 3 0 1".parse()?, Goal::BlankLast)?;
/// assert_eq!(ParallelIdaStar::new().threads(2).solve(puzzle)?.cost(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ParallelIdaStar {
    threads: usize,
}

impl ParallelIdaStar {
    /// Returns the engine, with the default number of [`threads`](Self::threads).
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
}

impl<P: Problem<State: Send, Action: Send> + Sync> Engine<P> for ParallelIdaStar {}

impl<P: Problem<State: Send, Action: Send> + Sync> Start<P> for ParallelIdaStar {
    type Run = ParallelIdaStarRun<P>;

    fn start(&self, mut setup: Setup<'_, P>) -> ParallelIdaStarRun<P> {
        let iteration = Iteration { thresholds: Thresholds::new(setup.ceiling), table: None };
        let workers = Workers::new(self.threads, iteration);
        ParallelIdaStarRun { workers, starts: setup.take_starts(), has_begun: false }
    }
}

/// The threads share each iteration, and all finish it before the next begins.
pub struct ParallelIdaStarRun<P: Problem> {
    workers: Workers<P, Iteration<P>>,
    starts: Vec<P::State>,
    has_begun: bool,
}

impl<P: Problem<State: Send, Action: Send> + Sync> Run<P> for ParallelIdaStarRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        if !self.has_begun {
            // Each iteration works on a copy of the starts.
            let owned: usize = self.starts.iter().map(|start| problem.heap_bytes(start)).sum();
            meter.memory.claim(size_of_val(&self.starts[..]) + owned)?;
            self.has_begun = true;
            self.workers.jobs.begin(problem, self.starts.clone());
        }
        loop {
            let jobs = &mut self.workers.jobs;
            if let Some(cost) = jobs.next_goal() {
                jobs.whole.thresholds.note_solution(cost);
                return Ok(Reached::Goal);
            }
            let is_done = jobs.is_done();
            if is_done && !jobs.whole.thresholds.raise(want, meter) {
                return Ok(Reached::End);
            }
            if is_done || jobs.whole.thresholds.give_up_if_spent(meter) {
                jobs.abandon(problem, meter);
                jobs.begin(problem, self.starts.clone());
            }
            let allowance = jobs.whole.thresholds.allowance(meter);
            self.workers.work(problem, meter, want, allowance)?;
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.workers.jobs.solution())
    }

    fn lower_bound(&self, _: &P) -> Option<P::Cost> {
        Some(self.workers.jobs.whole.thresholds.lower_bound())
    }
}
