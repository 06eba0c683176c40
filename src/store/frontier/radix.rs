//! A radix heap for wide and fractional keys, in front of which stands a small binary heap.
//!
//! A key above the `horizon` waits, unsorted, in the bucket of the highest digit in which it
//! differs from the horizon. The binary heap holds the other keys, and all that have no rank.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Priority;
use crate::meter::Meter;
use crate::store::budget::{Budgeted, make_room_in_heap};
use crate::store::nodes::NodeId;
use crate::{Cost, ErrorKind};

const DIGIT_BITS: u32 = 4;
const BUCKETS: usize = ((u64::BITS / DIGIT_BITS) << DIGIT_BITS) as usize;
/// This many entries are sorted faster by the binary heap than by more buckets.
const FEW: usize = 16;

#[derive(Clone, Copy)]
struct Entry<C> {
    priority: Priority<C>,
    id: NodeId,
}

impl<C: Cost> Entry<C> {
    #[inline]
    fn rank(&self) -> u64 {
        self.priority.key.queue_rank().unwrap_or(0)
    }
}

/// The greatest entry has the lowest priority, and among equals is the newest node.
impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.order(self.priority).then(self.id.cmp(&other.id))
    }
}

crate::store::order_by_cmp!([C: Cost] Entry<C>);

struct Bucket<C> {
    entries: Vec<Entry<C>>,
    lowest_rank: u64,
}

pub(super) struct RadixHeap<C> {
    near: BinaryHeap<Entry<C>>,
    horizon: u64,
    /// In rising order of their keys. There are none until the binary heap outgrows `FEW`.
    buckets: Vec<Bucket<C>>,
    occupied: [u64; BUCKETS / 64],
    /// Entries on their way to new places, since the horizon moved.
    moving: Vec<Entry<C>>,
    len: usize,
}

impl<C: Cost> RadixHeap<C> {
    pub(super) fn new() -> Self {
        Self {
            near: BinaryHeap::new(),
            horizon: u64::MAX,
            buckets: Vec::new(),
            occupied: [0; BUCKETS / 64],
            moving: Vec::new(),
            len: 0,
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.len >= 4 * FEW && self.buckets.is_empty() && C::ZERO.queue_rank().is_some() {
            self.start_buckets(meter)?;
        }
        self.place(Entry { priority, id }, meter)?;
        self.len += 1;
        Ok(())
    }

    #[cold]
    fn start_buckets(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.buckets.make_room(BUCKETS, meter)?;
        self.buckets.resize_with(BUCKETS, || Bucket { entries: Vec::new(), lowest_rank: u64::MAX });
        self.horizon = self.near.peek().map_or(0, Entry::rank);
        self.moving = std::mem::take(&mut self.near).into_vec();
        Ok(())
    }

    #[inline(always)]
    fn place(&mut self, entry: Entry<C>, meter: &mut Meter) -> Result<(), ErrorKind> {
        let rank = entry.rank();
        if rank <= self.horizon {
            make_room_in_heap(&mut self.near, meter)?;
            self.near.push(entry);
            return Ok(());
        }
        let level = (rank ^ self.horizon).ilog2() / DIGIT_BITS;
        let digit = (rank >> (level * DIGIT_BITS)) % (1 << DIGIT_BITS);
        let position = (level << DIGIT_BITS) as usize + digit as usize;
        let bucket = &mut self.buckets[position];
        bucket.entries.push_within(entry, meter)?;
        bucket.lowest_rank = bucket.lowest_rank.min(rank);
        self.occupied[position / 64] |= 1 << (position % 64);
        Ok(())
    }

    /// Brings the first entry, if there is one, to the top of the binary heap.
    #[inline(always)]
    fn settle(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.moving.is_empty() && (!self.near.is_empty() || self.len == 0) {
            return Ok(());
        }
        self.refill(meter)
    }

    #[inline(never)]
    fn refill(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        const ENTRIES_PER_POLL: usize = 1024;
        const LARGEST_SPARE: usize = 512;
        loop {
            while let Some(&entry) = self.moving.last() {
                self.place(entry, meter)?;
                self.moving.pop();
                if self.moving.len() % ENTRIES_PER_POLL == ENTRIES_PER_POLL - 1 {
                    meter.poll()?;
                }
            }
            let word = self.occupied.iter().position(|&word| word != 0);
            let Some(word) = word.filter(|_| self.near.is_empty()) else { return Ok(()) };
            let bucket =
                &mut self.buckets[word * 64 + self.occupied[word].trailing_zeros() as usize];
            self.occupied[word] &= self.occupied[word] - 1;
            if self.moving.capacity() > LARGEST_SPARE {
                self.moving.free(meter);
            }
            std::mem::swap(&mut self.moving, &mut bucket.entries);
            // Any rank within the first bucket leaves the other buckets where they belong.
            self.horizon = std::mem::replace(&mut bucket.lowest_rank, u64::MAX);
            if self.moving.len() <= FEW {
                self.horizon = self.moving.iter().map(Entry::rank).fold(0, u64::max);
            }
        }
    }

    pub(super) fn first(&mut self, meter: &mut Meter) -> Result<Option<Priority<C>>, ErrorKind> {
        self.settle(meter)?;
        Ok(self.near.peek().map(|entry| entry.priority))
    }

    #[inline]
    pub(super) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.settle(meter)?;
        let entry = self.near.pop();
        self.len -= usize::from(entry.is_some());
        Ok(entry.map(|entry| entry.id))
    }
}
