//! The part of a space that has been explored, so that many searches share each call of
//! `successors`.

use std::ops::Range;

use crate::engine::UnitAction;
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Budgeted, Lookup, NodeId, OpenList, Priority, Registry};
use crate::{Collector, Cost, ErrorKind, Problem};

pub(super) struct Vertex<C> {
    /// `None` at a dead end.
    pub(super) estimate: Option<C>,
    is_goal: Option<bool>,
    edges: Option<Range<u32>>,
    /// The head of the list of the edges that lead here.
    last_in: Option<u32>,
}

pub(super) struct Edge<C> {
    source: NodeId,
    pub(super) target: NodeId,
    pub(super) cost: C,
    earlier_in: Option<u32>,
}

pub(super) struct ExploredGraph<P: Problem> {
    pub(super) problem: P,
    pub(super) action: UnitAction<P::Action>,
    pub(super) vertices: Vec<Vertex<P::Cost>>,
    pub(super) edges: Vec<Edge<P::Cost>>,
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
        self.vertices.make_room(1, &mut meter.memory)?;
        let (id, is_new) = self.states.intern(state, None, &self.problem, meter)?;
        if is_new {
            let estimate = meter.faults.estimate(self.problem.heuristic(self.state(id)));
            self.vertices.push(Vertex { estimate, is_goal: None, edges: None, last_in: None });
            meter.deadline.poll()?;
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
        meter.check_limits()?;
        self.problem.on_expand(self.state(id));
        let edges = match self.vertices[id as usize].edges.clone() {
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
        open.clear();
        let (mut is_settled, priority) = (Vec::new(), |key| Priority { key, tie: P::Cost::ZERO });
        is_settled.resize_within(self.vertices.len(), false, meter)?;
        for (id, vertex) in (0..).zip(&mut self.vertices) {
            meter.deadline.poll()?;
            vertex.estimate.take_if(|_| vertex.edges.is_some());
            vertex.estimate.into_iter().try_for_each(|estimate| {
                open.push_within(priority(estimate), id, &mut meter.memory)
            })?;
        }
        while let Some(id) = open.pop(meter)? {
            let Vertex { estimate: Some(to_go), last_in, .. } = self.vertices[id as usize] else {
                continue;
            };
            let first = last_in.filter(|_| !std::mem::replace(&mut is_settled[id as usize], true));
            for at in std::iter::successors(first, |&at| self.edges[at as usize].earlier_in) {
                meter.deadline.poll()?;
                let Edge { source, cost, .. } = self.edges[at as usize];
                let estimate = &mut self.vertices[source as usize].estimate;
                if let Some(sum) = meter
                    .faults
                    .sum(to_go, cost)
                    .filter(|&sum| estimate.is_none_or(|known| sum < known))
                {
                    *estimate = Some(sum);
                    open.push_within(priority(sum), source, &mut meter.memory)?;
                }
            }
        }
        is_settled.free(&mut meter.memory);
        Ok(())
    }

    #[inline(never)]
    fn explore(&mut self, id: NodeId, meter: &mut Meter) -> Result<Range<u32>, ErrorKind> {
        self.problem.successors(&self.states[id].state, &mut self.steps);
        meter.count_and_check(&mut self.steps)?;
        let (mut steps, first) = (std::mem::take(&mut self.steps.steps), self.edges.len() as u32);
        for (action, state, cost) in steps.drain(..).filter(|step| is_step(step.2)) {
            self.action.learn(action);
            let target = self.add(state, meter)?;
            let earlier_in =
                self.vertices[target as usize].last_in.replace(self.edges.len() as u32);
            self.edges
                .push_within(Edge { source: id, target, cost, earlier_in }, &mut meter.memory)?;
        }
        self.steps.steps = steps;
        let end = u32::try_from(self.edges.len()).or(Err(ErrorKind::MemoryLimit))?;
        self.vertices[id as usize].edges = Some(first..end);
        meter.faults.check().map(|()| first..end)
    }
}
