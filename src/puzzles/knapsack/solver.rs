//! The engines that suit the knapsack best, one after the other.

use super::core::Core;
use super::{Knapsack, Packing, Selection};
use crate::{Beam, Engine, Limits, Search, SearchError, Stats, WithDominance};

const PROBE_WIDTH: usize = 32;
const PROBE_EXPANSIONS: u64 = 1_000;

/// Finds the best selection and proves it.
///
/// A short, narrow beam finds a good selection, which rules out most items. Breadth-first branch
/// and bound with dominance then decides the rest.
#[derive(Debug)]
#[must_use = "a solver proves nothing until it is asked to solve"]
pub struct Solver {
    search: Search<Packing, WithDominance<Beam>>,
    is_proved: bool,
}

impl Solver {
    /// Prepares the search, outside any limits: a sort, at most about sixty passes over the
    /// items, and a thousand expansions.
    #[inline]
    pub fn new(knapsack: &Knapsack) -> Self {
        let mut packing = Packing::from_core(Core::new(knapsack));
        packing.needs_no_visited_set = true;
        let mut probe = Beam::new(PROBE_WIDTH).improving().with_dominance().search(&packing);
        // However it ends, only its best solution matters.
        let _ = probe.optimize(&Limits::new().expansions(PROBE_EXPANSIONS));
        let found = probe.best().map(|best| (packing.flips(best.actions()), best.cost()));
        drop(probe);

        let mut core = packing.core;
        if let Some((flips, left_out)) = found {
            core.improve(flips, core.total_value - left_out);
        }
        let mut packing = Packing::from_core(core).with_cardinality_bound();
        packing.needs_no_visited_set = true;
        let search = Beam::new(usize::MAX).improving().with_dominance().search(packing);
        Self { search, is_proved: false }
    }

    /// Returns a selection that is proved best.
    ///
    /// # Errors
    ///
    /// A limit or a cancel. [`best`](Self::best) and [`bound`](Self::bound) then enclose the
    /// optimum, and another call goes on.
    #[inline]
    pub fn solve_within(&mut self, limits: &Limits) -> Result<Selection, SearchError> {
        if self.search.problem().core.best_value < self.bound() {
            self.search.optimize(limits)?;
        }
        self.is_proved = true;
        Ok(self.best())
    }

    /// Returns the best selection found so far.
    #[must_use]
    #[inline]
    pub fn best(&self) -> Selection {
        let packing = self.search.problem();
        let known = packing.core.selection(&packing.core.best_flips);
        let found = self.search.best().map(|best| packing.selection(best.actions()));
        found.filter(|found| found.value > known.value).unwrap_or(known)
    }

    /// Returns a value that no selection exceeds.
    #[must_use]
    #[inline]
    pub fn bound(&self) -> u64 {
        if self.is_proved { self.best().value } else { self.search.problem().bound() }
    }

    /// Returns the work of the exact search so far.
    #[must_use]
    #[inline]
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }
}
