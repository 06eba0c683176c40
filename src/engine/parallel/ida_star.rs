//! IDA* on many threads: they share each iteration, and all finish it before the next begins.

use super::job::{Job, split_work};
use super::worker_pool::WorkerPool;
use crate::engine::deepening::Deepening;
use crate::engine::ida_star::IdaStarRun;
use crate::engine::run::{Reached, Run, Setup, Start, Want};
use crate::limits::Meter;
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf};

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
#[derive(Clone, Copy, Debug, Default)]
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
        let (workers, starts) = (WorkerPool::new(self.threads), setup.take_starts());
        let mut deepening = Deepening::new();
        deepening.ceiling = setup.ceiling.unwrap_or(P::Cost::MAX);
        ParallelIdaStarRun { workers, deepening, starts, has_begun: false }
    }
}

pub struct ParallelIdaStarRun<P: Problem<State: Send, Action: Send>> {
    workers: WorkerPool<P, IdaStarRun<P>>,
    deepening: Deepening<P::Cost>,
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
            self.begin_iteration(problem);
        }
        while !self.workers.pop_goal() {
            if let Some(seen) = self.workers.findings() {
                self.deepening.absorb(&seen);
            }
            if self.workers.is_idle() {
                let in_order = want == Want::Paths || meter.counts.solutions == 0;
                if !self.deepening.deepen(meter.counts.expanded, in_order) {
                    meter.faults.has_met_ceiling |= self.deepening.has_met_ceiling();
                    return Ok(Reached::End);
                }
                self.begin_iteration(problem);
            } else if self.deepening.give_up_if_spent(meter.counts.expanded) {
                self.workers.abandon(problem, meter);
                self.begin_iteration(problem);
            }
            self.workers.work(
                problem,
                meter,
                want,
                self.deepening.allowance(meter.counts.expanded),
            )?;
        }
        self.deepening.note_solution(self.workers.solution().cost());
        Ok(Reached::Goal)
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.workers.solution())
    }

    fn lower_bound(&self, _: &P) -> Option<P::Cost> {
        Some(self.deepening.lower_bound())
    }
}

impl<P: Problem<State: Send, Action: Send> + Sync> ParallelIdaStarRun<P> {
    fn begin_iteration(&mut self, problem: &P) {
        let mut job = IdaStarRun::new(problem, self.starts.clone());
        job.iteration.deepening = self.deepening.part();
        self.workers.assign(job);
    }
}

impl<P: Problem<State: Send, Action: Send>> Job<P> for IdaStarRun<P> {
    type Findings = Deepening<P::Cost>;

    fn split(&mut self, most_copied: u64, problem: &P, meter: &mut Meter) -> Option<Self> {
        let starts = (&mut self.starts, self.next_start);
        let (stack, starts) = split_work(&mut self.stack, starts, most_copied, problem, meter)?;
        let mut rest = IdaStarRun::new(problem, starts);
        (rest.stack, rest.iteration.deepening) = (stack, self.iteration.deepening.part());
        Some(rest)
    }

    fn finish(mut self, problem: &P, meter: &mut Meter) -> Self::Findings {
        self.stack.free(problem, meter);
        self.iteration.deepening.cut.lower_to(self.stack.cut);
        self.iteration.deepening
    }

    fn merge(mut one: Self::Findings, other: Self::Findings) -> Self::Findings {
        one.absorb(&other);
        one
    }
}
