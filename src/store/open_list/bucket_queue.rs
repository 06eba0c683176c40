//! Dial's bucket queue: a ring with a list for each key in a window above the `horizon`.
//!
//! A bucket is put in the order of its ties only when its turn comes. A short one is sorted. A long
//! one is split into a list for each range of ties, in steps that a limit can interrupt.

use super::chunks::{CHUNK_LEN, Chunks, Entry, List};
use super::priority::rank;
use super::sorted_run::{Ranked, SortedRun};
use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::budget::Budgeted;
use crate::store::registry::NodeId;

const WIDEST_WINDOW: u32 = 4096;
const LONGEST_SORTED: usize = 4096;
const TIE_LIST_BITS: u32 = 10;
/// Entries of one tie need no sorting, and join the run this many at a time.
const LONGEST_UNSORTED: usize = 8 * CHUNK_LEN;

pub(super) struct BucketQueue {
    pub(super) run: SortedRun,
    /// A new entry belongs in the run if its rank is at most this.
    run_limit: u64,
    /// Every key in the ring is above this.
    horizon: u32,
    /// The bucket of key `k` is at `k % ring.len()`. There are none while the run holds everything,
    /// so that a search of a few states has nothing to set up.
    ring: Vec<List>,
    is_small: bool,
    /// How many entries of the run have gone to a new ring.
    moved: usize,
    /// A bit for each bucket that is not empty.
    occupied: Vec<u64>,
    chunks: Chunks,
    /// Every tie that went into the ring, joined by bitwise or.
    tie_bits: u32,
    /// What is left of a long bucket that is being split.
    unsplit: List,
    /// The rest of that bucket, with the lowest ties last. A tie's list is `tie >> tie_shift`.
    tie_lists: Vec<List>,
    highest_tie_list: usize,
    tie_shift: u32,
}

impl BucketQueue {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            run: SortedRun::default(),
            run_limit: u64::MAX,
            horizon: 0,
            ring: Vec::new(),
            is_small: true,
            moved: 0,
            occupied: Vec::new(),
            chunks: Chunks::new(),
            tie_bits: 0,
            unsplit: List::default(),
            tie_lists: Vec::new(),
            highest_tie_list: 0,
            tie_shift: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = self.ring.bytes() + self.occupied.bytes() + self.tie_lists.bytes();
        lists + self.run.bytes() + self.chunks.bytes()
    }

    /// Forgets every entry and keeps the memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.run.clear();
        self.ring.clear();
        self.occupied.clear();
        self.chunks.clear();
        self.tie_lists.clear();
        (self.run_limit, self.is_small, self.moved) = (u64::MAX, true, 0);
        (self.tie_bits, self.unsplit) = (0, List::default());
    }

    /// No key in the run is higher, and none in the ring as low.
    #[inline(always)]
    pub(super) fn horizon(&self) -> Option<u32> {
        (!self.is_small).then_some(self.horizon)
    }

    /// Moves the window of an empty queue.
    pub(super) fn move_to(&mut self, key: u32) {
        if !self.is_small {
            (self.horizon, self.run_limit) = (key, rank(key, u32::MAX));
        }
    }

    /// Adds an entry if it has a place, and tells whether it had. At a limit nothing changes.
    #[inline(always)]
    pub(super) fn try_push(
        &mut self,
        (key, tie): (u32, u32),
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let rank = rank(key, tie);
        if rank > self.run_limit {
            let ahead = u64::from(key).wrapping_sub(u64::from(self.horizon) + 1);
            let is_in_window = ahead < self.ring.len() as u64;
            if is_in_window {
                self.push_on_ring(key, Entry { tie, id }, meter)?;
            }
            return Ok(is_in_window);
        }
        let has_place =
            self.run.len() < SortedRun::DEEPEST || !self.is_small && self.run.can_insert(rank);
        if has_place {
            self.run.insert(Ranked { rank, id }, meter)?;
        }
        Ok(has_place)
    }

    #[inline(always)]
    fn push_on_ring(&mut self, key: u32, entry: Entry, meter: &mut Meter) -> Result<(), ErrorKind> {
        let place = key as usize & (self.ring.len() - 1);
        let bucket = &mut self.ring[place];
        if bucket.is_full() {
            self.chunks.extend(bucket, meter)?;
            self.occupied[place / 64] |= 1 << (place % 64);
        }
        self.chunks.push(bucket, entry);
        self.tie_bits |= entry.tie;
        Ok(())
    }

    /// Starts the ring if there is none. Entries beyond the widest window go to `evict`.
    pub(super) fn start_ring(
        &mut self,
        meter: &mut Meter,
        mut evict: impl FnMut(Ranked, &mut Meter) -> Result<(), ErrorKind>,
    ) -> Result<(), ErrorKind> {
        let key_of = |entry: &Ranked| (entry.rank >> u32::BITS) as u32;
        let Some(lowest) = self.run.entries().last().filter(|_| self.is_small) else {
            return Ok(());
        };
        self.horizon = key_of(lowest);
        // The run stays full until the end, so that after a limit the same push comes here again.
        while let Some(&entry) = self.run.entries().get(self.moved)
            && key_of(&entry) > self.horizon
        {
            if self.widen_for(key_of(&entry), meter)? {
                let listed = Entry { tie: entry.rank as u32, id: entry.id };
                self.push_on_ring(key_of(&entry), listed, meter)?;
            } else {
                evict(entry, meter)?;
            }
            self.moved += 1;
        }
        self.run.remove_highest(self.moved);
        (self.is_small, self.run_limit) = (false, rank(self.horizon, u32::MAX));
        Ok(())
    }

    /// Widens the window to take `key` if it may, and tells whether it takes it.
    #[inline(always)]
    pub(super) fn widen_for(&mut self, key: u32, meter: &mut Meter) -> Result<bool, ErrorKind> {
        if key <= self.horizon || key - self.horizon > WIDEST_WINDOW {
            return Ok(false);
        }
        let window = ((key - self.horizon) as usize).next_power_of_two().max(64);
        if window > self.ring.len() {
            self.widen(window, meter)?;
        }
        Ok(true)
    }

    #[cold]
    fn widen(&mut self, window: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        let old = self.ring.len();
        self.ring.make_room(window - old, meter)?;
        self.occupied.make_room((window - old) / 64, meter)?;
        self.ring.resize(window, List::default());
        self.occupied.clear();
        self.occupied.resize(window / 64, 0);
        for key in (1..=old).map(|ahead| (self.horizon as usize).wrapping_add(ahead)) {
            let list = std::mem::take(&mut self.ring[key % old]);
            self.ring[key % window] = list;
            self.occupied[key % window / 64] |= u64::from(!list.is_empty()) << (key % 64);
        }
        Ok(())
    }

    /// Fills an empty run, unless the queue is empty. Entries that are not `live` are dropped.
    #[inline(never)]
    pub(super) fn refill(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        while self.run.len() == 0 {
            if !self.tie_lists.is_empty() {
                self.refill_from_ties(live, meter)?;
                continue;
            }
            let Some(key) = self.lowest_key_in_ring() else { break };
            let place = key as usize & (self.ring.len() - 1);
            let mut bucket = self.ring[place];
            if bucket.capacity() > LONGEST_SORTED {
                self.begin_split(bucket, meter)?;
            } else {
                self.run.reserve(bucket.capacity(), meter)?;
                while !bucket.is_empty() {
                    self.run.append(key, self.chunks.pop_chunk(&mut bucket), live);
                }
                if self.tie_bits != 0 {
                    self.run.sort();
                }
            }
            self.ring[place] = List::default();
            self.occupied[place / 64] &= !(1 << (place % 64));
            (self.horizon, self.run_limit) = (key, rank(key, u32::MAX));
        }
        Ok(())
    }

    #[inline(always)]
    fn lowest_key_in_ring(&self) -> Option<u32> {
        let mut ahead = 1;
        while ahead <= self.ring.len() {
            let place = (self.horizon as usize).wrapping_add(ahead) & (self.ring.len() - 1);
            let bits = self.occupied[place / 64] >> (place % 64);
            if bits != 0 {
                return Some(self.horizon + ahead as u32 + bits.trailing_zeros());
            }
            ahead += 64 - place % 64;
        }
        None
    }

    #[cold]
    fn begin_split(&mut self, bucket: List, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.tie_shift = (u32::BITS - self.tie_bits.leading_zeros()).saturating_sub(TIE_LIST_BITS);
        let count = (self.tie_bits >> self.tie_shift) as usize + 1;
        self.tie_lists.make_room(count, meter)?;
        self.tie_lists.resize(count, List::default());
        *if count == 1 { &mut self.tie_lists[0] } else { &mut self.unsplit } = bucket;
        self.highest_tie_list = count - 1;
        Ok(())
    }

    #[inline(never)]
    fn refill_from_ties(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        meter.poll()?;
        while !self.unsplit.is_empty() {
            self.chunks.reserve(CHUNK_LEN, meter)?;
            let mut copy = [Entry::default(); CHUNK_LEN];
            let entries = self.chunks.pop_chunk(&mut self.unsplit);
            let copy = &mut copy[..entries.len()];
            copy.copy_from_slice(entries);
            for &entry in &*copy {
                let place = self.highest_tie_list - (entry.tie >> self.tie_shift) as usize;
                let list = &mut self.tie_lists[place];
                if list.is_full() {
                    self.chunks.extend(list, meter)?;
                }
                self.chunks.push(list, entry);
            }
            meter.poll()?;
        }
        while self.tie_lists.pop_if(|list| list.is_empty()).is_some() {}
        let number = (self.highest_tie_list + 1 - self.tie_lists.len()) as u32;
        let Some(list) = self.tie_lists.last_mut() else { return Ok(()) };
        let count = if self.tie_shift == 0 {
            list.capacity().min(LONGEST_UNSORTED)
        } else {
            list.capacity()
        };
        self.run.reserve(count, meter)?;
        for _ in 0..count.div_ceil(CHUNK_LEN) {
            self.run.append(self.horizon, self.chunks.pop_chunk(list), live);
        }
        match self.tie_shift {
            0 => self.run.reverse(),
            _ => self.run.sort(),
        }
        self.run_limit = rank(self.horizon, number << self.tie_shift | ((1 << self.tie_shift) - 1));
        Ok(())
    }
}
