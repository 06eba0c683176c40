//! The question and its answer.

/// Something that may be packed, once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Item {
    /// What packing it gains.
    pub value: u64,
    /// How much of the capacity it takes.
    pub weight: u64,
}

/// Why [`Knapsack::new`] refused its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KnapsackError {
    /// The values do not sum to less than `u64::MAX`.
    #[error("overflow: the values, as whole numbers, must sum to less than 2^64 - 1")]
    ValueOverflow,
    /// The weights do not sum to less than `u64::MAX`.
    #[error("overflow: the weights, as whole numbers, must sum to less than 2^64 - 1")]
    WeightOverflow,
    /// There are more than [`Knapsack::MAX_ITEMS`].
    #[error("there are more items than the limit of {}", Knapsack::MAX_ITEMS)]
    TooManyItems,
}

/// Items and a capacity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Knapsack {
    items: Vec<Item>,
    capacity: u64,
}

impl Knapsack {
    /// The most items that a knapsack may have.
    pub const MAX_ITEMS: usize = 1 << 24;

    /// Returns a knapsack. Any number may be zero, and items may be too heavy to fit.
    ///
    /// # Errors
    ///
    /// If there are too many items, or a sum over those light enough would overflow.
    pub fn new(
        items: impl IntoIterator<Item = Item>,
        capacity: u64,
    ) -> Result<Self, KnapsackError> {
        let items: Vec<Item> = items.into_iter().take(Self::MAX_ITEMS + 1).collect();
        let overflows = |part: fn(&Item) -> u64| {
            let light = items.iter().filter(|item| item.weight <= capacity);
            light.map(|item| u128::from(part(item))).sum::<u128>() >= u64::MAX.into()
        };
        if items.len() > Self::MAX_ITEMS {
            Err(KnapsackError::TooManyItems)
        } else if overflows(|item| item.value) {
            Err(KnapsackError::ValueOverflow)
        } else if overflows(|item| item.weight) {
            Err(KnapsackError::WeightOverflow)
        } else {
            Ok(Self { items, capacity })
        }
    }

    /// Returns the items in the order given.
    #[must_use]
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Returns the most that the chosen items may weigh.
    #[must_use]
    pub fn capacity(&self) -> u64 {
        self.capacity
    }
}

/// Items that fit together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    pub(super) items: Vec<usize>,
    pub(super) value: u64,
    pub(super) weight: u64,
}

impl Selection {
    /// Returns their indexes in [`Knapsack::items`], in rising order.
    #[must_use]
    pub fn items(&self) -> &[usize] {
        &self.items
    }

    /// Returns the sum of their values.
    #[must_use]
    pub fn value(&self) -> u64 {
        self.value
    }

    /// Returns the sum of their weights.
    #[must_use]
    pub fn weight(&self) -> u64 {
        self.weight
    }
}
