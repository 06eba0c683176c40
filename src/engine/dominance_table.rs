//! For each group of states, those that nothing has dominated.

use crate::meter::Meter;
use crate::store::{Budgeted, Candidate, Lookup, NoInfo, ParetoFront, Registry, Verdict};
use crate::{Dominance, ErrorKind, Problem};

/// A test that a state must pass before an engine takes it.
pub trait Pruning<P: Problem> {
    /// False if every state is admitted.
    const PRUNES: bool = true;

    /// Returns one that has seen nothing.
    fn new() -> Self;

    /// Remembers `state` if it is worth taking, and tells whether it is. At a limit
    /// nothing is remembered.
    fn admit(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind>;
}

pub struct NoDominance;

impl<P: Problem> Pruning<P> for NoDominance {
    const PRUNES: bool = false;

    fn new() -> Self {
        Self
    }

    #[inline(always)]
    fn admit(&mut self, _: &P, _: &P::State, _: P::Cost, _: &mut Meter) -> Result<bool, ErrorKind> {
        Ok(true)
    }
}

struct Front<S, C> {
    /// The states that have no `usage`.
    states: Vec<(S, C)>,
    by_usage: ParetoFront<C>,
}

pub struct DominanceTable<P: Dominance> {
    /// Numbers the groups.
    groups: Registry<P::Group, u8>,
    fronts: Vec<Front<P::State, P::Cost>>,
}

impl<P: Dominance> Pruning<P> for DominanceTable<P> {
    fn new() -> Self {
        Self { groups: Registry::new(Lookup::Keyed), fronts: Vec::new() }
    }

    #[inline]
    fn admit(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let front = self.front(problem.group(state), meter)?;
        if let Some(usage) = problem.usage(state) {
            return front.by_usage.insert(usage, cost, meter);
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

impl<P: Dominance> DominanceTable<P> {
    #[inline]
    fn front(
        &mut self,
        group: P::Group,
        meter: &mut Meter,
    ) -> Result<&mut Front<P::State, P::Cost>, ErrorKind> {
        let group = Candidate::root(group);
        let offer = self.groups.offer(&group, &NoInfo, meter)?;
        if offer.verdict == Verdict::New {
            let front = Front { states: Vec::new(), by_usage: ParetoFront::new() };
            self.fronts.push_within(front, meter)?;
            self.groups.accept(offer, group, meter);
            // A group is no state of the search.
            meter.stored -= 1;
        }
        Ok(&mut self.fronts[offer.id as usize])
    }
}
