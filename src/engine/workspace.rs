//! Memory that is kept from one search to the next.

use std::fmt;
use std::hash::Hash;

use super::storage::Storage;
use crate::limits::Meter;
use crate::store::Lookup;
use crate::{Cost, Limits};

/// Memory that is kept from one search to the next, for states `S` and costs `C`.
///
/// Once it has grown to fit, a query by [`AStar`](crate::AStar), [`Greedy`](crate::Greedy) or
/// [`Bfs`](crate::Bfs) allocates only its answer. The other engines that store states keep their
/// tables in it. It gains most with [`Problem::state_index`](crate::Problem::state_index).
///
/// It remembers nothing of a search, so the map may change between queries and the next problem may
/// be another one altogether. After an error or a panic it is as good as new. Its memory counts
/// towards a search's limit, and is given up if it is in the way.
///
/// ```
/// use statewalk::{AStar, Engine, Limits, Workspace, from_fn};
///
/// let mut workspace = Workspace::new();
/// for goal in [10, 20, 30] {
///     let steps = |&n: &usize| [(n + 1, 2_u32), (n + 5, 7)];
///     let walk = from_fn(0, steps, move |&n| n == goal).with_index(|&n| n);
///     let solution = AStar::new().solve_in(&mut workspace, walk, &Limits::new())?;
///     assert_eq!(solution.cost(), goal as u32 / 5 * 7);
/// }
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub struct Workspace<S, C> {
    /// The second of each pair is for a search backwards.
    pub(super) by_cost: [Slot<S, C>; 2],
    pub(super) by_depth: [Slot<S, u32>; 2],
}

impl<S, C> Workspace<S, C> {
    /// Returns an empty workspace, which has allocated nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { by_cost: [Slot::Empty, Slot::Empty], by_depth: [Slot::Empty, Slot::Empty] }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Workspace<S, C> {
    /// Returns the bytes that it holds. To free them, replace it with a new one.
    #[must_use]
    pub fn bytes(&self) -> usize {
        let by_cost: usize = self.by_cost.iter().map(Slot::bytes).sum();
        by_cost + self.by_depth.iter().map(Slot::bytes).sum::<usize>()
    }

    /// Gives the memory up if it is more than `limits` allow.
    #[inline]
    pub(crate) fn within(self, limits: &Limits) -> Self {
        if limits.memory.is_some_and(|most| self.bytes() > most) { Self::new() } else { self }
    }

    /// Books what a search has not taken, which counts towards its limit all the same.
    #[inline]
    pub(crate) fn charge_rest(&self, meter: &mut Meter) {
        meter.memory.charge(self.bytes());
        meter.memory.holds_unused |= self.bytes() > 0;
    }

    /// Frees what [`charge_rest`](Self::charge_rest) has booked.
    #[cold]
    pub(crate) fn free_rest(&mut self, meter: &mut Meter) {
        meter.memory.release(self.bytes());
        meter.memory.holds_unused = false;
        *self = Self::new();
    }

    /// Takes back the storage that `Setup` gave out.
    pub(crate) fn keep(&mut self, storage: Box<Storage<S, C>>) {
        self.by_cost[0].keep(storage);
    }
}

/// It holds only memory, so the copy is a new one.
impl<S, C> Clone for Workspace<S, C> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<S, C> Default for Workspace<S, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, C> fmt::Debug for Workspace<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// A search takes the storage out, so that a panic leaves nothing half done behind.
pub(super) enum Slot<S, C> {
    Empty,
    /// With its bytes.
    Kept(Box<Storage<S, C>>, usize),
}

impl<S: Clone + Eq + Hash, C: Cost> Slot<S, C> {
    fn bytes(&self) -> usize {
        if let Self::Kept(_, bytes) = self { *bytes } else { 0 }
    }

    #[inline]
    pub(super) fn take(&mut self, lookup: Lookup, meter: &mut Meter) -> Box<Storage<S, C>> {
        let mut storage = match std::mem::replace(self, Self::Empty) {
            Self::Kept(storage, bytes) => {
                meter.memory.charge(bytes);
                meter.memory.holds_unused = true;
                storage
            }
            Self::Empty => Storage::new(),
        };
        storage.registry.lookup = lookup;
        storage
    }

    pub(super) fn keep(&mut self, mut storage: Box<Storage<S, C>>) {
        storage.clear();
        let bytes = storage.bytes();
        *self = Self::Kept(storage, bytes);
    }
}
