//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) of nodes, in linked lists.
//!
//! Each key of the present block has a bucket of its own, as in Dial's algorithm, so a search with
//! small steps never compares two entries. A later key waits in the bucket of the highest digit in
//! which it differs from the block, and is moved on when that bucket's turn comes.
//!
//! In a heap that has outgrown the cache, each link of a list is a wait for memory. A far bucket
//! then has several lists, which are followed in turn so that the waits overlap.

use std::collections::VecDeque;

use super::arena::Arena;
use super::budget::Budgeted;
use super::cpu::prefetch;
use super::node::NodeId;
use crate::limits::{Ledger, Meter};
use crate::{Cost, ErrorKind};

const BLOCK_BITS: u32 = 10;
pub(super) const BLOCK: usize = 1 << BLOCK_BITS;
const DIGIT_BITS: u32 = 6;
/// More entries than this do not fit the cache.
const LARGE: usize = 1 << 15;
/// The lists of a far bucket in a large heap.
const FAR_LISTS: usize = 16;

const fn far_buckets(highest: u64) -> usize {
    ((u64::BITS - highest.leading_zeros()).saturating_sub(BLOCK_BITS).div_ceil(DIGIT_BITS)
        << DIGIT_BITS) as usize
}

/// An integer in the same order as the costs from zero up: for every cost of a type, or for none.
#[inline(always)]
pub(super) fn rank<C: Cost>(cost: C) -> Option<u64> {
    if C::ROUNDING > 0.0 { Some(cost.to_number()?.abs().to_bits()) } else { cost.to_integer() }
}

/// The position of a list's first link.
pub(super) type List = u32;
pub(super) const EMPTY: List = List::MAX;

#[derive(Clone, Copy)]
pub(super) struct Link<C> {
    pub(super) key: C,
    pub(super) id: NodeId,
    pub(super) next: List,
}

pub(super) struct RadixHeap<C> {
    pub(super) links: Arena<Link<C>>,
    /// The links that are not in use, and their count.
    free: List,
    spare: usize,
    /// The rank at which the present block begins. No entry is below it.
    pub(super) base: u64,
    /// Those of the block, and then the far ones, in rising order. Each has its newest entry first.
    /// In a large heap the far ones are there once for each of their lists.
    buckets: Vec<List>,
    /// The lowest rank in each far bucket.
    lowest: Vec<u64>,
    is_large: bool,
    /// A bit for each bucket in use, and one for each word of those that is not zero.
    occupied: [u64; 32],
    occupied_words: u32,
    /// The list whose entry is moved on next, and the others of its far bucket.
    moving: List,
    moving_later: VecDeque<List>,
}

const _: () = assert!(BLOCK + far_buckets(u64::MAX) <= 31 * 64);

impl<C: Cost> RadixHeap<C> {
    #[inline]
    pub(super) const fn new() -> Self {
        Self {
            links: Arena::new(),
            free: EMPTY,
            spare: 0,
            base: 0,
            buckets: Vec::new(),
            lowest: Vec::new(),
            is_large: false,
            occupied: [0; 32],
            occupied_words: 0,
            moving: EMPTY,
            moving_later: VecDeque::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.links.bytes() + self.buckets.bytes() + self.lowest.bytes()
    }

    pub(super) fn allocate_buckets(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        let far = far_buckets(rank(C::MAX).unwrap_or(0));
        self.lowest.make_exact_room(far - self.lowest.len(), memory)?;
        self.lowest.resize(far, u64::MAX);
        self.buckets.make_exact_room(BLOCK + far - self.buckets.len(), memory)?;
        self.buckets.resize(BLOCK + far, EMPTY);
        Ok(())
    }

    /// Forgets every entry and keeps the memory.
    pub(super) fn clear(&mut self) {
        while self.occupied_words != 0 {
            let bucket = self.first_bucket();
            self.take(bucket);
            if let Some(far) = bucket.checked_sub(BLOCK) {
                self.lowest[far] = u64::MAX;
            }
        }
        self.buckets.truncate(BLOCK + self.lowest.len());
        self.moving_later.clear();
        self.is_large = false;
        self.links.clear();
        (self.free, self.spare, self.moving, self.base) = (EMPTY, 0, EMPTY, 0);
    }

    #[inline(always)]
    pub(super) fn make_room(
        &mut self,
        pushes: usize,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        if self.spare < pushes { self.add_links(pushes, memory) } else { Ok(()) }
    }

    fn add_links(&mut self, pushes: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        let count = (pushes - self.spare).max(16);
        self.links.reserve_for(count, memory)?;
        let first = self.links.len() as List;
        for next in first + 1..first + count as List {
            self.links.push(Link { key: C::ZERO, id: 0, next });
        }
        self.links.push(Link { key: C::ZERO, id: 0, next: self.free });
        (self.free, self.spare) = (first, self.spare + count);
        Ok(())
    }

    /// There must be room, and the `rank` of `key` must not be below the base.
    #[inline(always)]
    pub(super) fn push(&mut self, key: C, rank: u64, id: NodeId) {
        match rank ^ self.base {
            bucket if bucket < BLOCK as u64 => {
                self.push_in(bucket as usize, key, id);
                self.occupy(bucket as usize);
            }
            _ => self.push_far(key, rank, id),
        }
    }

    #[inline(never)]
    fn push_far(&mut self, key: C, rank: u64, id: NodeId) {
        let list = self.occupy_far(rank, id);
        self.push_in(list, key, id);
    }

    #[inline(always)]
    fn push_in(&mut self, list: usize, key: C, id: NodeId) {
        let position = self.free;
        self.spare -= 1;
        let next = std::mem::replace(&mut self.buckets[list], position);
        let link = &mut self.links[position as usize];
        self.free = link.next;
        (link.key, link.id, link.next) = (key, id, next);
    }

    /// Notes an entry in the far bucket of `rank`, and returns the place of its list.
    #[inline(always)]
    fn occupy_far(&mut self, rank: u64, id: NodeId) -> usize {
        let level = ((rank ^ self.base) >> BLOCK_BITS | 1).ilog2() / DIGIT_BITS;
        let digit = (rank >> (BLOCK_BITS + level * DIGIT_BITS)) % (1 << DIGIT_BITS);
        let far = (level << DIGIT_BITS) as usize + digit as usize;
        self.lowest[far] = self.lowest[far].min(rank);
        self.occupy(BLOCK + far);
        BLOCK + far + if self.is_large { id as usize % FAR_LISTS * self.lowest.len() } else { 0 }
    }

    #[inline(always)]
    fn occupy(&mut self, bucket: usize) {
        self.occupied[bucket / 64 % 32] |= 1 << (bucket % 64);
        self.occupied_words |= 1 << (bucket / 64 % 32);
    }

    /// Marks `bucket` as empty if it is, with no branch: that cannot be predicted.
    #[inline(always)]
    fn vacate(&mut self, bucket: usize, is_empty: bool) {
        let word = &mut self.occupied[bucket / 64 % 32];
        *word ^= u64::from(is_empty) << (bucket % 64);
        self.occupied_words ^= u32::from(*word == 0) << (bucket / 64 % 32);
    }

    /// The first bucket in use. If there is none, it is beyond them all.
    #[inline(always)]
    pub(super) fn first_bucket(&self) -> usize {
        let word = (self.occupied_words | 1 << 31).trailing_zeros() as usize;
        word * 64 + self.occupied[word].trailing_zeros() as usize
    }

    #[inline(always)]
    pub(super) fn list(&self, bucket: usize) -> List {
        self.buckets[bucket]
    }

    /// Takes the whole list of a bucket in use.
    pub(super) fn take(&mut self, bucket: usize) -> List {
        self.vacate(bucket, true);
        std::mem::replace(&mut self.buckets[bucket], EMPTY)
    }

    /// Takes the newest node of a bucket in use.
    #[inline(always)]
    pub(super) fn pop(&mut self, bucket: usize) -> NodeId {
        let head = &mut self.buckets[bucket];
        let link = &mut self.links[*head as usize];
        let (id, next) = (link.id, link.next);
        (link.next, self.free, *head) = (self.free, *head, next);
        self.spare += 1;
        self.vacate(bucket, next == EMPTY);
        id
    }

    /// Returns the first link of a list, whose place can then be used again.
    #[inline(always)]
    pub(super) fn release(&mut self, list: List) -> Link<C> {
        let link = &mut self.links[list as usize];
        let taken = *link;
        (link.next, self.free) = (self.free, list);
        self.spare += 1;
        taken
    }

    #[inline(always)]
    pub(super) fn needs_advance(&self) -> bool {
        self.moving != EMPTY || self.first_bucket() >= BLOCK
    }

    /// Moves on to the block of the lowest key, and tells whether there is one. After a limit, it
    /// must be the next thing done.
    #[inline(never)]
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<bool, ErrorKind> {
        const BETWEEN_POLLS: usize = 64;
        if self.moving == EMPTY {
            let far = self.first_bucket() - BLOCK;
            let Some(&lowest) = self.lowest.get(far) else { return Ok(false) };
            if self.is_large || self.links.len() - self.spare > LARGE {
                self.line_up_lists(BLOCK + far, &mut meter.memory)?;
            }
            // Any rank within the first far bucket leaves the others where they belong.
            (self.base, self.lowest[far]) = (lowest / BLOCK as u64 * BLOCK as u64, u64::MAX);
            let first = self.take(BLOCK + far);
            self.moving = self.next_in_turn(first);
        }
        loop {
            for _ in 0..BETWEEN_POLLS {
                let position = self.moving;
                let Link { key, id, .. } = self.links[position as usize];
                let rank = rank(key).unwrap_or(0);
                let list = match rank ^ self.base {
                    bucket if bucket < BLOCK as u64 => {
                        self.occupy(bucket as usize);
                        bucket as usize
                    }
                    _ => self.occupy_far(rank, id),
                };
                let next = std::mem::replace(&mut self.buckets[list], position);
                let rest = std::mem::replace(&mut self.links[position as usize].next, next);
                self.moving = self.next_in_turn(rest);
                if self.moving == EMPTY {
                    return Ok(true);
                }
            }
            meter.deadline.poll()?;
        }
    }

    /// Takes all but the first list of a far bucket, in a heap that is large from now on.
    #[inline(never)]
    fn line_up_lists(&mut self, bucket: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        let lists = BLOCK + FAR_LISTS * self.lowest.len();
        self.buckets.make_exact_room(lists - self.buckets.len(), memory)?;
        self.buckets.resize(lists, EMPTY);
        self.is_large = true;
        let others = self.buckets[bucket..].iter_mut().step_by(self.lowest.len()).skip(1);
        let others = others.map(|list| std::mem::replace(list, EMPTY));
        self.moving_later.extend(others.filter(|&list| list != EMPTY));
        Ok(())
    }

    /// Returns the list whose turn it is. The `rest` of the last one loads while it waits.
    #[inline(always)]
    fn next_in_turn(&mut self, rest: List) -> List {
        let Some(next) = self.moving_later.pop_front() else { return rest };
        if rest != EMPTY {
            prefetch(&self.links[rest as usize]);
            self.moving_later.push_back(rest);
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::Limits;

    #[test]
    fn a_large_heap_keeps_its_order_through_limits_and_reuse() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut heap, mut meter) = (RadixHeap::<u64>::new(), Meter::default());
        let limit = |meter: &mut Meter, limits: &Limits| {
            meter.end_call();
            meter.begin_call(limits);
        };
        let cancelled = Limits::new().cancel(Arc::new(AtomicBool::new(true)));
        // The first search is given up while a bucket is half moved.
        for (widest, is_given_up) in [(20, true), (14, false), (20, false), (40, false)] {
            heap.clear();
            limit(&mut meter, &Limits::new());
            heap.allocate_buckets(&mut meter.memory).unwrap();
            let (mut sorted, mut keys, mut last) = (BinaryHeap::new(), Vec::new(), 0);
            let mut large_stops = 0;
            for round in 0.. {
                limit(&mut meter, &Limits::new());
                let pushes = if round == 0 { 2 * LARGE } else { usize::from(round < LARGE) };
                heap.make_room(pushes, &mut meter.memory).unwrap();
                for _ in 0..pushes {
                    let key = last + random.u64(..1 << widest);
                    heap.push(key, key, keys.len() as NodeId);
                    keys.push(Some(key));
                    sorted.push(Reverse(key));
                }
                let no_more = cancelled.clone().memory(meter.memory.held());
                limit(&mut meter, &no_more);
                let mut is_stopped = heap.needs_advance() && heap.advance(&mut meter).is_err();
                while is_stopped && (heap.moving_later.is_empty() || !is_given_up) {
                    large_stops += usize::from(!heap.moving_later.is_empty());
                    limit(&mut meter, &cancelled);
                    is_stopped = heap.advance(&mut meter).is_err();
                }
                let Some(Reverse(least)) = sorted.pop().filter(|_| !is_stopped) else { break };
                assert_eq!(keys[heap.pop(heap.first_bucket()) as usize].take(), Some(least));
                assert_eq!(heap.bytes(), meter.memory.held());
                last = least;
            }
            assert_eq!(heap.occupied_words != 0, is_given_up);
            assert!(is_given_up || large_stops > 0, "{widest}");
        }
    }
}
