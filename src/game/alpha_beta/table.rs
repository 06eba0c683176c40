//! The transposition table. It keeps whole states, so a hash collision can only lose an entry.
//!
//! It grows by linear hashing, a few slots at a time: a move on a short clock never waits for the
//! whole table to be rebuilt, and a small game never pays for a large table.
//!
//! A state's own slot has its deepest estimate. Where a state comes at several depths, each of the
//! shallower ones has a slot under a key that includes the depth.

use std::hash::Hash;

use super::levels::{Level, Levels};
use super::score::{Score, Window, delayed};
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
    score: Score,
    pub(super) depth: u16,
    /// The score holds up to this level: for an estimate one of [`Levels`], for a proof a ply.
    pub(super) level: Level,
    /// The place of the best move in the game's list, and above it two flags.
    best: u16,
    bound: Bound,
    /// The low byte of the number of the call that stored it.
    age: u8,
}

impl Entry {
    const NO_MOVE: u16 = (1 << 14) - 1;
    /// The state has come at several depths in one call.
    const RECURS: u16 = 1 << 14;
    /// It is not in the state's own slot.
    const IS_SHALLOWER: u16 = 1 << 15;

    #[inline]
    pub(super) fn new(score: Score, depth: u16, level: Level, bound: Bound, best: usize) -> Self {
        let best = if bound == Bound::Upper { usize::MAX } else { best };
        Self { score, depth, level, best: best.min(Self::NO_MOVE.into()) as u16, bound, age: 0 }
    }

    /// The place of the best move among `count`, if one is known.
    #[inline]
    pub(super) fn best_of(self, count: usize) -> Option<usize> {
        let best = usize::from(self.best & Self::NO_MOVE);
        (best < count.min(Self::NO_MOVE.into())).then_some(best)
    }

    /// The score for the state at `ply`, if it puts the value outside `window`.
    #[inline]
    pub(super) fn score_outside(self, window: Window, ply: usize) -> Option<Score> {
        let score = delayed(self.score, ply as i64);
        let cuts_off = (score >= window.beta && self.bound != Bound::Upper)
            || (score <= window.alpha && self.bound != Bound::Lower);
        cuts_off.then_some(score)
    }

    #[inline]
    fn has(self, flag: u16) -> bool {
        self.best & flag != 0
    }

    /// Takes the move of `other`, if it has none itself.
    #[inline]
    fn or_move_of(self, other: Self) -> Self {
        let has_move = self.best & Self::NO_MOVE != Self::NO_MOVE;
        let borrowed = self.best & !Self::NO_MOVE | other.best & Self::NO_MOVE;
        Self { best: if has_move { self.best } else { borrowed }, ..self }
    }

    /// Where it belongs, if its state's own slot has `key`.
    #[inline]
    fn slot_key(self, key: u32) -> u32 {
        if self.has(Self::IS_SHALLOWER) { shallower_key(key, self.depth) } else { key }
    }
}

#[inline]
fn shallower_key(key: u32, depth: u16) -> u32 {
    key.wrapping_add(u32::from(depth).wrapping_mul(0x9E37_79B9))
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
    /// The entries that are not in their state's own slot.
    shallower: usize,
    /// The hash of the last call's root, and the entries added since it changed. Older entries are
    /// no reason to grow: through a game they would spread the table far beyond the cache.
    root: u32,
    fresh: usize,
    /// How often this call has searched the moves of a state.
    pub(super) searches: u64,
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

impl<S> Table<S> {
    #[inline]
    pub(super) fn used(&self) -> usize {
        self.used
    }

    /// The states that have an estimate, and those that have a proof.
    #[inline]
    pub(super) fn states(&self) -> usize {
        self.used - self.shallower
    }

    /// Tells whether it has room for many more states than it holds.
    #[inline]
    pub(super) fn is_roomy(&self) -> bool {
        self.states() < self.most_slots / (2 * SLOTS_PER_ENTRY)
    }
}

impl<S: Clone + Eq + Hash> Table<S> {
    const SLOT_BYTES: usize = size_of::<Option<(S, Entry)>>();

    pub(super) fn new() -> Self {
        let slots = Block::empty();
        Self {
            slots,
            mask: 0,
            used: 0,
            shallower: 0,
            root: 0,
            fresh: 0,
            searches: 0,
            heap: KeptHeap::default(),
            most_bytes: 0,
            most_slots: 0,
            levels: Levels::default(),
            most_level_bytes: 0,
            calls: 0,
            first_valid_age: 0,
        }
    }

    /// Books the table with a new call's meter, and lets it grow to `most_bytes`.
    pub(super) fn begin_call(
        &mut self,
        root: u32,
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
        (self.calls, self.searches) = (self.calls + 1, 0);
        if std::mem::replace(&mut self.root, root) != root {
            self.fresh = 0;
        }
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

    #[inline]
    fn place(&self, key: u32) -> usize {
        let place = key as usize & self.mask;
        if place < self.slots.len() { place } else { place & (self.mask >> 1) }
    }

    /// Loads ahead if a look-up is likely to miss the cache, and tells whether it is.
    #[inline]
    pub(super) fn prefetch(&self, key: u32) -> bool {
        prefetch_address(self.slots.as_ptr().wrapping_add(self.place(key)));
        self.slots.len() > (1 << 20) / Self::SLOT_BYTES
    }

    /// Returns the entry of that `depth`, or else another for its move. An entry from another
    /// history comes back with a depth of zero.
    #[inline]
    pub(super) fn get(&self, key: u32, state: &S, depth: u16) -> Option<Entry> {
        let held_at = |key| {
            let (held, entry) = self.slots.get(self.place(key))?.as_ref()?;
            let depth = if entry.age >= self.first_valid_age { entry.depth } else { 0 };
            (held == state).then_some(Entry { depth, ..*entry })
        };
        let deepest = held_at(key)?;
        if deepest.depth <= depth {
            return Some(deepest);
        }
        let shallower = held_at(shallower_key(key, depth)).filter(|entry| entry.depth == depth);
        Some(shallower.map_or(deepest, |entry| entry.or_move_of(deepest)))
    }

    /// Stores `entry`, unless its slot holds a deeper estimate of another state from this call.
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
        let place = self.place(key);
        entry.age = self.age();
        if let Some(Some((held, old))) = self.slots.get_mut(place)
            && *held == state
            && (old.depth == PROVED) == (entry.depth == PROVED)
        {
            let is_valid = old.age >= self.first_valid_age;
            if is_valid && old.depth > entry.depth {
                old.best |= if old.age == entry.age { Entry::RECURS } else { 0 };
            } else {
                let replaced = std::mem::replace(old, merged(*old, entry, is_valid));
                if !(is_valid && replaced.depth < entry.depth && replaced.has(Entry::RECURS)) {
                    return;
                }
                entry = replaced;
            }
            entry.best |= Entry::IS_SHALLOWER;
        }
        self.insert(game, entry.slot_key(key), state, entry, meter);
    }

    #[inline(always)]
    fn insert<G>(&mut self, game: &G, key: u32, state: S, entry: Entry, meter: &mut Meter)
    where
        G: Game<State = S>,
    {
        let declared = game.heap_bytes(&state);
        let wanted = self.used.min(self.fresh) * SLOTS_PER_ENTRY;
        if wanted >= self.slots.len() && self.slots.len() < self.most_slots {
            let owned = if is_undeclared::<S>(declared) { guess(&state) } else { declared };
            self.most_slots =
                self.most_slots.min(self.most_bytes / Self::SLOT_BYTES.saturating_add(owned));
            self.grow(meter);
        }
        let (place, heap_room) =
            (self.place(key), self.most_bytes.saturating_sub(self.slots.bytes()));
        let Some(slot) = self.slots.get_mut(place) else { return };
        if let Some((held, old)) = slot {
            if *held == state && old.depth == entry.depth {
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
        self.fresh += 1;
        self.shallower += usize::from(entry.has(Entry::IS_SHALLOWER));
        match slot.replace((state, entry)) {
            Some((_, old)) => self.shallower -= usize::from(old.has(Entry::IS_SHALLOWER)),
            None => self.used += 1,
        }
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
                entry.slot_key(key(hash_state(state), entry.depth)) as usize & mask == place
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
    // The slot says what kind of entry it holds.
    let best = new.best & Entry::NO_MOVE | old.best & !Entry::NO_MOVE;
    Entry { best, bound: if meet { Bound::Exact } else { new.bound }, ..new }.or_move_of(old)
}
