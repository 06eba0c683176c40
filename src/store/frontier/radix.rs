//! A radix heap for wide and fractional keys, in front of which stands [`Near`].
//!
//! Once the frontier outgrows the cache, a key above the `horizon` waits, unsorted, in the bucket
//! of the highest digit in which it differs from the horizon. Buckets are arrays, read in order.

use super::Priority;
use super::entry::{Entry, bucket_of};
use super::near::{MOST_LISTED, Near};
use crate::meter::Meter;
use crate::store::budget::Budgeted;
use crate::store::nodes::NodeId;
use crate::{Cost, ErrorKind};

const DIGIT_BITS: u32 = 4;
const BUCKETS: usize = ((u64::BITS / DIGIT_BITS) << DIGIT_BITS) as usize;
/// This many entries are sorted faster by [`Near`] than by more buckets.
const FEW: usize = 512;

struct Bucket<C> {
    entries: Vec<Entry<C>>,
    lowest_rank: u64,
}

pub(super) struct RadixHeap<C> {
    near: Near<C>,
    horizon: u64,
    /// In rising order of their keys. There are none while `near` is small.
    buckets: Vec<Bucket<C>>,
    occupied: [u64; BUCKETS / 64],
    /// Entries on their way to new places, since the horizon moved.
    moving: Vec<Entry<C>>,
    /// False only if there is no entry.
    may_hold_any: bool,
}

impl<C: Cost> RadixHeap<C> {
    pub(super) fn new() -> Self {
        Self {
            near: Near::new(),
            horizon: u64::MAX,
            buckets: Vec::new(),
            occupied: [0; BUCKETS / 64],
            moving: Vec::new(),
            may_hold_any: false,
        }
    }

    /// It may take a look at [`first`](Self::first) to find that out.
    #[inline]
    pub(super) fn is_known_empty(&self) -> bool {
        !self.may_hold_any
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let is_crowded = self.buckets.is_empty() && self.near.len() >= MOST_LISTED / 2;
        if is_crowded && C::ZERO.queue_rank().is_some() {
            self.start_buckets(meter)?;
        }
        self.place(Entry { priority, id }, meter)?;
        self.may_hold_any = true;
        Ok(())
    }

    #[cold]
    fn start_buckets(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.moving.make_room(self.near.len(), meter)?;
        self.buckets.make_room(BUCKETS, meter)?;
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
                self.may_hold_any = false;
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
