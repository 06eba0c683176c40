//! The transposition table. It keeps whole states, so a hash collision can only lose an entry.

use std::hash::Hash;

use super::score::Score;
use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::{Block, hash_state, prefetch};

/// The depth of an entry that rests on no guess.
pub(super) const PROVED: u32 = u32::MAX;

const FIRST_BYTES: usize = 8 << 10;
const GROWTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

/// What a search found out about a state, with plies counted from that state.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) score: Score,
    pub(super) depth: u32,
    /// The place of the best move in the game's list.
    pub(super) best: u16,
    pub(super) bound: Bound,
}

pub(super) struct Table<S> {
    slots: Block<Option<(S, Finding)>>,
    most_bytes: usize,
    /// What the call in progress allows.
    allowed_slots: usize,
    used: usize,
}

impl<S: Clone + Eq + Hash> Table<S> {
    const SLOT_BYTES: usize = size_of::<Option<(S, Finding)>>();

    pub(super) fn new(most_bytes: usize) -> Self {
        Self { slots: Block::empty(), most_bytes, allowed_slots: 0, used: 0 }
    }

    pub(super) fn most_bytes(&self) -> usize {
        self.most_bytes
    }

    pub(super) fn used(&self) -> usize {
        self.used
    }

    /// Books the table with a new call's meter. Half of the memory limit is left for the line.
    pub(super) fn begin_call(&mut self, meter: &mut Meter) {
        let bytes = self.most_bytes.min(meter.spare_bytes() / 2);
        self.allowed_slots = (bytes / Self::SLOT_BYTES).min(u32::MAX as usize);
        if self.slots.len() > self.allowed_slots {
            (self.slots, self.used) = (Block::empty(), 0);
        }
        meter.charge(self.slots.bytes());
    }

    pub(super) fn clear(&mut self, meter: &mut Meter) {
        meter.release(self.slots.bytes());
        (self.slots, self.used) = (Block::empty(), 0);
    }

    /// Tells whether a look-up is likely to miss the cache.
    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.slots.bytes() > 1 << 20
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(place(key, self.slots.len())));
    }

    #[inline]
    pub(super) fn get(&self, key: u32, state: &S) -> Option<Finding> {
        let (held, finding) = self.slots.get(place(key, self.slots.len()))?.as_ref()?;
        (held == state).then_some(*finding)
    }

    #[inline]
    pub(super) fn put(
        &mut self,
        key: u32,
        state: S,
        mut finding: Finding,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.used * 2 >= self.slots.len() && self.slots.len() < self.allowed_slots {
            self.grow(meter)?;
        }
        let place = place(key, self.slots.len());
        let Some(slot) = self.slots.get_mut(place) else { return Ok(()) };
        match slot {
            None => self.used += 1,
            Some((held, old)) if *held == state => {
                if finding.bound == Bound::Upper {
                    finding.best = old.best;
                }
                let is_same_score = (old.score, old.depth) == (finding.score, finding.depth);
                if is_same_score && old.bound != finding.bound {
                    finding.bound = Bound::Exact;
                }
            }
            Some(_) => {}
        }
        *slot = Some((state, finding));
        Ok(())
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        let wanted = (self.slots.len() * GROWTH).max(FIRST_BYTES / Self::SLOT_BYTES).max(GROWTH);
        let len = wanted.min(self.allowed_slots);
        let Ok(mut slots) = Block::allocate(len, meter) else {
            self.allowed_slots = self.slots.len();
            return Ok(());
        };
        for index in 0..len {
            slots.push(None);
            if index % 64 == 0 {
                meter.poll()?;
            }
        }
        let mut used = 0;
        for (state, finding) in self.slots.iter().flatten() {
            let slot = &mut slots[place(key(hash_state(state), finding.depth), len)];
            used += usize::from(slot.replace((state.clone(), *finding)).is_none());
            meter.poll()?;
        }
        meter.release(self.slots.bytes());
        (self.slots, self.used) = (slots, used);
        Ok(())
    }
}

/// A state's guess and its proof get different slots, so that neither pushes the other out.
#[inline]
pub(super) fn key(hash: u32, depth: u32) -> u32 {
    if depth == PROVED { hash } else { !hash }
}

#[inline]
fn place(key: u32, len: usize) -> usize {
    ((u64::from(key) * len as u64) >> 32) as usize
}
