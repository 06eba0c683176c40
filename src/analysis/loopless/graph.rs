//! The part of a space that has been explored, so that many searches share each call of `successors`.

use std::ops::Range;

use crate::cost::is_step;
use crate::engine::UnitAction;
use crate::meter::Meter;
use crate::store::{Budgeted, Lookup, NodeId, Registry};
use crate::{Collector, ErrorKind, Problem};

pub(super) struct Vertex<C> {
    /// `None` at a dead end.
    pub(super) estimate: Option<C>,
    is_goal: Option<bool>,
    edges: Option<Range<u32>>,
}

pub(super) struct ExploredGraph<P: Problem> {
    pub(super) problem: P,
    pub(super) action: UnitAction<P::Action>,
    pub(super) vertices: Vec<Vertex<P::Cost>>,
    pub(super) edges: Vec<(NodeId, P::Cost)>,
    states: Registry<P::State, u8>,
    steps: Collector<P::Action, P::State, P::Cost>,
}

impl<P: Problem> ExploredGraph<P> {
    pub(super) fn new(problem: P) -> Self {
        let (states, action, steps) =
            (Registry::new(Lookup::Keyed), UnitAction::new(), Collector::new());
        Self { problem, action, vertices: Vec::new(), edges: Vec::new(), states, steps }
    }

    pub(super) fn state(&self, id: NodeId) -> &P::State {
        &self.states[id].state
    }

    #[inline]
    pub(super) fn add(&mut self, state: P::State, meter: &mut Meter) -> Result<NodeId, ErrorKind> {
        self.vertices.make_room(1, meter)?;
        let (id, is_new) = self.states.intern(state, &self.problem, meter)?;
        if is_new {
            let estimate = meter.estimate(self.problem.heuristic(self.state(id)));
            self.vertices.push(Vertex { estimate, is_goal: None, edges: None });
            meter.poll()?;
        }
        Ok(id)
    }

    #[inline]
    pub(super) fn test_goal(&mut self, id: NodeId) -> bool {
        let is_goal = || self.problem.is_goal(&self.states[id].state);
        *self.vertices[id as usize].is_goal.get_or_insert_with(is_goal)
    }

    /// Counts an expansion, and returns where the steps of `id` are in `edges`.
    #[inline]
    pub(super) fn expand(
        &mut self,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<Range<usize>, ErrorKind> {
        meter.may_expand()?;
        self.problem.on_expand(self.state(id));
        let edges = match self.vertices[id as usize].edges.clone() {
            Some(edges) => {
                (meter.expanded, meter.generated) =
                    (meter.expanded + 1, meter.generated + edges.len() as u64);
                edges
            }
            None => self.explore(id, meter)?,
        };
        Ok(edges.start as usize..edges.end as usize)
    }

    #[inline(never)]
    fn explore(&mut self, id: NodeId, meter: &mut Meter) -> Result<Range<u32>, ErrorKind> {
        self.problem.successors(&self.states[id].state, &mut self.steps);
        self.steps.count_and_check(meter)?;
        let (mut steps, first) = (std::mem::take(&mut self.steps.steps), self.edges.len() as u32);
        for (action, state, cost) in steps.drain(..).filter(|step| is_step(step.2)) {
            self.action.learn(action);
            let edge = (self.add(state, meter)?, cost);
            self.edges.push_within(edge, meter)?;
        }
        self.steps.steps = steps;
        let end = u32::try_from(self.edges.len()).or(Err(ErrorKind::MemoryLimit))?;
        self.vertices[id as usize].edges = Some(first..end);
        meter.sound().map(|()| first..end)
    }
}
