//! Cuts a depth-first search in two, for two threads.

use std::hash::Hash;

use super::{Budgeted, DfsStack, Step};
use crate::meter::Meter;
use crate::{Cost, ErrorKind, Problem};

impl<S: Clone + Eq + Hash, A: Clone, C: Cost, N: Copy> DfsStack<S, A, C, N> {
    /// Returns a stack with no steps that drops the same repeats.
    pub(crate) fn empty_like(&self) -> Self {
        Self::new(self.repeats)
    }

    /// Moves the quarter of the untried steps that would come last to a new stack. Those are the
    /// shallowest, so they usually hold most of the work. It is not done if more than `most_copied`
    /// steps would have to be copied.
    pub(crate) fn split<P: Problem<State = S>>(
        &mut self,
        most_copied: u64,
        problem: &P,
        meter: &mut Meter,
    ) -> Option<Self> {
        let count = self.untried.len().div_ceil(4);
        let depth = self.untried[..count].last()?.depth as usize;
        if depth as u64 > most_copied {
            return None;
        }
        let mut rest = self.empty_like();
        if rest.prepare(&self.path[..depth], count, problem, meter).is_err() {
            rest.free(problem, meter);
            return None;
        }
        rest.untried.extend(self.untried.drain(..count));
        Some(rest)
    }

    /// Copies `path`, and makes room for `untried` steps below it.
    fn prepare<P: Problem<State = S>>(
        &mut self,
        path: &[Step<S, A, C, N>],
        untried: usize,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.path.make_room(path.len() + 1, meter)?;
        for step in path {
            let copy = step.clone();
            meter.claim(problem.heap_bytes(&copy.state))?;
            self.path.push(copy);
            meter.poll()?;
        }
        self.make_room(meter)?;
        self.untried.make_room(untried, meter)
    }

    /// Gives back all the memory.
    pub(crate) fn free<P: Problem<State = S>>(&mut self, problem: &P, meter: &mut Meter) {
        self.abandon(problem, meter);
        self.path.free(meter);
        self.untried.free(meter);
        self.on_path.free(meter);
        self.room = 0;
    }
}
