//! A knapsack with the units of its file.

use crate::puzzles::knapsack::{Decimal, Knapsack};

/// A knapsack as a file gave it. Its numbers are scaled by powers of ten until they are whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Listing {
    pub(super) knapsack: Knapsack,
    pub(super) value_places: u32,
    pub(super) weight_places: u32,
}

impl Listing {
    /// Returns the knapsack in whole numbers.
    #[must_use]
    pub fn knapsack(&self) -> &Knapsack {
        &self.knapsack
    }

    /// Returns a value of [`knapsack`](Self::knapsack) in the file's units.
    #[must_use]
    pub fn value(&self, scaled: u64) -> Decimal {
        Decimal::new(scaled, self.value_places)
    }

    /// Returns a weight of [`knapsack`](Self::knapsack) in the file's units.
    #[must_use]
    pub fn weight(&self, scaled: u64) -> Decimal {
        Decimal::new(scaled, self.weight_places)
    }
}
