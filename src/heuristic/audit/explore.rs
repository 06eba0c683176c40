//! Builds the graph, and checks what a single state or step can show.

use super::Fault;
use super::auditor::{Auditor, Facts, Place, Step};
use super::compare::{estimate, is_nan};
use crate::problem::reward::is_reward;
use crate::store::{Budgeted, Entry, Node, NodeId, StateInfo};
use crate::{Cost, ErrorKind, Problem};

impl<P: Problem> Auditor<'_, P> {
    /// Expands every state, or as many as the limits allow.
    ///
    /// Time may run out at any moment, so the other checks keep pace: a state is reviewed once
    /// its children are expanded, and costs to go are checked whenever the graph has doubled.
    pub(super) fn explore(&mut self) -> Result<(), ErrorKind> {
        let start = Node::new(self.problem.initial(), 0, None);
        let entry = self.nodes.locate(&start.state, &Unindexed(self.problem), &mut self.meter)?;
        self.store(entry, start, None)?;
        self.tolerance = self.tolerance.including(self.facts(0).heuristic);
        while self.expanded < self.nodes.len() {
            self.expand_next()?;
            while self.reviewed < self.expanded && self.is_ready_for_review(self.reviewed) {
                self.review_next()?;
            }
            if self.expanded.is_power_of_two() {
                self.check_costs_to_go()?;
            }
        }
        Ok(())
    }

    fn is_ready_for_review(&self, id: NodeId) -> bool {
        // New children are numbered upwards, so this mostly stops at once.
        self.edges_out(id).iter().rev().all(|edge| edge.to < self.expanded)
    }

    fn expand_next(&mut self) -> Result<(), ErrorKind> {
        self.meter.check_limits()?;
        let (id, first_edge) = (self.expanded, self.graph.edges.len() as u32);
        let steps = self.ask(id, &self.nodes[id].state.clone(), None)?;
        self.meter.counts.expanded += 1;
        self.meter.counts.generated += steps.len() as u64;
        for step in &steps {
            self.meter.deadline.poll()?;
            let child = self.reach(id, step)?;
            self.check_consistency(id, step, child);
            self.meter.memory.claim(Self::QUEUE_ENTRY_BYTES)?;
            self.graph.add_edge(id, child, step.2, &mut self.meter.memory)?;
        }
        self.facts[id as usize].edges_out = first_edge..self.graph.edges.len() as u32;
        self.expanded += 1;
        Ok(())
    }

    /// Returns the state that `step` leads to, and stores it if it is new.
    fn reach(&mut self, parent: NodeId, step: &Step<P>) -> Result<NodeId, ErrorKind> {
        let entry = self.nodes.locate(&step.1, &Unindexed(self.problem), &mut self.meter)?;
        let known = match entry {
            Entry::Vacant(..) => self.find_near_equal(parent, step)?,
            Entry::Known(id) => Some(id),
        };
        let Some(known) = known else {
            return self.store(entry, Node::new(step.1.clone(), 0, Some(parent)), Some(&step.0));
        };
        if self.problem.is_tree() {
            self.note(Fault::NotATree, || {
                let detail = "both ways lead to the same state".to_owned();
                (Place::at(known), Some(Place::after(parent, step)), detail)
            });
        }
        Ok(known)
    }

    fn store(
        &mut self,
        entry: Entry,
        node: Node<P::State, u8>,
        action: Option<&P::Action>,
    ) -> Result<NodeId, ErrorKind> {
        let state = &node.state;
        self.facts.make_room(1, &mut self.meter.memory)?;
        self.meter.memory.claim(Self::QUEUE_ENTRY_BYTES)?;
        self.graph.add_vertex(None, &mut self.meter.memory)?;
        let (heuristic, is_goal) = (self.problem.heuristic(state), self.problem.is_goal(state));
        self.facts.push(Facts { action: action.cloned(), heuristic, is_goal, edges_out: 0..0 });
        self.summary.has_seen_goal |= is_goal;
        let id = self.nodes.store(entry, node, 0, &Unindexed(self.problem), &mut self.meter);
        if is_nan(heuristic) {
            self.note(Fault::InvalidCost, || {
                (Place::at(id), None, format!("the heuristic is {heuristic:?}"))
            });
        }
        self.check_index(id)?;
        Ok(id)
    }

    fn check_consistency(&mut self, parent: NodeId, step: &Step<P>, child: NodeId) {
        if is_reward::<P::Cost>() {
            return;
        }
        let [Some(before), Some(after)] =
            [parent, child].map(|id| estimate(self.facts(id).heuristic))
        else {
            return;
        };
        let cost = step.2;
        let sum = cost.checked_add(after);
        if sum.is_some_and(|sum| self.tolerance.exceeds(before, sum, 1)) {
            self.note(Fault::Inconsistent, || {
                let detail = format!(
                    "it falls from {before:?} to {after:?} over a step that costs {cost:?}"
                );
                (Place::at(parent), Some(Place::after(parent, step)), detail)
            });
        }
    }
}

/// The index is among the things that the audit checks, so its own table does without.
struct Unindexed<'a, P>(&'a P);

impl<P: Problem> StateInfo<P::State> for Unindexed<'_, P> {
    fn index_of(&self, _: &P::State) -> Option<usize> {
        None
    }

    fn heap_bytes_of(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}
