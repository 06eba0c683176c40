//! Merges the steps from one state that lead to the same state.

use std::hash::Hash;

use super::hash::hash_state;

/// Scratch space, as large as one state's successors.
#[derive(Default)]
pub(crate) struct Siblings {
    slots: Vec<usize>,
}

impl Siblings {
    /// Moves the distinct states to the front, in the order of their first appearance, and has
    /// the first step to each `absorb` the later ones. Returns how many there are.
    #[inline(always)]
    pub(crate) fn merge<T, S: Eq + Hash>(
        &mut self,
        siblings: &mut [T],
        state: impl Fn(&T) -> &S,
        absorb: impl Fn(&mut T, &mut T),
    ) -> usize {
        const FEW: usize = 8;
        let differs_from_earlier =
            |last: usize| siblings[..last].iter().all(|it| state(it) != state(&siblings[last]));
        if siblings.len() <= FEW && (1..siblings.len()).all(differs_from_earlier) {
            return siblings.len();
        }
        self.merge_by_hash(siblings, state, absorb)
    }

    #[inline(never)]
    fn merge_by_hash<T, S: Eq + Hash>(
        &mut self,
        siblings: &mut [T],
        state: impl Fn(&T) -> &S,
        absorb: impl Fn(&mut T, &mut T),
    ) -> usize {
        const EMPTY: usize = usize::MAX;
        let mask = (siblings.len() * 4).next_power_of_two() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, EMPTY);
        let mut kept = 0;
        for next in 0..siblings.len() {
            let target = state(&siblings[next]);
            let mut slot = hash_state(target) as usize & mask;
            while self.slots[slot] != EMPTY && state(&siblings[self.slots[slot]]) != target {
                slot = (slot + 1) & mask;
            }
            let earlier = self.slots[slot];
            if earlier == EMPTY {
                self.slots[slot] = kept;
                siblings.swap(kept, next);
                kept += 1;
            } else {
                let (before, rest) = siblings.split_at_mut(next);
                absorb(&mut before[earlier], &mut rest[0]);
            }
        }
        kept
    }
}
