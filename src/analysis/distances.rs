//! A space in order of cost.

use std::fmt;

use super::dijkstra::Dijkstra;
use super::stream::Stream;
use crate::engine::{Run, Starts, Storage};
use crate::limits::Meter;
use crate::store::NodeId;
use crate::{ErrorKind, Limits, Problem, SearchError, SolutionOf, Stats, Workspace};

/// Finds the least cost and a cheapest path from the start to every reachable state.
///
/// # Errors
///
/// A limit, [`ErrorKind::InvalidCost`], [`ErrorKind::Problem`], or [`ErrorKind::CostOverflow`] if
/// no path to some state fits the cost type.
pub fn distances<P: Problem>(problem: P, limits: &Limits) -> Result<Distances<P>, SearchError> {
    let starts = Starts::one(problem.initial());
    Distances::new(problem, starts, Workspace::new(), limits)
}

/// Like [`distances`], from the nearest of `starts` in place of the problem's initial state.
///
/// The costs are those of paths that lead away from the starts. To lead a game's units towards
/// their targets, use a [`FlowField`](super::FlowField).
///
/// ```
/// use statewalk::analysis::distances_from;
/// use statewalk::{Limits, from_fn};
///
/// let ring = from_fn(0, |&n: &usize| [((n + 1) % 20, 1), ((n + 19) % 20, 1)], |_| false);
/// let field = distances_from(ring.with_index(|&n| n), [3, 12], &Limits::new())?;
/// assert_eq!((field.cost(&9), field.next_step(&9)), (Some(3), Some(&10)));
/// assert_eq!((field.cost(&3), field.next_step(&3)), (Some(0), None));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
///
/// # Errors
///
/// Those of [`distances`].
pub fn distances_from<P: Problem>(
    problem: P,
    starts: impl IntoIterator<Item = P::State>,
    limits: &Limits,
) -> Result<Distances<P>, SearchError> {
    Distances::new(problem, Starts::distinct(starts), Workspace::new(), limits)
}

/// Like [`distances_from`], in the memory of `workspace`, which
/// [`into_workspace`](Distances::into_workspace) gives back.
///
/// # Errors
///
/// Those of [`distances`]. The workspace's memory is then freed.
pub fn distances_in<P: Problem>(
    workspace: Workspace<P::State, P::Cost>,
    problem: P,
    starts: impl IntoIterator<Item = P::State>,
    limits: &Limits,
) -> Result<Distances<P>, SearchError> {
    Distances::new(problem, Starts::distinct(starts), workspace.within(limits), limits)
}

/// Lists each reachable state once with its least cost, the cheapest first.
///
/// The search goes only as far as it is asked, so the space may be infinite. `limits` count from
/// this call, over all items.
pub fn nearest_first<P: Problem>(problem: P, limits: &Limits) -> NearestFirst<P> {
    let (starts, mut stream) = (Starts::one(problem.initial()), Stream::new(0, limits));
    let search = Dijkstra::new(problem, starts, &mut Workspace::new(), &mut stream.meter);
    NearestFirst { search, last: None, stream }
}

/// Every reachable state with its least cost, made by [`distances`].
pub struct Distances<P: Problem> {
    /// The `ids` of its storage are the nodes in order of cost.
    search: Dijkstra<P>,
    /// What the search has not taken of it.
    workspace: Workspace<P::State, P::Cost>,
    stats: Stats,
}

impl<P: Problem> Distances<P> {
    fn new(
        problem: P,
        starts: Starts<P::State>,
        mut workspace: Workspace<P::State, P::Cost>,
        limits: &Limits,
    ) -> Result<Self, SearchError> {
        let mut stream = Stream::new(0, limits);
        let mut search = Dijkstra::new(problem, starts, &mut workspace, &mut stream.meter);
        workspace.charge_rest(&mut stream.meter);
        let shrink = |search: &mut Dijkstra<P>, meter: &mut Meter| {
            workspace.free_rest(meter);
            search.shrink(meter);
        };
        stream.run(|meter| meter.shrinking(&mut search, shrink, Dijkstra::settle_all))?;
        Ok(Self { search, workspace, stats: stream.meter.stats() })
    }

    /// Returns the least cost of `state`, or `None` if it cannot be reached.
    #[must_use]
    #[inline]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        self.search.find(state).map(|id| self.search.run.storage.registry[id].cost)
    }

    /// Returns the neighbour of `state` on a cheapest path back to a start, in constant time. It is
    /// `None` at a start, and where `state` cannot be reached.
    #[must_use]
    #[inline]
    pub fn next_step(&self, state: &P::State) -> Option<&P::State> {
        let registry = &self.search.run.storage.registry;
        Some(&registry[registry[self.search.find(state)?].parent()?].state)
    }

    /// Builds a cheapest path from a start to `state`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`] if it cannot be reached, and [`ErrorKind::Problem`] if
    /// `successors` is not pure.
    pub fn path(&self, state: &P::State) -> Result<SolutionOf<P>, SearchError> {
        let unreachable = || SearchError::new(ErrorKind::NoSolution, self.stats, None);
        let id = self.search.find(state).ok_or_else(unreachable)?;
        Ok(self.search.path(id)?.with_stats(self.stats))
    }

    /// Lists the states with their costs, from the start to the farthest.
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (&P::State, P::Cost)> + DoubleEndedIterator {
        let Storage { registry, ids, .. } = &*self.search.run.storage;
        ids.iter().map(|&id| (&registry[id].state, registry[id].cost))
    }

    /// Forgets the distances, and returns their memory for another search.
    #[must_use]
    pub fn into_workspace(mut self) -> Workspace<P::State, P::Cost> {
        self.search.run.recycle(&mut self.workspace);
        self.workspace
    }

    /// Returns the work that was done.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: Problem> fmt::Debug for Distances<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// The iterator of [`nearest_first`]. If it stops before the space ends, its last item is one of
/// the errors of [`distances`].
#[must_use = "an iterator does nothing until it is asked"]
pub struct NearestFirst<P: Problem> {
    search: Dijkstra<P>,
    last: Option<NodeId>,
    stream: Stream,
}

impl<P: Problem> NearestFirst<P> {
    /// Builds a cheapest path to the state given last.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`] before the first state, and [`ErrorKind::Problem`] if
    /// `successors` is not pure.
    pub fn path(&self) -> Result<SolutionOf<P>, SearchError> {
        let id = self.last.ok_or_else(|| self.stream.meter.error(ErrorKind::NoSolution))?;
        Ok(self.search.path(id)?.with_stats(self.stats()))
    }

    /// Sets new limits, under which it goes on from where a limit stopped it.
    pub fn resume(&mut self, limits: &Limits) {
        self.stream.resume(limits);
    }

    /// Returns the work done so far.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stream.meter.stats()
    }
}

impl<P: Problem> Iterator for NearestFirst<P> {
    type Item = Result<(P::State, P::Cost), SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.stream.next(|meter| {
            let id = meter.shrinking(&mut self.search, Dijkstra::shrink, Dijkstra::settle_next)?;
            self.last = id.or(self.last);
            let node = id.map(|id| &self.search.run.storage.registry[id]);
            Ok(node.map(|node| (node.state.clone(), node.cost)))
        })
    }
}

impl<P: Problem> fmt::Debug for NearestFirst<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NearestFirst").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
