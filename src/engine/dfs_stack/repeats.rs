//! Checks that the current path has no cycle, and takes no step that a sibling makes needless.
//!
//! The check is made when the schedule says so, and before anything that could show in an answer:
//! a goal, a lower cut, an overflow or a depth limit. So between checks a repeat only wastes time.

use super::stack::{DfsStack, Phase, Position, Repeats};
use crate::meter::Meter;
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
            if self.has_better_sibling(at)
                || !self.on_path.enter(depth, hash_state(state), |depth| state_at(depth) == state)
            {
                (self.tip, self.phase) = (self.after(at), Phase::Unvisited);
                self.rules.schedule.count_check(true);
                return Ok(false);
            }
            self.checked += 1;
        }
        self.rules.schedule.count_check(false);
        Ok(true)
    }

    /// Of the steps from one state to another, only the first of the cheapest counts.
    #[inline(always)]
    fn has_better_sibling(&self, at: Position) -> bool {
        let Some(above) = (at.depth as usize).checked_sub(1) else { return false };
        let (first, end) = (self.frames[above].end as usize, self.frames[above + 1].end as usize);
        if end - first == 1 || end - first > self.rules.most_unmerged {
            return false;
        }
        let (earlier, rest) = self.steps[first..end].split_at(at.index as usize - first);
        let (step, later) = (&rest[0], &rest[1..]);
        earlier.iter().any(|other| other.state == step.state && other.cost <= step.cost)
            || later.iter().any(|other| other.cost < step.cost && other.state == step.state)
    }
}
