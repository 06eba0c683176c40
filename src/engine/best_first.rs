//! The loop that A* and greedy search share: expand the open node of lowest priority.

use crate::meter::Meter;
use crate::run::{Reached, Run, Want};
use crate::store::{AdmitAll, Lookup, NodeId, OpenSet, Ranking, Screen};
use crate::{ErrorKind, Problem, SearchError, SolutionOf};

pub struct BestFirst<P: Problem, R, D = AdmitAll> {
    open: OpenSet<P::State, P::Cost, R>,
    /// Taken from the open set and not yet expanded.
    current: Option<NodeId>,
    /// Taken from the open set and not yet screened.
    taken: Option<NodeId>,
    screen: D,
}

impl<P: Problem, R: Ranking<P::Cost>, D: Screen<P>> BestFirst<P, R, D> {
    pub(super) fn new(ranking: R, problem: &P, starts: Vec<P::State>) -> Self {
        let lookup = if problem.is_tree() { Lookup::Never } else { Lookup::Hash };
        Self {
            open: OpenSet::new(ranking, lookup, starts),
            current: None,
            taken: None,
            screen: D::new(),
        }
    }
}

impl<P: Problem, R: Ranking<P::Cost>, D: Screen<P>> Run<P> for BestFirst<P, R, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        loop {
            if let Some(id) = self.current {
                meter.may_expand()?;
                self.current = None;
                self.open.expand(id, problem, meter)?;
            }
            let taken = match self.taken.take() {
                None => self.open.take_best(problem, meter)?,
                interrupted => interrupted,
            };
            let Some(id) = taken else { return Ok(Reached::End) };
            let node = &mut self.open.nodes[id];
            let is_admitted = self.screen.admits(problem, &node.state, node.cost, meter);
            if !is_admitted.inspect_err(|_| self.taken = taken)? {
                self.open.discard();
                meter.poll()?;
                continue;
            }
            self.current = taken;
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
