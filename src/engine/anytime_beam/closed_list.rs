//! The states that a beam has expanded, remembered only while that pays.
//!
//! They cost more memory than all else, and most dynamic programs seldom meet a state again in a
//! later layer. So each beam remembers on trial, and stops if few children are turned away. Trials
//! begin again, ever longer, in a beam that goes deeper than those before. One that is caught in
//! cycles therefore ends.

use crate::engine::dominance_table::{DominanceTable, Pruning};
use crate::engine::relation::Relation;
use crate::limits::Meter;
use crate::{ErrorKind, Problem};

const LEAST_TRIAL_STATES: usize = 128;
const LEAST_TRIAL_LAYERS: usize = 3;

pub(super) struct ClosedList<P: Problem, R> {
    table: DominanceTable<P, R>,
    trial: Option<Trial>,
    /// No trial begins in the middle of a beam before twice this depth.
    deepest: usize,
}

/// It is judged once it has its states and its layers.
struct Trial {
    states: usize,
    wanted_states: usize,
    layers: usize,
    rejections: usize,
}

impl Trial {
    fn of(wanted_states: usize) -> Self {
        Self {
            states: 0,
            wanted_states: wanted_states.max(LEAST_TRIAL_STATES),
            layers: 0,
            rejections: 0,
        }
    }
}

impl<P: Problem, R: Relation<P>> ClosedList<P, R> {
    pub(super) fn new() -> Self {
        Self { table: DominanceTable::new(), trial: None, deepest: 0 }
    }

    /// The last beam has ended at `depth`.
    pub(super) fn begin_beam(&mut self, depth: usize, problem: &P, meter: &mut Meter) {
        self.table.free(problem, meter);
        self.deepest = self.deepest.max(depth);
        self.trial = (!problem.is_tree()).then(|| Trial::of(0));
    }

    #[inline(always)]
    pub(super) fn rejects(&self, problem: &P, state: &P::State, g: P::Cost) -> bool {
        self.trial.is_some() && self.table.rejects(problem, state, g)
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        problem: &P,
        state: &P::State,
        g: P::Cost,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if let Some(trial) = &mut self.trial {
            trial.states += usize::from(self.table.admit(problem, state, g, meter)?);
        }
        Ok(())
    }

    /// The layer at `depth` has been expanded, and so many of its children were rejected.
    pub(super) fn judge(
        &mut self,
        depth: usize,
        rejections: usize,
        problem: &P,
        meter: &mut Meter,
    ) {
        let Some(trial) = &mut self.trial else {
            if depth > 2 * self.deepest && !problem.is_tree() {
                self.trial = Some(Trial::of(depth));
            }
            return;
        };
        (trial.layers, trial.rejections) = (trial.layers + 1, trial.rejections + rejections);
        if trial.states < trial.wanted_states || trial.layers < LEAST_TRIAL_LAYERS {
            return;
        }
        if trial.rejections * 2 >= trial.states {
            trial.wanted_states = 2 * trial.states;
        } else {
            self.table.free(problem, meter);
            (self.trial, self.deepest) = (None, self.deepest.max(depth));
        }
    }
}
