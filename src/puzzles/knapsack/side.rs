//! Tables over the items on one side of the break item, in the order that they are decided.

use super::relaxation::{Entry, product};

/// Totals from one position on a side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rest {
    pub value: u64,
    pub weight: u64,
    /// Greatest common divisors; zero where no item is left.
    pub value_step: u64,
    pub weight_step: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Side {
    /// One for each item and one for the end.
    pub rest: Vec<Rest>,
    /// The weight and position of each item that no other beats as a single flip, lightest first.
    pareto_front: Vec<(u64, usize)>,
}

impl Side {
    /// For packed items, of which the heavy and worthless are the best to remove.
    #[inline]
    pub fn inside(entries: &[Entry]) -> Self {
        let mut pareto_front = pareto_front(entries, |entry| (!entry.weight, !entry.value));
        pareto_front.reverse();
        Self { rest: totals(entries), pareto_front }
    }

    /// For the others, of which the light and valuable are the best to add.
    #[inline]
    pub fn outside(entries: &[Entry]) -> Self {
        let pareto_front = pareto_front(entries, |entry| (entry.weight, entry.value));
        Self { rest: totals(entries), pareto_front }
    }

    /// Returns the position of the best item to add that weighs at most `room`.
    #[inline]
    pub fn best_within(&self, room: u64) -> Option<usize> {
        let count = self.pareto_front.partition_point(|&(weight, _)| weight <= room);
        Some(self.pareto_front[count.checked_sub(1)?].1)
    }

    /// Returns the position of the best item to remove that weighs at least `excess`.
    #[inline]
    pub fn best_covering(&self, excess: u64) -> Option<usize> {
        let count = self.pareto_front.partition_point(|&(weight, _)| weight < excess);
        Some(self.pareto_front.get(count)?.1)
    }

    /// Returns the value of the first `weight` from position `from` on, with the last item cut,
    /// and whether that was rounded down.
    #[inline]
    pub fn value_of_first(&self, from: usize, weight: u64) -> (u64, bool) {
        let rest = &self.rest[from..];
        if weight >= rest[0].weight {
            return (rest[0].value, false);
        }
        let left = rest[0].weight - weight;
        // The cut is nearly always close by, so gallop.
        let mut reach = 1;
        while reach < rest.len() && rest[reach].weight >= left {
            reach *= 2;
        }
        let near = &rest[reach / 2 + 1..reach.min(rest.len())];
        let cut = reach / 2 + near.partition_point(|totals| totals.weight >= left);
        let (at, after) = (rest[cut], rest[cut + 1]);
        let (share, whole) =
            (product(at.weight - left, at.value - after.value), at.weight - after.weight);
        let part = match u64::try_from(share) {
            Ok(share) => share / whole,
            Err(_) => (share / u128::from(whole)) as u64,
        };
        (rest[0].value - at.value + part, product(part, whole) != share)
    }
}

#[inline]
fn totals(entries: &[Entry]) -> Vec<Rest> {
    let mut rest = vec![Rest::default(); entries.len() + 1];
    for (position, entry) in entries.iter().enumerate().rev() {
        let after = rest[position + 1];
        rest[position] = Rest {
            value: after.value + entry.value,
            weight: after.weight + entry.weight,
            value_step: gcd(after.value_step, entry.value),
            weight_step: gcd(after.weight_step, entry.weight),
        };
    }
    rest
}

/// Keeps the items whose merit is above that of all with a lower price, in order of price.
#[inline]
fn pareto_front(entries: &[Entry], price_and_merit: fn(&Entry) -> (u64, u64)) -> Vec<(u64, usize)> {
    let mut steps: Vec<_> = entries.iter().map(price_and_merit).zip(0..).collect();
    steps.sort_unstable_by_key(|&((price, _), _)| price);
    steps.dedup_by(|next, kept| next.0.1 <= kept.0.1);
    steps
        .into_iter()
        .map(|(_, position): (_, usize)| (entries[position].weight, position))
        .collect()
}

#[inline]
pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while a > 1 {
        (a, b) = (b % a, a);
    }
    if a == 1 { 1 } else { b }
}
