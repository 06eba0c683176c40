//! Greedy best-first search: by the estimate alone.

use super::best_first::BestFirst;
use crate::meter::Meter;
use crate::run::Start;
use crate::store::{Priority, Ranking};
use crate::{Cost, Engine, Problem};

/// Greedy best-first search: always expands the state that looks nearest to a goal, and among
/// those the cheapest to reach.
///
/// It is often the fastest way to some solution, and promises nothing about the cost.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Greedy {}

impl Greedy {
    /// Returns the engine.
    pub fn new() -> Self {
        Self {}
    }
}

impl<C: Cost> Ranking<C> for Greedy {
    const REOPENS: bool = false;

    #[inline(always)]
    fn priority(&self, cost: C, estimate: C, _: &mut Meter) -> Option<Priority<C>> {
        Some(Priority { key: estimate, tie: cost })
    }
}

impl<P: Problem> Engine<P> for Greedy {}

impl<P: Problem> Start<P> for Greedy {
    type Run = BestFirst<P, Self>;

    fn start(&self, problem: &P, starts: Vec<P::State>) -> Self::Run {
        BestFirst::new(*self, problem, starts)
    }
}
