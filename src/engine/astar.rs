//! A*: best-first by the cost so far plus the estimate.

use super::best_first::BestFirst;
use super::ranking::{Ranking, Reopening};
use super::run::{Setup, Start};
use crate::cost::{saturating_sum, scaled, without_rounding};
use crate::meter::Meter;
use crate::store::Priority;
use crate::{Cost, Engine, Problem};

/// A*: finds the least cost if the heuristic never overestimates, consistent or not.
///
/// With no heuristic it is Dijkstra's algorithm. It stores every state that it reaches; where
/// they do not fit in memory, use [`IdaStar`](crate::IdaStar).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct AStar {
    weight: f64,
}

impl AStar {
    /// Returns the engine, with a weight of one.
    pub fn new() -> Self {
        Self { weight: 1.0 }
    }

    /// Multiplies the heuristic by `weight`. The search is usually much shorter, and its answer
    /// costs at most `weight` times the least. With a consistent heuristic, no state is expanded
    /// twice.
    ///
    /// # Panics
    ///
    /// If `weight` is below one, infinite or NaN.
    #[track_caller]
    pub fn weight(mut self, weight: f64) -> Self {
        assert!(
            weight.is_finite() && weight >= 1.0,
            "the weight of A* must be finite and at least 1, not {weight}"
        );
        self.weight = weight;
        self
    }
}

impl Default for AStar {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> Ranking<C> for AStar {
    const REQUEUES: bool = true;

    #[inline(always)]
    fn priority(&self, g: C, h: C, meter: &mut Meter) -> Option<Priority<C>> {
        let f = meter.sum(g, h)?;
        Some(if self.weight > 1.0 {
            weighted(g, h, self.weight)
        } else {
            Priority { key: f, tie: h }
        })
    }

    fn lower_bound(&self, least_f: C) -> Option<C> {
        (self.weight == 1.0).then(|| without_rounding(least_f))
    }

    fn heuristic_weight(&self) -> f64 {
        self.weight
    }

    fn reopening(&self) -> Reopening {
        if self.weight > 1.0 { Reopening::Deferred } else { Reopening::Always }
    }
}

/// The priority `g + weight * h`. It saturates: the true sum fits, so the path must stay.
///
/// Without reopening, rounding to a whole number would add up along a path and break the bound. So
/// the weight is rounded down to a few binary places, and the product's fraction leads the tie.
#[cold]
#[inline(never)]
fn weighted<C: Cost>(g: C, h: C, weight: f64) -> Priority<C> {
    let exact = || {
        let estimate = u128::from(h.queue_rank().filter(|_| C::DENSE_RANKS)?);
        let tie_bits = C::MAX.queue_rank()?.min(u32::MAX.into()).ilog2();
        let places = (tie_bits / 2).min(12);
        let product = estimate * u128::from((weight * f64::from(1 << places)) as u64);
        let (fraction, spare_bits) = (product as u32 % (1 << places), tie_bits - places);
        let tie = fraction << spare_bits | estimate.min((1 << spare_bits) - 1) as u32;
        let whole = u64::try_from(product >> places).unwrap_or(u64::MAX);
        Some((C::from_number(whole as f64)?, C::from_number(tie.into())?))
    };
    let (product, tie) = exact().unwrap_or_else(|| (scaled(h, weight), h));
    Priority { key: saturating_sum(g, product), tie }
}

impl<P: Problem> Engine<P> for AStar {}

impl<P: Problem> Start<P> for AStar {
    type Run = BestFirst<P, Self>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BestFirst::new(*self, setup)
    }
}
