//! The states that one worker owns.

use super::order::Order;
use crate::meter::Meter;
use crate::store::{Arena, Candidate, Lookup, Node, NodeId, Registry, Verdict};
use crate::{Cost, ErrorKind, Problem};

/// This many lookups are under way at once, so that their cache misses overlap.
const BATCH: usize = 128;

/// A node anywhere in the cluster: its worker, and its id there.
pub(super) type Address = (u32, NodeId);

pub(super) struct Shard<P: Problem, O: Order<P>> {
    pub(super) nodes: Registry<P::State, O::Length>,
    pub(super) order: O,
    pub(super) goal: Option<NodeId>,
    /// The worker that owns each node's parent, if paths are wanted.
    parent_owners: Arena<u32>,
    batch: Vec<Candidate<P::State, O::Length>>,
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
            self.batch.extend(nodes.map(|node| self.nodes.candidate(node, O::Length::ZERO)));
            if self.batch.is_empty() {
                return Ok(());
            }
            if self.nodes.waits_on_memory() {
                self.nodes.prefetch_matches(&mut self.batch);
                self.nodes.drop_matched(&mut self.batch);
            }
            let shrink = |shard: &mut Self, meter: &mut Meter| shard.nodes.shrink(meter);
            meter.shrinking(self, shrink, |shard, meter| {
                shard.store_batch(sender as u32, problem, meter)
            })?;
            meter.poll()?;
        }
    }

    #[inline(always)]
    fn store_batch(
        &mut self,
        sender: u32,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        while let Some(candidate) = self.batch.last() {
            let offer = self.nodes.offer(candidate, problem, meter)?;
            if O::TRACES {
                self.parent_owners.reserve(meter)?;
            }
            let is_wanted = match offer.verdict {
                Verdict::New => true,
                Verdict::Improved => !O::IS_FIRST_BEST,
                Verdict::Duplicate => false,
            };
            let is_opened =
                is_wanted && self.order.open(&candidate.node, offer.id, problem, meter)?;
            let Some(candidate) = self.batch.pop().filter(|_| is_opened) else { continue };
            if O::TRACES {
                if offer.verdict == Verdict::New {
                    self.parent_owners.push(sender);
                }
                self.parent_owners[offer.id as usize] = sender;
                if O::IS_FIRST_BEST && self.goal.is_none() && problem.is_goal(&candidate.node.state)
                {
                    self.goal = Some(offer.id);
                }
            }
            self.nodes.accept(offer, candidate, meter);
        }
        Ok(())
    }
}
