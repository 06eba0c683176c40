//! A radix heap for wide and fractional keys, in front of which stands [`LinkedRadixHeap`].
//!
//! Once the open list outgrows the cache, a key above the `horizon` waits, unsorted, in the bucket
//! of the highest digit in which it differs from the horizon. Buckets are arrays, read in order.

use super::heap_entry::{Entry, bucket_of};
use super::linked_radix_heap::{LinkedRadixHeap, MOST_LISTED};
use super::priority::Priority;
use crate::meter::Meter;
use crate::store::budget::Budgeted;
use crate::store::registry::NodeId;
use crate::{Cost, ErrorKind};

const DIGIT_BITS: u32 = 4;
const BUCKETS: usize = ((u64::BITS / DIGIT_BITS) << DIGIT_BITS) as usize;
/// This many entries are sorted faster by [`LinkedRadixHeap`] than by more buckets.
const FEW: usize = 512;

struct Bucket<C> {
    entries: Vec<Entry<C>>,
    lowest_rank: u64,
}

pub(super) struct RadixHeap<C> {
    near: LinkedRadixHeap<C>,
    horizon: u64,
    /// In rising order of their keys.
    buckets: Vec<Bucket<C>>,
    /// False while `near` is small.
    uses_buckets: bool,
    occupied: [u64; BUCKETS / 64],
    /// Entries on their way to new places, since the horizon moved.
    moving: Vec<Entry<C>>,
}

impl<C: Cost> RadixHeap<C> {
    pub(super) fn new() -> Self {
        Self {
            near: LinkedRadixHeap::new(),
            horizon: u64::MAX,
            buckets: Vec::new(),
            uses_buckets: false,
            occupied: [0; BUCKETS / 64],
            moving: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let waiting: usize = self.buckets.iter().map(|bucket| bucket.entries.bytes()).sum();
        waiting + self.near.bytes() + self.buckets.bytes() + self.moving.bytes()
    }

    /// Forgets every entry and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.near.clear();
        self.moving.clear();
        for bucket in self.buckets.iter_mut().filter(|_| self.uses_buckets) {
            bucket.entries.clear();
            bucket.lowest_rank = u64::MAX;
        }
        (self.horizon, self.uses_buckets, self.occupied) = (u64::MAX, false, [0; BUCKETS / 64]);
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let is_crowded = !self.uses_buckets && self.near.len() >= MOST_LISTED / 2;
        if is_crowded && C::ZERO.queue_rank().is_some() {
            self.start_buckets(meter)?;
        }
        self.place(Entry { priority, id }, meter)
    }

    #[cold]
    fn start_buckets(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.moving.make_room(self.near.len(), meter)?;
        self.buckets.make_room(BUCKETS - self.buckets.len(), meter)?;
        self.uses_buckets = true;
        self.buckets.resize_with(BUCKETS, || Bucket { entries: Vec::new(), lowest_rank: u64::MAX });
        self.near.drain_into(&mut self.moving);
        self.horizon = self.moving.iter().map(Entry::rank).fold(u64::MAX, u64::min);
        Ok(())
    }

    #[inline(always)]
    fn place(&mut self, entry: Entry<C>, meter: &mut Meter) -> Result<(), ErrorKind> {
        let rank = entry.rank();
        if rank <= self.horizon {
            return self.near.push(entry, meter);
        }
        let (level, digit) = bucket_of(rank, self.horizon, DIGIT_BITS);
        let position = level << DIGIT_BITS | digit;
        let bucket = &mut self.buckets[position];
        bucket.entries.push_within(entry, meter)?;
        bucket.lowest_rank = bucket.lowest_rank.min(rank);
        self.occupied[position / 64] |= 1 << (position % 64);
        Ok(())
    }

    /// Brings the first entry, if there is one, to the front of `near`.
    #[inline(always)]
    fn settle(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.moving.is_empty() && self.near.settle(live, meter)? {
            return Ok(());
        }
        self.refill(live, meter)
    }

    #[inline(never)]
    fn refill(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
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
            if self.near.settle(live, meter)? {
                return Ok(());
            }
            let Some(word) = self.occupied.iter().position(|&word| word != 0) else {
                return Ok(());
            };
            meter.poll()?;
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

    pub(super) fn first(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Priority<C>>, ErrorKind> {
        self.settle(live, meter)?;
        Ok(self.near.first().map(|entry| entry.priority))
    }

    #[inline(always)]
    pub(super) fn pop(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        self.settle(live, meter)?;
        Ok(self.near.pop().map(|entry| entry.id))
    }
}
