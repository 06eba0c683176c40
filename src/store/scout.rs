//! Runs a few nodes ahead of a large best-first search, so that its cache misses overlap.
//!
//! A node waits in turn for itself, its parent, its children's buckets and their twins. The scout
//! asks for each of those a few pops early and keeps the children that it had to generate. It
//! decides nothing: order, counts and errors are the same without it.

use std::hash::Hash;

use super::batch::Batch;
use super::frontier::Frontier;
use super::nodes::{NodeId, Nodes};
use crate::meter::Meter;
use crate::{Cost, Problem};

const REACH: usize = 8;
const LOADS_PARENT_AT: usize = 5;
const EXPANDS_AT: usize = 3;
const LOADS_TWINS_AT: usize = 1;

struct Sighting<S, C> {
    id: NodeId,
    /// If it was expanded: the node's cost then, and the number of successors.
    expanded: Option<(C, u64)>,
    batch: Batch<S, C>,
}

pub(crate) struct Scout<S, C> {
    ring: [Sighting<S, C>; REACH],
    first: usize,
    len: usize,
    /// Takes the counts and faults of early expansions in place of the search's own meter.
    side_meter: Meter,
}

impl<S: Clone + Eq + Hash, C: Cost> Scout<S, C> {
    pub(crate) fn new() -> Self {
        let blank = |_| Sighting { id: 0, expanded: None, batch: Batch::new() };
        Self { ring: std::array::from_fn(blank), first: 0, len: 0, side_meter: Meter::default() }
    }

    /// Follows the search, which has just taken `id` from the frontier. If that node's children
    /// are ready, they go to the empty `batch` and the number of its successors is returned.
    #[inline(always)]
    pub(crate) fn follow<P: Problem<State = S, Cost = C>>(
        &mut self,
        id: NodeId,
        batch: &mut Batch<S, C>,
        (problem, nodes, frontier): (&P, &Nodes<S, C>, &mut Frontier<C>),
        meter: &mut Meter,
    ) -> Option<u64> {
        let mut generated = None;
        if self.len > 0 {
            let sighting = &mut self.ring[self.first % REACH];
            if sighting.id != id {
                return None;
            }
            if let Some((cost, count)) = sighting.expanded
                && !nodes[id].is_closed()
                && cost == nodes[id].cost
            {
                std::mem::swap(&mut batch.children, &mut sighting.batch.children);
                generated = Some(count);
            }
            (self.first, self.len) = ((self.first + 1) % REACH, self.len - 1);
        }
        while self.len < REACH
            && let Some(id) = frontier.scout(self.len == 0)
        {
            nodes.prefetch(id);
            let sighting = &mut self.ring[(self.first + self.len) % REACH];
            (sighting.id, sighting.expanded) = (id, None);
            sighting.batch.children.clear();
            self.len += 1;
        }
        self.work_ahead(problem, nodes, meter);
        generated
    }

    #[inline(always)]
    fn work_ahead<P>(&mut self, problem: &P, nodes: &Nodes<S, C>, meter: &mut Meter)
    where
        P: Problem<State = S, Cost = C>,
    {
        if self.len > LOADS_PARENT_AT {
            let id = self.ring[(self.first + LOADS_PARENT_AT) % REACH].id;
            nodes.prefetch(nodes[id].parent().unwrap_or(id));
        }
        let Sighting { id, expanded, batch } = &mut self.ring[(self.first + EXPANDS_AT) % REACH];
        if self.len > EXPANDS_AT
            && !nodes[*id].is_closed()
            && meter.has_memory_to_spare()
            && meter.poll().is_ok()
        {
            self.side_meter.generated = 0;
            // Anything out of the ordinary is left for the search to meet itself.
            if batch.expand(problem, nodes, *id, true, &mut self.side_meter).is_ok()
                && self.side_meter.exhaustive().is_ok()
            {
                *expanded = Some((nodes[*id].cost, self.side_meter.generated));
            } else {
                self.side_meter = Meter::default();
            }
        }
        if self.len > LOADS_TWINS_AT {
            self.ring[(self.first + LOADS_TWINS_AT) % REACH].batch.load_twins(nodes);
        }
    }
}
