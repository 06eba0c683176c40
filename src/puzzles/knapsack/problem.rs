//! The knapsack as a search: decide the items one by one, outward from the break item.

use super::cardinality::Prices;
use super::core::Core;
use super::relaxation::Entry;
use super::side::{Side, gcd};
use super::{Knapsack, Selection};
use crate::{Dominance, Problem, Successors};

const FINISHED: u32 = u32::MAX;

/// Looking for a last item to flip costs a binary search, so past the first layers few do it.
const PAIRING_INTERVAL: u32 = 8;

/// A state of a [`Packing`]: how many items are decided, and what is packed if the rest stay as
/// they are. It may be over the capacity until a later item is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Load {
    weight: u64,
    count: u32,
    decided: u32,
}

/// An action of a [`Packing`]. [`Packing::selection`] turns a solution's actions into items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(Step);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// Leaves the next item as it is, or all that remain.
    Keep,
    /// Removes or adds the item at this position of its side.
    Remove(u32),
    Add(u32),
    /// Takes the selection that was known before the search.
    Settle,
}

/// What the states with one number of decided items share.
#[derive(Clone, Copy, Debug)]
struct Layer {
    /// The first undecided position on each side.
    inside: u32,
    outside: u32,
    /// What every undecided value, and every undecided weight, is a multiple of.
    value_step: u64,
    weight_step: u64,
}

/// A [`Knapsack`] as a [`Problem`]. A solution costs the value that it leaves out, among the items
/// that fit alone, so the cheapest is the most valuable.
///
/// It starts from the densest items that fit, and each step keeps or flips the next item outward
/// from the first that did not. A load that fits may finish at any step. Selections that cannot
/// beat a quick first one may be missing, so it suits optimising and not counting.
///
/// ```
/// use statewalk::puzzles::knapsack::{Item, Knapsack, Packing};
/// use statewalk::{AStar, Engine};
///
/// let items = [(31, 3), (17, 2), (17, 2)].map(|(value, weight)| Item { value, weight });
/// let packing = Packing::new(&Knapsack::new(items, 4)?);
/// let solution = AStar::new().with_dominance().solve(&packing)?;
/// assert_eq!(packing.selection(solution.actions()).value(), 34);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Packing {
    pub(super) core: Core,
    inside: Side,
    outside: Side,
    layers: Vec<Layer>,
    /// The room for the items of the core, and the value of those outside that it ruled out.
    capacity: u64,
    ruled_out: u64,
    /// The cardinality bound's prices, and for each layer the surplus that flips can still gain.
    prices: Option<(Prices, Vec<i128>)>,
    /// Set where the engine checks dominance, which also finds equal loads.
    pub(super) needs_no_visited_set: bool,
}

impl Packing {
    /// Prepares the search, in about the time that it takes to sort the items.
    #[must_use]
    pub fn new(knapsack: &Knapsack) -> Self {
        Self::from_core(Core::new(knapsack)).with_cardinality_bound()
    }

    /// Returns the items that a solution packs.
    ///
    /// # Panics
    ///
    /// It may panic if `actions` are not those of a solution of this problem.
    #[must_use]
    pub fn selection(&self, actions: &[Choice]) -> Selection {
        self.core.selection(&self.flips(actions))
    }

    /// Returns a value that no selection exceeds.
    #[must_use]
    pub fn bound(&self) -> u64 {
        self.core.total_value - self.heuristic(&self.initial())
    }

    pub(super) fn from_core(core: Core) -> Self {
        let (inside, outside) = (Side::inside(&core.inside), Side::outside(&core.outside));
        let (inside_count, outside_count) = (core.inside.len(), core.outside.len());
        let layer = |decided: usize| {
            // The sides take turns until one runs out.
            let removable =
                (decided / 2).max(decided.saturating_sub(outside_count)).min(inside_count);
            let (left, right) = (inside.rest[removable], outside.rest[decided - removable]);
            Layer {
                inside: removable as u32,
                outside: (decided - removable) as u32,
                value_step: gcd(left.value_step, right.value_step),
                weight_step: gcd(left.weight_step, right.weight_step),
            }
        };
        Self {
            layers: (0..=inside_count + outside_count).map(layer).collect(),
            capacity: inside.rest[0].weight + core.room,
            ruled_out: core.total_value - core.value - outside.rest[0].value,
            prices: None,
            needs_no_visited_set: false,
            core,
            inside,
            outside,
        }
    }

    pub(super) fn with_cardinality_bound(mut self) -> Self {
        self.prices = Prices::new(&self.core).map(|prices| {
            let mut surpluses = vec![0; self.layers.len()];
            for (decided, pair) in self.layers.windows(2).enumerate().rev() {
                let gain = if pair[0].inside < pair[1].inside {
                    -prices.surplus(&self.core.inside[pair[0].inside as usize])
                } else {
                    prices.surplus(&self.core.outside[pair[0].outside as usize])
                };
                surpluses[decided] = surpluses[decided + 1] + gain.max(0);
            }
            (prices, surpluses)
        });
        self
    }

    pub(super) fn flips(&self, actions: &[Choice]) -> Vec<Entry> {
        let flipped = |choice: &Choice| match choice.0 {
            Step::Keep => &[][..],
            Step::Remove(position) => &self.core.inside[position as usize..][..1],
            Step::Add(position) => &self.core.outside[position as usize..][..1],
            Step::Settle => &self.core.best_flips,
        };
        actions.iter().flat_map(flipped).copied().collect()
    }

    /// The cost of leaving every undecided item as it is.
    fn cost_to_finish(&self, layer: &Layer) -> u64 {
        self.ruled_out + self.outside.rest[layer.outside as usize].value
    }

    fn cost_to_settle(&self) -> u64 {
        self.core.total_value - self.core.best_value
    }

    /// Pushes the ways to end here: as the load is, or with one flip of any undecided item.
    #[inline]
    fn finishes(&self, load: &Load, layer: &Layer, out: &mut impl Successors<Self>) {
        let mut finish = |step, weight, cost| {
            out.push(Choice(step), Load { weight, count: 0, decided: FINISHED }, cost);
        };
        if load.decided == 0 {
            finish(Step::Settle, u64::MAX, self.cost_to_settle());
        }
        let cost = self.cost_to_finish(layer);
        let pairs =
            load.decided < 2 * PAIRING_INTERVAL || load.decided.is_multiple_of(PAIRING_INTERVAL);
        if let Some(room) = self.capacity.checked_sub(load.weight) {
            let best = if pairs { self.outside.best_within(room) } else { None };
            match best.filter(|&position| position >= layer.outside as usize) {
                Some(position) => {
                    let Entry { value, weight, .. } = self.core.outside[position];
                    finish(Step::Add(position as u32), load.weight + weight, cost - value);
                }
                None => finish(Step::Keep, load.weight, cost),
            }
        } else if pairs
            && let Some(position) = self.inside.best_covering(load.weight - self.capacity)
            && position >= layer.inside as usize
        {
            let Entry { value, weight, .. } = self.core.inside[position];
            finish(Step::Remove(position as u32), load.weight - weight, cost + value);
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

    /// It never overestimates on the way to a selection that beats the one known at the start.
    #[inline]
    fn heuristic(&self, load: &Load) -> u64 {
        let Some(layer) = self.layers.get(load.decided as usize) else { return 0 };
        let left_out =
            self.gain(load, layer).map(|gain| i128::from(self.cost_to_finish(layer)) - gain);
        let estimate = left_out.and_then(|cost| cost.try_into().ok());
        match estimate {
            _ if load.decided == 0 => estimate.unwrap_or(u64::MAX).min(self.cost_to_settle()),
            Some(cost) if cost < self.cost_to_settle() => cost,
            _ => u64::MAX,
        }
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
