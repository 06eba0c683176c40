//! A cost that is the greatest of a path's steps.

use std::fmt;

use crate::Cost;

/// The cost of a path is that of its dearest step, not their sum.
///
/// Use it for a bottleneck path, or for a makespan: let each step cost the time at which its job
/// ends. A heuristic is a value that some step still to come must reach. A step of `MAX` is no step.
///
/// ```
/// use statewalk::{AStar, Bottleneck, Engine, from_fn};
///
/// // From 0 to 3, over the lowest pass.
/// let passes = [(0, 1, 900_u32), (1, 3, 100), (0, 2, 600), (2, 3, 700)];
/// let steps = |&at: &u8| {
///     passes.iter().filter(move |pass| pass.0 == at).map(|pass| (pass.1, Bottleneck(pass.2)))
/// };
/// let route = AStar::new().solve(from_fn(0, steps, |&at| at == 3))?;
/// assert_eq!((route.cost(), route.states()), (Bottleneck(700), &[0, 2, 3][..]));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bottleneck<C>(pub C);

impl<C: Cost> Cost for Bottleneck<C> {
    const ZERO: Self = Self(C::ZERO);
    const MAX: Self = Self(C::MAX);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some(if self < other { other } else { self })
    }
}

impl<C> From<C> for Bottleneck<C> {
    fn from(cost: C) -> Self {
        Self(cost)
    }
}

impl<C: fmt::Display> fmt::Display for Bottleneck<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
