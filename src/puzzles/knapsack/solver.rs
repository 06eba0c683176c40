//! The engines that suit the knapsack best, one after the other.

use super::core::Core;
use super::{Knapsack, Packing, Selection};
use crate::{Beam, Budget, Engine, ErrorKind, Limits, Search, SearchError, Stats, WithDominance};

const PROBE_WIDTH: usize = 32;
const PROBE_EXPANSIONS: u64 = 1_000;
/// The most that the preparation holds for each item, and for each more that is in the core.
const ITEM_BYTES: usize = 72;
const CORE_ITEM_BYTES: usize = 160;

/// Finds the best selection and proves it.
///
/// A short, narrow beam finds a good selection, which rules out most items. Breadth-first branch
/// and bound with dominance then decides the rest.
#[derive(Debug)]
#[must_use = "a solver proves nothing until it is asked to solve"]
pub struct Solver {
    search: Search<Packing, WithDominance<Beam>>,
    is_proved: bool,
    /// What the tables hold, if that counts towards the memory limit.
    prepared_bytes: usize,
}

impl Solver {
    /// Prepares the search, outside any limits: a sort, at most about sixty passes over the
    /// items, and a thousand expansions.
    #[inline]
    pub fn new(knapsack: &Knapsack) -> Self {
        let solver = Self::new_within(knapsack, &Limits::new()).expect("there is no limit");
        Self { prepared_bytes: 0, ..solver }
    }

    /// Prepares the search within `limits`. When time runs out, it skips all but one sort, and its
    /// bounds are weaker. What it holds counts towards the memory limit of each later call.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MemoryLimit`].
    #[inline]
    pub fn new_within(knapsack: &Knapsack, limits: &Limits) -> Result<Self, ErrorKind> {
        let mut budget = Budget::new(limits);
        let items = knapsack.items().len();
        let bytes = |core_items: usize| {
            items
                .saturating_mul(ITEM_BYTES)
                .saturating_add(core_items.saturating_mul(CORE_ITEM_BYTES))
        };
        let spare = |bytes| {
            limits
                .memory_limit()
                .unwrap_or(usize::MAX)
                .checked_sub(bytes)
                .ok_or(ErrorKind::MemoryLimit)
        };
        spare(bytes(0))?;
        let core = Core::new(knapsack);
        let probe_bytes = spare(bytes(core.len()))?;
        let mut packing = Packing::from_core(core);
        packing.needs_no_visited_set = true;
        let mut probe = Beam::new(PROBE_WIDTH).improving().with_dominance().search(&packing);
        // However it ends, only its best solution matters.
        let _ = probe.optimize(
            &limits.after(budget.stats()).expansions(PROBE_EXPANSIONS).memory(probe_bytes),
        );
        let found = probe.best().map(|best| (packing.flips(best.actions()), best.cost()));
        drop(probe);

        if let Some((flips, left_out)) = found.filter(|_| budget.poll().is_ok()) {
            let mut core = packing.core;
            drop((packing.inside, packing.outside, packing.layers));
            core.improve(flips, core.total_value - left_out);
            packing = Packing::from_core(core);
            packing.needs_no_visited_set = true;
        }
        let packing = packing.with_cardinality_bound(&mut budget);
        let prepared_bytes = bytes(packing.core.len());
        let search = Beam::new(usize::MAX).improving().with_dominance().search(packing);
        Ok(Self { search, is_proved: false, prepared_bytes })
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
            let memory = limits.memory_limit().unwrap_or(usize::MAX);
            self.search
                .optimize(&limits.clone().memory(memory.saturating_sub(self.prepared_bytes)))?;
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
