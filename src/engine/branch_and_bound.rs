//! Depth-first branch and bound.

use super::dfs_stack::DfsStack;
use super::dominance_table::{NoDominance, Pruning};
use super::incumbent::Incumbent;
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::cost::queue_order;
use crate::meter::Meter;
use crate::store::{Candidate, Node, Verdict};
use crate::{Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};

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
    /// As the problem gave it, for `heuristic_after`.
    heuristic: C,
    /// No solution through this state costs less.
    bound: C,
}

pub struct BranchAndBoundRun<P: Problem, D> {
    stack: DfsStack<P::State, P::Action, P::Cost, Note<P::Cost>>,
    incumbent: Incumbent<P>,
    /// The least cost at which each state was entered.
    seen: Option<Box<Storage<P::State, P::Cost>>>,
    /// The upcoming step is already in `seen`, and waits only for the dominance check.
    was_seen_first: bool,
    dominance: D,
    starts: Vec<P::State>,
    next_start: usize,
    tip_is_unexpanded: bool,
}

impl<P: Problem, D: Pruning<P>> Run<P> for BranchAndBoundRun<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            match self.tip_is_unexpanded {
                true => self.branch(problem, meter)?,
                false => meter.poll()?,
            }
            self.tip_is_unexpanded = false;
            let Some(step) = self.stack.upcoming() else {
                if self.seed(problem, meter)? {
                    continue;
                }
                return Ok(self.incumbent.conclude(true, meter));
            };
            let bound = step.note.bound;
            let is_wanted = self.incumbent.is_beaten_by(bound) && self.incumbent.admits(bound);
            if !is_wanted || !self.is_new(problem, meter)? {
                self.stack.skip(problem, meter);
            } else if self.stack.advance(problem, meter) {
                // No solution behind a goal is cheaper than the goal.
                if problem.is_goal(&self.stack.tip().state) {
                    self.incumbent.offer(self.stack.solution(), meter);
                    return Ok(Reached::Goal);
                }
                self.tip_is_unexpanded = true;
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn closest(&self, _: &P) -> Option<SolutionOf<P>> {
        self.best().cloned()
    }

    fn best(&self) -> Option<&SolutionOf<P>> {
        self.incumbent.solution()
    }

    fn improves(&self) -> bool {
        true
    }

    fn shrink(&mut self, meter: &mut Meter) {
        self.seen.iter_mut().for_each(|seen| seen.shrink_without_open_list(meter));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        self.seen.into_iter().for_each(|seen| workspace.keep(seen));
    }
}

impl<P: Problem, D: Pruning<P>> BranchAndBoundRun<P, D> {
    pub(super) fn new(engine: BranchAndBound, mut setup: Setup<'_, P>) -> Self {
        let (problem, starts) = (setup.problem, setup.take_starts());
        let (repeats, lookup) = engine.visited.for_depth_first(problem.is_tree());
        Self {
            stack: DfsStack::new(repeats),
            incumbent: Incumbent::new(problem, &starts),
            seen: lookup.map(|lookup| setup.storage(lookup)),
            was_seen_first: false,
            dominance: D::new(),
            starts,
            next_start: 0,
            tip_is_unexpanded: false,
        }
    }

    pub(super) fn capped(mut self, ceiling: P::Cost) -> Self {
        self.incumbent.cap(ceiling);
        self
    }

    /// Keeps the tip's successors that could beat the incumbent, the lowest bound first.
    #[inline(always)]
    fn branch(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let incumbent = &self.incumbent;
        self.stack.expand(problem, meter, |child, meter| {
            let (heuristic, bound) = child.estimate(problem, child.parent_note.heuristic, meter)?;
            Some((Note { heuristic, bound }, incumbent.is_beaten_by(bound)))
        })?;
        self.stack.sort_children(|left, right| queue_order(left.bound, right.bound));
        Ok(())
    }

    /// Tells whether the upcoming step is neither a dearer repeat nor dominated.
    #[inline(always)]
    fn is_new(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(step) = self.stack.upcoming() else { return Ok(false) };
        if let Some(seen) = self.seen.as_mut().filter(|_| !self.was_seen_first) {
            let node = Node::new(step.state.clone(), step.cost, None);
            let candidate = Candidate::new(node, step.cost);
            let offer = seen.registry.offer(&candidate, problem, meter)?;
            if offer.verdict == Verdict::Duplicate {
                return Ok(false);
            }
            seen.registry.accept(offer, candidate, meter);
            seen.registry[offer.id].close();
        }
        let is_admitted = self.dominance.admit(problem, &step.state, step.cost, meter);
        self.was_seen_first = is_admitted.is_err();
        is_admitted
    }

    /// Turns to the next start, and tells whether there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(start) = self.starts.get(self.next_start) else { return Ok(false) };
        let heuristic = problem.heuristic(start);
        if let Some(bound) = meter.estimate(heuristic) {
            self.stack.seed(problem, start, Note { heuristic, bound }, meter)?;
        }
        self.next_start += 1;
        meter.sound().map(|()| true)
    }
}
