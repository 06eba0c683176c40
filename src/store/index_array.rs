//! Finds a node by its state's index. It is emptied in constant time.

use super::block::Block;
use super::node::NodeId;
use crate::limits::{Ledger, Meter};
use crate::{Cost, ErrorKind};

#[derive(Clone, Copy)]
pub(super) struct Slot<C> {
    /// The array's base plus an id. A lower stamp is an earlier search's.
    stamp: u32,
    /// The node's cost, so that a duplicate is known without the node.
    cost: C,
}

pub(super) struct IndexArray<C> {
    /// The capacity doubles, but slots are written only as far as indexes reach.
    slots: Block<Slot<C>>,
    base: u32,
    /// While it is refilled, how many nodes are in it.
    entered: Option<usize>,
}

impl<C: Cost> IndexArray<C> {
    #[inline]
    pub(super) const fn new() -> Self {
        Self { slots: Block::empty(), base: 1, entered: Some(0) }
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> &[Slot<C>] {
        &self.slots
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    /// Forgets a search of so many `nodes` by raising the base, and keeps the memory.
    #[inline]
    pub(super) fn clear(&mut self, nodes: NodeId) {
        (self.base, self.entered) = (self.base + nodes, Some(0));
        if self.base >= 1 << 31 {
            self.slots.clear();
            self.base = 1;
        }
    }

    pub(super) fn free(&mut self, memory: &mut Ledger) {
        memory.release(std::mem::replace(self, Self::new()).bytes());
    }

    /// The node that has `index`, if any. It is `None` beyond the array.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Option<NodeId>> {
        Some(self.slots.get(index)?.stamp.checked_sub(self.base))
    }

    pub(super) fn last_old_stamp(&self) -> u32 {
        self.base - 1
    }

    #[inline(always)]
    pub(super) fn has_at_most(&self, index: usize, cost: C, stamps_above: u32) -> bool {
        self.slots.get(index).is_some_and(|slot| slot.stamp > stamps_above && slot.cost <= cost)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, id: NodeId, cost: C) {
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = Slot { stamp: self.base + id, cost };
        }
    }

    /// Makes room for the indexes below `span`, and enters whichever of so many `nodes` it lacks.
    /// `node` tells the index and the cost of each. After a limit, another call goes on.
    pub(super) fn make_room(
        &mut self,
        span: usize,
        nodes: usize,
        node: &dyn Fn(usize) -> (usize, C),
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if span > self.slots.capacity() {
            self.free(&mut meter.memory);
            self.slots = Block::allocate(span.max(64).next_power_of_two(), &mut meter.memory)?;
        }
        if span > self.slots.len() {
            let len = (span + span / 16 + 64).min(self.slots.capacity());
            self.slots.fill_up_to(len, Slot { stamp: 0, cost: C::ZERO }, meter)?;
        }
        while let Some(id) = self.entered.filter(|&id| id < nodes) {
            meter.deadline.poll()?;
            let (index, cost) = node(id);
            self.set(index, id as NodeId, cost);
            self.entered = Some(id + 1);
        }
        self.entered = None;
        Ok(())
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
        let nodes = (1 << 30) - 1;
        for index in 0..10 {
            array.make_room(10, 0, &|_| (0, 0), &mut meter).unwrap();
            assert!((0..10).all(|index| array.get(index) == Some(None)));
            array.set(index, nodes - 1, 7);
            assert_eq!(array.get(index), Some(Some(nodes - 1)));
            array.clear(nodes);
        }
    }
}
