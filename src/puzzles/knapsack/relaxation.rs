//! The linear relaxation, in which one item may be cut: Dantzig's bound.

use std::cmp::Ordering;

/// An item and its index in the knapsack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub value: u64,
    pub weight: u64,
    pub index: u32,
}

pub(super) fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

/// The order of most value per weight first, compared exactly.
pub(super) fn by_density(a: &Entry, b: &Entry) -> Ordering {
    product(b.value, a.weight).cmp(&product(a.value, b.weight))
}

/// Moves to the front the first items of `order` that fit in `room`, and puts behind them the
/// first that does not: the break item. Returns how many fit and the room that they leave.
///
/// It takes linear time, as it sorts nothing.
pub(super) fn fill(
    entries: &mut [Entry],
    mut room: u64,
    order: impl Fn(&Entry, &Entry) -> Ordering,
) -> (usize, u64) {
    let (mut low, mut high) = (0, entries.len());
    while low < high {
        let half = (high - low) / 2;
        let (before, middle, _) = entries[low..high].select_nth_unstable_by(half, &order);
        let weight = middle.weight + before.iter().map(|entry| entry.weight).sum::<u64>();
        if weight <= room {
            room -= weight;
            low += half + 1;
        } else {
            high = low + half;
        }
    }
    (low, room)
}
