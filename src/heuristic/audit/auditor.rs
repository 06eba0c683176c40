//! The graph seen so far, and the faults noted in it.

use std::collections::BTreeMap;

use super::compare::Tolerance;
use super::report::Summary;
use super::{Audit, Fault, Finding, Witness};
use crate::engine::{Edge, ExplicitGraph};
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Lookup, NodeId, Registry};
use crate::{Collector, Cost, ErrorKind, Limits, Problem};

pub(super) type Step<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// What is known of one state.
pub(super) struct Facts<A, C> {
    /// The action that first led here.
    pub(super) action: Option<A>,
    pub(super) heuristic: C,
    pub(super) is_goal: bool,
    pub(super) edges_out: std::ops::Range<u32>,
}

/// A stored state, or a few steps beyond it.
pub(super) struct Place<P: Problem>(NodeId, Vec<Step<P>>);

impl<P: Problem> Place<P> {
    pub(super) fn at(id: NodeId) -> Self {
        Self(id, Vec::new())
    }

    pub(super) fn after(id: NodeId, step: &Step<P>) -> Self {
        Self::at(id).then(step)
    }

    pub(super) fn then(mut self, step: &Step<P>) -> Self {
        self.1.push(step.clone());
        self
    }
}

/// A finding whose paths are not built yet: the place, the other place and the detail.
type Note<P> = (Place<P>, Option<Place<P>>, String);

pub(super) struct Auditor<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) meter: Meter,
    /// In breadth-first order. Their costs are unused.
    pub(super) nodes: Registry<P::State, u8>,
    pub(super) facts: Vec<Facts<P::Action, P::Cost>>,
    /// Its costs to go are those of the cheapest paths seen to a goal.
    pub(super) graph: ExplicitGraph<P::Cost>,
    /// The states below this number are expanded.
    pub(super) expanded: NodeId,
    /// The states below this number are reviewed.
    pub(super) reviewed: NodeId,
    pub(super) tolerance: Tolerance,
    pub(super) summary: Summary,
    /// The first state seen with each index. Indexes may be sparse, which rules out an array, and a
    /// B-tree never stops to rehash, which would overrun a time limit.
    pub(super) index_owners: BTreeMap<usize, NodeId>,
    notes: BTreeMap<Fault, Note<P>>,
}

impl<'a, P: Problem> Auditor<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &Limits) -> Self {
        let mut meter = Meter::default();
        meter.begin_call(limits);
        Self {
            problem,
            meter,
            nodes: Registry::new(Lookup::Keyed),
            facts: Vec::new(),
            graph: ExplicitGraph::new(),
            expanded: 0,
            reviewed: 0,
            tolerance: Tolerance::default(),
            summary: Summary::default(),
            index_owners: BTreeMap::new(),
            notes: BTreeMap::new(),
        }
    }

    pub(super) fn facts(&self, id: NodeId) -> &Facts<P::Action, P::Cost> {
        &self.facts[id as usize]
    }

    pub(super) fn edges_out(&self, id: NodeId) -> &[Edge<P::Cost>] {
        let range = &self.facts(id).edges_out;
        &self.graph.edges[range.start as usize..range.end as usize]
    }

    /// Keeps only the first note of each kind, which lies near the start.
    pub(super) fn note(&mut self, fault: Fault, note: impl FnOnce() -> Note<P>) {
        self.notes.entry(fault).or_insert_with(note);
    }

    pub(super) fn has_noted(&self, fault: Fault) -> bool {
        self.notes.contains_key(&fault)
    }

    /// Returns the steps that can be taken from `state`, which is or equals state `id`: by
    /// `successors_after` if there is a `last` action, and else by `successors`.
    pub(super) fn ask(
        &mut self,
        id: NodeId,
        state: &P::State,
        last: Option<&P::Action>,
    ) -> Result<Vec<Step<P>>, ErrorKind> {
        self.meter.deadline.poll()?;
        let (mut out, is_original) = (Collector::new(), id == self.expanded && last.is_none());
        match last {
            Some(last) => self.problem.successors_after(state, last, &mut out),
            None => self.problem.successors(state, &mut out),
        }
        if let Some(error) = out.failure().and_then(|error| error.downcast_ref()) {
            // A copy has come by another way than the one on record.
            if is_original {
                self.note_low_bound(error, id, &[]);
            }
        } else if let Some(error) = out.failure() {
            self.note(Fault::Failed, || (Place::at(id), None, error.to_string()));
            return Err(ErrorKind::Problem);
        }
        let mut steps = out.into_steps();
        steps.retain(|step| {
            let (cost, is_barred) = (step.2, step.2 >= P::Cost::MAX);
            if !is_step(cost) && !is_barred {
                self.note(Fault::InvalidCost, || {
                    let detail = format!("the step to the other state costs {cost:?}");
                    (Place::at(id), Some(Place::after(id, step)), detail)
                });
            }
            is_step(cost)
        });
        Ok(steps)
    }

    /// Runs the checks that wait for the exploration to end.
    pub(super) fn conclude(&mut self, is_whole: bool) -> Result<(), ErrorKind> {
        self.check_costs_to_go()?;
        while self.reviewed < self.expanded {
            self.review_next()?;
        }
        // A review can raise a state's estimate.
        if self.has_noted(Fault::UnstableHeuristic) {
            self.check_costs_to_go()?;
        }
        self.find_distant_equals(is_whole)
    }

    pub(super) fn into_report(
        mut self,
        stopped_by: Option<ErrorKind>,
    ) -> Audit<P::State, P::Action> {
        let notes = std::mem::take(&mut self.notes).into_iter();
        let findings = notes.map(|(fault, (place, other, detail))| Finding {
            fault,
            detail,
            witness: self.witness(place),
            other: other.map(|other| self.witness(other)),
        });
        let summary = Summary { stopped_by, stats: self.meter.stats(), ..self.summary };
        Audit { findings: findings.collect(), summary }
    }

    fn witness(&self, Place(id, steps): Place<P>) -> Witness<P::State, P::Action> {
        let lineage = self.nodes.ancestry(id);
        let mut actions: Vec<_> = lineage.filter_map(|id| self.facts(id).action.clone()).collect();
        actions.reverse();
        let state = steps.last().map_or(&self.nodes[id].state, |step| &step.1).clone();
        actions.extend(steps.into_iter().map(|step| step.0));
        Witness { state, actions }
    }
}
