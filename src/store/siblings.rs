//! Merges the steps from one state that lead to the same state.

use std::hash::Hash;

use super::hash::hash_state;

/// A successor, as far as merging cares.
pub(crate) trait Sibling {
    type State: Eq + Hash;

    fn state(&self) -> &Self::State;
    fn is_cheaper_than(&self, other: &Self) -> bool;
}

/// Scratch space, as large as one state's successors.
#[derive(Default)]
pub(crate) struct Siblings {
    slots: Vec<usize>,
}

impl Siblings {
    /// Moves the distinct states to the front, in the order of their first appearance and each by
    /// its cheapest step. Returns how many there are.
    #[inline(always)]
    pub(crate) fn merge<T: Sibling>(&mut self, siblings: &mut [T]) -> usize {
        const FEW: usize = 8;
        let differs_from_earlier =
            |last: usize| siblings[..last].iter().all(|it| it.state() != siblings[last].state());
        if siblings.len() <= FEW && (1..siblings.len()).all(differs_from_earlier) {
            return siblings.len();
        }
        self.merge_by_hash(siblings)
    }

    #[inline(never)]
    fn merge_by_hash<T: Sibling>(&mut self, siblings: &mut [T]) -> usize {
        const EMPTY: usize = usize::MAX;
        let mask = (siblings.len() * 4).next_power_of_two() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, EMPTY);
        let mut kept = 0;
        for next in 0..siblings.len() {
            let state = siblings[next].state();
            let mut slot = hash_state(state) as usize & mask;
            while self.slots[slot] != EMPTY && siblings[self.slots[slot]].state() != state {
                slot = (slot + 1) & mask;
            }
            let earlier = self.slots[slot];
            if earlier == EMPTY {
                self.slots[slot] = kept;
                siblings.swap(kept, next);
                kept += 1;
            } else if siblings[next].is_cheaper_than(&siblings[earlier]) {
                siblings.swap(earlier, next);
            }
        }
        kept
    }
}
