//! Martello and Toth's bound from the number of items, which settles correlated instances.
//!
//! Dantzig's bound packs some whole items and a fraction. Often no selection has room for one more
//! than those, or none beats the best without one more. Charging a toll on each item, and paying it
//! back for that number of items, then gives a lower bound on what is left out that is still valid.

use super::core::{Core, value_of};
use super::relaxation::{Entry, by_density, fill};
use crate::Budget;

/// With sums below this, nothing here overflows.
const LARGEST_SUM: u64 = 1 << 56;

/// Prices for room and for items, in units of `1 / scale` of value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    scale: i128,
    per_weight: i128,
    per_item: i128,
    /// The most items that a better selection holds, or with a negative price the fewest.
    count: i128,
}

impl Prices {
    /// Returns the prices of the tightest bound that there is time for, if the number of items
    /// restricts anything.
    #[inline]
    pub fn new(core: &Core, budget: &mut Budget) -> Option<Self> {
        budget.poll().ok()?;
        let mut entries = [&core.inside[..], &core.outside].concat();
        let top_value = entries.iter().map(|entry| entry.value).max()?;
        let total_weight: u64 = entries.iter().map(|entry| entry.weight).sum();
        if top_value.saturating_mul(entries.len() as u64).max(total_weight) >= LARGEST_SUM {
            return None;
        }
        let packed = core.inside.len();
        let capacity = core.room + core.inside.iter().map(|entry| entry.weight).sum::<u64>();
        let to_beat = core.best_value - core.value + value_of(&core.inside);
        let (count, mut low, mut high) =
            if fill(&mut entries, capacity, |a, b| a.weight.cmp(&b.weight)).0 == packed {
                (packed, 0, top_value as i64)
            } else if most_value(&mut entries, packed) <= to_beat {
                (packed + 1, -(top_value as i64), 0)
            } else {
                return None;
            };

        // The bound is convex in the toll, so bisect on its slope.
        let mut toll = intercept(&entries).clamp(low, high);
        let mut best: Option<(i128, Self)> = None;
        while low <= high && budget.poll().is_ok() {
            let (prices, bound, has_too_many) = Self::with_toll(&entries, capacity, count, toll);
            if best.is_none_or(|(lowest, _)| bound < lowest) {
                best = Some((bound, prices));
            }
            if bound <= to_beat.into() {
                break;
            }
            (low, high) = if has_too_many { (toll + 1, high) } else { (low, toll - 1) };
            toll = low.midpoint(high);
        }
        best.map(|(_, prices)| prices)
    }

    /// Also returns the bound, and whether the relaxation packs more than `count` items.
    #[inline]
    fn with_toll(entries: &[Entry], capacity: u64, count: usize, toll: i64) -> (Self, i128, bool) {
        let tolled = |entry: &Entry| {
            let value = entry.value.checked_add_signed(-toll).filter(|&value| value > 0)?;
            Some(Entry { value, ..*entry })
        };
        let mut entries: Vec<Entry> = entries.iter().filter_map(tolled).collect();
        let (whole, room) = fill(&mut entries, capacity, by_density);
        let (per_weight, scale) =
            entries.get(whole).map_or((0, 1), |cut| (cut.value.into(), cut.weight.into()));
        let refund = i128::from(toll) * count as i128;
        let fraction = i128::from(room) * per_weight / scale;
        let bound = refund + i128::from(value_of(&entries[..whole])) + fraction;
        let per_item = i128::from(toll) * scale;
        (Self { scale, per_weight, per_item, count: count as i128 }, bound, whole >= count)
    }

    /// Returns the fewest items of a selection for which [`gain`](Self::gain) holds.
    #[inline]
    pub fn fewest_items(&self) -> u32 {
        if self.per_item < 0 { self.count as u32 } else { 0 }
    }

    /// Returns what `entry` is worth beyond its price.
    #[inline]
    pub fn surplus(&self, entry: &Entry) -> i128 {
        i128::from(entry.value) * self.scale
            - i128::from(entry.weight) * self.per_weight
            - self.per_item
    }

    /// Bounds the gain from flips whose surpluses sum to at most `surplus`.
    #[inline]
    pub fn gain(&self, room: i128, count: u32, surplus: i128) -> i128 {
        let spare_items = self.count - i128::from(count);
        let scaled = room * self.per_weight + spare_items * self.per_item + surplus;
        match i64::try_from(scaled) {
            Ok(scaled) => scaled.div_euclid(self.scale as i64).into(),
            Err(_) => scaled.div_euclid(self.scale),
        }
    }
}

#[inline]
fn most_value(entries: &mut [Entry], count: usize) -> u64 {
    if count < entries.len() {
        entries.select_nth_unstable_by_key(count, |entry| !entry.value);
    }
    value_of(&entries[..count])
}

/// The value at no weight on the line through the lightest and the heaviest item. Where all lie
/// on that line it is the best toll, so it is tried first.
#[inline]
fn intercept(entries: &[Entry]) -> i64 {
    let points = entries.iter().map(|entry| (i128::from(entry.weight), i128::from(entry.value)));
    let (light, heavy) =
        (points.clone().min().unwrap_or_default(), points.max().unwrap_or_default());
    let height = (light.1 * heavy.0 - heavy.1 * light.0).checked_div(heavy.0 - light.0);
    height.and_then(|height| height.try_into().ok()).unwrap_or(0)
}
