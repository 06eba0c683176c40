//! The states that one worker owns.

use super::order::Order;
use crate::meter::Meter;
use crate::store::{Arena, Batch, Lookup, Node, NodeId, Nodes};
use crate::{ErrorKind, Problem};

/// This many lookups are under way at once, so that their cache misses overlap.
const BATCH: usize = 128;

/// A node anywhere in the cluster: its worker, and its id there.
pub(super) type Address = (u32, NodeId);

pub(super) struct Shard<P: Problem, O: Order<P>> {
    pub(super) nodes: Nodes<P::State, O::Length>,
    pub(super) order: O,
    pub(super) goal: Option<NodeId>,
    /// The worker that owns each node's parent, if paths are wanted.
    parent_owners: Arena<u32>,
    batch: Batch<P::State, O::Length>,
}

impl<P: Problem, O: Order<P>> Shard<P, O> {
    pub(super) fn new(order: O) -> Self {
        let nodes = Nodes::new(Lookup::Hash);
        Self { nodes, order, goal: None, parent_owners: Arena::new(), batch: Batch::new() }
    }

    pub(super) fn parent_of(&self, id: NodeId) -> Option<Address> {
        Some((self.parent_owners[id as usize], self.nodes[id].parent()?))
    }

    /// Stores each of the nodes from worker `sender` that is new, or reached by a shorter path.
    #[inline]
    pub(super) fn store(
        &mut self,
        mut arrivals: impl Iterator<Item = Node<P::State, O::Length>>,
        sender: usize,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        loop {
            arrivals.by_ref().take(BATCH).for_each(|node| self.batch.push(node, &self.nodes));
            if self.batch.children.is_empty() {
                return Ok(());
            }
            if self.nodes.is_large() {
                self.batch.load_twins(&self.nodes);
                self.batch.drop_repeats(&self.nodes);
            }
            while let Some(child) = self.batch.children.pop() {
                self.store_one(child.node, child.hash, sender as u32, problem, meter)?;
            }
            meter.poll()?;
        }
    }

    #[inline(always)]
    fn store_one(
        &mut self,
        node: Node<P::State, O::Length>,
        hash: u32,
        sender: u32,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.nodes.reserve(meter)?;
        let known = self.nodes.find(hash, &node);
        let id = known.unwrap_or(self.nodes.len());
        if known.is_some_and(|id| O::IS_FIRST_BEST || self.nodes[id].cost <= node.cost)
            || !self.order.open(&node, id, problem, meter)?
        {
            return Ok(());
        }
        if known.is_none() {
            meter.claim(problem.heap_bytes(&node.state))?;
        }
        if O::TRACES {
            if known.is_none() {
                self.parent_owners.reserve(meter)?;
                self.parent_owners.push(sender);
            }
            self.parent_owners[id as usize] = sender;
            if O::IS_FIRST_BEST && self.goal.is_none() && problem.is_goal(&node.state) {
                self.goal = Some(id);
            }
        }
        self.nodes.put(known, hash, node, meter);
        Ok(())
    }
}
