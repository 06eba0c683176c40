//! A*: best-first by the cost so far plus the estimate.

use super::best_first::BestFirst;
use super::ranking::Ranking;
use super::run::{Setup, Start};
use super::weight::Weight;
use crate::{Cost, Engine, Problem};

/// A*: finds the least cost if the heuristic never overestimates, consistent or not.
///
/// With no heuristic it is Dijkstra's algorithm. It stores every state that it reaches; where
/// they do not fit in memory, use [`IdaStar`](crate::IdaStar).
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl<C: Cost> From<AStar> for Ranking<C> {
    #[inline]
    fn from(engine: AStar) -> Self {
        Self::weighted(engine.weight)
    }
}

impl<P: Problem> Engine<P> for AStar {}

impl<P: Problem> Start<P> for AStar {
    type Run = BestFirst<P>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        let mut run = BestFirst::new((*self).into(), setup);
        // Under a weight, a state can keep a parent that is not its cheapest.
        run.storage.passes_parents = self.weight.factor == 1.0;
        run
    }
}
