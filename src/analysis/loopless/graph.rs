//! The part of a space that has been explored, so that many searches share each call of
//! `successors`.

use std::ops::Range;

use crate::engine::{ExplicitGraph, UnitAction};
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Budgeted, Lookup, NodeId, OpenList, Registry};
use crate::{Collector, ErrorKind, Problem};

/// What the problem has been asked about a state.
struct Answers {
    is_goal: Option<bool>,
    edges: Option<Range<u32>>,
}

pub(super) struct ExploredGraph<P: Problem> {
    pub(super) problem: P,
    pub(super) action: UnitAction<P::Action>,
    /// Its costs to go are the estimates, with `None` at a dead end.
    pub(super) known: ExplicitGraph<P::Cost>,
    answers: Vec<Answers>,
    states: Registry<P::State, u8>,
    steps: Collector<P::Action, P::State, P::Cost>,
}

impl<P: Problem> ExploredGraph<P> {
    pub(super) fn new(problem: P) -> Self {
        let (states, action, steps) =
            (Registry::new(Lookup::Keyed), UnitAction::new(), Collector::new());
        Self { problem, action, known: ExplicitGraph::new(), answers: Vec::new(), states, steps }
    }

    pub(super) fn state(&self, id: NodeId) -> &P::State {
        &self.states[id].state
    }

    #[inline]
    pub(super) fn add(&mut self, state: P::State, meter: &mut Meter) -> Result<NodeId, ErrorKind> {
        self.answers.make_room(1, &mut meter.memory)?;
        let (id, is_new) = self.states.intern(state, None, &self.problem, meter)?;
        if is_new {
            let estimate = meter.faults.estimate(self.problem.heuristic(self.state(id)));
            self.known.add_vertex(estimate, &mut meter.memory)?;
            self.answers.push(Answers { is_goal: None, edges: None });
            meter.deadline.poll()?;
        }
        Ok(id)
    }

    #[inline]
    pub(super) fn test_goal(&mut self, id: NodeId) -> bool {
        let is_goal = || self.problem.is_goal(&self.states[id].state);
        *self.answers[id as usize].is_goal.get_or_insert_with(is_goal)
    }

    /// Counts an expansion, and returns where the steps of `id` are among the known edges.
    #[inline]
    pub(super) fn expand(
        &mut self,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<Range<usize>, ErrorKind> {
        meter.check_limits()?;
        self.problem.on_expand(self.state(id));
        let edges = match self.answers[id as usize].edges.clone() {
            Some(edges) => {
                (meter.counts.expanded, meter.counts.generated) =
                    (meter.counts.expanded + 1, meter.counts.generated + edges.len() as u64);
                edges
            }
            None => self.explore(id, meter)?,
        };
        Ok(edges.start as usize..edges.end as usize)
    }

    /// Raises each estimate to the least cost of reaching a goal or leaving the explored graph, by
    /// Dijkstra's algorithm backwards. Later searches then head almost straight for a goal.
    pub(super) fn tighten_estimates(
        &mut self,
        open: &mut OpenList<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let unexplored =
            |id: usize, estimate: Option<_>| estimate.filter(|_| self.answers[id].edges.is_none());
        self.known.find_costs_to_go(unexplored, open, meter)
    }

    #[inline(never)]
    fn explore(&mut self, id: NodeId, meter: &mut Meter) -> Result<Range<u32>, ErrorKind> {
        self.problem.successors(&self.states[id].state, &mut self.steps);
        meter.count_and_check(&mut self.steps)?;
        let (mut steps, first) =
            (std::mem::take(&mut self.steps.steps), self.known.edges.len() as u32);
        for (action, state, cost) in steps.drain(..).filter(|step| is_step(step.2)) {
            self.action.learn(action);
            let target = self.add(state, meter)?;
            self.known.add_edge(id, target, cost, &mut meter.memory)?;
        }
        self.steps.steps = steps;
        let end = self.known.edges.len() as u32;
        self.answers[id as usize].edges = Some(first..end);
        meter.faults.check().map(|()| first..end)
    }
}
