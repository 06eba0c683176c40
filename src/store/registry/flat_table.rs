//! A sparse hash table of node ids for a search that fits in the cache: a lookup is one load.

use super::node::NodeId;
use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::budget::Budgeted;

/// With this many slots for each id, few ids are pushed from their own.
const SPARSENESS: usize = 4;
const ID_BITS: u32 = 16;
const ID_MASK: u32 = (1 << ID_BITS) - 1;
const VACANT: u32 = 0;

/// Linear probing. A slot holds an id below a tag, made of the hash's low bits and never zero.
#[derive(Default)]
pub(super) struct FlatTable {
    slots: Vec<u32>,
}

impl FlatTable {
    pub(super) const MOST_IDS: usize = 1 << ID_BITS;

    pub(super) fn capacity(&self) -> usize {
        self.slots.len() / SPARSENESS
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    pub(super) const fn bytes_for(capacity: usize) -> usize {
        capacity * SPARSENESS * size_of::<u32>()
    }

    /// Forgets every id and makes room for `capacity` of them, a power of two.
    #[inline]
    pub(super) fn reset(&mut self, capacity: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.slots.clear();
        if self.bytes() < Self::bytes_for(capacity) {
            self.free(meter);
            self.slots.make_room(capacity * SPARSENESS, meter)?;
        }
        self.slots.resize(capacity * SPARSENESS, VACANT);
        Ok(())
    }

    #[inline]
    pub(super) fn free(&mut self, meter: &mut Meter) {
        self.slots.free(meter);
    }

    /// Returns a function from a hash to the id in its own slot, or to zero if that is vacant.
    #[inline(always)]
    pub(super) fn first_ids(&self) -> impl Fn(u32) -> NodeId {
        let slots = self.slots.as_slice();
        move |hash| slots.get(home(hash, slots.len())).map_or(0, |slot| slot & ID_MASK)
    }

    /// Returns an id stored under `hash` for which `is_match` holds, and its slot or a vacant one.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u32,
        mut is_match: impl FnMut(NodeId) -> bool,
    ) -> (Option<NodeId>, usize) {
        let mut place = home(hash, self.slots.len());
        loop {
            let slot = self.slots[place];
            if slot == VACANT {
                return (None, place);
            }
            if slot & !ID_MASK == tag(hash) && is_match(slot & ID_MASK) {
                return (Some(slot & ID_MASK), place);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Tells whether `place` is so far from the slot of `hash` that the states must have a pattern
    /// which the hash does not spread.
    #[inline(always)]
    pub(super) fn is_clustered(&self, hash: u32, place: usize) -> bool {
        const FARTHEST: usize = 48;
        place.wrapping_sub(home(hash, self.slots.len())) & (self.slots.len() - 1) > FARTHEST
    }

    /// Puts `id` in the vacant slot that [`find`](Self::find) gave.
    #[inline(always)]
    pub(super) fn fill(&mut self, place: usize, hash: u32, id: NodeId) {
        self.slots[place] = tag(hash) | id;
    }
}

#[inline(always)]
fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> u32::BITS) as usize
}

#[inline(always)]
fn tag(hash: u32) -> u32 {
    (hash | 1) << ID_BITS
}
