//! The transposition table. It keeps whole states, so a hash collision can only lose an entry.
//!
//! It grows by linear hashing, a few slots at a time: a move on a short clock never waits for the
//! whole table to be rebuilt, and a small game never pays for a large table.

use std::hash::Hash;

use super::levels::{Level, Levels};
use super::score::Score;
use crate::game::Game;
use crate::limits::{KeptHeap, Meter, guess, is_undeclared};
use crate::store::{Block, hash_state, prefetch_address};

/// The depth of an entry that rests on no evaluation.
pub(super) const PROVED: u16 = u16::MAX;

const FIRST_BYTES: usize = 32 << 10;
const CAPACITY_GROWTH: usize = 8;
const SLOTS_PER_ENTRY: usize = 3;
const SLOTS_PER_SPLIT: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

/// What a search found out about a state, with plies counted from that state.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) depth: u16,
    /// The score holds up to this level: for an estimate one of [`Levels`], for a proof a ply.
    pub(super) level: Level,
    /// The place of the best move in the game's list.
    best: u16,
    pub(super) bound: Bound,
    /// The low byte of the number of the call that stored it.
    age: u8,
}

impl Entry {
    const NO_MOVE: u16 = u16::MAX;

    #[inline]
    pub(super) fn new(score: Score, depth: u16, level: Level, bound: Bound, best: usize) -> Self {
        let best = u16::try_from(best).ok().filter(|_| bound != Bound::Upper);
        Self { score, depth, level, best: best.unwrap_or(Self::NO_MOVE), bound, age: 0 }
    }

    /// The place of the best move among `count`, if one is known.
    #[inline]
    pub(super) fn best_of(self, count: usize) -> Option<usize> {
        Some(self.best.into()).filter(|&best| best < count.min(Self::NO_MOVE.into()))
    }

    /// Tells whether `score`, which is this entry's, puts the value outside a window.
    #[inline]
    pub(super) fn cuts_off(self, score: Score, alpha: Score, beta: Score) -> bool {
        (score >= beta && self.bound != Bound::Upper)
            || (score <= alpha && self.bound != Bound::Lower)
    }
}

/// A state's estimate and its proof get different slots, so that neither pushes the other out.
#[inline]
pub(super) fn key(hash: u32, depth: u16) -> u32 {
    if depth == PROVED { hash } else { !hash }
}

pub(super) struct Table<S> {
    slots: Block<Option<(S, Entry)>>,
    /// One less than the power of two at or above the number of slots.
    mask: usize,
    used: usize,
    heap: KeptHeap,
    /// What the call in progress allows.
    most_bytes: usize,
    most_slots: usize,
    levels: Levels,
    most_level_bytes: usize,
    /// The calls since the table was new.
    calls: u64,
    /// The scores of older entries hold under another history.
    first_valid_age: u8,
}

impl<S: Clone + Eq + Hash> Table<S> {
    const SLOT_BYTES: usize = size_of::<Option<(S, Entry)>>();

    pub(super) fn new() -> Self {
        let slots = Block::empty();
        Self {
            slots,
            mask: 0,
            used: 0,
            heap: KeptHeap::default(),
            most_bytes: 0,
            most_slots: 0,
            levels: Levels::default(),
            most_level_bytes: 0,
            calls: 0,
            first_valid_age: 0,
        }
    }

    pub(super) fn used(&self) -> usize {
        self.used
    }

    /// Books the table with a new call's meter, and lets it grow to `most_bytes`.
    pub(super) fn begin_call(
        &mut self,
        most_bytes: usize,
        keeps_scores: bool,
        needs_levels: bool,
        meter: &mut Meter,
    ) {
        let level_bytes = if needs_levels { most_bytes / 2 } else { 0 };
        let slot_bytes = most_bytes - level_bytes;
        // Once ages have wrapped, they no longer tell older scores from newer ones.
        let ages_run_out =
            self.calls >= u64::from(u8::MAX) && (self.first_valid_age > 0 || !keeps_scores);
        let levels_run_out = keeps_scores && !self.levels.has_room_within(level_bytes);
        // An estimate wavers, which is no reason to drop a full table.
        let margin = self.heap.estimated_bytes().min(slot_bytes) / 8;
        if self.slots.bytes() + self.heap.bytes() > slot_bytes.saturating_add(margin)
            || ages_run_out
            || levels_run_out
        {
            *self = Self::new();
        }
        self.calls += 1;
        if !keeps_scores {
            (self.first_valid_age, self.levels) = (self.age(), Levels::default());
        }
        (self.most_bytes, self.most_level_bytes) = (slot_bytes, level_bytes);
        self.most_slots = (slot_bytes / Self::SLOT_BYTES).min(u32::MAX as usize);
        meter.memory.charge(self.slots.bytes() + self.levels.bytes());
        self.heap.charge(&mut meter.memory);
    }

    #[inline]
    fn age(&self) -> u8 {
        self.calls as u8
    }

    #[inline]
    pub(super) fn prefetch_level(&self, key: u32) {
        self.levels.prefetch(key);
    }

    /// Raises a position's level to `least`, and returns the level.
    #[inline]
    pub(super) fn raise_level(&mut self, key: u32, least: Level, meter: &mut Meter) -> Level {
        self.levels.raise(key, least, self.most_level_bytes, meter)
    }

    /// Tells whether a look-up is likely to miss the cache.
    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.slots.len() > (1 << 20) / Self::SLOT_BYTES
    }

    #[inline]
    fn place(&self, key: u32) -> usize {
        let place = key as usize & self.mask;
        if place < self.slots.len() { place } else { place & (self.mask >> 1) }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u32) {
        prefetch_address(self.slots.as_ptr().wrapping_add(self.place(key)));
    }

    /// An entry from another history comes back with a depth of zero, good for its move alone.
    #[inline]
    pub(super) fn get(&self, key: u32, state: &S) -> Option<Entry> {
        let (held, entry) = self.slots.get(self.place(key))?.as_ref()?;
        let depth = if entry.age >= self.first_valid_age { entry.depth } else { 0 };
        (held == state).then_some(Entry { depth, ..*entry })
    }

    /// Stores `entry`, unless its slot holds a deeper estimate from this call.
    #[inline]
    pub(super) fn put<G>(
        &mut self,
        game: &G,
        key: u32,
        state: S,
        mut entry: Entry,
        meter: &mut Meter,
    ) where
        G: Game<State = S>,
    {
        let declared = game.heap_bytes(&state);
        if self.used * SLOTS_PER_ENTRY >= self.slots.len() && self.slots.len() < self.most_slots {
            let owned = if is_undeclared::<S>(declared) { guess(&state) } else { declared };
            self.most_slots =
                self.most_slots.min(self.most_bytes / Self::SLOT_BYTES.saturating_add(owned));
            self.grow(meter);
        }
        let (place, heap_room) =
            (self.place(key), self.most_bytes.saturating_sub(self.slots.bytes()));
        entry.age = self.age();
        let Some(slot) = self.slots.get_mut(place) else { return };
        if let Some((held, old)) = slot {
            if *held == state {
                *old = merged(*old, entry, old.age >= self.first_valid_age);
                return;
            } else if old.age == entry.age && old.depth > entry.depth && old.depth != PROVED {
                return;
            }
        }
        let evicted = slot.as_ref().map(|(held, _)| (held, game.heap_bytes(held)));
        let owns_memory =
            std::mem::needs_drop::<S>() || declared > 0 || evicted.is_some_and(|old| old.1 > 0);
        if owns_memory && !self.heap.swap(evicted, (&state, declared), heap_room, &mut meter.memory)
        {
            return;
        }
        self.used += usize::from(slot.replace((state, entry)).is_none());
    }

    /// Adds some slots. Each takes over its share of the keys of one older slot.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) {
        if self.slots.len() == self.slots.capacity() {
            self.reallocate(meter);
        }
        let len =
            (self.slots.len() + SLOTS_PER_SPLIT).min(self.slots.capacity()).min(self.most_slots);
        if self.used == 0 {
            let len = self
                .slots
                .capacity()
                .min(self.most_slots)
                .min(len.max(FIRST_BYTES / Self::SLOT_BYTES));
            (self.slots.len()..len).for_each(|_| self.slots.push(None));
            self.mask = self.slots.len().next_power_of_two() - 1;
        }
        for place in self.slots.len()..len {
            self.mask = (place + 1).next_power_of_two() - 1;
            let (mask, older) = (self.mask, self.slots.get_mut(place & (self.mask >> 1)));
            let belongs_here = |(state, entry): &mut (S, Entry)| {
                key(hash_state(state), entry.depth) as usize & mask == place
            };
            let moved = older.and_then(|older| older.take_if(belongs_here));
            self.slots.push(moved);
        }
    }

    /// The last move is made early, since the old and the new block must fit together. The system
    /// gives a large block its pages only as they are first used.
    fn reallocate(&mut self, meter: &mut Meter) {
        let old = self.slots.capacity();
        let usual = (old * CAPACITY_GROWTH).max(FIRST_BYTES / Self::SLOT_BYTES).max(1);
        let rest = self
            .most_slots
            .min(self.most_bytes.saturating_sub(self.heap.bytes()) / Self::SLOT_BYTES)
            .saturating_sub(old);
        let capacity = if usual * 2 * CAPACITY_GROWTH > self.most_slots { rest } else { usual };
        let Some(Ok(larger)) =
            (capacity > old).then(|| Block::allocate(capacity, &mut meter.memory))
        else {
            self.most_slots = old;
            return;
        };
        let smaller = std::mem::replace(&mut self.slots, larger);
        meter.memory.release(smaller.bytes());
        self.slots.append(smaller);
    }
}

/// What to keep of two entries for one state.
#[inline]
fn merged(old: Entry, new: Entry, is_old_valid: bool) -> Entry {
    let meet = is_old_valid
        && (old.score, old.depth, old.level) == (new.score, new.depth, new.level)
        && old.bound != new.bound;
    Entry {
        best: if new.best == Entry::NO_MOVE { old.best } else { new.best },
        bound: if meet { Bound::Exact } else { new.bound },
        ..new
    }
}
