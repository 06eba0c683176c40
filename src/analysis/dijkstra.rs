//! A* with no heuristic and no goal, which settles every reachable state.

use super::views::Uninformed;
use crate::engine::{BestFirst, Ranking, Setup, Starts};
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Budgeted, NodeId};
use crate::{Collector, ErrorKind, Problem, SearchError, SolutionOf, Workspace};

pub(super) struct Dijkstra<P: Problem> {
    problem: Uninformed<P>,
    pub(super) run: BestFirst<Uninformed<P>>,
    /// Settled, and not yet in the list of `settle_all`.
    unlisted: Option<NodeId>,
    /// The nodes before this one are known to have all their successors stored.
    checked: NodeId,
}

impl<P: Problem> Dijkstra<P> {
    pub(super) fn new(
        problem: P,
        starts: Starts<P::State>,
        workspace: &mut Workspace<P::State, P::Cost>,
        meter: &mut Meter,
    ) -> Self {
        let problem = Uninformed(problem);
        let run = BestFirst::new(Ranking::by_f(), Setup::new(&problem, starts, workspace, meter));
        Self { problem, run, unlisted: None, checked: 0 }
    }

    pub(super) fn shrink(&mut self, meter: &mut Meter) {
        self.run.storage.shrink(&mut meter.memory);
    }

    /// Returns the next node in order of cost.
    pub(super) fn settle_next(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        let settled = self.run.search(&self.problem, meter, |_, _| true)?;
        if settled.is_none() {
            self.check_whole(meter)?;
        }
        Ok(settled)
    }

    /// Settles every node that is left.
    pub(super) fn settle_rest(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.run.search(&self.problem, meter, |_, _| false)?;
        self.check_whole(meter)
    }

    /// Settles every node, and lists them in that order in the storage's `ids`.
    pub(super) fn settle_all(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        let mut order = std::mem::take(&mut self.run.storage.ids);
        let mut settle = || loop {
            order.make_room(2, &mut meter.memory)?;
            order.extend(self.unlisted.take());
            self.unlisted = self.run.search(&self.problem, meter, |id, _| {
                let is_full = order.len() == order.capacity();
                if !is_full {
                    order.push(id);
                }
                is_full
            })?;
            if self.unlisted.is_none() {
                return self.check_whole(meter);
            }
        };
        let outcome = settle();
        self.run.storage.ids = order;
        outcome
    }

    pub(super) fn finish_growth(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.run.storage.registry.finish_growth(&self.problem, meter)
    }

    /// Returns the node of `state`. It may miss one while a limit has interrupted a growth.
    #[inline]
    pub(super) fn find(&self, state: &P::State) -> Option<NodeId> {
        self.run.storage.registry.find(state, &self.problem)
    }

    pub(super) fn path(&self, id: NodeId) -> Result<SolutionOf<P>, SearchError> {
        self.run.paths(&self.problem).to(id)
    }

    /// A path that overflowed does no harm if its state was reached by another.
    fn check_whole(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.finish_growth(meter)?;
        let (registry, mut out) = (&self.run.storage.registry, Collector::new());
        while let Err(doubt) = meter.faults.check_exhaustive()
            && self.checked < registry.len()
        {
            meter.check_limits()?;
            meter.counts.expanded += 1;
            self.problem.on_expand(&registry[self.checked].state);
            self.problem.successors(&registry[self.checked].state, &mut out);
            let mut steps = out.steps.drain(..);
            if steps.any(|(_, state, step)| is_step(step) && self.find(&state).is_none()) {
                return Err(doubt);
            }
            self.checked += 1;
        }
        Ok(())
    }
}
