//! IDA*: depth-first searches under a rising bound on the cost so far plus the estimate.

use super::deepening::Deepening;
use super::dfs_stack::{DfsStack, Repeats};
use super::run::{Reached, Run, Setup, Start, Want};
use crate::cost::larger;
use crate::meter::Meter;
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf};

/// Iterative-deepening A*: finds the least cost if the heuristic never overestimates, in memory
/// that grows only with the depth.
///
/// It remembers nothing but its path, so it suits spaces with few ways to the same state, such as
/// sliding tiles, and not those with many, such as grids. Further solutions come cheapest first.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct IdaStar {}

impl IdaStar {
    /// Returns the engine.
    pub fn new() -> Self {
        Self {}
    }
}

impl<P: Problem> Engine<P> for IdaStar {}

impl<P: Problem> Start<P> for IdaStar {
    type Run = IdaStarRun<P>;

    fn start(&self, mut setup: Setup<'_, P>) -> IdaStarRun<P> {
        IdaStarRun::new(setup.problem, setup.take_starts())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Note<C> {
    /// As the problem gave it, even if negative, for `heuristic_after`.
    heuristic: C,
    /// The greatest f on the path.
    peak: C,
}

pub struct IdaStarRun<P: Problem> {
    pub(super) stack: DfsStack<P::State, P::Action, P::Cost, Note<P::Cost>>,
    pub(super) deepening: Deepening<P::Cost>,
    pub(super) starts: Vec<P::State>,
    pub(super) next_start: usize,
    tip_is_unexpanded: bool,
}

impl<P: Problem> Run<P> for IdaStarRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        let mut expands = std::mem::take(&mut self.tip_is_unexpanded);
        loop {
            match std::mem::take(&mut expands) {
                true => {
                    self.expand(problem, meter).inspect_err(|_| self.tip_is_unexpanded = true)?
                }
                false => meter.poll()?,
            }
            if self.stack.upcoming().is_none() && !self.seed(problem, meter, want)? {
                return Ok(Reached::End);
            }
            if self.deepening.is_overshooting() && self.curbs_overshoot(problem, meter) {
                continue;
            }
            expands = self.stack.advance(problem, meter);
            if !expands {
                continue;
            }
            let tip = self.stack.tip();
            if problem.is_goal(&tip.state) && tip.depth > 0 && self.deepening.reports(tip.note.peak)
            {
                self.tip_is_unexpanded = true;
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }
}

impl<P: Problem> IdaStarRun<P> {
    pub(super) fn new(problem: &P, starts: Vec<P::State>) -> Self {
        let repeats = if problem.is_tree() { Repeats::Absent } else { Repeats::Ancestors };
        let (stack, deepening) = (DfsStack::new(repeats), Deepening::new());
        Self { stack, deepening, starts, next_start: 0, tip_is_unexpanded: false }
    }

    pub(super) fn capped(mut self, ceiling: P::Cost) -> Self {
        self.deepening.ceiling = ceiling;
        self
    }

    /// Keeps the tip's successors that lie within the bound.
    #[inline(always)]
    fn expand(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let (bound, cut) = (self.deepening.bound, &mut self.deepening.cut);
        self.stack.expand(
            problem,
            meter,
            #[inline(always)]
            move |child, meter| {
                let known = child.parent_note;
                let (heuristic, f) = child.estimate(problem, known.heuristic, meter)?;
                let is_within = f <= bound;
                cut.note(f, child.step, is_within);
                Some((Note { heuristic, peak: larger(known.peak, f) }, is_within))
            },
        )
    }

    /// Turns to the next start within the bound, in a new iteration if need be. Tells whether
    /// there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter, want: Want) -> Result<bool, ErrorKind> {
        while self.stack.upcoming().is_none() {
            let Some(start) = self.starts.get(self.next_start) else {
                // The first solution must be the cheapest even if a count was cut short before it.
                let in_order = want == Want::Paths || meter.solutions == 0;
                if !self.deepening.deepen(meter.expanded, in_order) {
                    meter.pruned |= self.deepening.has_met_ceiling();
                    return Ok(false);
                }
                self.next_start = 0;
                continue;
            };
            let heuristic = problem.heuristic(start);
            match meter.estimate(heuristic) {
                Some(peak) if peak > self.deepening.bound => {
                    self.deepening.cut.note(peak, P::Cost::ZERO, false);
                }
                Some(peak) => self.stack.seed(problem, start, Note { heuristic, peak }, meter)?,
                None => meter.sound()?,
            }
            self.next_start += 1;
            meter.poll()?;
        }
        Ok(true)
    }

    /// Drops the upcoming step, or the whole iteration, if it is of no more use. Tells whether it
    /// did.
    #[inline(never)]
    fn curbs_overshoot(&mut self, problem: &P, meter: &mut Meter) -> bool {
        if self.deepening.gives_up(meter.expanded) {
            self.stack.abandon(problem, meter);
            self.next_start = 0;
            return true;
        }
        let is_beaten =
            self.stack.upcoming().is_some_and(|it| self.deepening.is_beaten(it.note.peak));
        if is_beaten {
            self.stack.skip(problem, meter);
        }
        is_beaten
    }
}
