//! Depth-first branch and bound.

use super::dfs_stack::{DfsStack, Estimate, Step, Verdict, Visit, Visitor};
use super::dominance_table::{NoDominance, Pruning};
use super::incumbent::Incumbent;
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::limits::Meter;
use crate::problem::cost::total_order;
use crate::store::{Entry, Node};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};

/// Depth-first branch and bound: reports ever cheaper solutions, and proves the last one optimal
/// if the heuristic never overestimates.
///
/// It tries the most promising successor first, and leaves out whatever cannot beat its best
/// solution. It suits problems in which every deep path ends in some solution, such as tours and
/// schedules: there is an answer at once, and memory grows only with the depth.
///
/// [`solve`](Engine::solve) returns the optimum. Under limits, use
/// [`Search::optimize`](crate::Search::optimize) and [`Search::best`](crate::Search::best).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct BranchAndBound {
    visited: Visited,
}

impl BranchAndBound {
    /// Returns the engine, which remembers only its path.
    pub fn new() -> Self {
        Self { visited: Visited::Path }
    }

    /// Sets how repeated states are noticed. With [`Visited::Hash`], a state is searched again
    /// only if it is reached more cheaply than before.
    pub fn visited(mut self, visited: Visited) -> Self {
        self.visited = visited;
        self
    }
}

impl Default for BranchAndBound {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem> Engine<P> for BranchAndBound {}
impl KeepsBest for BranchAndBound {}

impl<P: Problem> Start<P> for BranchAndBound {
    type Run = BranchAndBoundRun<P, NoDominance>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BranchAndBoundRun::new(*self, setup)
    }
}

/// All that may rule a step out.
struct Bounding<P: Problem, D> {
    incumbent: Incumbent<P>,
    /// The least cost at which each state was entered.
    seen: Option<Box<Storage<P::State, P::Cost>>>,
    /// The tip is already in `seen`, and waits only for the dominance check.
    was_seen_first: bool,
    dominance: D,
}

impl<P: Problem, D: Pruning<P>> Visitor<P> for Bounding<P, D> {
    type Label = Estimate<P::Cost>;

    fn start(
        &mut self,
        problem: &P,
        state: &P::State,
        _: usize,
        meter: &mut Meter,
    ) -> Option<Self::Label> {
        let h = problem.heuristic(state);
        Some(Estimate { h, f: meter.faults.estimate(h)? })
    }

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Label>,
        _: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        if !self.incumbent.is_beaten_by(step.label.f) {
            return Ok(Visit::Skip);
        }
        if !self.incumbent.is_within_ceiling(step.label.f) {
            return Ok(if self.incumbent.has_met_ceiling { Visit::Skip } else { Visit::Decide });
        }
        if !self.admit(problem, step, meter)? {
            return Ok(Visit::Skip);
        }
        Ok(if problem.is_goal(&step.state) { Visit::Decide } else { Visit::Expand })
    }

    /// The step is a goal or over the ceiling. Either way, nothing behind it is wanted.
    fn decide(
        &mut self,
        _: &P,
        step: &Step<P, Self::Label>,
        _: u32,
        _: &mut Meter,
    ) -> Result<Verdict, ErrorKind> {
        Ok(Verdict { is_solution: self.incumbent.admit(step.label.f), expands: false })
    }

    #[inline(always)]
    fn heuristic(label: &Self::Label) -> Option<P::Cost> {
        Some(label.h)
    }

    #[inline(always)]
    fn label(&self, _: &Self::Label, _: P::Cost, child: Self::Label) -> Self::Label {
        child
    }

    #[inline(always)]
    fn keeps(&self, f: P::Cost) -> bool {
        self.incumbent.is_beaten_by(f)
    }

    /// The lowest f goes first.
    #[inline(always)]
    fn order(siblings: &mut [Step<P, Self::Label>]) {
        siblings.sort_by(|left, right| total_order(left.label.f, right.label.f));
    }
}

impl<P: Problem, D: Pruning<P>> Bounding<P, D> {
    /// Remembers `step` unless it is a dearer repeat or dominated, and tells whether it did.
    #[inline(always)]
    fn admit(
        &mut self,
        problem: &P,
        step: &Step<P, Estimate<P::Cost>>,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        if let Some(seen) = self.seen.as_mut().filter(|_| !self.was_seen_first) {
            let registry = &mut seen.registry;
            let entry = registry.locate(&step.state, problem, meter)?;
            if matches!(entry, Entry::Known(id) if !registry[id].is_improved_by(step.g, P::Cost::ZERO))
            {
                return Ok(false);
            }
            let node = Node::new(step.state.clone(), step.g, None);
            registry.store(entry, node, P::Cost::ZERO, problem, meter);
        }
        let is_admitted = self.dominance.admit(problem, &step.state, step.g, meter);
        self.was_seen_first = is_admitted.is_err();
        is_admitted
    }
}

pub struct BranchAndBoundRun<P: Problem, D: Pruning<P>> {
    stack: DfsStack<P, Bounding<P, D>>,
    bounding: Bounding<P, D>,
}

impl<P: Problem, D: Pruning<P>> Run<P> for BranchAndBoundRun<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        let reached = self.stack.search(problem, &mut self.bounding, meter)?;
        match reached {
            Reached::Goal => _ = self.bounding.incumbent.offer(self.stack.solution(), meter),
            Reached::End => self.bounding.incumbent.conclude(true, meter),
        }
        Ok(reached)
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn closest(&self, _: &P) -> Option<SolutionOf<P>> {
        self.best().cloned()
    }

    fn incumbent(&self) -> Option<&Incumbent<P>> {
        Some(&self.bounding.incumbent)
    }

    fn incumbent_mut(&mut self) -> Option<&mut Incumbent<P>> {
        Some(&mut self.bounding.incumbent)
    }

    fn lower_bound(&self, problem: &P) -> Option<P::Cost> {
        let least = self.stack.least_untried_f(problem, |label| label.f);
        Some(self.bounding.incumbent.lower_bound(least))
    }

    fn improves(&self) -> bool {
        true
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        self.stack.shrink(problem, meter);
        self.bounding.seen.iter_mut().for_each(|seen| seen.shrink(&mut meter.memory));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        self.bounding.seen.into_iter().for_each(|seen| workspace.keep(seen));
    }
}

impl<P: Problem, D: Pruning<P>> BranchAndBoundRun<P, D> {
    pub(super) fn new(engine: BranchAndBound, mut setup: Setup<'_, P>) -> Self {
        let (problem, starts) = (setup.problem, setup.take_starts());
        let bounding = Bounding {
            incumbent: Incumbent::new(problem, &starts, setup.ceiling),
            seen: engine.visited.lookup(problem.is_tree()).map(|lookup| setup.storage(lookup)),
            was_seen_first: false,
            dominance: D::new(),
        };
        Self { stack: DfsStack::new(problem, starts, engine.visited, D::PRUNES), bounding }
    }
}
