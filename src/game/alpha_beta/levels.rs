//! Tells when a stored estimate holds on another line of a game whose positions can repeat.
//!
//! An estimate is wrong on a line that already has a position from the search below it, because
//! that position is a draw there. So every position met gets a level, which is raised above that of
//! the position before it and never falls. All that was searched below an entry then has a higher
//! level than the entry had. A line with no level above the entry's has none of those positions.
//!
//! Without cycles the levels settle in a topological order, and then every entry can be used.

use crate::limits::Meter;
use crate::store::{Budgeted, filled, prefetch_address};

pub(super) type Level = u16;

pub(super) const LOWEST: Level = 1;
/// The level of a position that could not be recorded. It may lie below any entry.
pub(super) const UNKNOWN: Level = Level::MAX;

const FIRST_SLOTS: usize = 64;
const GROWTH: usize = 4;

/// A key and its level, which is zero in a free slot.
type Slot = (u32, Level);

/// A hash table with linear probing, which unlike a `HashMap` can be prefetched. Positions with one
/// key share a level, which can only make an entry go unused.
#[derive(Default)]
pub(super) struct Levels {
    slots: Vec<Slot>,
    /// The keys that can be added before it must grow.
    room: usize,
    /// It could not grow, so a position that it lacks may have been met.
    is_full: bool,
    highest: Level,
}

impl Levels {
    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    /// Tells whether levels can still be told apart, and fit in `most_bytes`.
    pub(super) fn has_room_within(&self, most_bytes: usize) -> bool {
        !self.is_full && self.highest < UNKNOWN && self.bytes() <= most_bytes
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u32) {
        prefetch_address(
            self.slots.as_ptr().wrapping_add(key as usize & self.slots.len().wrapping_sub(1)),
        );
    }

    /// Raises a position's level to `least`, and returns the level.
    #[inline]
    pub(super) fn raise(
        &mut self,
        key: u32,
        least: Level,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Level {
        if self.room == 0 && !self.is_full {
            self.is_full = self.grow(most_bytes, meter).is_none();
        }
        let slot = slot_of(&mut self.slots, key).filter(|slot| slot.1 > 0 || !self.is_full);
        let Some(slot) = slot else { return UNKNOWN };
        self.room -= usize::from(slot.1 == 0);
        self.highest = self.highest.max(least);
        *slot = (key, slot.1.max(least));
        slot.1
    }

    /// Keeps a quarter of the slots free.
    #[cold]
    fn grow(&mut self, most_bytes: usize, meter: &mut Meter) -> Option<()> {
        let len = (self.slots.len() * GROWTH).max(FIRST_SLOTS);
        if self.slots.len() + len > most_bytes / size_of::<Slot>() {
            return None;
        }
        let mut larger = filled(len, (0, 0), meter).ok()?;
        for &slot in self.slots.iter().filter(|slot| slot.1 > 0) {
            *slot_of(&mut larger, slot.0)? = slot;
        }
        self.room = (len - self.slots.len()) / 4 * 3;
        std::mem::replace(&mut self.slots, larger).free(&mut meter.memory);
        Some(())
    }
}

/// The slot that has `key`, or else the free one for it.
#[inline]
fn slot_of(slots: &mut [Slot], key: u32) -> Option<&mut Slot> {
    let mask = slots.len().checked_sub(1)?;
    let mut place = key as usize & mask;
    while slots[place].1 > 0 && slots[place].0 != key {
        place = (place + 1) & mask;
    }
    Some(&mut slots[place])
}
