//! A space in order of depth.

use std::fmt;
use std::ops::Range;

use super::stream::Stream;
use super::views::ByDepth;
use crate::engine::{BfsRun, Run, Setup, Start, Starts};
use crate::limits::Meter;
use crate::store::{Budgeted, NodeId};
use crate::{Bfs, ErrorKind, Limits, Problem, SearchError, Stats, Workspace};

/// Counts the states at each depth: item `d` is how many need exactly `d` actions.
///
/// For the first layers of a space too large to finish, use [`Reachable::next_layer`].
///
/// # Errors
///
/// A limit, [`ErrorKind::InvalidCost`] or [`ErrorKind::Problem`].
pub fn layers<P: Problem>(problem: P, limits: &Limits) -> Result<Vec<u64>, SearchError> {
    let Reachable { mut search, mut stream } = reachable(problem, limits);
    stream.run(|meter| {
        let mut sizes = Vec::new();
        while let Some(layer) = search.next_layer(meter)? {
            sizes.push_within(layer.len() as u64, &mut meter.memory)?;
        }
        Ok(sizes)
    })
}

/// Lists each reachable state once with its depth, the fewest actions that reach it.
///
/// The start comes first and depths never fall. The search goes only as far as it is asked, so the
/// space may be infinite. `limits` count from this call, over all items.
pub fn reachable<P: Problem>(problem: P, limits: &Limits) -> Reachable<P> {
    let (starts, problem) = (Starts::one(problem.initial()), ByDepth(problem));
    let (mut stream, workspace) = (Stream::new(0, limits), &mut Workspace::new());
    let run = Bfs::new().start(Setup::new(&problem, starts, workspace, &mut stream.meter));
    Reachable { search: ByLayers { problem, run, given: 0, expanded: 0 }, stream }
}

/// The iterator of [`reachable`]. If it stops before the space ends, its last item is the error.
#[must_use = "an iterator does nothing until it is asked"]
pub struct Reachable<P: Problem> {
    search: ByLayers<P>,
    stream: Stream,
}

impl<P: Problem> Reachable<P> {
    /// Takes all the states of the next depth, or the rest of one that `next` has begun.
    /// `Ok(None)` proves that there are no more.
    ///
    /// # Errors
    ///
    /// Those of [`layers`]. Nothing is taken then.
    pub fn next_layer(
        &mut self,
    ) -> Result<Option<impl ExactSizeIterator<Item = &P::State>>, SearchError> {
        let layer = self.stream.run(|meter| self.search.next_layer(meter))?;
        let nodes = self.search.run.registry();
        Ok(layer.map(|ids| ids.map(|id| &nodes[id].state)))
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

impl<P: Problem> Iterator for Reachable<P> {
    type Item = Result<(P::State, usize), SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        let search = &mut self.search;
        self.stream.next(|meter| {
            let Some(depth) = search.next_depth(meter)? else { return Ok(None) };
            let state = search.run.registry()[search.given].state.clone();
            search.given += 1;
            Ok(Some((state, depth as usize)))
        })
    }
}

impl<P: Problem> fmt::Debug for Reachable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// Reads the nodes of a breadth-first search, which stand in order of depth.
struct ByLayers<P: Problem> {
    problem: ByDepth<P>,
    run: BfsRun<ByDepth<P>>,
    given: NodeId,
    expanded: NodeId,
}

impl<P: Problem> ByLayers<P> {
    /// Tells whether there was anything left to do.
    fn step(&mut self, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let expanded = meter.shrinking(
            &mut self.run,
            |run, meter| run.shrink(&self.problem, meter),
            |run, meter| run.step(&self.problem, meter),
        )?;
        self.expanded = expanded.unwrap_or(self.expanded);
        Ok(expanded.is_some())
    }

    /// Searches until the next state to give is stored, and returns its depth.
    fn next_depth(&mut self, meter: &mut Meter) -> Result<Option<i32>, ErrorKind> {
        while self.given == self.run.registry().len() {
            if !self.step(meter)? {
                return Ok(None);
            }
        }
        Ok(Some(self.run.registry()[self.given].cost))
    }

    fn next_layer(&mut self, meter: &mut Meter) -> Result<Option<Range<NodeId>>, ErrorKind> {
        let Some(depth) = self.next_depth(meter)? else { return Ok(None) };
        // A layer is whole once the one before it is expanded.
        while self.expanded < self.given && self.run.registry()[self.expanded].cost < depth {
            self.step(meter)?;
        }
        // Only the last batch can have stored anything deeper.
        let nodes = self.run.registry();
        let deeper = (0..nodes.len()).rev().take_while(|&id| nodes[id].cost > depth);
        let layer = self.given..deeper.last().unwrap_or(nodes.len());
        self.given = layer.end;
        Ok(Some(layer))
    }
}
