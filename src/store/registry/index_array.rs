//! Arrays addressed by a state's index, which are emptied in constant time.

use super::node::NodeId;
use crate::meter::Meter;
use crate::store::block::Block;
use crate::{Cost, ErrorKind};

/// A slot is in use only if its stamp is above the array's base.
#[derive(Clone, Copy)]
struct Slot<T> {
    value: T,
    stamp: u32,
}

/// The capacity doubles, but slots are initialised only as far as indexes reach.
pub(super) struct IndexArray<T> {
    slots: Block<Slot<T>>,
    base: u32,
}

impl<T: Copy> IndexArray<T> {
    pub(super) const fn new() -> Self {
        Self { slots: Block::empty(), base: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    pub(super) fn bytes_for(len: usize) -> usize {
        len.next_power_of_two().saturating_mul(size_of::<Slot<T>>())
    }

    /// Empties the array by raising its base past every stamp of a search of `nodes` nodes.
    #[inline]
    pub(super) fn clear(&mut self, nodes: NodeId) {
        self.base += nodes;
        if self.base >= 1 << 31 {
            self.slots.clear();
            self.base = 0;
        }
    }

    pub(super) fn free(&mut self, meter: &mut Meter) {
        meter.release(self.bytes());
        *self = Self::new();
    }

    /// Makes the capacity at least `len`. If it must grow for that, the contents are lost.
    pub(super) fn reserve(&mut self, len: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        if len > self.capacity() {
            self.free(meter);
            self.slots = Block::allocate(len.next_power_of_two().max(64), meter)?;
        }
        Ok(())
    }

    /// Initialises at least `len` slots, which must be within the capacity.
    pub(super) fn extend_to(
        &mut self,
        len: usize,
        blank: T,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        const SLOTS_PER_POLL: usize = 1 << 12;
        while self.len() < len {
            let count = SLOTS_PER_POLL.min(self.capacity() - self.len());
            self.slots.push_copies(Slot { value: blank, stamp: 0 }, count);
            if self.len() < len {
                meter.poll()?;
            }
        }
        Ok(())
    }
}

/// For each index, a node's cost and, in the stamp, its id. A duplicate is known without the node.
impl<C: Cost> IndexArray<C> {
    #[inline(always)]
    pub(super) fn id(&self, index: usize) -> Option<NodeId> {
        self.slots.get(index)?.stamp.checked_sub(self.base + 1)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, id: NodeId, cost: C) {
        self.slots[index] = Slot { value: cost, stamp: self.base + 1 + id };
    }

    /// Returns a test of whether an index is stored at no more than a cost.
    #[inline(always)]
    pub(super) fn duplicate_test(&self) -> impl Fn(usize, C) -> bool {
        let (slots, base) = (&*self.slots, self.base);
        move |index, cost| {
            slots.get(index).is_some_and(|slot| (slot.stamp > base) & (slot.value <= cost))
        }
    }
}

/// Thirty-two indexes, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Bits(u32);

impl Bits {
    pub(super) const NONE: Self = Self(0);
    pub(super) const PER_SLOT: usize = u32::BITS as usize;
}

impl IndexArray<Bits> {
    #[inline(always)]
    pub(super) fn insert(&mut self, index: usize) {
        let slot = &mut self.slots[index / Bits::PER_SLOT];
        let bits = std::hint::select_unpredictable(slot.stamp > self.base, slot.value.0, 0);
        *slot = Slot { value: Bits(bits | 1 << (index % Bits::PER_SLOT)), stamp: self.base + 1 };
    }

    /// Returns a test of whether an index was inserted.
    #[inline(always)]
    pub(super) fn membership_test(&self) -> impl Fn(usize) -> bool {
        let (slots, base) = (&*self.slots, self.base);
        move |index| {
            slots.get(index / Bits::PER_SLOT).is_some_and(|slot| {
                (slot.stamp > base) & (slot.value.0 >> (index % Bits::PER_SLOT) & 1 == 1)
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn nothing_outlives_a_clear_even_when_the_stamps_run_out() {
        let (mut array, mut meter) = (IndexArray::<u32>::new(), Meter::default());
        meter.begin_call(&Limits::new());
        array.reserve(10, &mut meter).unwrap();
        let last_id = (1 << 30) - 2;
        for index in 0..10 {
            array.extend_to(10, 0, &mut meter).unwrap();
            assert!((0..10).all(|index| array.id(index).is_none()));
            array.set(index, last_id, 7);
            assert_eq!(array.id(index), Some(last_id));
            array.clear(last_id + 1);
        }
    }
}
