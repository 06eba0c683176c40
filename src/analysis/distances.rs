//! A space in order of cost.

use std::fmt;

use super::stream::Stream;
use super::views::Aimless;
use crate::cost::is_step;
use crate::meter::Meter;
use crate::store::{Budgeted, Lookup, NodeId, Nodes, OpenSet};
use crate::{AStar, Collector, ErrorKind, Limits, Problem, SearchError, SolutionOf, Stats};

/// Finds the least cost and a cheapest path from the start to every reachable state.
///
/// # Errors
///
/// A limit, [`ErrorKind::InvalidCost`], [`ErrorKind::Problem`], or [`ErrorKind::CostOverflow`] if
/// no path to some state fits the cost type.
pub fn distances<P: Problem>(problem: P, limits: &Limits) -> Result<Distances<P>, SearchError> {
    let NearestFirst { mut sweep, mut stream } = nearest_first(problem, limits);
    let mut order = Vec::new();
    stream.run(|meter| {
        while let Some(id) = sweep.settle_next(meter)? {
            order.push_within(id, meter)?;
        }
        Ok(())
    })?;
    let stats = stream.meter.stats();
    Ok(Distances { problem: sweep.problem.0, nodes: sweep.open.nodes, order, stats })
}

/// Lists each reachable state once with its least cost, the cheapest first.
///
/// The search goes only as far as it is asked, so the space may be infinite. `limits` count from
/// this call, over all items.
pub fn nearest_first<P: Problem>(problem: P, limits: &Limits) -> NearestFirst<P> {
    let start = problem.initial();
    let stream = Stream::new(problem.heap_bytes(&start), limits);
    let open = OpenSet::new(AStar::new(), Lookup::Hash, vec![start]);
    let problem = Aimless(problem);
    NearestFirst { sweep: Sweep { problem, open, taken: None, last: None, checked: 0 }, stream }
}

/// Every reachable state with its least cost, made by [`distances`].
pub struct Distances<P: Problem> {
    problem: P,
    nodes: Nodes<P::State, P::Cost>,
    order: Vec<NodeId>,
    stats: Stats,
}

impl<P: Problem> Distances<P> {
    /// Returns the least cost of `state`, or `None` if it cannot be reached.
    #[must_use]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        self.nodes.id_of(state).map(|id| self.nodes[id].cost)
    }

    /// Builds a cheapest path from the start to `state`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`] if it cannot be reached, and [`ErrorKind::Problem`] if
    /// `successors` is not pure.
    pub fn path(&self, state: &P::State) -> Result<SolutionOf<P>, SearchError> {
        let unreachable = || SearchError::new(ErrorKind::NoSolution, self.stats, None);
        let id = self.nodes.id_of(state).ok_or_else(unreachable)?;
        Ok(self.nodes.path(&self.problem, id)?.with_stats(self.stats))
    }

    /// Lists the states with their costs, from the start to the farthest.
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (&P::State, P::Cost)> + DoubleEndedIterator {
        self.order.iter().map(|&id| (&self.nodes[id].state, self.nodes[id].cost))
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
    sweep: Sweep<P>,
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
        let Sweep { problem, open, last, .. } = &self.sweep;
        let id = last.ok_or_else(|| self.stream.meter.error(ErrorKind::NoSolution))?;
        Ok(open.nodes.path(problem, id)?.with_stats(self.stats()))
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
            let node = self.sweep.settle_next(meter)?.map(|id| &self.sweep.open.nodes[id]);
            Ok(node.map(|node| (node.state.clone(), node.cost)))
        })
    }
}

impl<P: Problem> fmt::Debug for NearestFirst<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NearestFirst").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// A* with no heuristic, paused at each state that it settles.
struct Sweep<P: Problem> {
    problem: Aimless<P>,
    open: OpenSet<P::State, P::Cost, AStar>,
    /// Taken from the open set and not yet expanded.
    taken: Option<NodeId>,
    last: Option<NodeId>,
    /// The nodes before this one are known to have all their successors stored.
    checked: NodeId,
}

impl<P: Problem> Sweep<P> {
    fn settle_next(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        loop {
            if let Some(id) = self.taken {
                meter.may_expand()?;
                self.taken = None;
                self.open.expand(id, &self.problem, meter)?;
            }
            self.taken = self.open.take_best(&self.problem, meter)?;
            let Some(id) = self.taken else { return self.check_whole(meter).map(|()| None) };
            if self.open.nodes[id].mark() {
                self.last = self.taken;
                return Ok(self.last);
            }
        }
    }

    /// A path that overflowed does no harm if its state was reached by another.
    fn check_whole(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        let (nodes, mut out) = (&self.open.nodes, Collector::new());
        while let Err(doubt) = meter.exhaustive()
            && self.checked < nodes.len()
        {
            meter.may_expand()?;
            meter.expanded += 1;
            self.problem.successors(&nodes[self.checked].state, &mut out);
            let mut steps = out.steps.drain(..);
            if steps.any(|(_, state, step)| is_step(step) && nodes.id_of(&state).is_none()) {
                return Err(doubt);
            }
            self.checked += 1;
        }
        Ok(())
    }
}
