//! The tables that the search reads, and the way from its actions back to items.

use super::cardinality::Prices;
use super::core::Core;
use super::load::Step;
use super::relaxation::Entry;
use super::side::{Side, gcd};
use super::{Choice, Knapsack, Selection};
use crate::{Budget, Limits, Problem};

/// What the states with one number of decided items share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    /// The first undecided position on each side.
    pub inside: u32,
    pub outside: u32,
    /// What every undecided value, and every undecided weight, is a multiple of.
    pub value_step: u64,
    pub weight_step: u64,
}

/// A [`Knapsack`] as a [`Problem`]. A solution costs the value that it leaves out, among the items
/// that fit alone, so the cheapest is the most valuable.
///
/// It starts from the densest items that fit, and each step keeps or flips the next item outward
/// from the first that did not. A load that fits may finish at any step. Selections that cannot
/// beat a quick first one may be missing, so it suits optimising and not counting.
///
/// Every solution is a selection that fits. The heuristic never overestimates, so an engine that
/// finds the least cost finds the best; any other may stop at that quick first one.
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
    pub(super) inside: Side,
    pub(super) outside: Side,
    pub(super) layers: Vec<Layer>,
    /// The room for the items of the core, and the value of those outside that it ruled out.
    pub(super) capacity: u64,
    pub(super) ruled_out: u64,
    /// The cardinality bound's prices, and for each layer the surplus that flips can still gain.
    pub(super) prices: Option<(Prices, Vec<i128>)>,
    /// Set where the engine checks dominance, which also finds equal loads.
    pub(super) needs_no_visited_set: bool,
}

impl Packing {
    /// Prepares the search: a sort, and at most about sixty passes over the items.
    #[must_use]
    #[inline]
    pub fn new(knapsack: &Knapsack) -> Self {
        Self::from_core(Core::new(knapsack))
            .with_cardinality_bound(&mut Budget::new(&Limits::new()))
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

    #[inline]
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

    #[inline]
    pub(super) fn with_cardinality_bound(mut self, budget: &mut Budget) -> Self {
        self.prices = Prices::new(&self.core, budget).map(|prices| {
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

    #[inline]
    pub(super) fn flips(&self, actions: &[Choice]) -> Vec<Entry> {
        let flipped = |choice: &Choice| match choice.0 {
            Step::Keep => &[][..],
            Step::Remove(position) => &self.core.inside[position as usize..][..1],
            Step::Add(position) => &self.core.outside[position as usize..][..1],
            Step::Settle => &self.core.best_flips,
        };
        actions.iter().flat_map(flipped).copied().collect()
    }
}
