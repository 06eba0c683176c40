//! The states that one worker owns.

use super::order::Order;
use crate::limits::Meter;
use crate::store::{Arena, Entry, Key, Lookup, Node, NodeId, Registry};
use crate::{Cost, ErrorKind, Problem};

/// This many lookups are under way at once, so that their cache misses overlap.
const BATCH: usize = 128;

/// A node anywhere in the cluster: its worker, and its id there.
pub(super) type Address = (u32, NodeId);

type Keyed<S, C> = (Node<S, C>, Key);

pub(super) struct Shard<P: Problem, O: Order<P>> {
    pub(super) nodes: Registry<P::State, O::Length>,
    pub(super) order: O,
    pub(super) goal: Option<NodeId>,
    /// The worker that owns each node's parent, if paths are wanted.
    parent_owners: Arena<u32>,
    batch: Vec<Keyed<P::State, O::Length>>,
}

impl<P: Problem, O: Order<P>> Shard<P, O> {
    pub(super) fn new(order: O) -> Self {
        let nodes = Registry::new(Lookup::Keyed);
        Self { nodes, order, goal: None, parent_owners: Arena::new(), batch: Vec::new() }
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
            let nodes = arrivals.by_ref().take(BATCH);
            self.batch.extend(nodes.map(|node| {
                let key = Key::of(&node.state, problem);
                self.nodes.prefetch_slot(key);
                (node, key)
            }));
            if self.batch.is_empty() {
                return Ok(());
            }
            if self.nodes.is_large() {
                self.batch.iter().for_each(|&(_, key)| _ = self.nodes.prefetch_match(key));
            }
            let shrink =
                |shard: &mut Self, meter: &mut Meter| shard.nodes.shrink(&mut meter.memory);
            meter.shrinking(self, shrink, |shard, meter| {
                shard.store_batch(sender as u32, problem, meter)
            })?;
            meter.deadline.poll()?;
        }
    }

    #[inline(always)]
    fn store_batch(
        &mut self,
        sender: u32,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        while let Some((node, key)) = self.batch.last() {
            let entry = self.nodes.locate_by(&node.state, *key, problem, meter)?;
            if O::TRACES {
                self.parent_owners.reserve(&mut meter.memory)?;
            }
            let (id, is_wanted) = match entry {
                Entry::Vacant(..) => (self.nodes.len(), true),
                Entry::Known(id) => (id, !O::IS_FIRST_BEST && node.cost < self.nodes[id].cost),
            };
            let is_opened = is_wanted && self.order.open(node, id, problem, meter)?;
            let Some((node, _)) = self.batch.pop().filter(|_| is_opened) else { continue };
            if O::TRACES {
                if id == self.nodes.len() {
                    self.parent_owners.push(sender);
                }
                self.parent_owners[id as usize] = sender;
                if O::IS_FIRST_BEST && self.goal.is_none() && problem.is_goal(&node.state) {
                    self.goal = Some(id);
                }
            }
            self.nodes.store(entry, node, O::Length::ZERO, problem, meter);
        }
        Ok(())
    }
}
