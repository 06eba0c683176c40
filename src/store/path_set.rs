//! Tells in constant time whether a state is on the current path of a depth-first search.

use super::budget::Budgeted;
use crate::ErrorKind;
use crate::limits::Meter;

/// An open-addressed table of depths. Backtracking removes nothing: a slot is in use only while
/// the depth in it is on the path and points back at the slot. States leave in the reverse of the
/// order in which they came, so no probe sequence is ever cut.
#[derive(Default)]
pub(crate) struct PathSet {
    depths: Vec<u32>,
    /// For each depth on the path, its slot. It is as long as the path may grow.
    slots: Vec<u32>,
    /// The next `slots`, while a limit interrupts their making.
    new_slots: Vec<u32>,
    /// After the table has grown, the next depth to enter again.
    refilling: Option<usize>,
}

impl PathSet {
    /// The path may grow to this length without another [`make_room`](Self::make_room).
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.slots.len()
    }

    /// Makes room for a path of `len` states to grow by one. `hash_at` hashes the state at a depth.
    #[inline]
    pub(crate) fn make_room(
        &mut self,
        len: usize,
        hash_at: impl Fn(usize) -> u32,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if len >= self.room() {
            self.regrow(len, meter)?;
        }
        while let Some(depth) = self.refilling {
            self.refilling = (depth < len).then_some(depth + 1);
            if depth < len {
                self.enter(depth, hash_at(depth), |_| false);
                meter.deadline.poll()?;
            }
        }
        Ok(())
    }

    /// Empties the set, and makes room for a path longer than `len`.
    #[cold]
    fn regrow(&mut self, len: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        // A short path is searched very often and gets a sparse table.
        const SHORT: usize = 1024;
        let room = (len + 1).next_power_of_two().max(16);
        let size = room * if room <= SHORT { 32 } else { 2 };
        if !self.slots.is_empty() {
            self.free(meter);
        }
        self.depths.resize_within(size, 0, meter)?;
        self.new_slots.resize_within(room, 0, meter)?;
        self.depths.truncate(size);
        self.new_slots.truncate(room);
        std::mem::swap(&mut self.slots, &mut self.new_slots);
        self.refilling = Some(0);
        Ok(())
    }

    pub(crate) fn free(&mut self, meter: &mut Meter) {
        self.depths.free(&mut meter.memory);
        self.slots.free(&mut meter.memory);
        self.new_slots.free(&mut meter.memory);
    }

    /// Cuts the path to `depth` states and adds one more, unless `is_at` finds it at some depth.
    /// Tells whether it was added.
    #[inline(always)]
    pub(crate) fn enter(&mut self, depth: usize, hash: u32, is_at: impl Fn(usize) -> bool) -> bool {
        let (depths, slots) = (self.depths.as_mut_slice(), &mut self.slots[..depth + 1]);
        let mask = depths.len().checked_sub(1).expect("room was made");
        let mut slot = hash as usize & mask;
        slots[depth] = u32::MAX;
        loop {
            // Clamping spares a branch that cannot be predicted.
            let holder = (depths[slot] as usize).min(depth);
            if slots[holder] != slot as u32 {
                (depths[slot], slots[depth]) = (depth as u32, slot as u32);
                return true;
            }
            if is_at(holder) {
                return false;
            }
            slot = (slot + 1) & mask;
        }
    }
}
