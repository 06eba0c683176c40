//! Yen's algorithm, with Lawler's partition: the paths not yet reported fall into disjoint classes,
//! so each search is made once and finds a new path.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::graph::ExploredGraph;
use super::spur::{Path, SpurSearch};
use crate::limits::Meter;
use crate::problem::cost::total_order;
use crate::store::{Budgeted, NodeId, make_room_in_heap, order_by_cmp};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf};

/// The cheapest of the paths that share its nodes up to `deviation`, and then avoid `excluded`.
struct Candidate<C> {
    path: Path<C>,
    deviation: usize,
    excluded: Vec<NodeId>,
}

impl<C: Cost> Candidate<C> {
    fn cost(&self) -> C {
        self.path[self.path.len() - 1].1
    }
}

/// The greatest is the cheapest, and then the shortest.
impl<C: Cost> Ord for Candidate<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        total_order(other.cost(), self.cost()).then(other.path.len().cmp(&self.path.len()))
    }
}

order_by_cmp!([C: Cost] Candidate<C>);

/// A path's states and its cost.
type Found<P> = (Vec<<P as Problem>::State>, <P as Problem>::Cost);

pub(super) struct Yen<P: Problem> {
    graph: ExploredGraph<P>,
    spur_search: SpurSearch<P::Cost>,
    candidates: BinaryHeap<Candidate<P::Cost>>,
    /// The rest of its class is searched only when another path is wanted.
    reported: Option<Candidate<P::Cost>>,
}

impl<P: Problem> Yen<P> {
    pub(super) fn new(problem: P) -> Self {
        let (graph, spur_search) = (ExploredGraph::new(problem), SpurSearch::new());
        Self { graph, spur_search, candidates: BinaryHeap::new(), reported: None }
    }

    /// It cannot go on after an error.
    pub(super) fn next_path(&mut self, meter: &mut Meter) -> Result<Option<Found<P>>, ErrorKind> {
        if self.graph.known.vertices.is_empty() {
            let start = self.graph.add(self.graph.problem.initial(), meter)?;
            self.add_class(&[(start, P::Cost::ZERO)], Vec::new(), meter)?;
        }
        if let Some(Candidate { mut path, deviation, mut excluded }) = self.reported.take() {
            for spur in deviation..path.len() - 1 {
                excluded.make_exact_room(1, &mut meter.memory)?;
                excluded.push(path[spur + 1].0);
                self.add_class(&path[..=spur], std::mem::take(&mut excluded), meter)?;
            }
            path.free(&mut meter.memory);
        }
        self.reported = self.candidates.pop();
        let states =
            |path: &Path<_>| path.iter().map(|&(id, _)| self.graph.state(id).clone()).collect();
        Ok(self.reported.as_ref().map(|best| (states(&best.path), best.cost())))
    }

    pub(super) fn solution(&self, (states, cost): Found<P>) -> Result<SolutionOf<P>, SearchError> {
        self.graph.action.solution(&self.graph.problem, states, || Some(cost))
    }

    fn add_class(
        &mut self,
        root: &[(NodeId, P::Cost)],
        mut excluded: Vec<NodeId>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        make_room_in_heap(&mut self.candidates, 1, &mut meter.memory)?;
        match self.spur_search.run(&mut self.graph, root, &excluded, meter)? {
            Some(path) => {
                self.candidates.push(Candidate { path, deviation: root.len() - 1, excluded })
            }
            None => excluded.free(&mut meter.memory),
        }
        Ok(())
    }
}
