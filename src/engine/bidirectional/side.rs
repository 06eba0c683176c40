//! One of the two searches that are to meet.

use std::error::Error;

use super::measure::Measure;
use crate::cost::is_step;
use crate::engine::path::{UnitAction, closest};
use crate::engine::storage::Storage;
use crate::expanded::Expanded;
use crate::meter::Meter;
use crate::store::{Budgeted, Candidate, Node, NodeId, Priority, Registry, Verdict};
use crate::{Cost, ErrorKind, Problem, Reversible, Sink, SolutionOf};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// A candidate, with what its step costs.
type Child<P, M> = (
    Candidate<<P as Problem>::State, <M as Measure<<P as Problem>::Cost>>::Length>,
    <P as Problem>::Cost,
);

pub(super) struct Side<P: Problem, M: Measure<P::Cost>> {
    pub(super) storage: Box<Storage<P::State, M::Length>>,
    pub(super) action: UnitAction<P::Action>,
    direction: Direction,
    /// Generated and not yet offered.
    children: Vec<Child<P, M>>,
    /// What the step to each node costs, where paths are built without asking the problem.
    steps: Vec<P::Cost>,
    /// Taken from the open list and not yet expanded.
    next: Option<NodeId>,
    /// The distance of the node last expanded.
    reached: M::Length,
    closed: NodeId,
}

impl<P: Reversible, M: Measure<P::Cost>> Side<P, M> {
    pub(super) fn new(
        direction: Direction,
        storage: Box<Storage<P::State, M::Length>>,
        roots: Vec<P::State>,
    ) -> Self {
        let roots = roots.into_iter().rev().map(|root| (Candidate::root(root), P::Cost::ZERO));
        Self {
            storage,
            action: UnitAction::new(),
            direction,
            children: roots.collect(),
            steps: Vec::new(),
            next: None,
            reached: M::Length::ZERO,
            closed: 0,
        }
    }

    /// Returns the distance of the next node to expand, if there is one.
    #[inline]
    pub(super) fn radius(&mut self, meter: &mut Meter) -> Result<Option<M::Length>, ErrorKind> {
        let Storage { registry, open, .. } = &mut *self.storage;
        while self.next.is_none() {
            let Some(id) = open.pop(&registry.open_test(), meter)? else { break };
            // A node found again by a shorter path has left its old entry in the open list.
            self.next = (!registry[id].is_closed()).then_some(id);
            registry[id].close();
        }
        Ok(self.next.map(|id| registry[id].cost))
    }

    pub(super) fn has_expanded(&self) -> bool {
        self.closed > 0
    }

    /// Tells whether the next node is further out than the last.
    #[inline]
    pub(super) fn has_grown(&self) -> bool {
        self.next.is_some_and(|id| self.storage.registry[id].cost > self.reached)
    }

    #[inline]
    pub(super) fn open(&self) -> NodeId {
        self.storage.registry.len().saturating_sub(self.closed)
    }

    /// Generates the children of the node whose distance [`radius`](Self::radius) gave.
    #[inline]
    pub(super) fn expand(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        meter.check_limits()?;
        let Some(parent) = self.next.take() else { return Ok(()) };
        let (registry, children, action) =
            (&self.storage.registry, &mut self.children, &mut self.action);
        let Node { ref state, cost: so_far, .. } = registry[parent];
        (self.reached, self.closed) = (so_far, self.closed + 1);
        meter.expanded += 1;
        let before = &|| Some(&registry[registry[parent].parent()?].state);
        let expanded = Expanded { state, cost: M::cost_of(so_far), parent: before, after: None };
        match self.direction {
            Direction::Forwards => problem.report_expansion(expanded),
            Direction::Backwards => problem.report_backward_expansion(expanded),
        }
        let mut sink = ChildSink::<P, M> { registry, children, action, parent, meter };
        match self.direction {
            Direction::Forwards => problem.successors(state, &mut sink),
            Direction::Backwards => problem.predecessors(state, &mut sink),
        }
        meter.check_fault()
    }

    /// Stores each child that is new or nearer than before. If the `far` side has it too, `meet`
    /// gets the length of the whole path, and the node on this side and on that.
    #[inline]
    pub(super) fn store_children(
        &mut self,
        far: &mut Self,
        problem: &P,
        meter: &mut Meter,
        mut meet: impl FnMut(M::Length, [NodeId; 2]),
    ) -> Result<(), ErrorKind> {
        let (Storage { registry, open, .. }, far) = (&mut *self.storage, &mut far.storage.registry);
        far.finish_growth(problem, meter)?;
        self.children.iter().for_each(|(child, _)| far.prefetch_lookup(child));
        while let Some(&(ref child, step)) = self.children.last() {
            let offer = registry.offer(child, problem, meter)?;
            let (id, length) = (offer.id, child.node.cost);
            if offer.verdict == Verdict::Duplicate {
                if let Some(known) = self.steps.get_mut(id as usize).filter(|known| step < **known)
                    && registry[id].parent() == child.node.parent()
                {
                    *known = step;
                }
                self.children.pop();
                continue;
            }
            self.steps.make_room(usize::from(UnitAction::<P::Action>::APPLIES), meter)?;
            open.push(Priority { key: length, tie: M::Length::ZERO }, id, meter)?;
            if let Some(far_id) = far.find(&child.node.state, problem)
                && let Some(length) = meter.sum(length, far[far_id].cost)
            {
                meet(length, [id, far_id]);
            }
            match self.steps.get_mut(id as usize) {
                Some(known) => *known = step,
                None => self.steps.extend(UnitAction::<P::Action>::APPLIES.then_some(step)),
            }
            let Some((child, _)) = self.children.pop() else { break };
            registry.accept(offer, child, meter);
            meter.poll()?;
        }
        Ok(())
    }

    /// What each step costs from node `id` back to its root, if `Action` has no size.
    pub(super) fn steps_back(&self, id: NodeId) -> impl Iterator<Item = P::Cost> {
        self.storage.registry.ancestry(id).map(|id| self.steps[id as usize])
    }

    /// The sum of those steps, from the root on.
    pub(super) fn path_cost(&self, id: NodeId) -> Option<P::Cost> {
        let steps: Vec<P::Cost> = self.steps_back(id).collect();
        steps.into_iter().try_rfold(P::Cost::ZERO, Cost::checked_add)
    }

    pub(super) fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        let (registry, waiting) =
            (&self.storage.registry, self.children.iter().map(|it| &it.0.node));
        let roots = waiting.filter(|node| node.parent().is_none()).map(|node| &node.state);
        closest(problem, registry, roots, |id| {
            self.action.solution(problem, registry.path_states(id)?, || self.path_cost(id))
        })
    }
}

struct ChildSink<'a, P: Problem, M: Measure<P::Cost>> {
    registry: &'a Registry<P::State, M::Length>,
    children: &'a mut Vec<Child<P, M>>,
    action: &'a mut UnitAction<P::Action>,
    parent: NodeId,
    meter: &'a mut Meter,
}

impl<P: Problem, M: Measure<P::Cost>> Sink<P::Action, P::State, P::Cost> for ChildSink<'_, P, M> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.meter.generated += 1;
        self.action.learn(action);
        if !is_step(step) {
            return self.meter.check_step(step);
        }
        if let Some(length) = self.meter.sum(self.registry[self.parent].cost, M::of_step(step))
            && !self.registry.is_plain_duplicate(&state, length)
        {
            let node = Node::new(state, length, Some(self.parent));
            self.children.push((self.registry.candidate(node, M::of_step(step)), step));
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}
