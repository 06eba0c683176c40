//! Expands states of a layer, and offers their children to the next.

use std::error::Error;
use std::ops::Range;

use super::next_layer::{Child, NextLayer};
use crate::engine::dominance_table::{DominanceTable, Pruning};
use crate::engine::incumbent::Cutoff;
use crate::engine::path::UnitAction;
use crate::engine::relation::Relation;
use crate::limits::Meter;
use crate::store::{PathTree, Priority};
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
    pub(super) paths: PathTree<P::State>,
    /// The states of this beam's earlier layers, once some state has come up at two depths.
    pub(super) closed: Option<DominanceTable<P, R>>,
    pub(super) cutoff: Cutoff<P::Cost>,
}

pub(super) struct Worker<P: Problem> {
    /// The parents that it has taken and not yet expanded.
    pub(super) share: Range<usize>,
    /// For each part of the next layer, the children not yet offered to it.
    pub(super) children: Vec<Vec<Child<P::State, P::Cost>>>,
    /// The cheapest that it has met and that is not yet reported.
    pub(super) goal: Option<Child<P::State, P::Cost>>,
    pub(super) action: UnitAction<P::Action>,
    pub(super) has_met_ceiling: bool,
}

impl<P: Problem> Worker<P> {
    pub(super) fn new() -> Self {
        let action = UnitAction::new();
        Self { share: 0..0, children: Vec::new(), goal: None, action, has_met_ceiling: false }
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
            layer.paths.prefetch_state(later.link);
        }
        if layer.cutoff.is_beaten_by(parent.f) {
            meter.check_limits()?;
            let state = layer.paths.state(parent.link);
            problem.on_expand(state);
            let mut sink = ChildSink { problem, layer, parent, generated: 0, worker: self, meter };
            problem.successors(state, &mut sink);
            sink.meter.counts.generated += sink.generated;
            meter.counts.expanded += 1;
        }
        self.share.start += 1;
        meter.faults.check()
    }

    /// Offers `next` the children that wait for it. The heuristic comes last, as it may be slow.
    #[inline(always)]
    pub(super) fn offer_children<R: Relation<P>>(
        &mut self,
        part: usize,
        next: &mut NextLayer<P, R>,
        problem: &P,
        layer: &Layer<P, R>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let children = &mut self.children[part];
        children.iter().for_each(|child| next.prefetch(child.hash));
        while let Some(child) = children.last() {
            next.make_room(problem, meter)?;
            let is_closed =
                |closed: &DominanceTable<P, R>| closed.rejects(problem, &child.state, child.g);
            let place = next
                .place(problem, child)
                .filter(|_| !layer.closed.as_ref().is_some_and(is_closed));
            let ranked = place.and_then(|place| {
                let h = meter.faults.estimate(problem.heuristic(&child.state))?;
                let priority = Priority { key: meter.faults.sum(child.g, h)?, tie: h };
                let is_wanted = layer.cutoff.admit(priority.key, &mut self.has_met_ceiling);
                (is_wanted && next.accept(priority)).then_some((place, priority))
            });
            if ranked.is_some() {
                meter.memory.claim_state(&child.state, problem.heap_bytes(&child.state))?;
            }
            if let (Some(child), Some((place, priority))) = (children.pop(), ranked) {
                next.insert(problem, child, priority, place, meter);
            }
            meter.deadline.poll()?;
        }
        meter.faults.check()
    }

    /// The high bits of the hash choose the part, since the low ones choose a slot in it.
    #[inline(always)]
    pub(super) fn route(&mut self, child: Child<P::State, P::Cost>) {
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
        if !self.layer.cutoff.admit(g, &mut self.worker.has_met_ceiling) {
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
            step >= P::Cost::ZERO && f.is_some_and(|f| self.layer.cutoff.is_no_better(f));
        self.generated += u64::from(is_pruned);
        is_pruned
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}
