//! IDA*: depth-first searches under a rising bound on the cost so far plus the estimate.

use super::deepening::Deepening;
use super::dfs_stack::{Cut, DfsStack, Estimate, Repeats, Step, Visit, Visitor};
use super::run::{Reached, Run, Setup, Start, Want};
use super::transposition_table::TranspositionTable;
use crate::limits::Meter;
use crate::problem::cost::larger;
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf};

/// Iterative-deepening A*: finds the least cost if the heuristic never overestimates, in memory
/// that grows only with the depth.
///
/// It remembers nothing but its path, so it suits spaces with few ways to the same state, such as
/// sliding tiles. Those with many, such as grids, need [a table](Self::table_bytes). Further
/// solutions come cheapest first.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct IdaStar {
    table_bytes: usize,
}

impl IdaStar {
    /// Returns the engine, with no transposition table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps a transposition table of up to `bytes`, so that a state in it is searched only along
    /// the cheapest path known, and once in an iteration. Zero means none.
    ///
    /// The table grows as needed. When it is full, or the memory limit is near, the search goes on
    /// with what it holds. Each goal state is then reported once, and not each path to it, and
    /// [`Problem::successors_after`] is not used.
    ///
    /// ```
    /// use statewalk::{Engine, ErrorKind, IdaStar, from_fn};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [((x + 1) % 30, y), (x, (y + 1) % 30)].map(|to| (to, 1));
    /// let torus = from_fn((0, 0), steps, |&(x, _)| x == 30);
    /// let error = IdaStar::new().table_bytes(1 << 20).solve(torus).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::NoSolution);
    /// ```
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes;
        self
    }
}

impl<P: Problem> Engine<P> for IdaStar {}

impl<P: Problem> Start<P> for IdaStar {
    type Run = IdaStarRun<P>;

    fn start(&self, mut setup: Setup<'_, P>) -> IdaStarRun<P> {
        let mut run = IdaStarRun::new(setup.problem, setup.take_starts());
        run.iteration.deepening.ceiling = setup.ceiling.unwrap_or(P::Cost::MAX);
        if self.table_bytes > 0 && !setup.problem.is_tree() {
            run.iteration.table = Some(Box::new(TranspositionTable::new(self.table_bytes)));
            run.stack = run.stack.beside_a_table();
        }
        run
    }
}

#[derive(Clone, Copy)]
pub(super) struct Note<C> {
    heuristic: C,
    /// The greatest f on the path.
    peak: C,
}

/// One depth-first search under a bound.
pub(super) struct Iteration<P: Problem> {
    pub(super) deepening: Deepening<P::Cost>,
    table: Option<Box<TranspositionTable<P>>>,
}

impl<P: Problem> Visitor<P> for Iteration<P> {
    type Note = Note<P::Cost>;

    const TRACKS_CUT: bool = true;

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Note>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        if self.deepening.is_overshooting() {
            if self.deepening.allowance(meter.counts.expanded) == 0 {
                return Ok(Visit::Hold);
            }
            if self.deepening.is_beaten(step.note.peak) {
                return Ok(Visit::Skip);
            }
        }
        if let Some(table) = &mut self.table
            && !table.admit(problem, &step.state, step.cost, meter)?
        {
            return Ok(Visit::Skip);
        }
        Ok(if problem.is_goal(&step.state) && depth > 0 { Visit::Hold } else { Visit::Expand })
    }

    #[inline(always)]
    fn heuristic(note: &Self::Note) -> Option<P::Cost> {
        Some(note.heuristic)
    }

    #[inline(always)]
    fn note(&self, parent: &Self::Note, child: Estimate<P::Cost>) -> Self::Note {
        Note { heuristic: child.heuristic, peak: larger(parent.peak, child.f) }
    }

    #[inline(always)]
    fn keeps(&self, f: P::Cost) -> bool {
        f <= self.deepening.bound
    }
}

pub struct IdaStarRun<P: Problem> {
    pub(super) stack: DfsStack<P, Note<P::Cost>>,
    pub(super) iteration: Iteration<P>,
    pub(super) starts: Vec<P::State>,
    pub(super) next_start: usize,
    /// How many of the starts the table has been shown.
    tabled_starts: usize,
}

impl<P: Problem> Run<P> for IdaStarRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        loop {
            if !self.stack.search(problem, &mut self.iteration, meter)? {
                if !self.seed(problem, meter, want)? {
                    return Ok(Reached::End);
                }
            } else if self.iteration.deepening.give_up_if_spent(meter.counts.expanded) {
                self.begin_iteration();
            } else if self.reach_goal(problem, meter)? {
                self.iteration.deepening.note_solution(self.stack.tip().cost);
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn lower_bound(&self, _: &P) -> Option<P::Cost> {
        Some(self.iteration.deepening.lower_bound())
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        self.stack.shrink(problem, meter);
    }
}

impl<P: Problem> IdaStarRun<P> {
    pub(super) fn new(problem: &P, starts: Vec<P::State>) -> Self {
        let repeats = if problem.is_tree() { Repeats::Absent } else { Repeats::Ancestors };
        let iteration = Iteration { deepening: Deepening::new(), table: None };
        let stack = DfsStack::new(repeats);
        Self { stack, iteration, starts, next_start: 0, tabled_starts: 0 }
    }

    /// Enters the goal at the tip, and tells whether it is to be reported.
    fn reach_goal(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let (Iteration { deepening, table }, tip) = (&mut self.iteration, self.stack.tip());
        let peak = tip.note.peak;
        let is_reported = match table {
            Some(table) => {
                table.report_once(problem, &tip.state, meter, || deepening.reach_goal(peak))?
            }
            None => !deepening.covers(peak) && deepening.reach_goal(peak),
        };
        self.stack.enter();
        Ok(is_reported)
    }

    fn begin_iteration(&mut self) {
        self.stack.abandon();
        (self.stack.cut, self.next_start) = (Cut::NONE, 0);
        self.iteration.table.iter_mut().for_each(|table| table.begin_iteration());
    }

    /// Turns to the next start within the bound, in a new iteration if need be. Tells whether
    /// there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter, want: Want) -> Result<bool, ErrorKind> {
        self.table_goal_starts(problem, meter)?;
        while self.stack.is_empty() {
            let deepening = &mut self.iteration.deepening;
            let Some(start) = self.starts.get(self.next_start) else {
                deepening.cut.lower_to(self.stack.cut);
                // The first solution must be the cheapest even if a count was cut short before it.
                let in_order = want == Want::Paths || meter.counts.solutions == 0;
                if !deepening.deepen(meter.counts.expanded, in_order) {
                    meter.faults.has_met_ceiling |= deepening.has_met_ceiling();
                    return Ok(false);
                }
                self.begin_iteration();
                continue;
            };
            let heuristic = problem.heuristic(start);
            match meter.faults.estimate(heuristic) {
                Some(peak) if peak > deepening.bound => {
                    self.stack.cut.lower_to(Cut::at(peak, P::Cost::ZERO));
                }
                Some(peak) => self.stack.seed(problem, start, Note { heuristic, peak }, meter)?,
                None => meter.faults.check()?,
            }
            self.next_start += 1;
            meter.deadline.poll()?;
        }
        Ok(true)
    }

    /// A start that is a goal was reported before the search began.
    fn table_goal_starts(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let Some(table) = &mut self.iteration.table else { return Ok(()) };
        while let Some(start) = self.starts.get(self.tabled_starts) {
            if problem.is_goal(start) {
                table.report_once(problem, start, meter, || true)?;
            }
            self.tabled_starts += 1;
            meter.deadline.poll()?;
        }
        Ok(())
    }
}
