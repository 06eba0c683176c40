//! Root parallelisation: each thread grows a tree of its own, and their visits are added up.

use std::fmt;

use super::Mcts;
use super::tree::Tree;
use crate::game::strategy::decide_without_history;
use crate::game::{Decision, Game, Strategy};
use crate::limits::threads;
use crate::{Limits, SearchError};

/// [`Mcts`] on several threads, as [`Mcts::threads`] makes it.
///
/// The threads share the limits. Each keeps its tree between moves, as
/// [`PersistentMcts`](super::PersistentMcts) does.
#[must_use]
pub struct ParallelMcts<G: Game> {
    settings: Mcts<G>,
    threads: usize,
    trees: Vec<Tree<G>>,
}

impl<G: Game> Mcts<G> {
    /// Samples on `count` threads; zero means as many as the current rayon pool has.
    pub fn threads(self, count: usize) -> ParallelMcts<G> {
        ParallelMcts { settings: self, threads: count, trees: Vec::new() }
    }
}

impl<G> Strategy<G> for ParallelMcts<G>
where
    G: Game<State: Send + Sync, Action: Send> + Sync,
{
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        self.trees.resize_with(threads::wanted(self.threads), Tree::new);
        self.settings.decide_by(
            &mut self.trees,
            (history, state),
            limits,
            |task, trees, random, meter| {
                let workers = trees.iter_mut().map(|tree| (tree, random.fork())).collect();
                let ends = meter.split_among(workers, |(tree, mut random), meter| {
                    task.grow(tree, &mut random, meter)
                });
                meter.counts.stored = trees.iter().map(|tree| tree.edges.len() as u64).sum();
                meter.faults.check().and(ends.into_iter().collect())
            },
        )
    }
}

/// The copy has the same settings and empty trees.
impl<G: Game + Clone> Clone for ParallelMcts<G> {
    fn clone(&self) -> Self {
        self.settings.clone().threads(self.threads)
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for ParallelMcts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParallelMcts")
            .field("settings", &self.settings)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
