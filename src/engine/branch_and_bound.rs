//! Depth-first branch and bound.

use super::dfs_stack::{DfsStack, Estimate, Step, Visit, Visitor};
use super::dominance_table::{NoDominance, Pruning};
use super::incumbent::Incumbent;
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::limits::Meter;
use crate::problem::cost::{larger, smaller, total_order};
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
#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy)]
struct Note<C> {
    heuristic: C,
    /// No solution through this state costs less.
    bound: C,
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
    type Note = Note<P::Cost>;

    const ORDERS: bool = true;

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Note>,
        _: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        if !self.incumbent.is_beaten_by(step.note.bound) {
            return Ok(Visit::Skip);
        }
        if !self.incumbent.is_within_ceiling(step.note.bound) {
            return Ok(if self.incumbent.has_met_ceiling { Visit::Skip } else { Visit::Hold });
        }
        if !self.admit(problem, step, meter)? {
            return Ok(Visit::Skip);
        }
        Ok(if problem.is_goal(&step.state) { Visit::Hold } else { Visit::Expand })
    }

    #[inline(always)]
    fn heuristic(note: &Self::Note) -> Option<P::Cost> {
        Some(note.heuristic)
    }

    #[inline(always)]
    fn note(&self, _: &Self::Note, child: Estimate<P::Cost>) -> Self::Note {
        Note { heuristic: child.heuristic, bound: child.f }
    }

    #[inline(always)]
    fn keeps(&self, f: P::Cost) -> bool {
        self.incumbent.is_beaten_by(f)
    }

    /// The lowest bound goes first.
    #[inline(always)]
    fn order(siblings: &mut [Step<P, Self::Note>]) {
        siblings.sort_by(|left, right| total_order(left.note.bound, right.note.bound));
    }
}

impl<P: Problem, D: Pruning<P>> Bounding<P, D> {
    /// Remembers `step` unless it is a dearer repeat or dominated, and tells whether it did.
    #[inline(always)]
    fn admit(
        &mut self,
        problem: &P,
        step: &Step<P, Note<P::Cost>>,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        if let Some(seen) = self.seen.as_mut().filter(|_| !self.was_seen_first) {
            let registry = &mut seen.registry;
            let entry = registry.locate(&step.state, problem, meter)?;
            if matches!(entry, Entry::Known(id) if !registry[id].is_improved_by(step.cost, P::Cost::ZERO))
            {
                return Ok(false);
            }
            let node = Node::new(step.state.clone(), step.cost, None);
            registry.store(entry, node, P::Cost::ZERO, problem, meter);
        }
        let is_admitted = self.dominance.admit(problem, &step.state, step.cost, meter);
        self.was_seen_first = is_admitted.is_err();
        is_admitted
    }
}

pub struct BranchAndBoundRun<P: Problem, D> {
    stack: DfsStack<P, Note<P::Cost>>,
    bounding: Bounding<P, D>,
    starts: Vec<P::State>,
    next_start: usize,
}

impl<P: Problem, D: Pruning<P>> Run<P> for BranchAndBoundRun<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            if !self.stack.search(problem, &mut self.bounding, meter)? {
                if !self.seed(problem, meter)? {
                    self.bounding.incumbent.conclude(true, meter);
                    return Ok(Reached::End);
                }
                continue;
            }
            // No solution behind a goal is cheaper than the goal.
            self.stack.leave();
            if self.bounding.incumbent.admit(self.stack.tip().note.bound) {
                self.bounding.incumbent.offer(self.stack.solution(), meter);
                return Ok(Reached::Goal);
            }
        }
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
        let unseeded = self.starts[self.next_start..].iter().map(|start| problem.heuristic(start));
        let on_stack = self.stack.least_untried_peak(|note| note.bound);
        let least = unseeded.map(|h| larger(P::Cost::ZERO, h)).fold(on_stack, smaller);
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
        let (repeats, lookup) = engine.visited.for_depth_first(problem.is_tree());
        let stack = DfsStack::new(repeats);
        let bounding = Bounding {
            incumbent: Incumbent::new(problem, &starts, setup.ceiling),
            seen: lookup.map(|lookup| setup.storage(lookup)),
            was_seen_first: false,
            dominance: D::new(),
        };
        let stack = if D::PRUNES { stack.beside_a_table() } else { stack };
        Self { stack, bounding, starts, next_start: 0 }
    }

    /// Turns to the next start, and tells whether there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(start) = self.starts.get(self.next_start) else { return Ok(false) };
        let heuristic = problem.heuristic(start);
        if let Some(bound) = meter.faults.estimate(heuristic) {
            self.stack.seed(problem, start, Note { heuristic, bound }, meter)?;
        }
        self.next_start += 1;
        meter.faults.check().and(meter.deadline.poll()).map(|()| true)
    }
}
