//! The transposition table of IDA* (Reinefeld and Marsland, 1994): the least cost at which each
//! state has been reached, and the last iteration that searched it at that cost.
//!
//! A full table replaces nothing. It was filled by the earliest iterations, so it holds the states
//! nearest the start, which spare the most work.

use crate::limits::Meter;
use crate::store::{Budgeted, Entry, Lookup, Node, NodeId, Registry};
use crate::{Cost, ErrorKind, Problem};

pub(super) struct TranspositionTable<P: Problem> {
    states: Registry<P::State, P::Cost>,
    /// By node.
    searched_in: Vec<u32>,
    iteration: u32,
    /// What it may still allocate, or `None` once it is full.
    spare_bytes: Option<usize>,
    /// The goals that were reported, which must never be forgotten.
    goals: Registry<P::State, u8>,
    /// How many of the starts were tested for goals.
    starts_tested: usize,
}

impl<P: Problem> TranspositionTable<P> {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            states: Registry::new(Lookup::Keyed),
            searched_in: Vec::new(),
            iteration: 0,
            spare_bytes: Some(bytes),
            goals: Registry::new(Lookup::Keyed),
            starts_tested: 0,
        }
    }

    pub(super) fn begin_iteration(&mut self) {
        self.iteration += 1;
    }

    /// Records that `state` is searched at `cost`, unless a cheaper path to it is known or this
    /// iteration has taken one as cheap. Tells whether it did.
    #[inline(never)]
    pub(super) fn admit(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let Some(id) = self.find_or_insert(problem, state, cost, meter)? else { return Ok(true) };
        let (least, searched_in) = (&mut self.states[id].cost, &mut self.searched_in[id as usize]);
        let is_admitted = cost < *least || (cost == *least && *searched_in != self.iteration);
        if is_admitted {
            (*least, *searched_in) = (cost, self.iteration);
        }
        Ok(is_admitted)
    }

    /// Returns the node of a state that was known before.
    fn find_or_insert(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        if let Some(spare_bytes) = &mut self.spare_bytes {
            let stored = self.states.len();
            let known = meter.spending(spare_bytes, |meter| {
                let entry = self.states.locate(state, problem, meter)?;
                if let Entry::Known(id) = entry {
                    return Ok(Some(id));
                }
                self.searched_in.push_within(self.iteration, &mut meter.memory)?;
                let node = Node::new(state.clone(), cost, None);
                self.states.store(entry, node, P::Cost::ZERO, problem, meter);
                meter.memory.check().map(|()| None)
            });
            if known != Err(ErrorKind::MemoryLimit) {
                return known;
            }
            self.spare_bytes = None;
            if self.states.len() > stored {
                return Ok(None);
            }
        }
        Ok(self.states.find(state, problem))
    }

    /// A start that is a goal was reported before the search began.
    pub(super) fn note_goals_among(
        &mut self,
        starts: &[P::State],
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        while let Some(start) = starts.get(self.starts_tested) {
            if problem.is_goal(start) {
                self.report_once(problem, start, meter, || true)?;
            }
            self.starts_tested += 1;
            meter.deadline.poll()?;
        }
        Ok(())
    }

    /// Asks whether to `report` a goal that has not been reported, and remembers a yes. At a limit
    /// it has not asked.
    pub(super) fn report_once(
        &mut self,
        problem: &P,
        goal: &P::State,
        meter: &mut Meter,
        report: impl FnOnce() -> bool,
    ) -> Result<bool, ErrorKind> {
        let entry = self.goals.locate(goal, problem, meter)?;
        let is_reported = matches!(entry, Entry::Vacant(..)) && report();
        if is_reported {
            self.goals.store(entry, Node::new(goal.clone(), 0, None), 0, problem, meter);
        }
        Ok(is_reported)
    }
}
