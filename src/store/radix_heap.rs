//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) of words under integer keys.
//!
//! A key near the present one has a bucket of its own, as in Dial's algorithm, so a search with
//! small steps never compares two entries. Any other waits in the bucket of the highest digit in
//! which it differs from the present key, and is moved on when that bucket's turn comes. A key
//! below the present one goes to a binary heap in front, and so does everything while there are
//! only a few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::{Budgeted, make_room_in_heap};
use super::stacks::{Stack, Stacks, WORDS_PER_CHUNK};
use crate::ErrorKind;
use crate::limits::{Ledger, Meter};

/// This many pushes are safe after [`RadixHeap::make_room`].
pub(crate) const HEADROOM: usize = 48;

const NEAR_BITS: u32 = 10;
const NEAR: usize = 1 << NEAR_BITS;
const DIGIT_BITS: u32 = 6;
const FAR: usize = (((u64::BITS - NEAR_BITS) / DIGIT_BITS) << DIGIT_BITS) as usize;
/// More entries than this repay setting up the buckets.
const FEW: usize = 12;

pub(super) struct RadixHeap {
    /// Keys with their words. They come before all that the buckets hold.
    front: BinaryHeap<Reverse<u128>>,
    /// The key to which the buckets are relative.
    pub(super) present: u64,
    /// The highest key that belongs in front, if any does.
    front_limit: Option<u64>,
    uses_buckets: bool,
    /// A near bucket holds words, and a far one each word under its key.
    buckets: Vec<Stack>,
    /// The lowest key in each far bucket.
    lowest: Vec<u64>,
    /// A bit for each bucket that may hold something, and one for each word of those that is not zero.
    occupied: [u64; (NEAR + FAR) / 64],
    occupied_words: u32,
    /// A far bucket whose entries are being moved on.
    moving: Stack,
}

impl RadixHeap {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            front: BinaryHeap::new(),
            present: 0,
            front_limit: Some(u64::MAX),
            uses_buckets: false,
            buckets: Vec::new(),
            lowest: Vec::new(),
            occupied: [0; (NEAR + FAR) / 64],
            occupied_words: 0,
            moving: Stack::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.front.capacity() * size_of::<u128>() + self.buckets.bytes() + self.lowest.bytes()
    }

    /// Forgets every entry and keeps the memory. The chunks are the caller's to take back.
    #[inline]
    pub(super) fn clear(&mut self) {
        while let Some(bucket) = self.first_occupied() {
            self.take_bucket(bucket);
        }
        self.front.clear();
        (self.front_limit, self.uses_buckets) = (Some(u64::MAX), false);
        self.moving = Stack::default();
    }

    pub(super) fn shrink(&mut self, memory: &mut Ledger) {
        let bytes = self.bytes();
        self.front.shrink_to(2 * (self.front.len() + HEADROOM));
        if !self.uses_buckets {
            (self.buckets, self.lowest) = (Vec::new(), Vec::new());
        }
        memory.release(bytes - self.bytes());
    }

    #[inline(always)]
    pub(super) fn make_room(
        &mut self,
        stacks: &mut Stacks,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        self.reserve(HEADROOM, stacks, memory)
    }

    #[inline(always)]
    pub(super) fn reserve(
        &mut self,
        pushes: usize,
        stacks: &mut Stacks,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        stacks.reserve(if self.uses_buckets { pushes } else { 0 }, memory)?;
        make_room_in_heap(&mut self.front, pushes, memory)
    }

    #[inline(always)]
    pub(super) fn belongs_in_front(&self, key: u64) -> bool {
        Some(key) <= self.front_limit
    }

    /// From now on the present key belongs in front too.
    #[inline]
    pub(super) fn close_present_bucket(&mut self) {
        self.front_limit = Some(self.present);
    }

    #[inline]
    pub(super) fn push(&mut self, key: u64, word: u64, stacks: &mut Stacks) {
        if self.belongs_in_front(key) {
            self.front.push(Reverse(u128::from(key) << 64 | u128::from(word)));
        } else {
            self.push_in_bucket(key, word, stacks);
        }
    }

    #[inline(always)]
    pub(super) fn push_in_bucket(&mut self, key: u64, word: u64, stacks: &mut Stacks) {
        if key ^ self.present >= NEAR as u64 {
            return self.push_far(key, word, stacks);
        }
        let bucket = key as usize % NEAR;
        stacks.push(&mut self.buckets[bucket], word);
        self.occupy(bucket);
    }

    fn push_far(&mut self, key: u64, word: u64, stacks: &mut Stacks) {
        let level = ((key ^ self.present) >> NEAR_BITS | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (NEAR_BITS + level * DIGIT_BITS)) % (1 << DIGIT_BITS);
        let far = (level << DIGIT_BITS) as usize + digit as usize;
        let (stack, lowest) = (&mut self.buckets[NEAR + far], &mut self.lowest[far]);
        *lowest = key.min(if stack.is_empty() { key } else { *lowest });
        stacks.push(stack, word);
        stacks.push(stack, key);
        self.occupy(NEAR + far);
    }

    #[inline(always)]
    fn occupy(&mut self, bucket: usize) {
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.occupied_words |= 1 << (bucket / 64);
    }

    #[inline(always)]
    fn first_occupied(&self) -> Option<usize> {
        let word = self.occupied_words.trailing_zeros() as usize;
        Some(word * 64 + self.occupied.get(word)?.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn take_bucket(&mut self, bucket: usize) -> Stack {
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        self.occupied_words &= !(u32::from(self.occupied[bucket / 64] == 0) << (bucket / 64));
        std::mem::take(&mut self.buckets[bucket])
    }

    /// The bucket of the present key.
    #[inline(always)]
    pub(super) fn present_bucket(&self) -> Stack {
        self.buckets.get(self.present as usize % NEAR).copied().unwrap_or_default()
    }

    /// Takes the newest word of the present bucket.
    #[inline(always)]
    pub(super) fn pop_present(&mut self, stacks: &mut Stacks) -> Option<u64> {
        let stack = self.buckets.get_mut(self.present as usize % NEAR)?;
        if stack.is_empty() { None } else { Some(stacks.pop(stack)) }
    }

    #[inline]
    pub(super) fn front_key(&self) -> Option<u64> {
        self.front.peek().map(|entry| (entry.0 >> 64) as u64)
    }

    /// Takes the lowest key in front, and among those the lowest word.
    #[inline]
    pub(super) fn pop_front(&mut self) -> Option<(u64, u64)> {
        self.front.pop().map(|entry| ((entry.0 >> 64) as u64, entry.0 as u64))
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        let present = self.present as usize % NEAR;
        let others = self.occupied_words & !(1 << (present / 64)) != 0
            || self.occupied[present / 64] & !(1 << (present % 64)) != 0;
        self.front.is_empty()
            && self.moving.is_empty()
            && self.present_bucket().is_empty()
            && !others
    }

    /// Finishes what must come before a pop: setting up the buckets, or moving entries on. It
    /// leaves the headroom, and after a limit it must be the next thing done.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        stacks: &mut Stacks,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if !self.uses_buckets && self.front.len() > FEW {
            self.start_buckets(stacks, &mut meter.memory)?;
        }
        if self.moving.is_empty() { Ok(()) } else { self.move_on(stacks, meter) }
    }

    #[cold]
    fn start_buckets(&mut self, stacks: &mut Stacks, memory: &mut Ledger) -> Result<(), ErrorKind> {
        self.buckets.make_exact_room(NEAR + FAR - self.buckets.len(), memory)?;
        self.lowest.make_exact_room(FAR - self.lowest.len(), memory)?;
        stacks.reserve(2 * self.front.len() / WORDS_PER_CHUNK + 1, memory)?;
        self.buckets.resize(NEAR + FAR, Stack::default());
        self.lowest.resize(FAR, 0);
        self.uses_buckets = true;
        self.move_to(self.front_key().unwrap_or(0));
        for Reverse(entry) in self.front.drain() {
            stacks.push(&mut self.moving, entry as u64);
            stacks.push(&mut self.moving, (entry >> 64) as u64);
        }
        Ok(())
    }

    #[inline(always)]
    fn move_to(&mut self, key: u64) {
        (self.present, self.front_limit) = (key, key.checked_sub(1));
    }

    fn move_on(&mut self, stacks: &mut Stacks, meter: &mut Meter) -> Result<(), ErrorKind> {
        const AT_ONCE: usize = 16;
        loop {
            self.reserve(HEADROOM + AT_ONCE, stacks, &mut meter.memory)?;
            for _ in 0..AT_ONCE {
                let (key, word) = (stacks.pop(&mut self.moving), stacks.pop(&mut self.moving));
                self.push(key, word, stacks);
                if self.moving.is_empty() {
                    return Ok(());
                }
            }
            meter.deadline.poll()?;
        }
    }

    /// Turns to the next bucket, once the front and the present one are empty. Tells whether there
    /// is one; [`settle`](Self::settle) must follow.
    #[inline(always)]
    pub(super) fn advance(&mut self, stacks: &Stacks) -> bool {
        if !self.uses_buckets {
            return false;
        }
        self.take_bucket(self.present as usize % NEAR);
        match self.first_occupied() {
            None => return false,
            Some(bucket @ ..NEAR) => {
                self.move_to(self.present / NEAR as u64 * NEAR as u64 + bucket as u64)
            }
            Some(bucket) => self.open_far(bucket, stacks),
        }
        true
    }

    /// Any key within a far bucket leaves the other buckets where they belong. A few keys that lie
    /// far apart are sorted sooner in front than by further digits.
    fn open_far(&mut self, bucket: usize, stacks: &Stacks) {
        self.moving = self.take_bucket(bucket);
        self.move_to(self.lowest[bucket - NEAR]);
        if let Some(len) =
            stacks.short_len(self.moving).filter(|_| bucket >= NEAR + (1 << DIGIT_BITS))
        {
            let keys = (0..len).step_by(2).filter_map(|depth| stacks.peek(self.moving, depth));
            self.present = keys.fold(0, u64::max);
            self.close_present_bucket();
        }
    }
}
