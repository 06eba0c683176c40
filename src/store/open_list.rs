//! The priority queue of a best-first search.
//!
//! Whole numbers and floats are queued in the buckets of a radix heap. A binary heap takes the
//! first few, any that falls below the buckets, and all costs of other types.
//!
//! Order among equal f saves work only under the last f, and sorting under every f costs a fifth of
//! a search on a map. So a bucket's nodes are taken newest first until that has come to a small
//! share of all the work so far, and only what is then left is sorted. The order depends on the
//! pushes, pops and expansions so far, and never on the memory at hand.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::budget::make_room_in_heap;
use super::cpu::prefetch;
use super::node::NodeId;
use super::radix_heap::{BLOCK, RadixHeap, rank};
use super::tie_order::TieOrder;
use crate::limits::{Ledger, Meter};
use crate::problem::cost::total_order;
use crate::{Cost, ErrorKind};

/// This many pushes are safe after [`OpenList::make_room`].
pub(crate) const HEADROOM: usize = 64;
/// One expansion in this many may go to a node that sorting would have spared.
const UNSORTED_SHARE: u64 = 32;
/// More entries than this repay setting up the buckets.
const FEW: usize = 10;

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
}

/// An integer in the order of the ties, in which large ones may merge.
#[inline(always)]
fn tie_rank<C: Cost>(tie: C) -> u32 {
    match tie.to_number() {
        Some(number) if C::ROUNDING > 0.0 => (number as f32).abs().to_bits(),
        _ => tie.to_integer().map_or(0, |whole| whole.min(u32::MAX.into()) as u32),
    }
}

/// The same for the h of a node, which the buckets do not store.
#[inline(always)]
fn rank_of_estimate<C: Cost>(f: C, g: C) -> u32 {
    match (f.to_number(), g.to_number()) {
        (Some(f), Some(g)) if C::ROUNDING > 0.0 => tie_rank((f - g).max(0.0)),
        _ => tie_rank(rank(f).unwrap_or(0).saturating_sub(rank(g).unwrap_or(0))),
    }
}

/// The greatest entry has the lowest priority, and among equals is the newest node.
struct Entry<C>(Priority<C>, NodeId);

impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let ranks =
            |Priority { key, tie }| Some(u128::from(rank(key)?) << 64 | u128::from(rank(tie)?));
        match (ranks(other.0), ranks(self.0)) {
            (Some(theirs), Some(ours)) => theirs.cmp(&ours).then(self.1.cmp(&other.1)),
            _ => other.0.order(self.0).then(self.1.cmp(&other.1)),
        }
    }
}

super::order_by_cmp!([C: Cost] Entry<C>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Everything is in the binary heap, for now or for good.
    Few,
    HeapOnly,
    /// The first bucket gives its newest node.
    Unsorted,
    /// The nodes of one key have left their bucket, and so do any that join them.
    Sorted,
}

pub(crate) struct OpenList<C> {
    /// Whatever is in it comes before all the rest.
    heap: BinaryHeap<Entry<C>>,
    buckets: RadixHeap<C>,
    ties: TieOrder,
    mode: Mode,
    /// A higher rank belongs in a bucket. In sorted mode it is that of `ties`.
    above: u64,
    /// Nothing stands in the way of taking from `ties` or the first bucket.
    is_direct: bool,
    /// How many more nodes of the last key may be taken as they lie.
    unsorted: u64,
    /// Every tie so far, joined by bitwise or.
    tie_bits: u32,
    /// The rank of the node taken last, and for floats the count of expansions when it came up.
    last: u64,
    last_since: u64,
}

impl<C: Cost> OpenList<C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            buckets: RadixHeap::new(),
            ties: TieOrder::new(),
            mode: Mode::Few,
            above: u64::MAX,
            is_direct: false,
            unsorted: 0,
            tie_bits: 0,
            last: 0,
            last_since: 0,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<Entry<C>>() + self.buckets.bytes() + self.ties.bytes()
    }

    /// Forgets every entry and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.heap.clear();
        self.buckets.clear();
        self.ties.clear();
        (self.mode, self.above, self.is_direct) = (Mode::Few, u64::MAX, false);
        (self.unsorted, self.tie_bits, self.last, self.last_since) = (0, 0, 0, 0);
    }

    /// Gives back room that an earlier search needed.
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        self.buckets.links.shrink(memory);
        let bytes = self.bytes();
        self.heap.shrink_to(2 * (self.heap.len() + HEADROOM));
        if self.ties.is_empty() && self.mode != Mode::Sorted {
            self.ties = TieOrder::new();
        }
        if !self.uses_buckets() {
            self.buckets = RadixHeap::new();
        }
        memory.release(bytes - self.bytes());
    }

    /// For a search whose ties are not the estimates in its keys, or must be in order exactly.
    #[inline]
    pub(crate) fn keep_ties_in_order(&mut self) {
        self.mode = Mode::HeapOnly;
    }

    #[inline(always)]
    fn uses_buckets(&self) -> bool {
        rank(C::ZERO).is_some() && matches!(self.mode, Mode::Unsorted | Mode::Sorted)
    }

    /// After this, [`HEADROOM`] pushes need no memory, whatever is popped between them.
    #[inline]
    pub(crate) fn make_room(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        if self.uses_buckets() {
            self.buckets.make_room(HEADROOM, memory)?;
            self.ties.make_room(HEADROOM, memory)?;
        }
        make_room_in_heap(&mut self.heap, HEADROOM, memory)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: Priority<C>, id: NodeId) {
        self.tie_bits |= tie_rank(priority.tie);
        match rank(priority.key) {
            Some(rank) if rank > self.above => self.buckets.push(priority.key, rank, id),
            _ => self.push_in_front(priority, id),
        }
    }

    #[inline(never)]
    fn push_in_front(&mut self, priority: Priority<C>, id: NodeId) {
        match (rank(priority.key), self.mode) {
            (Some(rank), Mode::Sorted) if rank == self.above => {
                self.ties.push(tie_rank(priority.tie), id)
            }
            (Some(rank), Mode::Unsorted) if rank >= self.buckets.base => {
                self.buckets.push(priority.key, rank, id)
            }
            _ => {
                self.heap.push(Entry(priority, id));
                self.is_direct = false;
            }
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

    /// Takes a node of the lowest key. After a limit, another pop must be the next thing done.
    #[inline(always)]
    pub(crate) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.pop_by(&|_, _| 0, meter)
    }

    /// The same for keys that are g + h, with h as the tie. `g_of` tells each node's g.
    #[inline(always)]
    pub(crate) fn pop_nearest(
        &mut self,
        g_of: impl Fn(NodeId) -> C,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        self.pop_by(&|f, id| rank_of_estimate(f, g_of(id)), meter)
    }

    #[inline(always)]
    fn pop_by(
        &mut self,
        tie_of: &dyn Fn(C, NodeId) -> u32,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        if self.is_direct {
            let next = match self.mode {
                Mode::Sorted => self.ties.pop(),
                _ => self.pop_unsorted(meter.counts.expanded),
            };
            if next.is_some() {
                return Ok(next);
            }
        }
        self.pop_in_order(tie_of, meter)
    }

    /// Takes from the first bucket, if it is of the present block and need not be sorted.
    #[inline(always)]
    fn pop_unsorted(&mut self, work: u64) -> Option<NodeId> {
        let bucket = self.buckets.first_bucket();
        let rank = self.buckets.base.wrapping_add(bucket as u64);
        let allowed = std::hint::select_unpredictable(
            rank == self.last,
            self.unsorted,
            work / UNSORTED_SHARE,
        );
        if bucket >= BLOCK || allowed == 0 {
            return None;
        }
        self.unsorted = allowed - 1;
        self.note_key(rank, work);
        Some(self.buckets.pop(bucket))
    }

    #[inline(always)]
    fn note_key(&mut self, rank: u64, work: u64) {
        if C::ROUNDING > 0.0 && rank != self.last {
            self.last_since = work;
        }
        self.last = rank;
    }

    #[inline(never)]
    fn pop_in_order(
        &mut self,
        tie_of: &dyn Fn(C, NodeId) -> u32,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let work = meter.counts.expanded;
        let has_grown = self.heap.len() > FEW || work >= UNSORTED_SHARE;
        if self.mode == Mode::Few && rank(C::ZERO).is_some() && has_grown {
            self.start_buckets(&mut meter.memory)?;
        }
        if !self.heap.is_empty() || !self.uses_buckets() {
            let Some(Entry(priority, id)) = self.heap.pop() else { return Ok(None) };
            self.unsorted = 0;
            self.note_key(rank(priority.key).unwrap_or(0), work);
            return Ok(Some(id));
        }
        self.is_direct = false;
        while self.ties.is_empty() {
            if self.buckets.needs_advance() && !self.buckets.advance(meter)? {
                return Ok(None);
            }
            (self.mode, self.above) = (Mode::Unsorted, self.buckets.base.saturating_sub(1));
            let bucket = self.buckets.first_bucket();
            let rank = self.buckets.base + bucket as u64;
            if self.tie_bits == 0 {
                self.note_key(rank, work);
                self.unsorted = u64::MAX;
            }
            if let Some(id) = self.pop_unsorted(work) {
                self.is_direct = true;
                return Ok(Some(id));
            }
            self.ties.begin(self.buckets.take(bucket), self.tie_bits);
            (self.mode, self.above) = (Mode::Sorted, rank);
        }
        loop {
            if let Some(id) = self.ties.pop() {
                (self.unsorted, self.is_direct) = (0, true);
                self.note_key(self.above, work);
                return Ok(Some(id));
            }
            self.ties.refill(&mut self.buckets, tie_of, HEADROOM, meter)?;
        }
    }

    #[cold]
    fn start_buckets(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        self.buckets.allocate_buckets(memory)?;
        self.buckets.make_room(self.heap.len() + HEADROOM, memory)?;
        self.ties.make_room(HEADROOM, memory)?;
        let lowest = self.heap.peek().and_then(|first| rank(first.0.key)).unwrap_or(0);
        self.buckets.base = lowest / BLOCK as u64 * BLOCK as u64;
        (self.mode, self.above) = (Mode::Unsorted, self.buckets.base.saturating_sub(1));
        while let Some(Entry(Priority { key, .. }, id)) = self.heap.pop() {
            self.buckets.push(key, rank(key).unwrap_or(0), id);
        }
        Ok(())
    }

    /// For a float: the key of the node taken last, and the count of expansions when it came up.
    #[inline(always)]
    pub(crate) fn last_float_key(&self) -> Option<(f64, u64)> {
        (C::ROUNDING > 0.0 && rank(C::ZERO).is_some())
            .then_some((f64::from_bits(self.last), self.last_since))
    }

    /// Tells whether the next node is known to have the key of the last.
    #[inline]
    pub(crate) fn is_within_key(&self) -> bool {
        let next = match self.heap.peek() {
            Some(first) => rank(first.0.key),
            None if !self.ties.is_empty() => Some(self.above),
            None => self.next_in_block().map(|bucket| self.buckets.base + bucket as u64),
        };
        next == Some(self.last)
    }

    /// A node that will probably be taken soon after the next.
    #[inline]
    pub(crate) fn upcoming(&self) -> Option<NodeId> {
        let links = &self.buckets.links;
        let second = links[self.buckets.list(self.next_in_block()?) as usize].next as usize;
        let second = (second < links.len()).then(|| links[second])?;
        prefetch(&links[(second.next as usize).min(links.len() - 1)]);
        Some(second.id)
    }

    #[inline(always)]
    fn next_in_block(&self) -> Option<usize> {
        Some(self.buckets.first_bucket()).filter(|&bucket| bucket < BLOCK)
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
        let (mut sorted, mut entries, mut last) =
            (BTreeSet::new(), Vec::<(u64, u64)>::new(), 0_u64);
        let (mut memory, mut joined, mut highest) = (0, BTreeSet::new(), 0);
        let mut retry = |meter: &mut Meter| {
            memory += 1000;
            meter.end_call();
            meter.begin_call(&Limits::new().memory(memory));
        };
        for round in 0..4000 {
            while open.make_room(&mut meter.memory).is_err() {
                retry(&mut meter);
            }
            for _ in 0..if round < 1000 { random.usize(..7) } else { 0 } {
                let rise = random.u64(..) >> random.u32(64 - widest..64)
                    & !u64::from(seed.is_multiple_of(2));
                let key = if random.u8(..50) == 0 {
                    last.saturating_sub(rise)
                } else {
                    last.saturating_add(rise)
                };
                let (tie, id) = (
                    key.min(random.u64(..) >> random.u32(if seed < 6 { 54 } else { 32 }..64)),
                    entries.len() as NodeId,
                );
                open.push(Priority { key, tie }, id);
                entries.push((key, tie));
                // A node that joins the key in hand is placed only roughly.
                joined.extend((key <= highest).then_some(key));
                sorted.insert((key, tie, id));
            }
            let popped = loop {
                match open
                    .pop_nearest(|id| entries[id as usize].0 - entries[id as usize].1, &mut meter)
                {
                    Ok(popped) => break popped,
                    Err(_) => retry(&mut meter),
                }
            };
            meter.counts.expanded += u64::from(!is_exact);
            assert_eq!(popped.is_some(), !sorted.is_empty());
            let (Some(id), Some(&least)) = (popped, sorted.first()) else { continue };
            let (key, tie) = entries[id as usize];
            assert!(sorted.remove(&(key, tie, id)) && key == least.0);
            assert!(tie == least.1 || !is_exact || widest < 8 || joined.contains(&key));
            assert!(!open.is_within_key() || sorted.first().is_some_and(|next| next.0 == key));
            assert_eq!(open.bytes(), meter.memory.held());
            (last, highest) = (key, highest.max(key));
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
