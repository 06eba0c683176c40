//! A compact hash table of node ids for a large search: a lookup reads one cache line.

use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::block::Block;
use crate::store::cpu::{matching_bytes, prefetch};
use crate::store::hash::scramble;

const SLOTS: usize = 12;
/// The mean number of slots in use at which the table is full.
const LOAD: usize = 10;
/// Where a bucket's header keeps the number of its slots in use.
const USED: usize = 15;

/// A full bucket spills into the next. Nothing is ever removed.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// For each slot, a byte of its hash that is never zero.
    header: [u8; 16],
    ids: [u32; SLOTS],
}

pub(super) struct BucketTable {
    buckets: Block<Bucket>,
    /// How many buckets the table has once it is initialised.
    size: usize,
    /// One if the table is crowded, and else zero.
    spill: usize,
    spread: Spread,
}

/// Plain multiplicative hashes fill the buckets more evenly than chance would, unless the states
/// have a pattern that makes them cluster.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spread {
    Plain,
    /// Plain, and due to be rebuilt.
    Clustered,
    Scrambled,
}

impl BucketTable {
    pub(super) const BYTES_PER_ID: usize = size_of::<Bucket>().div_ceil(LOAD);

    pub(super) const fn new() -> Self {
        Self { buckets: Block::empty(), size: 0, spill: 0, spread: Spread::Plain }
    }

    pub(super) fn capacity(&self) -> usize {
        if self.is_clustered() { 0 } else { self.size * LOAD }
    }

    #[inline]
    pub(super) fn is_clustered(&self) -> bool {
        self.spread == Spread::Clustered
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.bytes()
    }

    pub(super) fn is_oversized(&self) -> bool {
        self.buckets.capacity() > self.size
    }

    pub(super) fn free(&mut self, meter: &mut Meter) {
        meter.release(self.bytes());
        *self = Self::new();
    }

    /// Forgets every id and makes room for `capacity` of them. [`initialise`](Self::initialise)
    /// must finish before the next use.
    pub(super) fn reset(
        &mut self,
        capacity: usize,
        scrambles: bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let size = capacity.div_ceil(LOAD);
        if size > self.buckets.capacity() {
            self.free(meter);
            self.buckets = Block::allocate(size, meter)?;
        }
        self.buckets.clear();
        self.size = size;
        self.spread = if scrambles { Spread::Scrambled } else { Spread::Plain };
        Ok(())
    }

    /// Initialises what is left of a new table.
    pub(super) fn initialise(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        const BUCKETS_PER_POLL: usize = 1024;
        loop {
            let left = self.size - self.buckets.len();
            (0..left.min(BUCKETS_PER_POLL)).for_each(|_| self.buckets.push(Bucket::default()));
            if left <= BUCKETS_PER_POLL {
                return Ok(());
            }
            meter.poll()?;
        }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        let hash = if self.spread == Spread::Scrambled { scramble(hash) } else { hash };
        ((u64::from(hash) * self.buckets.len() as u64) >> u32::BITS) as usize
    }

    #[inline]
    fn after(&self, position: usize) -> usize {
        if position + 1 == self.buckets.len() { 0 } else { position + 1 }
    }

    /// Starts loading the bucket of `hash`, and the next, into which a crowded table spills.
    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        let home = self.buckets.as_ptr().wrapping_add(self.home(hash));
        prefetch(home);
        prefetch(home.wrapping_add(self.spill));
    }

    /// Notes how many ids the table holds, and returns the number at which to say so again.
    pub(super) fn expect_load(&mut self, ids: usize) -> usize {
        let crowded = self.size * (LOAD - 3);
        self.spill = usize::from(ids >= crowded);
        if ids < crowded { crowded } else { self.capacity() }
    }

    /// Returns the id that `find` would try first, or else `fallback`. It takes no branch that
    /// depends on which.
    #[inline(always)]
    pub(super) fn first_id(&self, hash: u32, fallback: u32) -> u32 {
        self.buckets.get(self.home(hash)).map_or(fallback, |bucket| {
            let candidates = matching_bytes(&bucket.header, tag(hash)) & ((1 << SLOTS) - 1);
            let slot = (candidates | 1 << (SLOTS - 1)).trailing_zeros() as usize;
            std::hint::select_unpredictable(candidates != 0, bucket.ids[slot], fallback)
        })
    }

    /// Returns an id stored under `hash` for which `is_match` holds.
    #[inline(always)]
    pub(super) fn find(&self, hash: u32, mut is_match: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut position = self.home(hash);
        loop {
            let bucket = &self.buckets[position];
            let mut candidates = matching_bytes(&bucket.header, tag(hash)) & ((1 << SLOTS) - 1);
            while candidates != 0 {
                let id = bucket.ids[candidates.trailing_zeros() as usize];
                if is_match(id) {
                    return Some(id);
                }
                candidates &= candidates - 1;
            }
            if usize::from(bucket.header[USED]) < SLOTS {
                return None;
            }
            position = self.after(position);
        }
    }

    /// Adds an id. The table must hold fewer than its capacity.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u32, id: u32) {
        const MOST_SPILLS: usize = 48;
        let mut position = self.home(hash);
        for spills in 0.. {
            let bucket = &mut self.buckets[position];
            let slot = usize::from(bucket.header[USED]);
            if slot < SLOTS {
                bucket.header[slot] = tag(hash);
                bucket.header[USED] += 1;
                bucket.ids[slot] = id;
                return;
            }
            if spills == MOST_SPILLS && self.spread == Spread::Plain {
                self.spread = Spread::Clustered;
            }
            position = self.after(position);
        }
    }
}

#[inline]
fn tag(hash: u32) -> u8 {
    (scramble(hash) as u8).max(1)
}
