//! What a bidirectional search minimises.

use crate::engine::workspace::Slot;
use crate::{Cost, Workspace};

pub(super) trait Measure<C> {
    type Length: Cost;

    /// No step is shorter.
    const LEAST_STEP: Self::Length;

    fn of_step(cost: C) -> Self::Length;

    /// Where a workspace keeps the storage of the two sides.
    fn slots<S>(workspace: &mut Workspace<S, C>) -> &mut [Slot<S, Self::Length>; 2];
}

pub(super) struct ByActions;

impl<C> Measure<C> for ByActions {
    type Length = u32;

    const LEAST_STEP: u32 = 1;

    #[inline]
    fn of_step(_: C) -> u32 {
        1
    }

    fn slots<S>(workspace: &mut Workspace<S, C>) -> &mut [Slot<S, u32>; 2] {
        &mut workspace.by_depth
    }
}

pub(super) struct ByCost;

impl<C: Cost> Measure<C> for ByCost {
    type Length = C;

    const LEAST_STEP: C = C::ZERO;

    #[inline]
    fn of_step(cost: C) -> C {
        cost
    }

    fn slots<S>(workspace: &mut Workspace<S, C>) -> &mut [Slot<S, C>; 2] {
        &mut workspace.by_cost
    }
}
