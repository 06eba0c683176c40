//! The states and actions of the search.

/// A state of a [`Packing`](super::Packing): how many items are decided, and what is packed if
/// the rest stay as they are. It may be over the capacity until a later item is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Load {
    pub(super) weight: u64,
    pub(super) count: u32,
    pub(super) decided: u32,
}

/// An action of a [`Packing`](super::Packing). [`selection`](super::Packing::selection) turns
/// a solution's actions into items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice(pub(super) Step);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// Leaves the next item as it is, or all that remain.
    Keep,
    /// Removes or adds the item at this position of its side.
    Remove(u32),
    Add(u32),
    /// Takes the selection that was known before the search.
    Settle,
}
