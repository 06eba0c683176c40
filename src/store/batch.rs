//! Successors on their way into the nodes. Their buckets load while the rest are generated.

use std::error::Error;
use std::hash::Hash;

use super::nodes::{Node, NodeId, Nodes};
use super::siblings::{Sibling, Siblings};
use crate::meter::Meter;
use crate::{Cost, ErrorKind, Problem, Sink};

pub(crate) struct Child<S, C> {
    pub(crate) node: Node<S, C>,
    pub(crate) hash: u32,
}

impl<S: Eq + Hash, C: Cost> Sibling for Child<S, C> {
    type State = S;

    fn state(&self) -> &S {
        &self.node.state
    }

    fn is_cheaper_than(&self, other: &Self) -> bool {
        self.node.cost < other.node.cost
    }
}

/// A stack of children. An engine takes one off only when it has dealt with it, so a limit in
/// between loses nothing.
pub(crate) struct Batch<S, C> {
    pub(crate) children: Vec<Child<S, C>>,
    /// Those not yet moved to `children`, the next one last.
    starts: Vec<S>,
    siblings: Siblings,
}

impl<S: Clone + Eq + Hash, C: Cost> Batch<S, C> {
    pub(crate) fn new(mut starts: Vec<S>) -> Self {
        starts.reverse();
        Self { children: Vec::new(), starts, siblings: Siblings::default() }
    }

    /// Puts the next start on the stack, and tells whether there was one.
    #[inline]
    pub(crate) fn seed<P>(&mut self, problem: &P, nodes: &Nodes<S, C>, meter: &mut Meter) -> bool
    where
        P: Problem<State = S, Cost = C>,
    {
        let Some(state) = self.starts.pop() else { return false };
        // The engine books it again if it stores it.
        meter.release(problem.heap_bytes(&state));
        let hash = nodes.prepare(&state);
        self.children.push(Child { node: Node::new(state, C::ZERO, None), hash });
        true
    }

    /// Pushes the successors of node `id`, but not those equal to `skip`.
    #[inline(always)]
    pub(crate) fn expand<P>(
        &mut self,
        problem: &P,
        nodes: &Nodes<S, C>,
        id: NodeId,
        skip: Option<&S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind>
    where
        P: Problem<State = S, Cost = C>,
    {
        let node = &nodes[id];
        meter.expanded += 1;
        let children = &mut self.children;
        let mut sink = Gather { children, nodes, parent: id, so_far: node.cost, skip, meter };
        problem.successors(&node.state, &mut sink);
        meter.sound()
    }

    /// Merges equal states among the children from position `first` on.
    pub(crate) fn merge_siblings(&mut self, first: usize) {
        let distinct = self.siblings.merge(&mut self.children[first..]);
        self.children.truncate(first + distinct);
    }
}

struct Gather<'a, S, C> {
    children: &'a mut Vec<Child<S, C>>,
    nodes: &'a Nodes<S, C>,
    parent: NodeId,
    so_far: C,
    skip: Option<&'a S>,
    meter: &'a mut Meter,
}

impl<A, S: Clone + Eq + Hash, C: Cost> Sink<A, S, C> for Gather<'_, S, C> {
    #[inline(always)]
    fn push(&mut self, _action: A, state: S, step: C) {
        self.meter.generated += 1;
        if self.skip == Some(&state) {
            return self.meter.check_step(step);
        }
        if let Some(cost) = self.meter.extend(self.so_far, step) {
            let hash = self.nodes.prepare(&state);
            self.children.push(Child { node: Node::new(state, cost, Some(self.parent)), hash });
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}
