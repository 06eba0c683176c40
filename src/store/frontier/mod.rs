//! The priority queue of a best-first search.
//!
//! Whole-number priorities a little above the last one taken go into [`Layers`] in constant time.
//! All others go into a [`RadixHeap`].

mod entry;
mod layers;
mod near;
mod radix;

use std::cmp::Ordering;

use self::layers::Layers;
use self::radix::RadixHeap;
use super::nodes::NodeId;
use crate::cost::queue_order;
use crate::meter::Meter;
use crate::{Cost, ErrorKind};

/// The lowest `key` goes first, and among those the lowest `tie`. Neither is negative.
#[derive(Clone, Copy, Debug)]
pub struct Priority<C> {
    pub(crate) key: C,
    pub(crate) tie: C,
}

impl<C: Cost> Priority<C> {
    #[inline]
    pub(super) fn order(self, other: Self) -> Ordering {
        queue_order(self.key, other.key).then_with(|| queue_order(self.tie, other.tie))
    }

    /// The key and the tie, if they are whole numbers.
    #[inline]
    fn whole(self) -> Option<(u64, u64)> {
        self.key.queue_rank().zip(self.tie.queue_rank()).filter(|_| C::DENSE_RANKS)
    }
}

pub(crate) struct Frontier<C> {
    layers: Layers,
    rest: RadixHeap<C>,
}

impl<C: Cost> Frontier<C> {
    pub(crate) fn new() -> Self {
        Self { layers: Layers::new(), rest: RadixHeap::new() }
    }

    /// Adds a node, or at a limit changes nothing.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        match priority.whole() {
            Some((key, tie)) if self.layers.takes(key, tie, meter.stored) => {
                self.layers.push(key, tie as u32, id, meter)
            }
            Some(_) => self.push_wide(priority, id, meter),
            None => self.rest.push(priority, id, meter),
        }
    }

    /// Takes the first node. At a limit none is lost.
    #[inline(always)]
    pub(crate) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.pop_live(&|_| true, meter)
    }

    /// Like [`pop`](Self::pop), but may drop nodes that are not `live` instead of sorting them.
    #[inline(always)]
    pub(crate) fn pop_live(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        if !C::DENSE_RANKS {
            return self.rest.pop(live, meter);
        }
        if self.rest.is_known_empty() {
            return Ok(self.layers.open(u64::MAX, meter)?.then(|| self.layers.pop()));
        }
        self.pop_from_either(live, meter)
    }

    #[inline(never)]
    fn pop_from_either(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let other = self.rest.first(live, meter)?.and_then(Priority::whole);
        let other = other.unwrap_or((u64::MAX, u64::MAX));
        if self.layers.open(other.0, meter)? && self.layers.first() <= other {
            return Ok(Some(self.layers.pop()));
        }
        self.rest.pop(live, meter)
    }

    #[inline(never)]
    fn push_wide(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.rest.push(priority, id, meter)
    }

    /// The key of the node just taken, if all else that waits is in the layers.
    #[inline]
    pub(crate) fn open_key(&self) -> Option<u64> {
        (C::DENSE_RANKS && self.rest.is_known_empty()).then_some(self.layers.base())
    }

    /// Tells whether the next node has a key no higher than [`open_key`](Self::open_key) gave.
    #[inline]
    pub(crate) fn has_open_key(&self) -> bool {
        self.layers.is_open()
    }

    /// Walks through the nodes that will be taken soon, in that order, but misses those pushed in
    /// front meanwhile. It must `restart` once the last node that it gave has been taken.
    #[inline(always)]
    pub(crate) fn scout(&mut self, restart: bool) -> Option<NodeId> {
        if C::DENSE_RANKS { self.layers.scout(restart) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn pops_in_order<C: Cost>(cost: impl Fn(u64) -> C) {
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut meter = Meter::default();
            meter.begin_call(&Limits::new());
            let (spread, ties) = (1 << random.u32(0..24), 1 << random.u32(0..18));
            // Some runs outgrow the lists, and so reach the buckets.
            let burst = if seed % 12 == 0 { 40 } else { 5 };
            let mut frontier = Frontier::new();
            let (mut waiting, mut pushed) = (std::collections::BTreeSet::new(), Vec::new());
            let mut last = 0_u64;
            for round in 0.. {
                for _ in 0..if round < 2000 { random.u32(0..burst) } else { 0 } {
                    let dip = if random.u32(..20) == 0 { spread } else { 0 };
                    let key = (last + random.u64(0..=spread)).saturating_sub(dip);
                    let (tie, id) = (random.u64(0..ties), pushed.len() as u32);
                    let priority = Priority { key: cost(key), tie: cost(tie) };
                    frontier.push(priority, id, &mut meter).unwrap();
                    meter.stored += 1;
                    pushed.push((key, tie));
                    waiting.insert(((key, tie), id));
                }
                let popped = frontier.pop(&mut meter).unwrap();
                let least = waiting.first().map(|entry| entry.0);
                assert_eq!(popped.map(|id| pushed[id as usize]), least, "seed {seed}");
                match popped.zip(least) {
                    Some((id, least)) => {
                        assert!(waiting.remove(&(least, id)));
                        last = least.0;
                    }
                    None if round >= 2000 => break,
                    None => {}
                }
            }
        }
    }

    #[test]
    fn live_nodes_come_out_in_order_and_the_newest_first() {
        for (count, keys) in [(300, 40), (5000, 3), (40_000, 2), (40_000, 1 << 30)] {
            let mut random = fastrand::Rng::with_seed(count);
            let (mut frontier, mut meter) = (Frontier::new(), Meter::default());
            meter.begin_call(&Limits::new());
            let pushed: Vec<_> =
                (0..count).map(|_| (random.u32(..keys), random.u32(..4))).collect();
            for (id, &(key, tie)) in (0..).zip(&pushed) {
                let priority = Priority { key: f64::from(key), tie: f64::from(tie) };
                frontier.push(priority, id, &mut meter).unwrap();
            }
            let live = |id: NodeId| pushed[id as usize].0 % 2 == 1 && !id.is_multiple_of(3);
            let mut expected: Vec<NodeId> =
                (0..count as NodeId).rev().filter(|&id| live(id)).collect();
            expected.sort_by_key(|&id| pushed[id as usize]);
            let popped = std::iter::from_fn(|| frontier.pop_live(&live, &mut meter).unwrap());
            assert_eq!(popped.filter(|&id| live(id)).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn every_kind_of_cost_comes_out_in_order() {
        pops_in_order(|n| n);
        pops_in_order(|n| n as f64 / 8.0);
        pops_in_order(u128::from);
    }
}
