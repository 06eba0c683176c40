//! Depth-first search.

use super::dfs_stack::{DfsStack, Estimate, Step, Verdict, Visit, Visitor};
use super::path::{PathBuilder, UnitAction};
use super::run::{Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::limits::Meter;
use crate::store::{Budgeted, Entry, Node, NodeId};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};

/// Depth-first search: follows the first successor as far as it goes, then backs up.
///
/// It takes successors in the order given, does not use the heuristic, and promises nothing about
/// a solution's length. It is the engine for puzzles that are trees, and for counting solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Dfs {
    visited: Visited,
    pub(super) max_depth: Option<u32>,
}

impl Dfs {
    /// Returns the engine, with a hash set of visited states and no depth limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how repeated states are noticed. With [`Visited::Path`] and [`Visited::None`], memory
    /// grows only with the depth.
    pub fn visited(mut self, visited: Visited) -> Self {
        self.visited = visited;
        self
    }

    /// Follows no path of more than `actions` actions.
    ///
    /// Every solution within the limit is still found. If the limit cut anything off, the search
    /// ends in [`ErrorKind::Pruned`].
    pub fn max_depth(mut self, actions: usize) -> Self {
        self.max_depth = u32::try_from(actions).ok().filter(|&depth| depth < u32::MAX);
        self
    }
}

impl<P: Problem> Engine<P> for Dfs {}

impl<P: Problem> Start<P> for Dfs {
    type Run = DfsRun<P>;

    fn start(&self, mut setup: Setup<'_, P>) -> DfsRun<P> {
        let mut visitor = DfsVisitor::new(self.max_depth.unwrap_or(u32::MAX));
        visitor.seen = self.visited.lookup(setup.problem.is_tree()).map(|it| setup.storage(it));
        if let Some(seen) = &mut visitor.seen
            && self.max_depth.is_some()
            && UnitAction::<P::Action>::APPLIES
        {
            seen.registry.allow_stale_costs();
        }
        let stack = DfsStack::new(setup.problem, setup.take_starts(), self.visited, false);
        DfsRun { stack, visitor, starts_stored: 0 }
    }
}

pub struct DfsRun<P: Problem> {
    stack: DfsStack<P, DfsVisitor<P>>,
    visitor: DfsVisitor<P>,
    starts_stored: usize,
}

impl<P: Problem> Run<P> for DfsRun<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        // All starts are stored first, so that none is reached again from another.
        while self.visitor.seen.is_some()
            && let Some(start) = self.stack.starts.get(self.starts_stored)
        {
            self.visitor.enter(problem, start, P::Cost::ZERO, None, 0, meter)?;
            self.starts_stored += 1;
            meter.deadline.poll()?;
        }
        self.stack.search(problem, &mut self.visitor, meter)
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        let (storage, action) = (self.visitor.seen.as_ref()?, &self.visitor.action);
        PathBuilder { problem, storage, action }.to_closest(self.stack.starts.iter())
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        self.stack.shrink(problem, meter);
        self.visitor.seen.iter_mut().for_each(|seen| seen.shrink(&mut meter.memory));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        self.visitor.seen.into_iter().for_each(|seen| workspace.keep(seen));
    }
}

/// The step from a node of the visited set. A start has its own node.
#[derive(Clone, Copy)]
pub(super) struct Link<C> {
    node: NodeId,
    step: C,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Never,
    /// Only deeper, where the depth limit may have hidden what lies below.
    Deeper,
    Before,
}

pub(super) struct DfsVisitor<P: Problem> {
    /// `u32::MAX` for none.
    pub(super) max_depth: u32,
    /// The visited set. Under a depth limit, its `ids` are the least depth of each node.
    seen: Option<Box<Storage<P::State, P::Cost>>>,
    action: UnitAction<P::Action>,
    /// The node of the step visited last.
    node: NodeId,
}

impl<P: Problem> DfsVisitor<P> {
    pub(super) fn new(max_depth: u32) -> Self {
        Self { max_depth, seen: None, action: UnitAction::new(), node: 0 }
    }

    /// A state at the limit is expanded only to learn whether the limit hides anything.
    #[inline(always)]
    fn expands_at(&self, depth: u32, meter: &Meter) -> bool {
        depth < self.max_depth || !meter.faults.pruned
    }

    /// Puts `state` in the visited set, if there is one, and tells when it was seen.
    #[inline(always)]
    fn enter(
        &mut self,
        problem: &P,
        state: &P::State,
        g: P::Cost,
        link: Option<Link<P::Cost>>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Seen, ErrorKind> {
        let Some(Storage { registry, ids: depths, .. }) = self.seen.as_deref_mut() else {
            return Ok(Seen::Never);
        };
        let entry = registry.locate(state, problem, meter)?;
        let (seen, id) = match entry {
            Entry::Vacant(..) if depth > self.max_depth => {
                meter.faults.pruned = true;
                return Ok(Seen::Before);
            }
            Entry::Vacant(..) => {
                if self.max_depth < u32::MAX {
                    depths.push_within(depth, &mut meter.memory)?;
                }
                (Seen::Never, registry.len())
            }
            Entry::Known(id) if depths.get(id as usize).is_some_and(|&least| depth < least) => {
                if UnitAction::<P::Action>::APPLIES {
                    registry.keep_path_costs(meter)?;
                }
                depths[id as usize] = depth;
                (Seen::Deeper, id)
            }
            Entry::Known(_) => return Ok(Seen::Before),
        };
        let node = Node::new(state.clone(), g, link.map(|link| link.node));
        registry.store(entry, node, link.map_or(P::Cost::ZERO, |link| link.step), problem, meter);
        self.node = id;
        Ok(seen)
    }
}

impl<P: Problem> Visitor<P> for DfsVisitor<P> {
    type Label = Link<P::Cost>;

    fn start(&mut self, _: &P, _: &P::State, index: usize, _: &mut Meter) -> Option<Self::Label> {
        let last = self.seen.as_ref().map_or(0, |seen| seen.registry.len() - 1);
        self.node = last.min(index as NodeId);
        Some(Link { node: self.node, step: P::Cost::ZERO })
    }

    #[inline(always)]
    fn label(&self, _: &Self::Label, step: P::Cost, _: Estimate<P::Cost>) -> Self::Label {
        Link { node: self.node, step }
    }

    #[inline(always)]
    fn heuristic(_: &Self::Label) -> Option<P::Cost> {
        None
    }

    #[inline(always)]
    fn keeps(&self, _: P::Cost) -> bool {
        true
    }

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Label>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        let mut seen = Seen::Never;
        if let Some(action) = step.action.as_ref().filter(|_| self.seen.is_some()) {
            if UnitAction::<P::Action>::APPLIES {
                self.action.learn(action.clone());
            }
            seen = self.enter(problem, &step.state, step.g, Some(step.label), depth, meter)?;
        }
        if seen == Seen::Before {
            return Ok(Visit::Skip);
        }
        if depth > self.max_depth {
            return Ok(if meter.faults.pruned { Visit::Skip } else { Visit::Decide });
        }
        if problem.is_goal(&step.state) && depth > 0 && seen == Seen::Never {
            return Ok(Visit::Decide);
        }
        Ok(if self.expands_at(depth, meter) { Visit::Expand } else { Visit::Skip })
    }

    /// The step is a goal, or the first one past the depth limit.
    fn decide(
        &mut self,
        _: &P,
        _: &Step<P, Self::Label>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Verdict, ErrorKind> {
        meter.faults.pruned |= depth > self.max_depth;
        Ok(Verdict { is_solution: depth <= self.max_depth, expands: self.expands_at(depth, meter) })
    }
}
