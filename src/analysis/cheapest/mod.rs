//! All the cheapest paths of a problem.

mod biconnected;
mod components;
mod graph;
mod near_ties;
mod role;
mod routes;
mod tie_search;
mod walk;

use std::fmt;

use self::routes::Routes;
use self::tie_search::TieSearch;
use self::walk::Walk;
use super::stream::Stream;
use crate::engine::UnitAction;
use crate::store::Budgeted;
use crate::{Limits, Problem, SearchError, SolutionOf, Stats};

/// Finds every path of least cost from the start to a goal, to be listed, counted or mapped.
///
/// A path is a sequence of states with no repeat, so two actions between the same states make one
/// path, by the cheaper. The heuristic must never overestimate; it need not be consistent. Each
/// state that A* cannot rule out is expanded, and then once more to link it to its successors.
///
/// # Errors
///
/// [`NoSolution`](crate::ErrorKind::NoSolution) if there is no path, and the errors of
/// [`Search::next_solution`](crate::Search::next_solution).
pub fn cheapest_paths<P: Problem>(
    problem: P,
    limits: &Limits,
) -> Result<CheapestPaths<P>, SearchError> {
    let mut stream = Stream::new(0, limits);
    let (cost, action, routes, states, held_bytes) = stream.run(|meter| {
        let TieSearch { run, cost, graph, is_goal } = TieSearch::new(&problem, meter)?;
        let nodes = &run.storage.registry;
        let (routes, ids) = Routes::new(&graph, &is_goal, meter)?;
        let mut states = Vec::new();
        states.make_room(ids.len(), &mut meter.memory)?;
        let mut held_bytes = routes.bytes() + states.capacity() * size_of::<P::State>();
        for id in ids {
            meter.deadline.poll()?;
            let declared = problem.heap_bytes(&nodes[id].state);
            meter.memory.claim_state(&nodes[id].state, declared)?;
            held_bytes = held_bytes.saturating_add(meter.memory.state_bytes::<P::State>(declared));
            states.push(nodes[id].state.clone());
        }
        Ok((cost, run.action, routes, states, held_bytes))
    })?;
    Ok(CheapestPaths {
        problem,
        cost,
        action,
        routes,
        states,
        held_bytes,
        stats: stream.meter.stats(),
    })
}

/// The paths that [`cheapest_paths`] found, held as a graph. There is at least one.
///
/// In its methods, an expansion is one step along that graph while trying paths one by one.
pub struct CheapestPaths<P: Problem> {
    problem: P,
    cost: P::Cost,
    action: UnitAction<P::Action>,
    routes: Routes,
    /// The state of each vertex of `routes`.
    states: Vec<P::State>,
    held_bytes: usize,
    stats: Stats,
}

impl<P: Problem> CheapestPaths<P> {
    /// Returns what each of the paths costs.
    #[must_use]
    pub fn cost(&self) -> P::Cost {
        self.cost
    }

    /// Lists the paths lazily, each once. `limits` count from this call, over all items.
    pub fn paths(&self, limits: &Limits) -> Paths<'_, P> {
        Paths { all: self, walk: None, stream: Stream::new(self.held_bytes, limits) }
    }

    /// Counts the paths without listing them.
    ///
    /// The time is linear in the graph, except among states joined by zero-cost cycles, where the
    /// ways through have to be tried one by one.
    ///
    /// # Errors
    ///
    /// A limit, or [`CountOverflow`](crate::ErrorKind::CountOverflow).
    pub fn count(&self, limits: &Limits) -> Result<u128, SearchError> {
        Stream::new(self.held_bytes, limits).run(|meter| self.routes.count(meter))
    }

    /// Returns each state that lies on any of the paths, once, and the start first.
    ///
    /// The time is about linear in the graph, except among states joined by zero-cost cycles with
    /// one-way steps, where the ways through have to be tried one by one.
    ///
    /// # Errors
    ///
    /// A limit.
    pub fn states(&self, limits: &Limits) -> Result<Vec<P::State>, SearchError> {
        Stream::new(self.held_bytes, limits).run(|meter| {
            let is_used = self.routes.used(meter)?;
            let mut states = Vec::new();
            for (state, _) in self.states.iter().zip(is_used).rev().filter(|entry| entry.1) {
                meter.deadline.poll()?;
                meter.memory.claim_state(state, self.problem.heap_bytes(state))?;
                states.push_within(state.clone(), &mut meter.memory)?;
            }
            Ok(states)
        })
    }

    /// Returns the work that finding the paths took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: Problem> fmt::Debug for CheapestPaths<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("CheapestPaths");
        fields.field("cost", &self.cost).field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// The iterator of [`CheapestPaths::paths`]. If it stops early, its last item is the error.
#[must_use = "an iterator does nothing until it is asked"]
pub struct Paths<'a, P: Problem> {
    all: &'a CheapestPaths<P>,
    walk: Option<Walk>,
    stream: Stream,
}

impl<P: Problem> Paths<'_, P> {
    /// Sets new limits, under which it goes on from where a limit stopped it.
    pub fn resume(&mut self, limits: &Limits) {
        self.stream.resume(limits);
    }
}

impl<P: Problem> Iterator for Paths<'_, P> {
    type Item = Result<SolutionOf<P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        let CheapestPaths { problem, cost, action, routes, states, stats, .. } = self.all;
        self.stream.next(|meter| {
            let walk = match &mut self.walk {
                Some(walk) => walk,
                unstarted => unstarted.insert(routes.walk(meter)?),
            };
            if routes.next_goal(walk, meter)?.is_none() {
                return Ok(None);
            }
            let path = walk.path().map(|vertex| states[vertex as usize].clone()).collect();
            let solution = action.solution(problem, path, || Some(*cost));
            let solution = solution.map_err(|why| meter.faults.fail_with(&why))?;
            meter.counts.solutions += 1;
            Ok(Some(solution.with_stats(Stats { solutions: meter.counts.solutions, ..*stats })))
        })
    }
}

impl<P: Problem> fmt::Debug for Paths<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths").field("of", self.all).finish_non_exhaustive()
    }
}
