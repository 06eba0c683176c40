//! One of the two searches that are to meet.

use std::error::Error;
use std::marker::PhantomData;

use super::measure::Measure;
use crate::cost::is_step;
use crate::meter::Meter;
use crate::store::{Batch, Child, Frontier, Lookup, Node, NodeId, Nodes, Priority};
use crate::{Cost, ErrorKind, Problem, Reversible, Sink, SolutionOf};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

pub(super) struct Side<P: Problem, M: Measure<P::Cost>> {
    pub(super) nodes: Nodes<P::State, M::Length>,
    direction: Direction,
    frontier: Frontier<M::Length>,
    roots: Vec<P::State>,
    batch: Batch<P::State, M::Length>,
    /// Taken from the frontier and not yet expanded.
    next: Option<NodeId>,
    /// The distance of the node last expanded.
    reached: M::Length,
    closed: NodeId,
}

impl<P: Reversible, M: Measure<P::Cost>> Side<P, M> {
    pub(super) fn new(direction: Direction, roots: Vec<P::State>) -> Self {
        let (nodes, frontier) = (Nodes::new(Lookup::Hash), Frontier::new());
        let (batch, reached) = (Batch::new(), M::Length::ZERO);
        Self { nodes, direction, frontier, roots, batch, next: None, reached, closed: 0 }
    }

    /// Returns the distance of the next node to expand, if there is one.
    #[inline]
    pub(super) fn radius(&mut self, meter: &mut Meter) -> Result<Option<M::Length>, ErrorKind> {
        while self.next.is_none() {
            let Some(id) = self.frontier.pop(meter)? else { break };
            // A node found again by a shorter path has left its old entry in the frontier.
            self.next = self.nodes[id].close().then_some(id);
        }
        Ok(self.next.map(|id| self.nodes[id].cost))
    }

    /// Tells whether the next node is further out than the last.
    #[inline]
    pub(super) fn has_grown(&self) -> bool {
        self.next.is_some_and(|id| self.nodes[id].cost > self.reached)
    }

    #[inline]
    pub(super) fn open(&self) -> NodeId {
        self.nodes.len().saturating_sub(self.closed)
    }

    /// Generates the children of the node whose distance [`radius`](Self::radius) gave.
    #[inline]
    pub(super) fn expand(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        meter.may_expand()?;
        let Some(parent) = self.next.take() else { return Ok(()) };
        let (nodes, batch) = (&self.nodes, &mut self.batch);
        (self.reached, self.closed) = (nodes[parent].cost, self.closed + 1);
        meter.expanded += 1;
        let mut sink = Gather { nodes, batch, parent, meter, measure: PhantomData::<M> };
        match self.direction {
            Direction::Forwards => problem.successors(&nodes[parent].state, &mut sink),
            Direction::Backwards => problem.predecessors(&nodes[parent].state, &mut sink),
        }
        meter.sound()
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
        while let Some(root) = self.roots.pop() {
            if matches!(self.direction, Direction::Forwards) {
                // `Search` has booked it, and it is booked again when it is stored.
                meter.release(problem.heap_bytes(&root));
            }
            self.batch.push(Node::new(root, M::Length::ZERO, None), &self.nodes);
        }
        far.nodes.reserve(meter)?;
        self.batch.children.iter().for_each(|child| far.nodes.prefetch_bucket(child.hash));
        while let Some(Child { node: child, hash, .. }) = self.batch.children.last() {
            self.nodes.reserve(meter)?;
            let known = self.nodes.find(*hash, child);
            if known.is_some_and(|id| !self.nodes[id].is_beaten_by(child.cost)) {
                self.batch.children.pop();
                continue;
            }
            let id = known.unwrap_or(self.nodes.len());
            let bytes = if known.is_none() { problem.heap_bytes(&child.state) } else { 0 };
            let priority = Priority { key: child.cost, tie: M::Length::ZERO };
            meter.claim(bytes)?;
            self.frontier.push(priority, id, meter).inspect_err(|_| meter.release(bytes))?;
            if let Some(twin) = far.nodes.find(*hash, child)
                && let Some(length) = meter.sum(child.cost, far.nodes[twin].cost)
            {
                meet(length, [id, twin]);
            }
            let Some(Child { node: child, hash, .. }) = self.batch.children.pop() else { break };
            self.nodes.put(known, hash, child, meter);
            meter.poll()?;
        }
        Ok(())
    }

    pub(super) fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.nodes.closest(problem, &self.roots)
    }
}

struct Gather<'a, S, L, M> {
    nodes: &'a Nodes<S, L>,
    batch: &'a mut Batch<S, L>,
    parent: NodeId,
    meter: &'a mut Meter,
    measure: PhantomData<M>,
}

impl<A, S, C, M> Sink<A, S, C> for Gather<'_, S, M::Length, M>
where
    S: Clone + Eq + std::hash::Hash,
    C: Cost,
    M: Measure<C>,
{
    #[inline(always)]
    fn push(&mut self, _: A, state: S, step: C) {
        self.meter.generated += 1;
        if !is_step(step) {
            return self.meter.check_step(step);
        }
        if let Some(length) = self.meter.sum(self.nodes[self.parent].cost, M::of_step(step)) {
            self.batch.push(Node::new(state, length, Some(self.parent)), self.nodes);
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}
