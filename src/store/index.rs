//! A hash table of node numbers in which a lookup reads one cache line.

use super::block::Block;
use super::cpu::{matching_bytes, prefetch};
use crate::ErrorKind;
use crate::meter::Meter;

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

pub(crate) struct Index {
    buckets: Block<Bucket>,
    /// One if the table is crowded, and else zero.
    spill: usize,
}

impl Index {
    pub(crate) const BYTES_PER_ID: usize = size_of::<Bucket>().div_ceil(LOAD);

    pub(crate) const fn new() -> Self {
        Self { buckets: Block::empty(), spill: 0 }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.buckets.capacity() * LOAD
    }

    /// Forgets every id and makes room for `capacity` of them. The old table is freed first, so
    /// the two are never held together. [`clear`](Self::clear) must finish before the next use.
    pub(crate) fn replace(&mut self, capacity: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        meter.release(self.buckets.bytes());
        self.buckets = Block::empty();
        self.buckets = Block::allocate(capacity.div_ceil(LOAD), meter)?;
        Ok(())
    }

    /// Initialises what is left of a new table.
    pub(crate) fn clear(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        const BUCKETS_PER_POLL: usize = 1024;
        loop {
            let left = self.buckets.capacity() - self.buckets.len();
            (0..left.min(BUCKETS_PER_POLL)).for_each(|_| self.buckets.push(Bucket::default()));
            if left <= BUCKETS_PER_POLL {
                return Ok(());
            }
            meter.poll()?;
        }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        home(hash, self.buckets.len())
    }

    #[inline]
    fn after(&self, position: usize) -> usize {
        if position + 1 == self.buckets.len() { 0 } else { position + 1 }
    }

    /// Starts loading the bucket of `hash`, and the next, into which a crowded table spills.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u32) {
        let home = self.buckets.as_ptr().wrapping_add(self.home(hash));
        prefetch(home);
        prefetch(home.wrapping_add(self.spill));
    }

    /// Notes how many ids the table holds.
    pub(crate) fn expect_load(&mut self, ids: usize) {
        self.spill = usize::from(ids >= self.uncrowded());
    }

    /// Below this many ids, few buckets are full.
    pub(crate) fn uncrowded(&self) -> usize {
        self.buckets.capacity() * (LOAD - 3)
    }

    /// Returns the id that `find` would try first, or else `fallback`. It takes no branch that
    /// depends on which.
    #[inline(always)]
    pub(crate) fn likeliest(&self, hash: u32, fallback: u32) -> u32 {
        self.buckets.get(self.home(hash)).map_or(fallback, |bucket| {
            let candidates = matching_bytes(&bucket.header, tag(hash)) & ((1 << SLOTS) - 1);
            let slot = (candidates | 1 << (SLOTS - 1)).trailing_zeros() as usize;
            std::hint::select_unpredictable(candidates != 0, bucket.ids[slot], fallback)
        })
    }

    /// Like [`likeliest`](Self::likeliest) for many hashes, with any id or zero as the fallback.
    #[inline(always)]
    pub(crate) fn guesser(&self) -> impl Fn(u32) -> u32 {
        let buckets = &*self.buckets;
        move |hash| {
            buckets.get(home(hash, buckets.len())).map_or(0, |bucket| {
                let candidates = matching_bytes(&bucket.header, tag(hash));
                bucket.ids[(candidates | 1 << (SLOTS - 1)).trailing_zeros() as usize]
            })
        }
    }

    /// Returns an id stored under `hash` for which `is_it` holds.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, mut is_it: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut position = self.home(hash);
        loop {
            let bucket = &self.buckets[position];
            let mut candidates = matching_bytes(&bucket.header, tag(hash)) & ((1 << SLOTS) - 1);
            while candidates != 0 {
                let id = bucket.ids[candidates.trailing_zeros() as usize];
                if is_it(id) {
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
    pub(crate) fn insert(&mut self, hash: u32, id: u32) {
        let mut position = self.home(hash);
        loop {
            let bucket = &mut self.buckets[position];
            let slot = usize::from(bucket.header[USED]);
            if slot < SLOTS {
                bucket.header[slot] = tag(hash);
                bucket.header[USED] += 1;
                bucket.ids[slot] = id;
                return;
            }
            position = self.after(position);
        }
    }
}

#[inline]
fn home(hash: u32, buckets: usize) -> usize {
    ((u64::from(hash) * buckets as u64) >> u32::BITS) as usize
}

#[inline]
fn tag(hash: u32) -> u8 {
    (hash as u8).max(1)
}
