//! Depth-first branch and bound.

use super::incumbent::Incumbent;
use crate::cost::queue_order;
use crate::meter::Meter;
use crate::run::{KeepsBest, Reached, Run, Start, Want};
use crate::store::{AdmitAll, Node, Nodes, Screen, Trail};
use crate::{Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited};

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
    type Run = BranchAndBoundRun<P, AdmitAll>;

    fn start(&self, problem: &P, starts: Vec<P::State>) -> Self::Run {
        BranchAndBoundRun::new(*self, problem, starts)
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
    trail: Trail<P::State, P::Action, P::Cost, Note<P::Cost>>,
    incumbent: Incumbent<P>,
    /// The least cost at which each state was entered.
    seen: Option<Nodes<P::State, P::Cost>>,
    /// The upcoming step is already in `seen`, and waits only for the screen.
    was_seen_first: bool,
    screen: D,
    starts: Vec<P::State>,
    next_start: usize,
    tip_is_unexpanded: bool,
}

impl<P: Problem, D: Screen<P>> Run<P> for BranchAndBoundRun<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            match self.tip_is_unexpanded {
                true => self.branch(problem, meter)?,
                false => meter.poll()?,
            }
            self.tip_is_unexpanded = false;
            let Some(step) = self.trail.upcoming() else {
                if self.seed(problem, meter)? {
                    continue;
                }
                return Ok(self.incumbent.conclude(true, meter));
            };
            let bound = step.note.bound;
            let is_wanted = self.incumbent.is_beaten_by(bound) && self.incumbent.admits(bound);
            if !is_wanted || !self.is_new(problem, meter)? {
                self.trail.skip(problem, meter);
            } else if self.trail.advance(problem, meter) {
                // No solution behind a goal is cheaper than the goal.
                if problem.is_goal(&self.trail.tip().state) {
                    self.incumbent.offer(self.trail.solution(), meter);
                    return Ok(Reached::Goal);
                }
                self.tip_is_unexpanded = true;
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.trail.solution())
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
}

impl<P: Problem, D: Screen<P>> BranchAndBoundRun<P, D> {
    pub(super) fn new(engine: BranchAndBound, problem: &P, starts: Vec<P::State>) -> Self {
        let (repeats, lookup) = engine.visited.for_depth_first(problem.is_tree());
        Self {
            trail: Trail::new(repeats),
            incumbent: Incumbent::new(problem, &starts),
            seen: lookup.map(Nodes::new),
            was_seen_first: false,
            screen: D::new(),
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
        self.trail.expand(problem, meter, |child, meter| {
            let (heuristic, bound) = child.estimate(problem, child.parent_note.heuristic, meter)?;
            Some((Note { heuristic, bound }, incumbent.is_beaten_by(bound)))
        })?;
        self.trail.sort_children(|left, right| queue_order(left.bound, right.bound));
        Ok(())
    }

    /// Tells whether the upcoming step is neither a dearer repeat nor dominated.
    #[inline(always)]
    fn is_new(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(step) = self.trail.upcoming() else { return Ok(false) };
        if let Some(seen) = self.seen.as_mut().filter(|_| !self.was_seen_first) {
            let node = Node::new(step.state.clone(), step.cost, None);
            if seen.keep_cheaper(problem, node, meter)?.is_none() {
                return Ok(false);
            }
        }
        let is_admitted = self.screen.admits(problem, &step.state, step.cost, meter);
        self.was_seen_first = is_admitted.is_err();
        is_admitted
    }

    /// Turns to the next start, and tells whether there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(start) = self.starts.get(self.next_start) else { return Ok(false) };
        let heuristic = problem.heuristic(start);
        if let Some(bound) = meter.estimate(heuristic) {
            self.trail.seed(problem, start, Note { heuristic, bound }, meter)?;
        }
        self.next_start += 1;
        meter.sound().map(|()| true)
    }
}
