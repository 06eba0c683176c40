//! Checks that the current path has no cycle.
//!
//! The check is made when the schedule says so, and before anything that could show in an answer:
//! a goal, a lower cut, an overflow or a depth limit. So between checks a repeat only wastes time.

use super::stack::{DfsStack, Phase, Position, Repeats};
use crate::limits::Meter;
use crate::store::hash_state;
use crate::{ErrorKind, Problem};

impl<P: Problem, N: Copy> DfsStack<P, N> {
    /// Checks the part of the path that is new since the last check. At the first repeat it backs
    /// out to the step after that one, and returns `false`.
    #[inline(never)]
    pub(super) fn confirm_path(&mut self, meter: &mut Meter) -> Result<bool, ErrorKind> {
        if self.rules.repeats != Repeats::Ancestors {
            return Ok(true);
        }
        while self.checked <= self.tip.depth {
            let (steps, frames, depth) = (&self.steps, &self.frames, self.checked as usize);
            let state_at = |depth: usize| &steps[frames[depth + 1].parent as usize].state;
            self.on_path.make_room(depth, |depth| hash_state(state_at(depth)), meter)?;
            let at = match self.checked == self.tip.depth {
                true => self.tip,
                false => Position { index: frames[depth + 1].parent, depth: self.checked },
            };
            let state = &steps[at.index as usize].state;
            if !self.on_path.enter(depth, hash_state(state), |depth| state_at(depth) == state) {
                (self.tip, self.phase) = (self.after(at), Phase::Unvisited);
                self.rules.schedule.count_check(true);
                return Ok(false);
            }
            self.checked += 1;
        }
        self.rules.schedule.count_check(false);
        Ok(true)
    }
}
