//! The break solution, the best known change to it, and the items that could still improve on that.

use super::relaxation::{Entry, by_density, fill, product};
use super::{Knapsack, Selection};

/// A selection is held as flips: the items in which it differs from the break solution, which
/// packs by density until an item does not fit.
#[derive(Clone, Debug)]
pub(super) struct Core {
    item_count: usize,
    packed: Vec<Entry>,
    /// The value of the break solution, and the room that it leaves.
    pub value: u64,
    pub room: u64,
    /// The value of every item that fits alone.
    pub total_value: u64,
    /// The packed items that may be worth removing, least dense first.
    pub inside: Vec<Entry>,
    /// The others that may be worth adding, densest first.
    pub outside: Vec<Entry>,
    pub best_flips: Vec<Entry>,
    pub best_value: u64,
}

impl Core {
    #[inline]
    pub fn new(knapsack: &Knapsack) -> Self {
        let capacity = knapsack.capacity();
        let mut entries = Vec::with_capacity(knapsack.items().len());
        let useful = (0..)
            .zip(knapsack.items())
            .filter(|(_, item)| item.value > 0 && item.weight <= capacity)
            .map(|(index, item)| Entry { value: item.value, weight: item.weight, index });
        entries.extend(useful);
        let (count, room) = fill(&mut entries, capacity, by_density);
        let (packed, outside) = entries.split_at(count);
        let mut core = Self {
            item_count: knapsack.items().len(),
            packed: packed.to_vec(),
            value: value_of(packed),
            room,
            total_value: value_of(&entries),
            inside: packed.iter().filter(|entry| entry.weight > 0).copied().collect(),
            outside: outside.to_vec(),
            best_flips: Vec::new(),
            best_value: value_of(packed),
        };
        let addition = outside.iter().filter(|entry| entry.weight <= room).max_by_key(|e| e.value);
        core.best_flips.extend(addition);
        core.best_value += value_of(&core.best_flips);
        core.reduce();
        core.inside.sort_unstable_by(|a, b| by_density(b, a));
        core.outside.sort_unstable_by(by_density);
        core
    }

    /// The items that are still undecided.
    #[inline]
    pub fn len(&self) -> usize {
        self.inside.len() + self.outside.len()
    }

    /// Records a better selection, which rules out more items.
    #[inline]
    pub fn improve(&mut self, flips: Vec<Entry>, value: u64) {
        (self.best_flips, self.best_value) = (flips, value);
        self.reduce();
    }

    /// Drops each item whose flip alone takes Dantzig's bound down to the best value: the test of
    /// Dembo and Hammer. All amounts are multiplied by the break item's weight, to stay whole.
    #[inline]
    fn reduce(&mut self) {
        let Some(&cut) = self.outside.first() else { return self.inside.clear() };
        let needed = product(self.best_value + 1 - self.value, cut.weight);
        let margin = product(self.room, cut.value).checked_sub(needed);
        let may_flip = |entry: &Entry| {
            let loss = product(entry.value, cut.weight).abs_diff(product(cut.value, entry.weight));
            Some(loss) <= margin
        };
        self.inside.retain(may_flip);
        self.outside.retain(may_flip);
    }

    #[inline]
    pub fn selection(&self, flips: &[Entry]) -> Selection {
        let mut is_chosen = vec![false; self.item_count];
        let entries = || self.packed.iter().chain(flips);
        entries().for_each(|entry| is_chosen[entry.index as usize] ^= true);
        let mut selection = Selection::default();
        for entry in entries().filter(|entry| is_chosen[entry.index as usize]) {
            selection.value += entry.value;
            selection.weight += entry.weight;
        }
        selection.items = (0..self.item_count).filter(|&index| is_chosen[index]).collect();
        selection
    }
}

pub(super) fn value_of(entries: &[Entry]) -> u64 {
    entries.iter().map(|entry| entry.value).sum()
}
