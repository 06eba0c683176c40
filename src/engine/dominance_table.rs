//! For each group of states, those that nothing has dominated.

use std::marker::PhantomData;

use super::relation::{ByDominance, LONGEST_SCAN, Relation};
use crate::limits::Meter;
use crate::store::{Arena, Budgeted, GroupIndex, ParetoFront};
use crate::{ErrorKind, Problem};

/// A test that a state must pass before an engine takes it.
pub trait Pruning<P: Problem> {
    /// False if every state is admitted.
    const PRUNES: bool = true;

    /// Returns one that has seen nothing.
    fn new() -> Self;

    /// Tells whether `state` would not be admitted.
    fn rejects(&self, problem: &P, state: &P::State, cost: P::Cost) -> bool;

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
    fn rejects(&self, _: &P, _: &P::State, _: P::Cost) -> bool {
        false
    }

    #[inline(always)]
    fn admit(&mut self, _: &P, _: &P::State, _: P::Cost, _: &mut Meter) -> Result<bool, ErrorKind> {
        Ok(true)
    }
}

const NONE: u32 = u32::MAX;

struct Entry<S, C> {
    state: S,
    cost: C,
    /// The next of its group, or of the free entries.
    next: u32,
    /// In the first of a large group, the front that holds all its states that have a `usage`.
    front: u32,
}

/// Each group is a linked list, whose first entry stays its first.
pub struct DominanceTable<P: Problem, R = ByDominance> {
    groups: GroupIndex,
    entries: Arena<Entry<P::State, P::Cost>>,
    first_free: u32,
    fronts: Vec<ParetoFront<P::Cost>>,
    relation: PhantomData<R>,
}

impl<P: Problem, R: Relation<P>> Pruning<P> for DominanceTable<P, R> {
    fn new() -> Self {
        let (groups, entries) = (GroupIndex::new(), Arena::new());
        Self { groups, entries, first_free: NONE, fronts: Vec::new(), relation: PhantomData }
    }

    #[inline]
    fn rejects(&self, problem: &P, state: &P::State, cost: P::Cost) -> bool {
        let Ok(first) = self.first_of_group(problem, state) else { return false };
        match self.front(problem, first, state) {
            Some((front, usage)) => self.fronts[front].covers(usage, cost),
            None => self.is_dominated(problem, first, state, cost),
        }
    }

    #[inline]
    fn admit(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let first = match self.first_of_group(problem, state) {
            Ok(first) => first,
            Err(hash) => {
                self.groups.make_room(meter)?;
                let first = self.store(problem, state, cost, meter)?;
                self.groups.insert(hash, first);
                return Ok(true);
            }
        };
        if let Some((front, usage)) = self.front(problem, first, state) {
            return self.fronts[front].insert(usage, cost, meter);
        }
        if self.is_dominated(problem, first, state, cost) {
            return Ok(false);
        }
        let id = self.store(problem, state, cost, meter)?;
        if self.link(problem, first, id) > LONGEST_SCAN && R::usage(problem, state).is_some() {
            // Short of memory, the group stays a list.
            let _ = self.make_front(problem, first, meter);
        }
        Ok(true)
    }
}

impl<P: Problem, R: Relation<P>> DominanceTable<P, R> {
    pub(super) fn free(&mut self, problem: &P, meter: &mut Meter) {
        self.entries.iter().for_each(|entry| {
            meter.memory.release_state(&entry.state, problem.heap_bytes(&entry.state))
        });
        self.groups.free(meter);
        self.fronts.iter_mut().for_each(|front| front.free(meter));
        meter.memory.release(self.entries.bytes() + self.fronts.bytes());
        *self = Self::new();
    }

    /// If the group is new, the error is its hash.
    #[inline(always)]
    fn first_of_group(&self, problem: &P, state: &P::State) -> Result<u32, u32> {
        let (group, hash) = R::group(problem, state);
        let is_match = |id| R::shares(problem, state, &group, &self.entries[id as usize].state);
        self.groups.find(hash, is_match).ok_or(hash)
    }

    #[inline(always)]
    fn front(&self, problem: &P, first: u32, state: &P::State) -> Option<(usize, u64)> {
        let front = Some(self.entries[first as usize].front).filter(|&front| front != NONE)?;
        Some((front as usize, R::usage(problem, state)?))
    }

    #[inline(always)]
    fn members(&self, first: u32) -> impl Iterator<Item = &Entry<P::State, P::Cost>> {
        let entry = |id: u32| (id != NONE).then(|| &self.entries[id as usize]);
        std::iter::successors(entry(first), move |member| entry(member.next))
    }

    #[inline(always)]
    fn is_dominated(&self, problem: &P, first: u32, state: &P::State, cost: P::Cost) -> bool {
        self.members(first).any(|it| it.cost <= cost && R::dominates(problem, &it.state, state))
    }

    /// Copies `state` into an entry that is in no list.
    #[inline(always)]
    fn store(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<u32, ErrorKind> {
        if self.entries.len() >= 1 << 30 {
            return Err(ErrorKind::MemoryLimit);
        }
        self.entries.reserve(&mut meter.memory)?;
        let (entry, id) =
            (Entry { state: state.clone(), cost, next: NONE, front: NONE }, self.first_free);
        meter.memory.claim_state(&entry.state, problem.heap_bytes(&entry.state))?;
        if id == NONE {
            self.entries.push(entry);
            return Ok(self.entries.len() as u32 - 1);
        }
        let old = std::mem::replace(&mut self.entries[id as usize], entry);
        meter.memory.release_state(&old.state, problem.heap_bytes(&old.state));
        self.first_free = old.next;
        Ok(id)
    }

    /// Adds entry `id` to a group, unlinks those that it dominates, and returns the group's size.
    /// The first entry stays even if dominated, which does no harm.
    #[inline(always)]
    fn link(&mut self, problem: &P, first: u32, id: u32) -> usize {
        self.entries[id as usize].next =
            std::mem::replace(&mut self.entries[first as usize].next, id);
        let (mut last, mut size) = (id, 2);
        while self.entries[last as usize].next != NONE {
            let at = self.entries[last as usize].next;
            let (new, other) = (&self.entries[id as usize], &self.entries[at as usize]);
            if new.cost <= other.cost && R::dominates(problem, &new.state, &other.state) {
                self.entries[last as usize].next = other.next;
                self.entries[at as usize].next = std::mem::replace(&mut self.first_free, at);
            } else {
                (last, size) = (at, size + 1);
            }
        }
        size
    }

    #[cold]
    fn make_front(&mut self, problem: &P, first: u32, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.fronts.make_room(1, &mut meter.memory)?;
        let mut front = ParetoFront::new();
        let filled = self.members(first).try_for_each(|member| {
            let Some(usage) = R::usage(problem, &member.state) else { return Ok(()) };
            front.insert(usage, member.cost, meter).map(drop)
        });
        filled.inspect_err(|_| front.free(meter))?;
        self.entries[first as usize].front = self.fronts.len() as u32;
        self.fronts.push(front);
        Ok(())
    }
}
