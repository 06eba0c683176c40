//! Breadth-first search.

mod overflow;

use std::hash::Hash;

use super::expand::{LOW_ROOM, Relax};
use super::path::{PathBuilder, UnitAction};
use super::run::{Reached, Run, Setup, Start, Want};
use super::storage::{Child, Storage};
use crate::limits::Meter;
use crate::store::{Entry, Lookup, Node, NodeId, OpenList, Registry, Siblings, StateInfo};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};
use overflow::DepthCheck;

/// Breadth-first search: finds the fewest actions, whatever they cost.
///
/// It stores every state that it reaches and does not use the heuristic.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Bfs {
    visited: Visited,
}

impl Bfs {
    /// Returns the engine, with a hash set of visited states.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how repeated states are noticed.
    pub fn visited(mut self, visited: Visited) -> Self {
        self.visited = visited;
        self
    }
}

impl<P: Problem> Engine<P> for Bfs {}

impl<P: Problem> Start<P> for Bfs {
    type Run = BfsRun<P>;

    #[inline]
    fn start(&self, mut setup: Setup<'_, P>) -> BfsRun<P> {
        let is_tree = setup.problem.is_tree();
        let lookup = match self.visited {
            Visited::Hash if !is_tree => Lookup::Keyed,
            Visited::List if !is_tree => Lookup::Scan,
            _ => Lookup::Never,
        };
        let has_cycle_check = !is_tree && self.visited == Visited::Path;
        BfsRun {
            storage: setup.storage_with_starts(lookup),
            action: UnitAction::new(),
            queue: Queue { goal: None, cycle_check: has_cycle_check.then(CycleCheck::new) },
            next: 0,
            pause_at: NodeId::MAX,
            siblings: (!is_tree && lookup == Lookup::Never).then(Siblings::default),
            gathered: 0,
            reported: 0,
            is_goal_unchecked: false,
            depth_check: None,
        }
    }
}

/// The nodes, in the order stored, are the queue.
pub struct BfsRun<P: Problem> {
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    queue: Queue<P::State>,
    /// The next node to expand.
    next: NodeId,
    /// The loop ends, as if it had run dry, once this many nodes are expanded.
    pause_at: NodeId,
    /// Merges parallel steps where the registry would not.
    siblings: Option<Siblings>,
    /// So many of the waiting children are known to be no goals.
    gathered: usize,
    reported: NodeId,
    /// A goal was reached after a cost had overflowed, and a limit has stopped its check.
    is_goal_unchecked: bool,
    depth_check: Option<Box<DepthCheck<P::State>>>,
}

impl<P: Problem> BfsRun<P> {
    #[inline(never)]
    fn search(&mut self, problem: &P, meter: &mut Meter) -> Result<Reached, ErrorKind> {
        loop {
            if self.storage.room < LOW_ROOM {
                self.catch_up(problem, meter)?;
            }
            if let Some(goal) = self.queue.goal {
                let registry = &self.storage.registry;
                self.queue.goal =
                    (goal + 1..registry.len()).find(|&id| problem.is_goal(&registry[id].state));
                self.reported = goal;
                return Ok(Reached::Goal);
            }
            if self.next >= self.storage.registry.len().min(self.pause_at)
                && self.storage.waiting.is_empty()
            {
                return Ok(Reached::End);
            }
            meter.check_limits()?;
            self.next += 1;
            self.storage.expand(
                self.next - 1,
                &mut self.queue,
                &mut self.action,
                problem,
                meter,
            )?;
        }
    }

    /// Stores the children that had to wait. A large search gathers more first, but none past a
    /// goal: the counts stay those of the textbook.
    #[inline(never)]
    fn catch_up(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let storage = &mut *self.storage;
        if let Some(siblings) = self.siblings.as_mut().filter(|_| !storage.is_draining) {
            let keep_cheaper = |first: &mut Child<_, _>, later: &mut Child<_, _>| {
                if later.node.cost < first.node.cost {
                    std::mem::swap(first, later);
                }
            };
            let distinct = siblings.merge(&mut storage.waiting, |it| &it.node.state, keep_cheaper);
            storage.waiting.truncate(distinct);
        }
        if storage.is_gathering() && self.next < storage.registry.len() && self.queue.goal.is_none()
        {
            let new = &storage.waiting[self.gathered..];
            if !new.iter().any(|child| problem.is_goal(&child.node.state)) {
                self.gathered = storage.waiting.len();
                return Ok(());
            }
        }
        self.gathered = 0;
        storage.catch_up(&mut self.queue, problem, meter)
    }
}

/// Decides what becomes of a child.
struct Queue<S> {
    /// The first goal that is stored and not reported.
    goal: Option<NodeId>,
    cycle_check: Option<Box<CycleCheck<S>>>,
}

impl<P: Problem> Relax<P> for Queue<P::State> {
    const USES_OPEN_LIST: bool = false;

    /// Only a cheaper action from the same parent counts.
    #[inline(always)]
    fn improves(
        &mut self,
        known: &Node<P::State, P::Cost>,
        child: &Node<P::State, P::Cost>,
        _: P::Cost,
    ) -> bool {
        child.cost < known.cost && child.parent() == known.parent()
    }

    #[inline(always)]
    fn accept(
        &mut self,
        entry: Entry,
        (child, step): (Node<P::State, P::Cost>, P::Cost),
        (registry, _): (&mut Registry<P::State, P::Cost>, &mut OpenList<P::Cost>),
        problem: &P,
        meter: &mut Meter,
    ) {
        let is_goal = problem.is_goal(&child.state) && child.parent().is_some();
        let id = registry.store(entry, child, step, problem, meter);
        if is_goal {
            self.goal.get_or_insert(id);
        }
    }

    #[inline(always)]
    fn inspects_children(&self) -> bool {
        self.cycle_check.is_some()
    }

    fn admits(
        &mut self,
        child: &Child<P::State, P::Cost>,
        registry: &Registry<P::State, P::Cost>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let Some(check) = &mut self.cycle_check else { return Ok(true) };
        Ok(!check.is_own_ancestor(&child.node, registry, problem, meter)?)
    }
}

/// For [`Visited::Path`]. It keeps each state's first node as its cost, since no ancestor before
/// that can match.
struct CycleCheck<S>(Registry<S, NodeId>);

impl<S: Clone + Eq + Hash> CycleCheck<S> {
    fn new() -> Box<Self> {
        Box::new(Self(Registry::new(Lookup::Keyed)))
    }

    #[inline(never)]
    fn is_own_ancestor<C: Cost>(
        &mut self,
        child: &Node<S, C>,
        nodes: &Registry<S, C>,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let entry = self.0.locate(&child.state, info, meter)?;
        let (Entry::Known(first), Some(parent)) = (entry, child.parent()) else {
            let stored = meter.counts.stored;
            self.0.store(entry, Node::new(child.state.clone(), nodes.len(), None), 0, info, meter);
            meter.counts.stored = stored;
            return Ok(false);
        };
        let mut ancestors = nodes.ancestry(parent).take_while(|&id| id >= self.0[first].cost);
        Ok(ancestors.any(|id| nodes[id].state == child.state))
    }
}

impl<P: Problem> Run<P> for BfsRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        if !self.is_goal_unchecked {
            let reached = self.search(problem, meter)?;
            if reached == Reached::End || want == Want::Count || !meter.faults.has_overflowed {
                return Ok(reached);
            }
        }
        self.check_goal(problem, meter).map(|()| Reached::Goal)
    }

    #[inline]
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.paths(problem).to(self.reported)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.paths(problem).to_closest(self.storage.waiting_starts())
    }

    fn shrink(&mut self, _: &P, meter: &mut Meter) {
        self.storage.shrink(&mut meter.memory);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        workspace.keep(self.storage);
    }
}

impl<P: Problem> BfsRun<P> {
    /// Fails if a dropped path would have reached the first goal, or this one, in fewer actions.
    #[cold]
    #[inline(never)]
    fn check_goal(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let registry = &self.storage.registry;
        let (goal, is_first) = (self.reported, meter.counts.solutions == 0);
        // Without a visited set, longer paths to a goal are solutions too.
        if !is_first && registry.lookup == Lookup::Never {
            return Ok(());
        }
        self.is_goal_unchecked = true;
        let check = self.depth_check.get_or_insert_with(|| {
            let starts = registry.iter().take_while(|node| node.parent().is_none());
            Box::new(DepthCheck::new(starts.map(|node| node.state.clone()).collect()))
        });
        let is_wanted = |state: &P::State| {
            if is_first { problem.is_goal(state) } else { *state == registry[goal].state }
        };
        if check.finds_shorter(registry.ancestry(goal).count() - 1, &is_wanted, problem, meter)? {
            return Err(meter.faults.end_with(ErrorKind::CostOverflow));
        }
        self.is_goal_unchecked = false;
        Ok(())
    }

    fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, storage: &self.storage, action: &self.action }
    }

    pub(crate) fn registry(&self) -> &Registry<P::State, P::Cost> {
        &self.storage.registry
    }

    /// Goes a little further in a problem without goals. Returns how many nodes have all their
    /// successors stored, or `None` at the end.
    pub(crate) fn step(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let is_stored = self.storage.waiting.is_empty();
        if is_stored && self.next == self.storage.registry.len() {
            return Ok(None);
        }
        self.pause_at = self.next + NodeId::from(is_stored);
        self.search(problem, meter)?;
        Ok(Some(self.next))
    }
}
