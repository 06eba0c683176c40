//! Breadth-first search.

mod overflow;

use std::hash::Hash;

use super::path::{PathBuilder, UnitAction};
use super::run::{Reached, Run, Setup, Start, Want};
use super::storage::{Child, Storage};
use crate::limits::Meter;
use crate::store::{Entry, Lookup, Node, NodeId, Registry, Siblings, StateInfo};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};
use overflow::DepthCheck;

/// Breadth-first search: finds the fewest actions, whatever they cost.
///
/// It stores every state that it reaches and does not use the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
        let lookup = self.visited.lookup(is_tree).unwrap_or(Lookup::Never);
        let has_cycle_check = !is_tree && self.visited == Visited::Path;
        BfsRun {
            storage: setup.storage_with_starts(lookup),
            action: UnitAction::new(),
            next: 0,
            pause_at: NodeId::MAX,
            goal: None,
            reported: 0,
            gathered: None,
            siblings: (!is_tree && lookup == Lookup::Never).then(Siblings::default),
            cycle_check: has_cycle_check.then(CycleCheck::new),
            is_goal_unchecked: false,
            depth_check: None,
        }
    }
}

/// The nodes, in the order stored, are the queue.
pub struct BfsRun<P: Problem> {
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    /// The next node to expand.
    next: NodeId,
    /// The loop ends, as if it had run dry, once this many nodes are expanded.
    pause_at: NodeId,
    /// The first goal that is stored and not reported, and the last that was.
    goal: Option<NodeId>,
    reported: NodeId,
    /// While the children that wait are in the order given: how many are known to be no goals.
    gathered: Option<usize>,
    /// Merges parallel steps where the registry would not.
    siblings: Option<Siblings>,
    cycle_check: Option<Box<CycleCheck<P::State>>>,
    /// A goal was reached after a cost had overflowed, and a limit has stopped its check.
    is_goal_unchecked: bool,
    depth_check: Option<Box<DepthCheck<P::State>>>,
}

impl<P: Problem> BfsRun<P> {
    #[inline(never)]
    fn search(&mut self, problem: &P, meter: &mut Meter) -> Result<Reached, ErrorKind> {
        loop {
            if self.gathered.is_some() {
                self.line_up_children(problem, meter)?;
            }
            if self.gathered.is_none() {
                self.store_children(problem, meter)?;
                let registry = &self.storage.registry;
                if let Some(goal) = self.goal {
                    self.goal =
                        (goal + 1..registry.len()).find(|&id| problem.is_goal(&registry[id].state));
                    self.reported = goal;
                    return Ok(Reached::Goal);
                }
                if self.next >= registry.len().min(self.pause_at) {
                    return Ok(Reached::End);
                }
            }
            meter.check_limits()?;
            self.storage.expand(self.next, &mut self.action, problem, meter)?;
            self.next += 1;
            self.gathered.get_or_insert(0);
        }
    }

    /// Stores the children that are new. Of two from one parent, the cheaper counts.
    #[inline(always)]
    fn store_children(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let storage = &mut *self.storage;
        while let Some((entry, Child { node, step, .. })) =
            storage.next_child::<false>(problem, meter)?
        {
            if let Entry::Known(id) = entry {
                let known = &storage.registry[id];
                if known.cost <= node.cost || known.parent() != node.parent() {
                    continue;
                }
            }
            let is_goal = problem.is_goal(&node.state) && node.parent().is_some();
            let id = storage.registry.store(entry, node, step, problem, meter);
            if is_goal {
                self.goal.get_or_insert(id);
            }
        }
        Ok(())
    }

    /// Puts the first child last, where it is taken first. A large search gathers more before that,
    /// but none past a goal: the counts stay those of the textbook.
    #[inline(always)]
    fn line_up_children(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let storage = &mut *self.storage;
        if storage.registry.is_large() {
            let new = &storage.waiting[self.gathered.unwrap_or(0)..];
            let has_more = storage.is_gathering() && self.next < storage.registry.len();
            if has_more && !new.iter().any(|child| problem.is_goal(&child.node.state)) {
                self.gathered = Some(storage.waiting.len());
                return Ok(());
            }
            storage.drop_duplicates();
        } else if let Some(siblings) = &mut self.siblings {
            drop_repeats(storage, siblings, self.cycle_check.as_deref_mut(), problem, meter)?;
        }
        storage.waiting.reverse();
        self.gathered = None;
        Ok(())
    }
}

/// Without a visited set: keeps the cheapest step to each state, unless it closes a cycle.
#[inline(never)]
fn drop_repeats<S: Clone + Eq + Hash, C: Cost>(
    Storage { waiting, registry, .. }: &mut Storage<S, C>,
    siblings: &mut Siblings,
    cycle_check: Option<&mut CycleCheck<S>>,
    info: &impl StateInfo<S>,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    let keep_cheaper = |first: &mut Child<S, C>, later: &mut Child<S, C>| {
        if later.node.cost < first.node.cost {
            std::mem::swap(first, later);
        }
    };
    let distinct = siblings.merge(waiting, |it| &it.node.state, keep_cheaper);
    waiting.truncate(distinct);
    let (Some(check), mut outcome) = (cycle_check, Ok(false)) else { return Ok(()) };
    waiting.retain(|child| {
        outcome = outcome.and_then(|_| check.is_own_ancestor(&child.node, registry, info, meter));
        outcome != Ok(true)
    });
    outcome.map(drop)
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
        let stored = meter.counts.stored;
        while self.0.len() < nodes.len() && nodes[self.0.len()].parent().is_none() {
            self.0.intern(nodes[self.0.len()].state.clone(), None, info, meter)?;
            meter.counts.stored = stored;
        }
        let entry = self.0.locate(&child.state, info, meter)?;
        let (Entry::Known(first), Some(parent)) = (entry, child.parent()) else {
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
        let is_stored = self.storage.waiting.is_empty() && self.gathered.is_none();
        if is_stored && self.next == self.storage.registry.len() {
            return Ok(None);
        }
        self.pause_at = self.next + NodeId::from(is_stored);
        self.search(problem, meter)?;
        Ok(Some(self.next))
    }
}
