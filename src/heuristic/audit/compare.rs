//! Compares costs to within rounding, and lists of steps in any order.

use std::hash::Hash;

use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::problem::reward::is_reward;
use crate::store::FastMap;
use crate::store::hash_state;
use crate::{Cost, ErrorKind};

/// A sum of this many `f32` steps can be off by `Cost::ROUNDING`.
const STEPS_PER_ROUNDING: f64 = 64.0;

/// Rounding is measured against the size of a whole path as well, since what is left when large
/// numbers cancel is small but no more exact than they were.
#[derive(Clone, Copy, Default)]
pub(super) struct Tolerance {
    scale: f64,
}

impl Tolerance {
    /// Widens it for numbers that were computed from `cost`.
    pub(super) fn including<C: Cost>(self, cost: C) -> Self {
        let size = cost.to_number().filter(|size| cost < C::MAX && size.is_finite());
        Self { scale: self.scale.max(size.map_or(0.0, f64::abs)) }
    }

    /// Tells whether `high` is above `low`, a sum of `steps` costs, by more than rounding.
    pub(super) fn exceeds<C: Cost>(self, high: C, low: C, steps: u32) -> bool {
        match (high.to_number(), low.to_number()) {
            (Some(high), Some(low)) if C::ROUNDING > 0.0 && low.is_finite() => {
                let roundings = 1.0 + f64::from(steps) / STEPS_PER_ROUNDING;
                high - low > C::ROUNDING * roundings * self.scale.max(low.abs())
            }
            // A reward does not tell its type, so one with a fraction may be an `f32`.
            (Some(high), Some(low))
                if is_reward::<C>() && (high.fract(), low.fract()) != (0.0, 0.0) =>
            {
                self.exceeds(high as f32, low as f32, steps)
            }
            _ => high > low,
        }
    }

    /// All dead ends agree, and NaN agrees only with NaN.
    pub(super) fn differ<C: Cost>(self, left: C, right: C) -> bool {
        let both_dead = left >= C::MAX && right >= C::MAX;
        is_nan(left) != is_nan(right)
            || !both_dead && (self.exceeds(left, right, 0) || self.exceeds(right, left, 0))
    }
}

pub(super) fn is_nan<C: Cost>(cost: C) -> bool {
    cost.partial_cmp(&C::ZERO).is_none()
}

/// Returns a heuristic as engines use it, or `None` if they would go no further.
pub(super) fn estimate<C: Cost>(heuristic: C) -> Option<C> {
    if heuristic < C::ZERO { Some(C::ZERO) } else { Some(heuristic).filter(|&it| is_step(it)) }
}

/// How the steps of one list appear in another.
pub(super) struct Matching {
    /// For each step, the position of its match, up to the first that has none.
    pub(super) positions: Vec<usize>,
    /// The first step that has no match.
    pub(super) unmatched: Option<usize>,
}

/// Looks for each of `steps` in `among`. Hashes only speed that up, since they may be wrong.
pub(super) fn match_steps<S: Eq + Hash, C: Cost>(
    steps: &[(&S, C)],
    among: &[(&S, C)],
    meter: &mut Meter,
) -> Result<Matching, ErrorKind> {
    const SHORT: usize = 32;
    let mut by_hash: Option<FastMap<u32, usize>> = None;
    let mut positions: Vec<usize> = Vec::with_capacity(steps.len());
    for (index, &(state, cost)) in steps.iter().enumerate() {
        let is_match = |&at: &usize| {
            among
                .get(at)
                .is_some_and(|it| it.0 == state && !Tolerance::default().differ(it.1, cost))
        };
        let mut found = Some(positions.last().map_or(0, |last| last + 1)).filter(is_match);
        if found.is_none() && among.len() > SHORT {
            meter.deadline.poll()?;
            let hashes = among.iter().map(|it| hash_state(it.0));
            let by_hash = by_hash.get_or_insert_with(|| hashes.zip(0..).collect());
            found = by_hash.get(&hash_state(state)).copied().filter(is_match);
        }
        match found.or_else(|| (0..among.len()).find(is_match)) {
            Some(position) => positions.push(position),
            None => return Ok(Matching { positions, unmatched: Some(index) }),
        }
    }
    Ok(Matching { positions, unmatched: None })
}

/// The state and the cost of each step.
pub(super) fn targets<A, S, C: Copy>(steps: &[(A, S, C)]) -> Vec<(&S, C)> {
    steps.iter().map(|(_, state, cost)| (state, *cost)).collect()
}
