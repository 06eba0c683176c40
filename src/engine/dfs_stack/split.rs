//! Cuts a depth-first search in two, for two threads.

use super::stack::{DfsStack, Phase, Position};
use crate::limits::Meter;
use crate::store::Budgeted;
use crate::{ErrorKind, Problem};

/// Copying a step costs about this share of what expanding one does.
const COPIES_PER_EXPANSION: u64 = 8;

impl<P: Problem, N: Copy> DfsStack<P, N> {
    /// Returns a stack with no steps that drops the same repeats.
    pub(crate) fn empty_like(&self) -> Self {
        Self::with_rules(self.rules)
    }

    /// Gives the quarter of the untried steps that would come last to a new stack. Those are the
    /// shallowest, so they usually hold most of the work. It is not done if that would cost more
    /// than `most_work` expansions.
    pub(crate) fn split(&mut self, most_work: u64, problem: &P, meter: &mut Meter) -> Option<Self> {
        let in_use = self.frames.get(self.tip.depth as usize).filter(|_| !self.is_empty())?.end;
        if u64::from(in_use) > most_work.saturating_mul(COPIES_PER_EXPANSION) {
            return None;
        }
        // Backing out of a repeat must never jump over the place where this stack is to stop.
        if self.phase != Phase::Entered || !self.confirm_path(meter).ok()? {
            return None;
        }
        let others = self.untried().count().checked_sub(1).filter(|&others| others > 0)?;
        let first_given = self.untried().nth(1 + others - others.div_ceil(4))?;
        let mut rest = self.empty_like();
        if rest.copy_down_to(first_given, self, problem, meter).is_err() {
            rest.free(problem, meter);
            return None;
        }
        (rest.tip, rest.stop, rest.cut) = (first_given, self.stop, self.cut);
        self.stop = first_given.index;
        Some(rest)
    }

    /// Copies the frames of `other` that lead to `last`, with all their steps.
    fn copy_down_to(
        &mut self,
        last: Position,
        other: &Self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let frames = &other.frames[..=last.depth as usize];
        let steps = &other.steps[..frames[last.depth as usize].end as usize];
        self.frames.make_room(frames.len(), &mut meter.memory)?;
        self.frames.extend(frames);
        self.steps.make_room(steps.len(), &mut meter.memory)?;
        for step in steps {
            let copy = step.clone();
            meter.memory.claim_state(&copy.state, problem.heap_bytes(&copy.state))?;
            self.steps.push(copy);
            meter.deadline.poll()?;
        }
        Ok(())
    }

    /// Gives back all the memory.
    pub(crate) fn free(&mut self, problem: &P, meter: &mut Meter) {
        self.abandon();
        self.shrink(problem, meter);
        self.steps.free(&mut meter.memory);
        self.frames.free(&mut meter.memory);
        self.exceptions.spill.free(&mut meter.memory);
        self.on_path.free(meter);
    }
}
