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
    siblings: Siblings,
}

impl<S: Clone + Eq + Hash, C: Cost> Batch<S, C> {
    pub(crate) fn new() -> Self {
        Self { children: Vec::new(), siblings: Siblings::default() }
    }

    /// Pushes the successors of node `id`. Most problems have a step straight back, and with
    /// `skips_parent` one comparison spares it a lookup.
    #[inline(always)]
    pub(crate) fn expand<P>(
        &mut self,
        problem: &P,
        nodes: &Nodes<S, C>,
        id: NodeId,
        skips_parent: bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind>
    where
        P: Problem<State = S, Cost = C>,
    {
        let node = &nodes[id];
        let skip = node.parent().filter(|_| skips_parent).map(|parent| &nodes[parent].state);
        meter.expanded += 1;
        let (children, parent, so_far) = (&mut self.children, id, node.cost);
        let mut sink = Gather { children, nodes, parent, so_far, skip, meter };
        problem.successors(&node.state, &mut sink);
        meter.sound()
    }

    /// Starts loading the nodes that the children will be compared with.
    #[inline(always)]
    pub(crate) fn load_twins(&self, nodes: &Nodes<S, C>) {
        self.children.iter().for_each(|child| nodes.prefetch_twin(child.hash));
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
