//! The knapsack as a search: decide the items one by one, outward from the break item.

use super::load::Step;
use super::packing::Layer;
use super::relaxation::Entry;
use super::{Choice, Load, Packing};
use crate::{Dominance, Problem, Successors};

const FINISHED: u32 = u32::MAX;

/// Looking for a last item to flip costs a binary search, so past the first layers few do it.
const PAIRING_INTERVAL: u32 = 8;

impl Packing {
    /// The cost of leaving every undecided item as it is.
    #[inline]
    fn cost_to_finish(&self, layer: &Layer) -> u64 {
        self.ruled_out + self.outside.rest[layer.outside as usize].value
    }

    fn cost_to_settle(&self) -> u64 {
        self.core.total_value - self.core.best_value
    }

    /// Pushes the ways to end here: as the load is, or with one flip of any undecided item.
    #[inline]
    fn finishes(&self, load: &Load, layer: &Layer, out: &mut impl Successors<Self>) {
        let finished = |weight| Load { weight, count: 0, decided: FINISHED };
        if load.decided == 0 {
            out.push(Choice(Step::Settle), finished(u64::MAX), self.cost_to_settle());
        }
        // With fewer items a selection cannot beat the known one, and the bound does not hold.
        let fewest = self.prices.as_ref().map_or(0, |(prices, _)| prices.fewest_items());
        let mut finish = |step, weight, count, cost| {
            if count >= fewest {
                out.push(Choice(step), finished(weight), cost);
            }
        };
        let cost = self.cost_to_finish(layer);
        let pairs =
            load.decided < 2 * PAIRING_INTERVAL || load.decided.is_multiple_of(PAIRING_INTERVAL);
        if let Some(room) = self.capacity.checked_sub(load.weight) {
            let best = if pairs { self.outside.best_within(room) } else { None };
            match best.filter(|&position| position >= layer.outside as usize) {
                Some(position) => {
                    let Entry { value, weight, .. } = self.core.outside[position];
                    let step = Step::Add(position as u32);
                    finish(step, load.weight + weight, load.count + 1, cost - value);
                }
                None => finish(Step::Keep, load.weight, load.count, cost),
            }
        } else if pairs
            && let Some(position) = self.inside.best_covering(load.weight - self.capacity)
            && position >= layer.inside as usize
        {
            let Entry { value, weight, .. } = self.core.inside[position];
            finish(
                Step::Remove(position as u32),
                load.weight - weight,
                load.count - 1,
                cost + value,
            );
        }
    }

    /// Bounds what the undecided items can add to the value. `None` marks a dead end.
    #[inline]
    fn gain(&self, load: &Load, layer: &Layer) -> Option<i128> {
        let room =
            round_down(i128::from(self.capacity) - i128::from(load.weight), layer.weight_step);
        let mut gain = if room >= 0 {
            self.outside.value_of_first(layer.outside as usize, room as u64).0.into()
        } else if -room <= self.inside.rest[layer.inside as usize].weight.into() {
            let (loss, rounded) = self.inside.value_of_first(layer.inside as usize, -room as u64);
            -i128::from(loss) - i128::from(rounded)
        } else {
            return None;
        };
        if let Some((prices, surpluses)) = &self.prices {
            gain = gain.min(prices.gain(room, load.count, surpluses[load.decided as usize]));
        }
        let removable = self.inside.rest[layer.inside as usize].value;
        Some(round_down(gain, layer.value_step)).filter(|&gain| -gain <= removable.into())
    }
}

#[inline]
fn round_down(amount: i128, step: u64) -> i128 {
    if step > 1 { amount - amount.rem_euclid(step.into()) } else { amount }
}

impl Problem for Packing {
    type State = Load;
    type Action = Choice;
    type Cost = u64;

    #[inline]
    fn initial(&self) -> Load {
        Load {
            weight: self.inside.rest[0].weight,
            count: self.core.inside.len() as u32,
            decided: 0,
        }
    }

    #[inline]
    fn successors(&self, load: &Load, out: &mut impl Successors<Self>) {
        let Some(layer) = self.layers.get(load.decided as usize) else { return };
        self.finishes(load, layer, out);
        let decided = load.decided + 1;
        let Some(next) = self.layers.get(decided as usize) else { return };
        let kept = Load { decided, ..*load };
        if next.inside > layer.inside {
            let Entry { value, weight, .. } = self.core.inside[layer.inside as usize];
            let lighter = Load { weight: load.weight - weight, count: load.count - 1, decided };
            out.push(Choice(Step::Keep), kept, 0);
            out.push(Choice(Step::Remove(layer.inside)), lighter, value);
        } else {
            let Entry { value, weight, .. } = self.core.outside[layer.outside as usize];
            let heavier = Load { weight: load.weight + weight, count: load.count + 1, decided };
            out.push(Choice(Step::Keep), kept, value);
            out.push(Choice(Step::Add(layer.outside)), heavier, 0);
        }
    }

    #[inline]
    fn is_goal(&self, load: &Load) -> bool {
        load.decided == FINISHED
    }

    fn is_tree(&self) -> bool {
        self.needs_no_visited_set
    }

    #[inline]
    fn heuristic(&self, load: &Load) -> u64 {
        let Some(layer) = self.layers.get(load.decided as usize) else { return 0 };
        let left_out =
            self.gain(load, layer).map(|gain| i128::from(self.cost_to_finish(layer)) - gain);
        let estimate = left_out.and_then(|cost| cost.try_into().ok()).unwrap_or(u64::MAX);
        if load.decided == 0 { estimate.min(self.cost_to_settle()) } else { estimate }
    }
}

/// Of two loads with the same items left to decide, the lighter can do all that the other can.
impl Dominance for Packing {
    type Group = u32;

    #[inline]
    fn group(&self, load: &Load) -> u32 {
        load.decided
    }

    #[inline]
    fn dominates(&self, better: &Load, worse: &Load) -> bool {
        better.weight <= worse.weight
    }

    #[inline]
    fn usage(&self, load: &Load) -> Option<u64> {
        Some(load.weight)
    }
}
