//! Expands states of a layer, and offers their children to the next.

use std::error::Error;
use std::ops::Range;

use super::closed_list::ClosedList;
use crate::engine::next_layer::{Admission, Child, ChildOf, NextLayer};
use crate::engine::path::UnitAction;
use crate::engine::relation::Relation;
use crate::limits::Meter;
use crate::store::{Arena, Budgeted, prefetch};
use crate::{Cost, ErrorKind, Problem, Sink};

/// A parent's state begins to load this many expansions before its own.
const PARENTS_AHEAD: usize = 4;

/// A state that waits to be expanded.
#[derive(Clone, Copy)]
pub(super) struct Parent<C> {
    pub(super) link: u32,
    pub(super) g: C,
    pub(super) f: C,
}

/// What every worker reads.
pub(super) struct Layer<P: Problem, R> {
    pub(super) parents: Vec<Parent<P::Cost>>,
    /// By their links in the tree of paths. A free link keeps its state until it is used again.
    pub(super) states: Arena<P::State>,
    pub(super) closed: ClosedList<P, R>,
    pub(super) admission: Admission<P::Cost>,
}

impl<P: Problem, R> Layer<P, R> {
    pub(super) fn new(closed: ClosedList<P, R>, admission: Admission<P::Cost>) -> Self {
        Self { parents: Vec::new(), states: Arena::new(), closed, admission }
    }

    /// Drops the states and keeps the memory.
    pub(super) fn clear(&mut self, problem: &P, meter: &mut Meter) {
        self.states.iter().for_each(|it| meter.memory.release_state(it, problem.heap_bytes(it)));
        self.states.clear();
        self.parents.clear();
    }

    pub(super) fn free(&mut self, problem: &P, meter: &mut Meter) {
        self.clear(problem, meter);
        self.states.shrink(&mut meter.memory);
        self.parents.free(&mut meter.memory);
    }
}

pub(super) struct Worker<P: Problem> {
    /// The parents that it has taken and not yet expanded.
    pub(super) share: Range<usize>,
    /// For each part of the next layer, the children not yet offered to it.
    pub(super) children: Vec<Vec<ChildOf<P>>>,
    /// The cheapest that it has met and that is not yet reported.
    pub(super) goal: Option<ChildOf<P>>,
    pub(super) action: UnitAction<P::Action>,
    pub(super) has_met_ceiling: bool,
    /// The children of this layer that the closed list has turned away.
    pub(super) rejections: usize,
}

impl<P: Problem> Worker<P> {
    pub(super) fn new() -> Self {
        let action = UnitAction::new();
        let children = Vec::new();
        Self { share: 0..0, children, goal: None, action, has_met_ceiling: false, rejections: 0 }
    }

    /// Drops the work of a beam that is abandoned.
    pub(super) fn clear(&mut self) {
        (self.share, self.goal, self.rejections) = (0..0, None, 0);
        self.children.clear();
    }

    /// Expands the next parent of its share, unless that can no longer lead to a better solution.
    #[inline(always)]
    pub(super) fn expand_next<R: Relation<P>>(
        &mut self,
        problem: &P,
        layer: &Layer<P, R>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let parent = layer.parents[self.share.start];
        if let Some(later) = layer.parents.get(self.share.start + PARENTS_AHEAD) {
            prefetch(&layer.states[later.link as usize]);
        }
        if layer.admission.cutoff.is_beaten_by(parent.f) {
            meter.check_limits()?;
            let state = &layer.states[parent.link as usize];
            problem.on_expand(state);
            let mut sink = ChildSink { problem, layer, parent, generated: 0, worker: self, meter };
            problem.successors(state, &mut sink);
            sink.meter.counts.generated += sink.generated;
            meter.counts.expanded += 1;
        }
        self.share.start += 1;
        meter.faults.check()
    }

    /// Offers `next` the children that wait for it.
    #[inline(always)]
    pub(super) fn offer_children<R: Relation<P>>(
        &mut self,
        part: usize,
        next: &mut NextLayer<P, R>,
        problem: &P,
        layer: &Layer<P, R>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let is_closed = |child: &ChildOf<P>| {
            let is_closed = layer.closed.rejects(problem, &child.state, child.g);
            self.rejections += usize::from(is_closed);
            is_closed
        };
        let (children, ceiling) = (&mut self.children[part], &mut self.has_met_ceiling);
        next.offer(children, problem, layer.admission, is_closed, ceiling, meter)
    }

    /// The high bits of the hash choose the part, since the low ones choose a slot in it.
    #[inline(always)]
    pub(super) fn route(&mut self, child: ChildOf<P>) {
        let part = (u64::from(child.hash) * self.children.len() as u64) >> u32::BITS;
        self.children[part as usize].push(child);
    }
}

struct ChildSink<'a, P: Problem, R> {
    problem: &'a P,
    layer: &'a Layer<P, R>,
    parent: Parent<P::Cost>,
    generated: u64,
    worker: &'a mut Worker<P>,
    meter: &'a mut Meter,
}

impl<P: Problem, R: Relation<P>> Sink<P::Action, P::State, P::Cost> for ChildSink<'_, P, R> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.generated += 1;
        let Some(g) = self.meter.faults.extend(self.parent.g, step) else { return };
        if !self.layer.admission.cutoff.admit(g, &mut self.worker.has_met_ceiling) {
            return;
        }
        self.worker.action.learn(action);
        let parent = self.parent.link;
        if !self.problem.is_goal(&state) {
            let (_, hash) = R::group(self.problem, &state);
            self.worker.route(Child { state, g, parent, hash });
        } else if self.worker.goal.as_ref().is_none_or(|goal| g < goal.g) {
            // No solution behind a goal is cheaper than the goal.
            self.worker.goal = Some(Child { state, g, parent, hash: 0 });
        }
    }

    #[inline(always)]
    fn try_prune(&mut self, step: P::Cost, estimate: P::Cost) -> bool {
        let f = self.parent.g.checked_add(step).and_then(|g| g.checked_add(estimate));
        let is_pruned =
            step >= P::Cost::ZERO && f.is_some_and(|f| self.layer.admission.cutoff.is_no_better(f));
        self.generated += u64::from(is_pruned);
        is_pruned
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}
