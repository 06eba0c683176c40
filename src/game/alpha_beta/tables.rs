//! The tables that an `AlphaBeta` keeps between calls, and the threads that use them.

use super::deepening::{CutOffs, Iteration, Searched};
use super::root::Root;
use super::table::Table;
use crate::game::Game;
use crate::limits::Meter;
use crate::store::hash_state;

type RunOnThreads<G> = fn(
    &Iteration<'_, G>,
    usize,
    &mut [Table<<G as Game>::State>],
    &mut CutOffs<<G as Game>::Action>,
    &mut Meter,
) -> Searched<<G as Game>::Action>;

/// How to search on several threads. Only the method that sets it knows that the game is `Sync`.
pub(super) struct Threads<G: Game> {
    pub(super) count: usize,
    pub(super) shards: usize,
    pub(super) run: RunOnThreads<G>,
}

pub(super) struct Tables<G: Game> {
    pub(super) most_bytes: usize,
    pub(super) threads: Option<Threads<G>>,
    /// For proofs, and on one thread for estimates too.
    pub(super) own: Table<G::State>,
    shared: Vec<Table<G::State>>,
    had_history: bool,
}

impl<G: Game> Tables<G> {
    pub(super) fn new(most_bytes: usize, threads: Option<Threads<G>>) -> Self {
        let shards = threads.as_ref().map_or(0, |threads| threads.shards);
        let shared = (0..shards).map(|_| Table::new()).collect();
        Self { most_bytes, threads, own: Table::new(), shared, had_history: false }
    }

    /// The same settings, and no entries.
    pub(super) fn emptied(&self, most_bytes: usize) -> Self {
        Self::new(most_bytes, self.threads.as_ref().map(|threads| Threads { ..*threads }))
    }

    /// Books the tables with a new call's meter. Half of the memory limit is left for the line.
    pub(super) fn begin_call(&mut self, root: &Root<'_, G>, meter: &mut Meter) {
        let (has_history, needs_levels) = (!root.history.is_empty(), root.needs_levels());
        let keeps_scores = !(std::mem::replace(&mut self.had_history, has_history) || has_history);
        let bytes = self.most_bytes.min(meter.memory.spare_bytes() / 2);
        let shard_bytes = (bytes / 2).checked_div(self.shared.len()).unwrap_or(0);
        let own_bytes = bytes - shard_bytes * self.shared.len();
        let (hash, is_alone) = (hash_state(root.state), self.shared.is_empty());
        self.own.begin_call(hash, own_bytes, keeps_scores, needs_levels && is_alone, meter);
        for shard in &mut self.shared {
            shard.begin_call(hash, shard_bytes, keeps_scores, needs_levels, meter);
        }
    }

    pub(super) fn entries(&self) -> usize {
        self.shared.iter().chain([&self.own]).map(Table::used).sum()
    }

    pub(super) fn run(
        &mut self,
        iteration: &Iteration<'_, G>,
        cut_offs: &mut CutOffs<G::Action>,
        meter: &mut Meter,
    ) -> Searched<G::Action> {
        match &self.threads {
            Some(threads) => {
                (threads.run)(iteration, threads.count, &mut self.shared, cut_offs, meter)
            }
            None => iteration.run(&mut self.own, cut_offs, meter),
        }
    }
}
