//! A*: best-first by the cost so far plus the estimate.

use super::best_first::BestFirst;
use crate::cost::{saturating_sum, scaled};
use crate::meter::Meter;
use crate::run::Start;
use crate::store::{Priority, Ranking};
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
    /// costs at most `weight` times the least.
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
    const REOPENS: bool = true;

    #[inline(always)]
    fn priority(&self, cost: C, estimate: C, meter: &mut Meter) -> Option<Priority<C>> {
        let mut key = meter.sum(cost, estimate)?;
        if self.weight > 1.0 {
            // The true sum fits, so the path must stay although the weighted one may not.
            key = saturating_sum(cost, scaled(estimate, self.weight));
        }
        Some(Priority { key, tie: estimate })
    }
}

impl<P: Problem> Engine<P> for AStar {}

impl<P: Problem> Start<P> for AStar {
    type Run = BestFirst<P, Self>;

    fn start(&self, problem: &P, starts: Vec<P::State>) -> Self::Run {
        BestFirst::new(*self, problem, starts)
    }
}
