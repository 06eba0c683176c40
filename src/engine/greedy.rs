//! Greedy best-first search: by the estimate alone.

use super::best_first::BestFirst;
use super::ranking::Ranking;
use super::run::{Setup, Start};
use crate::{Engine, Problem};

/// Greedy best-first search: always expands the state that looks nearest to a goal, and among
/// those the cheapest to reach.
///
/// It is often the fastest way to some solution, and promises nothing about the cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
#[non_exhaustive]
pub struct Greedy {}

impl Greedy {
    /// Returns the engine.
    pub fn new() -> Self {
        Self {}
    }
}

impl<P: Problem> Engine<P> for Greedy {}

impl<P: Problem> Start<P> for Greedy {
    type Run = BestFirst<P>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        BestFirst::new(Ranking::greedy(), setup)
    }
}
