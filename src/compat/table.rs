//! A hash table that numbers its states in the order of insertion.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use crate::store::fibonacci_hash;

pub(super) type Id = u32;

/// The id of no state: an empty slot, or the parent of a start.
pub(super) const NONE: Id = Id::MAX;

const FIRST_SLOTS: usize = 128;

/// Linear probing over ids, at most a quarter full. Indexing by an id gives that state's value.
#[derive(Clone, Debug)]
pub(super) struct Table<N, V> {
    slots: Slots,
    entries: Vec<Entry<N, V>>,
}

#[derive(Clone, Debug)]
struct Entry<N, V> {
    state: N,
    value: V,
    /// Kept so that no state is hashed twice, and unequal states are seldom compared.
    hash: u32,
}

impl<N, V> Table<N, V> {
    pub(super) fn new() -> Self {
        Self { slots: Slots::new(FIRST_SLOTS, 1), entries: Vec::with_capacity(FIRST_SLOTS / 4) }
    }

    pub(super) fn len(&self) -> Id {
        self.entries.len() as Id
    }

    pub(super) fn state(&self, id: Id) -> &N {
        &self.entries[id as usize].state
    }

    pub(super) fn into_states(self) -> Vec<N> {
        self.entries.into_iter().map(|entry| entry.state).collect()
    }

    /// Returns the states from a start to `end`. `parent` reads a value.
    pub(super) fn path(&self, end: Id, parent: impl Fn(&V) -> Id) -> Vec<N>
    where
        N: Clone,
    {
        let (mut path, mut id) = (Vec::with_capacity(16), end);
        while let Some(entry) = self.entries.get(id as usize) {
            path.push(entry.state.clone());
            id = parent(&entry.value);
        }
        path.reverse();
        path
    }

    /// Removes the newest state. No other has probed past its slot, which can simply be emptied.
    pub(super) fn pop(&mut self) {
        if let Some(entry) = self.entries.pop() {
            self.slots.replace(entry.hash, self.len(), NONE);
        }
    }

    #[cold]
    #[inline(never)]
    fn rebuild(&mut self) {
        self.slots = self.slots.successor(self.entries.len());
        self.entries.reserve_exact(self.slots.ids.len() / 4 - self.entries.len());
        for (id, entry) in self.entries.iter().enumerate() {
            self.slots.replace(entry.hash, NONE, id as Id);
        }
    }
}

impl<N: Eq + Hash, V> Table<N, V> {
    #[inline]
    pub(super) fn get(&self, state: &N) -> Option<Id> {
        self.probe(state, fibonacci_hash(state)).ok()
    }

    /// Returns the state's id, and whether it is new. A known state keeps its value.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: N, value: V) -> (Id, bool) {
        let hash = fibonacci_hash(&state);
        match self.probe(&state, hash) {
            Ok(id) => (id, false),
            Err(slot) => {
                let id = self.len();
                self.entries.push(Entry { state, value, hash });
                if !self.slots.fill(slot, hash, id) {
                    self.rebuild();
                }
                (id, true)
            }
        }
    }

    /// Returns the state's id, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, state: &N, hash: u32) -> Result<Id, usize> {
        let mut slot = self.slots.home(hash);
        loop {
            let id = self.slots.ids[slot];
            match self.entries.get(id as usize) {
                None => return Err(slot),
                Some(entry) if entry.hash == hash && entry.state == *state => return Ok(id),
                Some(_) => slot = self.slots.wrap(slot + 1),
            }
        }
    }
}

impl<N, V> Index<Id> for Table<N, V> {
    type Output = V;

    fn index(&self, id: Id) -> &V {
        &self.entries[id as usize].value
    }
}

impl<N, V> IndexMut<Id> for Table<N, V> {
    fn index_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].value
    }
}

/// The part of a table that does not depend on the type of its states.
#[derive(Clone, Debug)]
struct Slots {
    ids: Vec<Id>,
    /// Fibonacci hashing spreads most patterns of states better than chance, but crowds a few.
    /// Another multiplier breaks such a pattern up.
    multiplier: u32,
    /// How many more taken slots the insertions may pass before the multiplier changes.
    patience: i64,
}

impl Slots {
    #[inline]
    fn new(len: usize, multiplier: u32) -> Self {
        Self { ids: vec![NONE; len], multiplier, patience: len as i64 / 4 }
    }

    /// Returns empty slots to replace these, which are too full or too crowded for `count` ids.
    fn successor(&self, count: usize) -> Self {
        assert!(count < 1 << 31, "the search has more nodes than it can number");
        let len = self.ids.len();
        if count * 4 >= len {
            return Self::new(len * if len < 1 << 16 { 4 } else { 2 }, self.multiplier);
        }
        // Once for each size, as no multiplier parts equal hashes.
        Self { patience: i64::MAX, ..Self::new(len, self.multiplier.wrapping_mul(0x85EB_CA6B)) }
    }

    /// The first slot to probe comes from the high bits, which are the good ones.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash.wrapping_mul(self.multiplier)) * self.ids.len() as u64) >> 32) as usize
    }

    #[inline]
    fn wrap(&self, slot: usize) -> usize {
        slot & (self.ids.len() - 1)
    }

    /// Stores the newest id, and tells whether these slots will do for another.
    #[inline]
    fn fill(&mut self, slot: usize, hash: u32, id: Id) -> bool {
        self.ids[slot] = id;
        self.patience -= self.wrap(slot.wrapping_sub(self.home(hash))) as i64;
        self.patience >= 0 && (id as usize + 1) * 4 < self.ids.len()
    }

    /// Writes `new` over the first `old` that a probe for `hash` meets.
    #[inline]
    fn replace(&mut self, hash: u32, old: Id, new: Id) {
        let mut slot = self.home(hash);
        while self.ids[slot] != old {
            slot = self.wrap(slot + 1);
        }
        self.ids[slot] = new;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stride_crowds_the_table() {
        // Multiples of a Fibonacci number are the worst case of Fibonacci hashing.
        for stride in (0..48).map(|bits| 1_u64 << bits).chain([6_765, 832_040, 102_334_155]) {
            let mut table = Table::new();
            assert!((0..4_000).all(|n| table.insert(n * stride, ()) == (n as Id, true)));
            let Table { slots, entries } = &table;
            let taken = slots.ids.iter().enumerate().filter(|slot| *slot.1 != NONE);
            let home = |id: Id| slots.home(entries[id as usize].hash);
            let passed: usize = taken.map(|(at, &id)| slots.wrap(at.wrapping_sub(home(id)))).sum();
            assert!(passed < 3 * entries.len(), "stride {stride}: {passed}");
        }
    }
}
