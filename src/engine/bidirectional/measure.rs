//! What a bidirectional search minimises.

use crate::Cost;

pub(super) trait Measure<C> {
    type Length: Cost;

    /// No step is shorter.
    const LEAST_STEP: Self::Length;

    fn of_step(cost: C) -> Self::Length;
}

pub(super) struct ByActions;

impl<C> Measure<C> for ByActions {
    type Length = u32;

    const LEAST_STEP: u32 = 1;

    #[inline]
    fn of_step(_: C) -> u32 {
        1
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
}
