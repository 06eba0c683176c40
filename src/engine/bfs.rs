//! Breadth-first search.

mod overflow;

use super::expand::Expansion;
use super::path::{PathBuilder, UnitAction};
use super::run::{Reached, Run, Setup, Start, Want};
use super::storage::Storage;
use crate::meter::Meter;
use crate::store::{
    Access, Budgeted, Duplicates, General, Interrupt, Lookup, NodeId, Registry, RegistryLoop,
    Siblings, Verdict,
};
use crate::{Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited, Workspace};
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
            _ if is_tree => Lookup::Never,
            Visited::Hash => Lookup::Membership,
            Visited::List => Lookup::Scan,
            Visited::Path => Lookup::Ancestors,
            Visited::None => Lookup::Never,
        };
        let merges_siblings = !is_tree && matches!(lookup, Lookup::Ancestors | Lookup::Never);
        BfsRun {
            storage: setup.storage_with_starts(lookup),
            action: UnitAction::new(),
            next: 0,
            pause_at: NodeId::MAX,
            may_have_goal: false,
            siblings: merges_siblings.then(Siblings::default),
            has_visited_set: matches!(lookup, Lookup::Membership | Lookup::Scan),
            is_goal_unchecked: false,
            depth_check: None,
        }
    }
}

/// The nodes, in the order stored, are the queue.
pub struct BfsRun<P: Problem> {
    storage: Box<Storage<P::State, P::Cost>>,
    action: UnitAction<P::Action>,
    next: NodeId,
    /// The loop ends, as if it had run dry, once this many nodes are expanded.
    pause_at: NodeId,
    /// False if no child needs a goal test.
    may_have_goal: bool,
    /// Merges parallel steps where the registry would not.
    siblings: Option<Siblings>,
    has_visited_set: bool,
    /// A goal was reached after a cost had overflowed, and a limit has stopped its check.
    is_goal_unchecked: bool,
    depth_check: Option<Box<DepthCheck<P::State>>>,
}

impl<P: Problem> Run<P> for BfsRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        if !self.is_goal_unchecked {
            let reached = Loop { search: self, problem, meter }.run_specialised(problem)?;
            if reached == Reached::End || want == Want::Count || !meter.has_overflowed() {
                return Ok(reached);
            }
        }
        self.check_goal(problem, meter).map(|()| Reached::Goal)
    }

    #[inline]
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.paths(problem).to(self.storage.registry.len() - 1)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.paths(problem).to_closest(self.storage.waiting_starts())
    }

    fn shrink(&mut self, _: &P, meter: &mut Meter) {
        self.storage.shrink_without_open_list(meter);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        workspace.keep(self.storage);
    }
}

struct Loop<'a, P: Problem> {
    search: &'a mut BfsRun<P>,
    problem: &'a P,
    meter: &'a mut Meter,
}

impl<P: Problem> RegistryLoop<P::State, P::Cost> for Loop<'_, P> {
    type Output = Reached;

    const USES_BITS: bool = true;

    #[inline(always)]
    fn registry(&self) -> Option<&Registry<P::State, P::Cost>> {
        Some(self.search.registry())
    }

    #[inline(always)]
    fn sample(&self) -> Option<&P::State> {
        self.search.storage.any_state()
    }

    #[inline(always)]
    fn run<A: Access>(&mut self) -> Result<Reached, Interrupt> {
        self.search.search_by::<A>(self.problem, self.meter)
    }
}

impl<P: Problem> BfsRun<P> {
    #[inline(never)]
    fn search_by<A: Access>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Reached, Interrupt> {
        loop {
            if let Some(goal) = self.store_children::<A>(problem, meter)? {
                self.take_cheapest_step(goal);
                return Ok(Reached::Goal);
            }
            if self.next == self.storage.registry.len() || self.next >= self.pause_at {
                return Ok(Reached::End);
            }
            self.expand::<A>(problem, meter)?;
        }
    }

    /// Stores the children that are new, up to the first goal, which it returns.
    #[inline(always)]
    fn store_children<A: Access>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Interrupt> {
        let Storage { registry, children, .. } = &mut *self.storage;
        while let Some(child) = children.last() {
            let offer = registry.offer_by::<A>(child, problem, meter)?;
            let Some(child) = children.pop() else { break };
            if offer.verdict == Verdict::New {
                let is_goal = self.may_have_goal && problem.is_goal(&child.node.state);
                registry.accept_by::<A>(offer, child, meter);
                if is_goal {
                    return Ok(Some(offer.id));
                }
                // Many starts, or a scan for each of many children, must not outlast the limit.
                if self.next == 0 || (A::IS_GENERAL && registry.scans()) {
                    meter.poll()?;
                }
            } else if offer.verdict == Verdict::Improved
                && child.node.parent() == registry[offer.id].parent()
            {
                registry.accept_by::<A>(offer, child, meter);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand<A: Access>(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        meter.check_limits()?;
        if A::IS_GENERAL && self.storage.registry.waits_on_memory() {
            return self.expand_several(problem, meter);
        }
        let (Storage { registry, children, .. }, action) = (&mut *self.storage, &mut self.action);
        Expansion { problem, registry, children, action, meter }
            .of::<A>(self.next, Duplicates::Drop)?;
        (self.next, self.may_have_goal) = (self.next + 1, true);
        if A::IS_GENERAL
            && let Some(siblings) = &mut self.siblings
        {
            let distinct = siblings.merge(
                children,
                |it| &it.node.state,
                |first, later| {
                    if later.node.cost < first.node.cost {
                        std::mem::swap(first, later);
                    }
                },
            );
            children.truncate(distinct);
        }
        children.reverse();
        Ok(())
    }

    /// Expands several nodes so that their cache misses overlap, but none past a goal: the counts
    /// stay those of the textbook.
    #[inline(never)]
    fn expand_several(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        const FULL_BATCH: usize = 128;
        let (Storage { registry, children, .. }, action) = (&mut *self.storage, &mut self.action);
        let has_memory =
            meter.has_memory_to_spare() && children.make_room(2 * FULL_BATCH, meter).is_ok();
        loop {
            let first = children.len();
            Expansion { problem, registry, children, action, meter }
                .of::<General>(self.next, Duplicates::Drop)?;
            self.next += 1;
            self.may_have_goal =
                children[first..].iter().any(|child| problem.is_goal(&child.node.state));
            let has_more = has_memory && children.len() < FULL_BATCH && self.next < registry.len();
            if self.may_have_goal || !has_more || meter.check_limits().is_err() {
                break;
            }
        }
        registry.prefetch_matches(children);
        registry.drop_matched(children);
        children.reverse();
        Ok(())
    }

    /// Fails if a dropped path would have reached the first goal, or this one, in fewer actions.
    #[cold]
    #[inline(never)]
    fn check_goal(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        let registry = &self.storage.registry;
        let (goal, is_first) = (registry.len() - 1, meter.solutions == 0);
        // Without a visited set, longer paths to a goal are solutions too.
        if !is_first && !self.has_visited_set {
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
            return Err(meter.fail_with(&meter.error(ErrorKind::CostOverflow)));
        }
        self.is_goal_unchecked = false;
        Ok(())
    }

    /// A goal is reported before its later siblings are stored, and one of them may be a cheaper
    /// step to it.
    #[cold]
    fn take_cheapest_step(&mut self, goal: NodeId) {
        let Storage { registry, children, .. } = &mut *self.storage;
        let node = &mut registry[goal];
        // Other actions are recovered from the problem, which finds the cheapest anyway.
        let siblings = children.iter().take_while(|_| UnitAction::<P::Action>::APPLIES);
        for sibling in siblings.map(|sibling| &sibling.node) {
            let is_cheaper = sibling.cost < node.cost && sibling.parent() == node.parent();
            if is_cheaper && sibling.state == node.state {
                node.cost = sibling.cost;
            }
        }
    }

    fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, registry: &self.storage.registry, action: &self.action }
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
        let is_stored = self.storage.children.is_empty();
        if is_stored && self.next == self.storage.registry.len() {
            return Ok(None);
        }
        self.pause_at = self.next + NodeId::from(is_stored);
        self.advance(problem, meter, Want::Count)?;
        Ok(Some(self.next))
    }
}
