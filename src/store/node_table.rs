//! Finds a node by its state's hash or index. It holds only ids, and is rebuilt from the nodes, so
//! two copies never exist.
//!
//! It begins as a hash table with linear probing. States that have an index move to an array once
//! the work done has earned its size, so that memory follows the search and not the map.

use super::block::Block;
use super::cpu::prefetch_address;
use super::hash::{fibonacci_hash, scramble};
use super::node::NodeId;
use crate::ErrorKind;
use crate::limits::{Ledger, Meter};

/// An array of this many slots needs no earning.
const FREE_SLOTS: usize = 1 << 12;
/// What each stored state earns. A sparse hash table takes as much.
const SLOTS_PER_STATE: usize = 16;
/// The searches before this one earn an array of no more than this.
const MOST_INHERITED: usize = 1 << 23;

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Hash(u32),
    Index(usize),
}

/// Where a new node belongs.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    slot: usize,
    /// The slot is to hold this plus the id.
    base: u32,
    /// How many slots it lies beyond the first that was tried.
    displacement: u32,
}

impl Vacancy {
    /// For a node that is not to be found again.
    pub(super) const NOWHERE: Self = Self { slot: usize::MAX, base: 0, displacement: 0 };
}

pub(super) struct NodeTable {
    /// Hashed, a slot is zero or holds one more than an id, below the hash's remaining bits. In an
    /// array it holds `base` more than an id, so that raising the base empties it.
    slots: Block<u32>,
    base: u32,
    /// The slots that can be read as an array, or as a hash table. At most one is not zero.
    array_len: usize,
    hashed_len: usize,
    /// How many nodes fit.
    capacity: usize,
    rebuild: Option<Rebuild>,
    /// Above every index so far.
    span: usize,
    /// Some state has no index.
    pub(super) has_hashes: bool,
    /// The states of earlier searches.
    inherited: usize,
    may_use_array: bool,
    /// Plain multiplicative hashes spread neighbouring states more evenly than chance would, but
    /// some patterns make them cluster. The sum of displacements shows that.
    displacement: usize,
    scrambles: bool,
}

#[derive(Clone, Copy)]
struct Rebuild {
    slots: usize,
    is_array: bool,
    /// How many nodes are in the new table.
    entered: usize,
}

/// Writes the keys of the nodes from one id on.
pub(super) type KeySource<'a> = &'a dyn Fn(usize, &mut [Key]);

impl NodeTable {
    #[inline]
    pub(super) const fn new() -> Self {
        Self {
            slots: Block::empty(),
            base: 1,
            array_len: 0,
            hashed_len: 0,
            capacity: 0,
            rebuild: None,
            span: 0,
            has_hashes: false,
            inherited: 0,
            may_use_array: true,
            displacement: 0,
            scrambles: false,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    /// Forgets a search of so many `nodes` in constant time, and keeps the memory.
    pub(super) fn clear(&mut self, nodes: usize) {
        self.base += nodes as u32;
        if self.array_len == 0 || self.base >= 1 << 31 {
            self.forget();
        }
        self.inherited = self.inherited.saturating_add(nodes);
        (self.has_hashes, self.may_use_array, self.scrambles) = (false, true, false);
    }

    fn forget(&mut self) {
        (self.array_len, self.hashed_len, self.capacity, self.displacement) = (0, 0, 0, 0);
        (self.rebuild, self.base) = (None, 1);
    }

    /// Frees a table that is larger than hashing so many `nodes` needs.
    pub(super) fn shrink(&mut self, nodes: usize, memory: &mut Ledger) {
        if self.slots.capacity() > hashed_size(nodes).0 {
            self.forget();
            self.may_use_array = false;
            memory.release(std::mem::replace(&mut self.slots, Block::empty()).bytes());
        }
    }

    /// What an array holds for `index`: a node's id if it is below their count, and else nothing.
    #[inline(always)]
    pub(super) fn in_array(&self, index: usize) -> Option<(NodeId, Vacancy)> {
        let vacancy = Vacancy { slot: index, base: self.base, displacement: 0 };
        (index < self.array_len).then(|| (self.slots[index].wrapping_sub(self.base), vacancy))
    }

    /// The first slot to try, and the bits of the hash that its place does not tell.
    #[inline(always)]
    fn home(&self, key: Key, slots: usize) -> (usize, u32) {
        let hash = match key {
            Key::Hash(hash) => hash,
            Key::Index(index) => fibonacci_hash(&index),
        };
        let product = u64::from(if self.scrambles { scramble(hash) } else { hash }) * slots as u64;
        ((product >> u32::BITS) as usize, product as u32)
    }

    /// Looks for a node under `key` that `is_match`. It is `None` unless the table is hashed.
    #[inline(always)]
    pub(super) fn in_hash_table(
        &self,
        key: Key,
        mut is_match: impl FnMut(NodeId) -> bool,
    ) -> Option<Result<NodeId, Vacancy>> {
        let mask = self.hashed_len.checked_sub(1)?;
        let ((mut slot, tag), mut displacement) = (self.home(key, self.hashed_len), 0);
        loop {
            let held = self.slots[slot];
            if held == 0 {
                return Some(Err(Vacancy { slot, base: tag + 1, displacement }));
            }
            if (held ^ tag) as usize <= mask && is_match((held ^ tag) - 1) {
                return Some(Ok((held ^ tag) - 1));
            }
            (slot, displacement) = ((slot + 1) & mask, displacement + 1);
        }
    }

    /// Starts loading the slot of `key`, if the table is hashed.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch_address(self.slots.as_ptr().wrapping_add(self.home(key, self.hashed_len).0));
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, vacancy: Vacancy, id: NodeId) {
        if let Some(slot) = self.slots.get_mut(vacancy.slot) {
            *slot = vacancy.base + id;
        }
        self.displacement += vacancy.displacement as usize;
    }

    /// Takes note of a key that is to have a place.
    #[inline(always)]
    pub(super) fn expect(&mut self, key: Key) {
        match key {
            Key::Hash(_) => self.has_hashes = true,
            Key::Index(index) => self.span = self.span.max(index.saturating_add(1)),
        }
    }

    /// How many nodes fit in all, with the keys expected so far.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        let is_outgrown = self.array_len > 0 && (self.span > self.array_len || self.has_hashes);
        if is_outgrown || self.is_clustered() { 0 } else { self.capacity }
    }

    #[inline(always)]
    fn is_clustered(&self) -> bool {
        self.displacement > 3 * self.capacity && !self.scrambles
    }

    /// Makes room for one more than `nodes`. After a limit, another call goes on.
    pub(super) fn grow(
        &mut self,
        nodes: usize,
        keys: KeySource<'_>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        const BATCH: usize = 64;
        let mut rebuild = match self.rebuild {
            Some(rebuild) => rebuild,
            None => self.plan(nodes, &mut meter.memory)?,
        };
        while self.slots.len() < rebuild.slots {
            self.slots.push_copies(0, (rebuild.slots - self.slots.len()).min(1 << 14));
            if self.slots.len() < rebuild.slots {
                meter.deadline.poll()?;
            }
        }
        while rebuild.entered < nodes {
            meter.deadline.poll()?;
            let batch = &mut [Key::Hash(0); BATCH][..BATCH.min(nodes - rebuild.entered)];
            keys(rebuild.entered, batch);
            self.enter(batch, rebuild);
            rebuild.entered += batch.len();
            self.rebuild = Some(rebuild);
        }
        self.rebuild = None;
        if rebuild.is_array {
            (self.array_len, self.capacity) = (rebuild.slots, usize::MAX / 4);
        } else {
            (self.hashed_len, self.capacity) = hashed_size(nodes);
        }
        Ok(())
    }

    /// Chooses the next table, and allocates it.
    fn plan(&mut self, nodes: usize, memory: &mut Ledger) -> Result<Rebuild, ErrorKind> {
        let earned = FREE_SLOTS
            + nodes.saturating_mul(SLOTS_PER_STATE)
            + self.inherited.saturating_mul(SLOTS_PER_STATE).min(MOST_INHERITED);
        let affordable = self.slots.capacity().max(memory.spare_bytes() / 4 / size_of::<u32>());
        let array = self.span.max(64).checked_next_power_of_two().filter(|&slots| {
            self.may_use_array && !self.has_hashes && slots <= earned.min(affordable)
        });
        let room = array.unwrap_or(hashed_size(nodes).0);
        // An array is written only as far as the indexes reach.
        let slots = array.map_or(room, |_| (self.span + self.span / 16 + 64).min(room));
        let mut rebuild = Rebuild { slots, is_array: array.is_some(), entered: nodes };
        if self.array_len == 0 || array.is_none() || room > self.slots.capacity() {
            self.scrambles |= self.is_clustered();
            self.forget();
            self.slots.clear();
            rebuild.entered = 0;
        }
        if room > self.slots.capacity() {
            memory.release(std::mem::replace(&mut self.slots, Block::empty()).bytes());
            self.slots = Block::allocate(room, memory)?;
        }
        self.rebuild = Some(rebuild);
        Ok(rebuild)
    }

    fn enter(&mut self, keys: &[Key], Rebuild { slots, is_array, entered }: Rebuild) {
        if slots > 1 << 16 && !is_array {
            keys.iter()
                .for_each(|&key| prefetch_address(&raw const self.slots[self.home(key, slots).0]));
        }
        for (&key, id) in keys.iter().zip(entered as NodeId..) {
            match key {
                Key::Index(slot) if is_array => {
                    self.fill(Vacancy { slot, base: self.base, displacement: 0 }, id);
                }
                _ if is_array => {}
                _ => {
                    let (mut slot, tag) = self.home(key, slots);
                    while self.slots[slot] != 0 {
                        (slot, self.displacement) =
                            ((slot + 1) & (slots - 1), self.displacement + 1);
                    }
                    self.slots[slot] = tag + 1 + id;
                }
            }
        }
    }
}

/// The slots of a hash table for more than `nodes`, and how many it may hold. While it fits the
/// cache it is kept sparse, so that a lookup is one load.
fn hashed_size(nodes: usize) -> (usize, usize) {
    let mut slots = 1 << 8;
    loop {
        let capacity = match slots {
            ..=0x4_0000 => slots / 4,
            0x8_0000 | 0x10_0000 => slots / 2,
            _ => slots / 4 * 3,
        };
        if capacity > nodes {
            return (slots, capacity);
        }
        slots *= if slots < 1 << 18 { 4 } else { 2 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn nothing_outlives_a_clear_even_when_the_bases_run_out() {
        let (mut table, mut meter) = (NodeTable::new(), Meter::default());
        meter.begin_call(&Limits::new());
        let nodes = (1 << 30) - 1;
        for index in 0..10 {
            table.expect(Key::Index(9));
            if table.capacity() == 0 {
                table.grow(0, &|_, _| {}, &mut meter).unwrap();
            }
            assert!((0..10).all(|index| table.in_array(index).unwrap().0 >= nodes));
            table.fill(table.in_array(index).unwrap().1, nodes - 1);
            assert_eq!(table.in_array(index).unwrap().0, nodes - 1);
            table.clear(nodes as usize);
        }
    }
}
