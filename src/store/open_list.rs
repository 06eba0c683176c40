//! The priority queue of a best-first search.
//!
//! Whole numbers and floats are ranked as integers and queued in buckets. Any other cost goes to
//! a binary heap. The order among equals depends only on the pushes, pops and expansions so far,
//! and never on the memory at hand.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::budget::make_room_in_heap;
use super::node::NodeId;
use super::radix_heap::HEADROOM;
use super::ranked_queue::RankedQueue;
use crate::limits::{Ledger, Meter};
use crate::problem::cost::total_order;
use crate::{Cost, ErrorKind};

/// The lowest `key` goes first, and among those the lowest `tie`. Neither is negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priority<C> {
    pub(crate) key: C,
    pub(crate) tie: C,
}

impl<C: Cost> Priority<C> {
    #[inline]
    pub(crate) fn order(self, other: Self) -> Ordering {
        total_order(self.key, other.key).then_with(|| total_order(self.tie, other.tie))
    }

    /// Integers in the same order: for every cost of a type, or for none. Large ties may merge.
    #[inline(always)]
    fn ranks(self) -> Option<(u64, u32)> {
        if C::ROUNDING > 0.0 {
            let (key, tie) = (self.key.to_number()?, self.tie.to_number()?);
            return Some((key.abs().to_bits(), (tie as f32).abs().to_bits()));
        }
        Some((self.key.to_integer()?, self.tie.to_integer()?.min(u32::MAX.into()) as u32))
    }
}

/// The greatest entry has the lowest priority, and among equals is the newest node.
struct Entry<C>(Priority<C>, NodeId);

impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.order(self.0).then(self.1.cmp(&other.1))
    }
}

super::order_by_cmp!([C: Cost] Entry<C>);

pub(crate) struct OpenList<C> {
    ranked: RankedQueue,
    unranked: BinaryHeap<Entry<C>>,
}

impl<C: Cost> OpenList<C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { ranked: RankedQueue::new(), unranked: BinaryHeap::new() }
    }

    #[inline(always)]
    fn has_ranks() -> bool {
        Priority { key: C::ZERO, tie: C::ZERO }.ranks().is_some()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.ranked.bytes() + self.unranked.capacity() * size_of::<Entry<C>>()
    }

    /// Forgets every entry and keeps the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.ranked.clear();
        self.unranked.clear();
    }

    /// Gives back room that an earlier search needed.
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        self.ranked.shrink(memory);
        if self.unranked.is_empty() {
            memory.release(std::mem::take(&mut self.unranked).capacity() * size_of::<Entry<C>>());
        }
    }

    /// For a search whose answer, and not only its speed, depends on the order among equal keys.
    #[inline]
    pub(crate) fn keep_ties_in_order(&mut self) {
        self.ranked.sorts_always = true;
    }

    /// After this, [`HEADROOM`] pushes need no memory, whatever is popped between them.
    #[inline]
    pub(crate) fn make_room(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        match Self::has_ranks() {
            true => self.ranked.make_room(memory),
            false => make_room_in_heap(&mut self.unranked, HEADROOM, memory),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: Priority<C>, id: NodeId) {
        match priority.ranks() {
            Some((key, tie)) => self.ranked.push(key, tie, id),
            None => self.unranked.push(Entry(priority, id)),
        }
    }

    /// Makes room and pushes, or changes nothing.
    #[inline]
    pub(crate) fn push_within(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        self.make_room(memory).map(|()| self.push(priority, id))
    }

    /// Takes the first node. After a limit, another pop must be the next thing done.
    #[inline(always)]
    pub(crate) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        match Self::has_ranks() {
            true => self.ranked.pop(meter),
            false => Ok(self.unranked.pop().map(|entry| entry.1)),
        }
    }

    /// For a float: the key of the node taken last, and the count of expansions when it came up.
    #[inline(always)]
    pub(crate) fn last_float_key(&self) -> Option<(f64, u64)> {
        let key = (f64::from_bits(self.ranked.last_key), self.ranked.last_key_since);
        (C::ROUNDING > 0.0 && Self::has_ranks()).then_some(key)
    }

    /// Tells whether the next node is known to have the key of the last.
    #[inline]
    pub(crate) fn is_within_key(&self) -> bool {
        self.ranked.is_within_key()
    }

    /// A node that will probably be taken `ahead` pops after the next.
    #[inline]
    pub(crate) fn upcoming(&self, ahead: u32) -> Option<NodeId> {
        self.ranked.upcoming(ahead)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Limits;

    /// Pushes and pops at random, under limits that keep stopping it, beside a sorted set.
    fn assert_order(seed: u64, widest: u32, is_exact: bool) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut open, mut meter) = (OpenList::<u64>::new(), Meter::default());
        let (mut sorted, mut entries, mut last) = (BTreeSet::new(), Vec::new(), 0_u64);
        let mut memory = 0;
        let mut retry = |meter: &mut Meter| {
            memory += 1000;
            meter.end_call();
            meter.begin_call(&Limits::new().memory(memory));
        };
        if is_exact {
            open.keep_ties_in_order();
        }
        for round in 0..4000 {
            while open.make_room(&mut meter.memory).is_err() {
                retry(&mut meter);
            }
            for _ in 0..if round < 1000 { random.usize(..7) } else { 0 } {
                let rise =
                    random.u64(..) >> random.u32(64 - widest..64) & !u64::from(seed % 2 == 0);
                let key = if random.u8(..50) == 0 {
                    last.saturating_sub(rise)
                } else {
                    last.saturating_add(rise)
                };
                let (tie, id) = (random.u64(..) >> random.u32(32..64), entries.len() as NodeId);
                open.push(Priority { key, tie }, id);
                entries.push((key, tie));
                sorted.insert((key, tie, id));
            }
            let popped = loop {
                match open.pop(&mut meter) {
                    Ok(popped) => break popped,
                    Err(_) => retry(&mut meter),
                }
            };
            meter.counts.expanded += 1;
            assert_eq!(popped.is_some(), !sorted.is_empty());
            let (Some(id), Some(&least)) = (popped, sorted.first()) else { continue };
            let (key, tie) = entries[id as usize];
            assert!(
                sorted.remove(&(key, tie, id)) && key == least.0 && (tie == least.1 || !is_exact)
            );
            assert!(!open.is_within_key() || sorted.first().is_some_and(|next| next.0 == key));
            assert_eq!(open.bytes(), meter.memory.held());
            last = key;
        }
    }

    #[test]
    fn nodes_come_in_order_and_all_memory_is_booked() {
        for (seed, widest) in (0..).zip([1, 2, 3, 8, 11, 12, 17, 30, 45, 63, 64, 64]) {
            assert_order(seed, widest, true);
            assert_order(seed, widest, false);
        }
    }
}
