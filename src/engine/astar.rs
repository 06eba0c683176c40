//! A*: best-first by the cost so far plus the estimate.

use super::best_first::BestFirst;
use super::ranking::{Ranking, Reopening};
use super::run::{Setup, Start};
use super::weight::Weight;
use crate::cost::without_rounding;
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
    weight: Weight,
}

impl AStar {
    /// Returns the engine, with a weight of one.
    pub fn new() -> Self {
        Self { weight: Weight::ONE }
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
        self.weight = Weight::new(weight);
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
        Some(if self.weight.factor > 1.0 {
            self.weight.priority(g, h, f)
        } else {
            Priority { key: f, tie: h }
        })
    }

    fn lower_bound(&self, least_f: C) -> Option<C> {
        (self.weight.factor == 1.0).then(|| without_rounding(least_f))
    }

    fn heuristic_weight(&self) -> f64 {
        self.weight.factor
    }

    fn reopening(&self) -> Reopening {
        if self.weight.factor > 1.0 { Reopening::Deferred } else { Reopening::Always }
    }
}

impl<P: Problem> Engine<P> for AStar {}

impl<P: Problem> Start<P> for AStar {
    type Run = BestFirst<P, Self>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BestFirst::new(*self, setup)
    }
}
