//! The loop that A* and greedy search share: expand the open node of lowest priority.

use crate::meter::Meter;
use crate::run::{Reached, Run, Want};
use crate::store::{Lookup, NodeId, OpenSet, Ranking};
use crate::{ErrorKind, Problem, SearchError, SolutionOf};

pub struct BestFirst<P: Problem, R> {
    open: OpenSet<P::State, P::Cost, R>,
    /// Taken from the open set and not yet expanded.
    current: Option<NodeId>,
}

impl<P: Problem, R: Ranking> BestFirst<P, R> {
    pub(super) fn new(ranking: R, problem: &P, starts: Vec<P::State>) -> Self {
        let lookup = if problem.is_tree() { Lookup::Never } else { Lookup::Hash };
        Self { open: OpenSet::new(ranking, lookup, starts), current: None }
    }
}

impl<P: Problem, R: Ranking> Run<P> for BestFirst<P, R> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            if let Some(id) = self.current {
                meter.may_expand()?;
                self.current = None;
                self.open.expand(id, problem, meter)?;
            }
            self.current = self.open.take_best(problem, meter)?;
            let Some(id) = self.current else { return Ok(Reached::End) };
            let node = &mut self.open.nodes[id];
            // The mark keeps a goal that is reopened from being reported again.
            if problem.is_goal(&node.state) && node.parent().is_some() && node.mark() {
                return Ok(Reached::Goal);
            }
        }
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.open.nodes.path(problem, self.current.expect("a goal was just reached"))
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.open.closest(problem)
    }
}
