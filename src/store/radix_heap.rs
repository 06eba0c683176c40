//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) of nodes, in linked lists.
//!
//! Each key of the present block has a bucket of its own, as in Dial's algorithm, so a search with
//! small steps never compares two entries. A later key waits in the bucket of the highest digit in
//! which it differs from the block, and is moved on when that bucket's turn comes.

use super::arena::Arena;
use super::budget::Budgeted;
use super::node::NodeId;
use crate::limits::{Ledger, Meter};
use crate::{Cost, ErrorKind};

const BLOCK_BITS: u32 = 10;
pub(super) const BLOCK: usize = 1 << BLOCK_BITS;
const DIGIT_BITS: u32 = 6;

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
    buckets: Vec<List>,
    /// The lowest rank in each far bucket.
    lowest: Vec<u64>,
    /// A bit for each bucket in use, and one for each word of those that is not zero.
    occupied: [u64; 32],
    occupied_words: u32,
    /// A far bucket whose entries are being moved on.
    moving: List,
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
            occupied: [0; 32],
            occupied_words: 0,
            moving: EMPTY,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.links.bytes() + self.buckets.bytes() + self.lowest.bytes()
    }

    pub(super) fn allocate_buckets(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        let far = far_buckets(rank(C::MAX).unwrap_or(0));
        self.lowest.make_exact_room(far - self.lowest.len(), memory)?;
        self.lowest.resize(far, 0);
        self.buckets.make_exact_room(BLOCK + far - self.buckets.len(), memory)?;
        self.buckets.resize(BLOCK + far, EMPTY);
        Ok(())
    }

    /// Forgets every entry and keeps the memory.
    pub(super) fn clear(&mut self) {
        while self.occupied_words != 0 {
            self.take(self.first_bucket());
        }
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
            bucket if bucket < BLOCK as u64 => self.push_in(bucket as usize, key, id),
            _ => self.push_far(key, rank, id),
        }
    }

    #[inline(never)]
    fn push_far(&mut self, key: C, rank: u64, id: NodeId) {
        let bucket = self.far_bucket_of(rank);
        self.push_in(bucket, key, id);
    }

    #[inline(always)]
    fn push_in(&mut self, bucket: usize, key: C, id: NodeId) {
        let position = self.free;
        self.spare -= 1;
        let next = std::mem::replace(&mut self.buckets[bucket], position);
        let link = &mut self.links[position as usize];
        self.free = link.next;
        (link.key, link.id, link.next) = (key, id, next);
        self.occupy(bucket);
    }

    #[inline(always)]
    fn bucket_of(&mut self, rank: u64) -> usize {
        if rank ^ self.base < BLOCK as u64 {
            (rank ^ self.base) as usize
        } else {
            self.far_bucket_of(rank)
        }
    }

    #[inline(always)]
    fn far_bucket_of(&mut self, rank: u64) -> usize {
        let level = ((rank ^ self.base) >> BLOCK_BITS | 1).ilog2() / DIGIT_BITS;
        let digit = (rank >> (BLOCK_BITS + level * DIGIT_BITS)) % (1 << DIGIT_BITS);
        let far = (level << DIGIT_BITS) as usize + digit as usize;
        let is_first = self.buckets[BLOCK + far] == EMPTY;
        self.lowest[far] =
            rank.min(std::hint::select_unpredictable(is_first, rank, self.lowest[far]));
        BLOCK + far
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
            // Any rank within the first far bucket leaves the others where they belong.
            let Some(&lowest) = self.lowest.get(far) else { return Ok(false) };
            (self.base, self.moving) =
                (lowest / BLOCK as u64 * BLOCK as u64, self.take(BLOCK + far));
        }
        loop {
            for _ in 0..BETWEEN_POLLS {
                let position = self.moving;
                let bucket = self.bucket_of(rank(self.links[position as usize].key).unwrap_or(0));
                let next = std::mem::replace(&mut self.buckets[bucket], position);
                self.moving = std::mem::replace(&mut self.links[position as usize].next, next);
                self.occupy(bucket);
                if self.moving == EMPTY {
                    return Ok(true);
                }
            }
            meter.deadline.poll()?;
        }
    }
}
