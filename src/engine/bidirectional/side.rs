//! One of the two searches that are to meet.

use std::error::Error;

use super::measure::Measure;
use crate::engine::path::{UnitAction, closest_node, closest_path};
use crate::engine::storage::Storage;
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Budgeted, Entry, Key, Node, NodeId, Priority, Registry};
use crate::{Cost, ErrorKind, Problem, Reversible, Sink, SolutionOf};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

struct Child<P: Problem, M: Measure<P::Cost>> {
    node: Node<P::State, M::Length>,
    key: Key,
    /// What its step costs.
    step: P::Cost,
}

pub(super) struct Side<P: Problem, M: Measure<P::Cost>> {
    pub(super) storage: Box<Storage<P::State, M::Length>>,
    pub(super) action: UnitAction<P::Action>,
    direction: Direction,
    /// Generated and not yet stored.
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
        problem: &P,
    ) -> Self {
        let roots = roots.into_iter().rev().map(|root| Child {
            key: Key::of(&root, problem),
            node: Node::new(root, M::Length::ZERO, None),
            step: P::Cost::ZERO,
        });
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
            let Some(id) = open.pop(meter)? else { break };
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
        meter.counts.expanded += 1;
        problem.on_expand(state);
        let mut sink = ChildSink::<P, M> { registry, children, action, parent, problem, meter };
        match self.direction {
            Direction::Forwards => problem.successors(state, &mut sink),
            Direction::Backwards => problem.predecessors(state, &mut sink),
        }
        meter.faults.check()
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
        if far.is_large() {
            self.children.iter().for_each(|child| far.prefetch_slot(child.key));
        }
        while let Some(&Child { ref node, key, step }) = self.children.last() {
            let (entry, length) =
                (registry.locate_by(&node.state, key, problem, meter)?, node.cost);
            let id = if let Entry::Known(id) = entry { id } else { registry.len() };
            if id < registry.len() && !registry[id].is_improved_by(length, M::of_step(step)) {
                if let Some(known) = self.steps.get_mut(id as usize).filter(|known| step < **known)
                    && registry[id].parent() == node.parent()
                {
                    *known = step;
                }
                self.children.pop();
                continue;
            }
            self.steps
                .make_room(usize::from(UnitAction::<P::Action>::APPLIES), &mut meter.memory)?;
            open.make_room(&mut meter.memory)?;
            if let Some(far_id) = far.find_by(&node.state, key, problem)
                && let Some(length) = meter.faults.sum(length, far[far_id].cost)
            {
                meet(length, [id, far_id]);
            }
            match self.steps.get_mut(id as usize) {
                Some(known) => *known = step,
                None => self.steps.extend(UnitAction::<P::Action>::APPLIES.then_some(step)),
            }
            let Some(child) = self.children.pop() else { break };
            registry.store(entry, child.node, M::of_step(step), problem, meter);
            open.push(Priority { key: length, tie: M::Length::ZERO }, id);
            meter.deadline.poll()?;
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
        let path = closest_node(problem, &self.storage).and_then(|id| {
            let states = self.storage.registry.path_states(id).ok()?;
            self.action.solution(problem, states, || self.path_cost(id)).ok()
        });
        let roots = self.children.iter().filter(|child| child.node.parent().is_none());
        closest_path(problem, path, roots.map(|child| &child.node.state))
    }
}

struct ChildSink<'a, P: Problem, M: Measure<P::Cost>> {
    registry: &'a Registry<P::State, M::Length>,
    children: &'a mut Vec<Child<P, M>>,
    action: &'a mut UnitAction<P::Action>,
    parent: NodeId,
    problem: &'a P,
    meter: &'a mut Meter,
}

impl<P: Problem, M: Measure<P::Cost>> Sink<P::Action, P::State, P::Cost> for ChildSink<'_, P, M> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.meter.counts.generated += 1;
        self.action.learn(action);
        if !is_step(step) {
            return self.meter.faults.check_step(step);
        }
        if let Some(length) =
            self.meter.faults.sum(self.registry[self.parent].cost, M::of_step(step))
        {
            let key = Key::of(&state, self.problem);
            self.registry.prefetch_slot(key);
            self.children.push(Child {
                node: Node::new(state, length, Some(self.parent)),
                key,
                step,
            });
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}
