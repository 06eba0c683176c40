//! Depth-first search.

use super::dfs_stack::DfsStack;
use super::path::{PathBuilder, UnitAction};
use super::run::{Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::meter::Meter;
use crate::store::{Budgeted, Candidate, Node, NodeId, Verdict};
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
        let seen = lookup.map(|lookup| Seen::new(setup.storage(lookup), max_depth));
        let (stack, starts) = (DfsStack::new(repeats), setup.take_starts());
        DfsRun { seen, ..DfsRun::new(stack, starts, max_depth.unwrap_or(u32::MAX)) }
    }
}

pub struct DfsRun<P: Problem> {
    /// Each step notes its parent's node, or a start its own, and what the step costs.
    pub(super) stack: DfsStack<P::State, P::Action, P::Cost, (NodeId, P::Cost)>,
    seen: Option<Seen<P>>,
    pub(super) max_depth: u32,
    pub(super) starts: Vec<P::State>,
    pub(super) next_start: usize,
    /// The node at the end of the path, until it is expanded. Zero without a visited set.
    tip: Option<NodeId>,
}

impl<P: Problem> Run<P> for DfsRun<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            match self.tip {
                Some(id) => {
                    self.stack.expand(problem, meter, |child, _| Some(((id, child.step), true)))?
                }
                None => meter.poll()?,
            }
            self.tip = None;
            let Some(step) = self.stack.upcoming() else {
                if self.seed(problem, meter)? {
                    continue;
                }
                return Ok(Reached::End);
            };
            let depth = step.depth;
            let visit = match &mut self.seen {
                Some(seen) if depth > 0 => {
                    let node = Node::new(step.state.clone(), step.cost, Some(step.note.0));
                    step.action.iter().for_each(|action| seen.learn(action));
                    seen.visit(problem, Candidate::new(node, step.note.1), depth, meter)?
                }
                _ => Visit::First(step.note.0),
            };
            let (Visit::First(id) | Visit::Shallower(id)) = visit else {
                self.stack.skip(problem, meter);
                continue;
            };
            if !self.stack.advance(problem, meter) {
                continue;
            }
            if depth > self.max_depth {
                meter.pruned = true;
                continue;
            }
            // A state at the limit is expanded only to learn whether the limit hides anything.
            self.tip = (depth < self.max_depth || !meter.pruned).then_some(id);
            if problem.is_goal(&self.stack.tip().state) && depth > 0 && visit == Visit::First(id) {
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        let Seen { storage, action, .. } = self.seen.as_ref()?;
        PathBuilder { problem, registry: &storage.registry, action }.to_closest(self.starts.iter())
    }

    fn shrink(&mut self, meter: &mut Meter) {
        self.seen.iter_mut().for_each(|seen| seen.storage.shrink_without_open_list(meter));
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        self.seen.into_iter().for_each(|seen| workspace.keep(seen.storage));
    }
}

impl<P: Problem> DfsRun<P> {
    pub(super) fn new(
        stack: DfsStack<P::State, P::Action, P::Cost, (NodeId, P::Cost)>,
        starts: Vec<P::State>,
        max_depth: u32,
    ) -> Self {
        Self { stack, seen: None, max_depth, starts, next_start: 0, tip: None }
    }

    /// Turns to the next start, and tells whether there was one.
    #[cold]
    fn seed(&mut self, problem: &P, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let Some(start) = self.starts.get(self.next_start) else { return Ok(false) };
        let mut id = 0;
        if let Some(seen) = &mut self.seen {
            // All starts are stored first, so that none is reached again from another.
            while let Some(start) = self.starts.get(seen.starts) {
                seen.visit(problem, Candidate::root(start.clone()), 0, meter)?;
                seen.starts += 1;
                meter.poll()?;
            }
            id = self.next_start.min(seen.storage.registry.len() as usize - 1) as NodeId;
        }
        self.stack.seed(problem, start, (id, P::Cost::ZERO), meter)?;
        self.next_start += 1;
        Ok(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    First(NodeId),
    /// Seen before but deeper, where the depth limit may have hidden what lies below.
    Shallower(NodeId),
    Repeat,
}

/// The visited set.
struct Seen<P: Problem> {
    /// Under a depth limit, its `ids` are the least depth at which each node was entered.
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    max_depth: Option<u32>,
    /// How many of the starts are stored.
    starts: usize,
}

impl<P: Problem> Seen<P> {
    fn new(mut storage: Box<Storage<P::State, P::Cost>>, max_depth: Option<u32>) -> Self {
        if max_depth.is_some() && UnitAction::<P::Action>::APPLIES {
            storage.registry.allow_stale_costs();
        }
        Self { storage, action: UnitAction::new(), max_depth, starts: 0 }
    }

    #[inline(always)]
    fn learn(&mut self, action: &P::Action) {
        if UnitAction::<P::Action>::APPLIES {
            self.action.learn(action.clone());
        }
    }

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        candidate: Candidate<P::State, P::Cost>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        let Storage { registry, ids: depths, .. } = &mut *self.storage;
        let offer = registry.offer(&candidate, problem, meter)?;
        if offer.verdict == Verdict::New {
            if self.max_depth.is_some_and(|limit| depth > limit) {
                meter.pruned = true;
                return Ok(Visit::Repeat);
            }
            if self.max_depth.is_some() {
                depths.push_within(depth, meter)?;
            }
            registry.accept(offer, candidate, meter);
            return Ok(Visit::First(offer.id));
        }
        let Some(least) = depths.get_mut(offer.id as usize).filter(|least| depth < **least) else {
            return Ok(Visit::Repeat);
        };
        if UnitAction::<P::Action>::APPLIES {
            registry.keep_path_costs(meter)?;
        }
        *least = depth;
        registry.accept(offer, candidate, meter);
        Ok(Visit::Shallower(offer.id))
    }
}
