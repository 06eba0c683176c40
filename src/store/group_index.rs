//! A hash table from a group of states to the first of them, which stores no key.
//!
//! The caller tells groups apart by looking at that state, so a group's own memory is never held.

use super::block::Block;
use super::cpu::prefetch_address;
use crate::ErrorKind;
use crate::limits::Meter;

const FIRST_SLOTS: usize = 16;
/// Slots that are filled or moved between two looks at the clock.
const SLOTS_PER_POLL: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: u32,
}

const VACANT: Slot = Slot { hash: 0, id: u32::MAX };

/// Linear probing, at most half full.
pub(crate) struct GroupIndex {
    slots: Block<Slot>,
    len: usize,
    /// While it grows: the larger table, and how many slots have been moved there.
    growth: Option<(Block<Slot>, usize)>,
}

impl GroupIndex {
    pub(crate) const fn new() -> Self {
        Self { slots: Block::empty(), len: 0, growth: None }
    }

    /// Returns the first id under `hash` that `is_match` accepts.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, mut is_match: impl FnMut(u32) -> bool) -> Option<u32> {
        let (mask, mut at) = (self.slots.len().wrapping_sub(1), hash as usize);
        loop {
            let slot = self.slots.get(at & mask).filter(|slot| slot.id != VACANT.id)?;
            if slot.hash == hash && is_match(slot.id) {
                return Some(slot.id);
            }
            at = at.wrapping_add(1);
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u32) {
        let at = hash as usize & self.slots.len().wrapping_sub(1);
        prefetch_address(self.slots.as_ptr().wrapping_add(at));
    }

    /// It must succeed before each insertion. After a limit, another call goes on.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        if 2 * self.len < self.slots.len() { Ok(()) } else { self.grow(meter) }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u32, id: u32) {
        place(&mut self.slots, Slot { hash, id });
        self.len += 1;
    }

    /// For a refill. It is short of room only if the user's `Eq` has changed its mind.
    #[inline(always)]
    pub(crate) fn insert_if_room(&mut self, hash: u32, id: u32) {
        if 2 * self.len < self.slots.len() {
            self.insert(hash, id);
        }
    }

    /// Keeps the memory, unless so little was used that emptying it would cost more.
    pub(crate) fn clear(&mut self, meter: &mut Meter) {
        meter.memory.release(self.growth.take().map_or(0, |(larger, _)| larger.bytes()));
        if self.slots.len() > 64 * (self.len + FIRST_SLOTS) {
            meter.memory.release(std::mem::replace(&mut self.slots, Block::empty()).bytes());
        }
        self.slots.fill(VACANT);
        self.len = 0;
    }

    /// Forgets everything, and keeps room for as many ids as it held.
    pub(crate) fn clear_for_refill(&mut self, meter: &mut Meter) {
        self.len = self.slots.len();
        self.clear(meter);
    }

    pub(crate) fn free(&mut self, meter: &mut Meter) {
        self.clear(meter);
        meter.memory.release(std::mem::replace(&mut self.slots, Block::empty()).bytes());
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        let count = (2 * self.slots.len()).max(FIRST_SLOTS);
        if count > 1 << 31 {
            return Err(ErrorKind::MemoryLimit);
        }
        let (larger, moved) = match &mut self.growth {
            Some(growth) => growth,
            none => none.insert((Block::allocate(count, &mut meter.memory)?, 0)),
        };
        while larger.len() < count {
            larger.push_copies(VACANT, SLOTS_PER_POLL.min(count));
            meter.deadline.poll()?;
        }
        for chunk in self.slots[*moved..].chunks(SLOTS_PER_POLL) {
            chunk.iter().filter(|slot| slot.id != VACANT.id).for_each(|&slot| place(larger, slot));
            *moved += chunk.len();
            meter.deadline.poll()?;
        }
        std::mem::swap(&mut self.slots, larger);
        meter.memory.release(self.growth.take().map_or(0, |(smaller, _)| smaller.bytes()));
        Ok(())
    }
}

#[inline(always)]
fn place(slots: &mut [Slot], slot: Slot) {
    let mask = slots.len() - 1;
    let mut at = slot.hash as usize & mask;
    while slots[at].id != VACANT.id {
        at = (at + 1) & mask;
    }
    slots[at] = slot;
}
