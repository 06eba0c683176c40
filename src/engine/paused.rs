//! A search of A* apart from its problem.

use std::fmt;
use std::hash::Hash;

use super::best_first::{BestFirst, Progress};
use super::dominance_table::NoDominance;
use super::path::UnitAction;
use super::search::Shared;
use super::storage::Storage;
use crate::{AStar, Cost, Problem, Search, Stats, Workspace};

/// A search of [`AStar`] without its problem, made by [`Search::pause`]. It has states `S`, actions
/// `A` and costs `C`.
///
/// It borrows nothing, so it can be kept between frames beside the map that its problem borrows.
///
/// ```
/// use statewalk::{AStar, Engine, Limits, from_fn};
///
/// let tolls = vec![2_u32; 100];
/// let road = || from_fn(0_usize, |&n| [(n + 1, tolls[n])], |&n| n == 99);
/// let mut search = AStar::new().search(road());
/// assert!(search.next_solution(&Limits::new().expansions(40)).is_err());
///
/// let paused = search.pause();
/// let path = paused.resume(road()).next_solution(&Limits::new())?;
/// assert_eq!(path.map(|path| (path.cost(), path.stats().expanded)), Some((198, 99)));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[must_use]
pub struct Paused<S, A, C> {
    storage: Box<Storage<S, C>>,
    action: UnitAction<A>,
    progress: Progress<C>,
    shared: Shared<S, C>,
}

impl<P: Problem> Search<P, AStar> {
    /// Drops the problem, and keeps all the work done on it.
    pub fn pause(self) -> Paused<P::State, P::Action, P::Cost> {
        let BestFirst { storage, action, progress, .. } = self.run;
        Paused { storage, action, progress, shared: self.shared }
    }
}

impl<S: Clone + Eq + Hash, A, C: Cost> Paused<S, A, C> {
    /// Makes the search whole again. `problem` must give the same answers as the one that was
    /// dropped. If it has changed, start afresh with [`into_workspace`](Self::into_workspace).
    pub fn resume<P: Problem<State = S, Action = A, Cost = C>>(
        self,
        problem: P,
    ) -> Search<P, AStar> {
        let Self { storage, action, progress, shared } = self;
        Search {
            problem,
            run: BestFirst { storage, action, progress, dominance: NoDominance },
            shared,
        }
    }

    /// Ends the search, and returns its memory for another.
    #[must_use]
    pub fn into_workspace(mut self) -> Workspace<S, C> {
        self.shared.workspace.keep(self.storage);
        self.shared.workspace
    }

    /// Returns the work done so far.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.shared.meter.stats()
    }
}

impl<S, A, C> fmt::Debug for Paused<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paused").field("stats", &self.shared.meter.stats()).finish_non_exhaustive()
    }
}
