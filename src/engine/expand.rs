//! Turns the successors of a stored node into candidates for the registry.

use std::error::Error;

use super::path::UnitAction;
use crate::expanded::Expanded;
use crate::meter::Meter;
use crate::store::{
    Access, Candidate, Duplicates, Filter, Node, NodeId, Producer, Registry, StateInfo,
};
use crate::{Cost, ErrorKind, Problem, Sink};

impl<P: Problem> StateInfo<P::State> for P {
    #[inline(always)]
    fn index_of(&self, state: &P::State) -> Option<usize> {
        self.state_index(state)
    }

    #[inline(always)]
    fn heap_bytes_of(&self, state: &P::State) -> usize {
        self.heap_bytes(state)
    }
}

/// One call of `successors`. The children are pushed in the order given.
pub(crate) struct Expansion<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) registry: &'a Registry<P::State, P::Cost>,
    pub(crate) children: &'a mut Vec<Candidate<P::State, P::Cost>>,
    pub(crate) action: &'a mut UnitAction<P::Action>,
    pub(crate) meter: &'a mut Meter,
}

impl<P: Problem> Expansion<'_, P> {
    /// Expands node `id`, and counts it.
    #[inline(always)]
    pub(crate) fn of<A: Access>(self, id: NodeId, duplicates: Duplicates) -> Result<(), ErrorKind> {
        report_expansion(self.problem, self.registry, id);
        self.unreported::<A>(id, duplicates)
    }

    /// The same ahead of time, when the node may never be expanded in earnest.
    #[inline(always)]
    pub(super) fn unreported<A: Access>(
        mut self,
        id: NodeId,
        duplicates: Duplicates,
    ) -> Result<(), ErrorKind> {
        let (problem, registry) = (self.problem, self.registry);
        let parent = &registry[id];
        registry.filter::<A>(
            parent,
            duplicates,
            problem,
            Call { expansion: &mut self, id, parent },
        );
        self.meter.check_fault()
    }
}

#[inline(always)]
pub(super) fn report_expansion<P: Problem>(
    problem: &P,
    registry: &Registry<P::State, P::Cost>,
    id: NodeId,
) {
    let node = &registry[id];
    let parent = &|| Some(&registry[node.parent()?].state);
    problem.report_expansion(Expanded {
        state: &node.state,
        cost: Some(node.cost),
        parent,
        after: None,
    });
}

struct Call<'a, 'b, P: Problem> {
    expansion: &'a mut Expansion<'b, P>,
    id: NodeId,
    parent: &'a Node<P::State, P::Cost>,
}

impl<P: Problem> Producer<P::State, P::Cost> for Call<'_, '_, P> {
    #[inline(always)]
    fn produce(self, filter: impl Filter<P::State, P::Cost>) {
        let Expansion { problem, children, action, meter, .. } = self.expansion;
        let (parent, g) = (self.id, self.parent.cost);
        let mut sink = ChildSink { children, filter, parent, g, generated: 0, action, meter };
        problem.successors(&self.parent.state, &mut sink);
        sink.meter.expanded += 1;
        sink.meter.generated += sink.generated;
    }
}

struct ChildSink<'a, A, S, C, F> {
    children: &'a mut Vec<Candidate<S, C>>,
    filter: F,
    parent: NodeId,
    g: C,
    generated: u64,
    action: &'a mut UnitAction<A>,
    meter: &'a mut Meter,
}

impl<A, S, C: Cost, F: Filter<S, C>> Sink<A, S, C> for ChildSink<'_, A, S, C, F> {
    #[inline(always)]
    fn push(&mut self, action: A, state: S, step: C) {
        self.generated += 1;
        if let Some(g) = self.meter.extend(self.g, step)
            && let Some(child) = (self.filter)(Node::new(state, g, Some(self.parent)), step)
        {
            self.action.learn(action);
            self.children.push(child);
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.fail(error);
    }
}
