//! Depth-first search.

mod visited_set;

use self::visited_set::{Meeting, VisitedSet};
use super::dfs_stack::{DfsStack, Estimate, Step, Visit, Visitor};
use super::path::PathBuilder;
use super::run::{Reached, Run, Setup, Start, Want};
use crate::limits::Meter;
use crate::store::NodeId;
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};

/// Depth-first search: follows the first successor as far as it goes, then backs up.
///
/// It takes successors in the order given, does not use the heuristic, and promises nothing about
/// a solution's length. It is the engine for puzzles that are trees, and for counting solutions.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Dfs {
    visited: Visited,
    max_depth: Option<usize>,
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
        self.max_depth = Some(actions);
        self
    }
}

impl<P: Problem> Engine<P> for Dfs {}

impl<P: Problem> Start<P> for Dfs {
    type Run = DfsRun<P>;

    fn start(&self, mut setup: Setup<'_, P>) -> DfsRun<P> {
        let (repeats, lookup) = self.visited.for_depth_first(setup.problem.is_tree());
        let max_depth = self.max_depth.and_then(|depth| u32::try_from(depth).ok());
        let seen = lookup.map(|lookup| VisitedSet::new(setup.storage(lookup), max_depth));
        let (stack, starts) = (DfsStack::new(repeats), setup.take_starts());
        let mut run = DfsRun::new(stack, starts, max_depth.unwrap_or(u32::MAX));
        run.visitor.seen = seen;
        run
    }
}

#[derive(Clone, Copy)]
pub(super) struct Note<C> {
    /// In the visited set: the parent's node, or a start's own.
    node: NodeId,
    step: C,
}

pub(super) struct DfsVisitor<P: Problem> {
    pub(super) max_depth: u32,
    seen: Option<VisitedSet<P>>,
    /// The node of the step visited last. Zero without a visited set.
    node: NodeId,
}

impl<P: Problem> DfsVisitor<P> {
    /// A state at the limit is expanded only to learn whether the limit hides anything.
    #[inline(always)]
    fn expands_at(&self, depth: u32, meter: &Meter) -> bool {
        depth < self.max_depth || !meter.faults.pruned
    }
}

impl<P: Problem> Visitor<P> for DfsVisitor<P> {
    type Note = Note<P::Cost>;

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Note>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        let meeting = match &mut self.seen {
            Some(seen) if depth > 0 => {
                let path = (Some(step.note.node), step.cost, step.note.step);
                step.action.iter().for_each(|action| seen.learn(action));
                seen.meet(problem, &step.state, path, depth, meter)?
            }
            _ => Meeting::First(step.note.node),
        };
        let (Meeting::First(node) | Meeting::Shallower(node)) = meeting else {
            return Ok(Visit::Skip);
        };
        self.node = node;
        if depth > self.max_depth {
            return Ok(if meter.faults.pruned { Visit::Skip } else { Visit::Hold });
        }
        if problem.is_goal(&step.state) && depth > 0 && meeting == Meeting::First(node) {
            return Ok(Visit::Hold);
        }
        Ok(if self.expands_at(depth, meter) { Visit::Expand } else { Visit::Skip })
    }

    #[inline(always)]
    fn heuristic(_: &Self::Note) -> Option<P::Cost> {
        None
    }

    #[inline(always)]
    fn note(&self, _: &Self::Note, child: Estimate<P::Cost>) -> Self::Note {
        Note { node: self.node, step: child.step }
    }

    #[inline(always)]
    fn keeps(&self, _: P::Cost) -> bool {
        true
    }
}

pub struct DfsRun<P: Problem> {
    pub(super) stack: DfsStack<P, Note<P::Cost>>,
    pub(super) visitor: DfsVisitor<P>,
    pub(super) starts: Vec<P::State>,
    pub(super) next_start: usize,
}

impl<P: Problem> Run<P> for DfsRun<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            if !self.stack.search(problem, &mut self.visitor, meter)? {
                if !self.seed(problem, meter)? {
                    return Ok(Reached::End);
                }
                continue;
            }
            let is_too_deep = self.stack.depth() > self.visitor.max_depth;
            meter.faults.pruned |= is_too_deep;
            match self.visitor.expands_at(self.stack.depth(), meter) {
                true => self.stack.enter(),
                false => self.stack.leave(),
            }
            if !is_too_deep {
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        let VisitedSet { storage, action, .. } = self.visitor.seen.as_ref()?;
        PathBuilder { problem, storage, action }.to_closest(self.starts.iter())
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        self.stack.shrink(problem, meter);
        self.visitor.seen.iter_mut().for_each(|seen| seen.storage.shrink(&mut meter.memory));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        self.visitor.seen.into_iter().for_each(|seen| workspace.keep(seen.storage));
    }
}

impl<P: Problem> DfsRun<P> {
    pub(super) fn new(
        stack: DfsStack<P, Note<P::Cost>>,
        starts: Vec<P::State>,
        max_depth: u32,
    ) -> Self {
        let visitor = DfsVisitor { max_depth, seen: None, node: 0 };
        Self { stack, visitor, starts, next_start: 0 }
    }

    /// Turns to the next start, and tells whether there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(start) = self.starts.get(self.next_start) else { return Ok(false) };
        let mut id = 0;
        if let Some(seen) = &mut self.visitor.seen {
            // All starts are stored first, so that none is reached again from another.
            while let Some(start) = self.starts.get(seen.starts) {
                seen.meet(problem, start, (None, P::Cost::ZERO, P::Cost::ZERO), 0, meter)?;
                seen.starts += 1;
                meter.deadline.poll()?;
            }
            id = self.next_start.min(seen.storage.registry.len() as usize - 1) as NodeId;
        }
        self.stack.seed(problem, start, Note { node: id, step: P::Cost::ZERO }, meter)?;
        self.next_start += 1;
        meter.deadline.poll().map(|()| true)
    }
}
