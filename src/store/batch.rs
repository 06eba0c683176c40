//! Successors on their way into the nodes. Their buckets load while the rest are generated.

use std::error::Error;
use std::hash::Hash;

use super::hash::hash_state;
use super::nodes::{Node, NodeId, Nodes};
use super::siblings::{Sibling, Siblings};
use crate::cost::queue_order;
use crate::meter::Meter;
use crate::{Cost, ErrorKind, Problem, Sink};

pub(crate) struct Child<S, C> {
    pub(crate) node: Node<S, C>,
    pub(crate) hash: u32,
    /// The stored node most likely to be of the same state.
    pub(super) twin: NodeId,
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

    /// Like [`expand`](Self::expand) on an empty batch, where most successors are repeats and the
    /// nodes are [quick to probe](Nodes::is_quick_to_probe). It drops nearly all that are stored
    /// at no more cost. Which those are cannot be predicted, so no branch depends on it.
    #[inline(always)]
    pub(crate) fn expand_without_repeats<P>(
        &mut self,
        problem: &P,
        nodes: &Nodes<S, C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind>
    where
        P: Problem<State = S, Cost = C>,
    {
        let node = &nodes[id];
        meter.expanded += 1;
        let mut sink =
            Unhashed { children: &mut self.children, parent: id, so_far: node.cost, meter };
        problem.successors(&node.state, &mut sink);
        let (children, (likely_twin, stored)) = (self.children.as_mut_slice(), nodes.quick_probe());
        meter.generated += children.len() as u64;
        // Each loop waits for one load a child, so that those of all the children overlap.
        for child in &mut *children {
            child.hash = hash_state(&child.node.state);
            child.twin = likely_twin(child.hash);
        }
        let mut kept = 0;
        for next in 0..children.len() {
            let Child { ref node, hash, twin } = children[next];
            let is_repeat = stored.get(twin as usize).is_some_and(|twin| {
                (twin.state == node.state) & queue_order(twin.cost, node.cost).is_le()
            });
            children[kept] = Child { node: node.clone(), hash, twin };
            kept += usize::from(!is_repeat);
        }
        self.children.truncate(kept);
        meter.sound()
    }

    /// Adds a node that comes from no expansion here.
    #[inline(always)]
    pub(crate) fn push(&mut self, node: Node<S, C>, nodes: &Nodes<S, C>) {
        let hash = nodes.prepare(&node.state);
        self.children.push(Child { node, hash, twin: 0 });
    }

    /// Finds each child's likely twin and starts loading it.
    #[inline(always)]
    pub(crate) fn load_twins(&mut self, nodes: &Nodes<S, C>) {
        for child in &mut self.children {
            child.twin = nodes.likely_twin(child.hash);
            nodes.prefetch(child.twin);
        }
    }

    /// Drops the children whose twin, found by [`load_twins`](Self::load_twins), is the same state
    /// at no more cost. Which those are cannot be predicted, so no branch depends on it.
    #[inline(always)]
    pub(crate) fn drop_repeats(&mut self, nodes: &Nodes<S, C>) {
        let (children, mut kept) = (self.children.as_mut_slice(), 0);
        for next in 0..children.len() {
            let (child, twin) = (&children[next].node, &nodes[children[next].twin]);
            let is_repeat = (twin.state == child.state) & (twin.cost <= child.cost);
            if std::mem::needs_drop::<S>() || size_of::<S>() > 32 {
                children.swap(kept, next);
            } else {
                let Child { node, hash, twin } = &children[next];
                children[kept] = Child { node: node.clone(), hash: *hash, twin: *twin };
            }
            kept += usize::from(!is_repeat);
        }
        self.children.truncate(kept);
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
            self.children.push(Child {
                node: Node::new(state, cost, Some(self.parent)),
                hash,
                twin: 0,
            });
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}

/// Gathers children, and leaves it to the caller to hash and count them.
struct Unhashed<'a, S, C> {
    children: &'a mut Vec<Child<S, C>>,
    parent: NodeId,
    so_far: C,
    meter: &'a mut Meter,
}

impl<A, S, C: Cost> Sink<A, S, C> for Unhashed<'_, S, C> {
    #[inline(always)]
    fn push(&mut self, _action: A, state: S, step: C) {
        match self.meter.extend(self.so_far, step) {
            Some(cost) => self.children.push(Child {
                node: Node::new(state, cost, Some(self.parent)),
                hash: 0,
                twin: 0,
            }),
            None => self.meter.generated += 1,
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}
