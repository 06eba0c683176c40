//! Checks an answer after a path was dropped because its cost overflowed: that path may have been
//! the shorter one.

use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Lookup, NodeId, Registry};
use crate::{Collector, ErrorKind, Problem};

/// A second breadth-first search, which counts actions and adds no costs.
pub(super) struct DepthCheck<S> {
    states: Registry<S, u32>,
    /// Successors, or starts, that are not yet stored.
    pending: Vec<S>,
    next: NodeId,
    /// The depth of the states being stored, and the node at which that layer begins.
    depth: usize,
    layer_start: NodeId,
}

impl<S: Clone + Eq + std::hash::Hash> DepthCheck<S> {
    pub(super) fn new(starts: Vec<S>) -> Self {
        Self {
            states: Registry::new(Lookup::Keyed),
            pending: starts,
            next: 0,
            depth: 0,
            layer_start: 0,
        }
    }

    /// Tells whether fewer than `actions` lead to a state that `is_wanted`. It goes on after a
    /// limit.
    pub(super) fn finds_shorter<P: Problem<State = S>>(
        &mut self,
        actions: usize,
        is_wanted: &dyn Fn(&S) -> bool,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        loop {
            while let Some(state) = self.pending.last() {
                meter.deadline.poll()?;
                self.states.intern(state.clone(), None, problem, meter)?;
                self.pending.pop();
            }
            let is_layer_done = self.next == self.layer_start;
            if self.next == self.states.len() || is_layer_done && self.depth + 1 >= actions {
                return Ok(self.states.iter().any(|node| is_wanted(&node.state)));
            }
            meter.check_limits()?;
            if is_layer_done {
                (self.depth, self.layer_start) = (self.depth + 1, self.states.len());
            }
            let mut out = Collector::new();
            problem.successors(&self.states[self.next].state, &mut out);
            meter.count_and_check(&mut out)?;
            self.next += 1;
            self.pending
                .extend(out.steps.into_iter().filter(|step| is_step(step.2)).map(|step| step.1));
        }
    }
}
