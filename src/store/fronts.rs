//! For each group of states, those that nothing has dominated.

use super::budget::Budgeted;
use super::nodes::{Lookup, Node, Nodes};
use super::staircase::Staircase;
use crate::meter::Meter;
use crate::{Dominance, ErrorKind, Problem};

/// A test that a state must pass before an engine takes it.
pub trait Screen<P: Problem> {
    /// Returns a screen that has seen nothing.
    fn new() -> Self;

    /// Tells whether `state` is worth taking, and if so remembers it: ask only once. At a limit
    /// nothing is remembered.
    fn admits(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind>;
}

pub struct AdmitAll;

impl<P: Problem> Screen<P> for AdmitAll {
    fn new() -> Self {
        Self
    }

    #[inline(always)]
    fn admits(
        &mut self,
        _: &P,
        _: &P::State,
        _: P::Cost,
        _: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        Ok(true)
    }
}

struct Front<S, C> {
    /// The states that have no `usage`.
    states: Vec<(S, C)>,
    staircase: Staircase<C>,
}

pub struct Fronts<P: Dominance> {
    /// Numbers the groups.
    groups: Nodes<P::Group, u8>,
    fronts: Vec<Front<P::State, P::Cost>>,
}

impl<P: Dominance> Screen<P> for Fronts<P> {
    fn new() -> Self {
        Self { groups: Nodes::new(Lookup::Hash), fronts: Vec::new() }
    }

    #[inline]
    fn admits(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let front = self.front(problem.group(state), meter)?;
        if let Some(usage) = problem.usage(state) {
            return front.staircase.admits(usage, cost, meter);
        }
        if front.states.iter().any(|(other, paid)| *paid <= cost && problem.dominates(other, state))
        {
            return Ok(false);
        }
        let copy = state.clone();
        front.states.make_room(1, meter)?;
        meter.claim(problem.heap_bytes(&copy))?;
        front.states.retain(|(other, paid)| {
            let is_dominated = cost <= *paid && problem.dominates(state, other);
            meter.release(if is_dominated { problem.heap_bytes(other) } else { 0 });
            !is_dominated
        });
        front.states.push((copy, cost));
        Ok(true)
    }
}

impl<P: Dominance> Fronts<P> {
    #[inline]
    fn front(
        &mut self,
        group: P::Group,
        meter: &mut Meter,
    ) -> Result<&mut Front<P::State, P::Cost>, ErrorKind> {
        self.groups.reserve(meter)?;
        let (hash, node) = (self.groups.prepare(&group), Node::new(group, 0, None));
        let id = match self.groups.find(hash, &node) {
            Some(id) => id,
            None => {
                let front = Front { states: Vec::new(), staircase: Staircase::new() };
                self.fronts.push_within(front, meter)?;
                self.groups.add_uncounted(hash, node)
            }
        };
        Ok(&mut self.fronts[id as usize])
    }
}
