//! The search that prunes.

use super::arithmetic::is_zero;
use super::assignment::members;
use super::plan::Plan;
use super::{Assignment, Cryptarithm, order};
use crate::{Problem, Successors};

/// Assigns one letter at a time, and only digits that the equations' bounds and last columns allow.
///
/// An action is a letter and its digit. A search may fail with
/// [`NumberTooLarge`](super::NumberTooLarge).
#[derive(Clone, Debug)]
pub struct Smart {
    puzzle: Cryptarithm,
    plan: Plan,
}

impl Smart {
    /// Returns the problem of solving `puzzle`. This chooses the order of the letters, which takes
    /// microseconds for an easy puzzle and about a second for the hardest, outside any limits.
    #[must_use]
    #[inline]
    pub fn new(puzzle: &Cryptarithm) -> Self {
        let plan = if puzzle.has_enough_digits() { order::choose(puzzle) } else { Plan::default() };
        Self { puzzle: puzzle.clone(), plan }
    }
}

impl Problem for Smart {
    type State = Assignment;
    type Action = (char, u8);
    type Cost = u32;

    fn initial(&self) -> Assignment {
        Assignment::empty(self.puzzle.base)
    }

    fn successors(&self, state: &Assignment, out: &mut impl Successors<Self>) {
        let Some(level) = self.plan.levels.get(state.depth()) else { return };
        let is_last = state.depth() + 1 == self.plan.levels.len();
        for digit in
            members(level.digits(&self.puzzle, state, |sum, state| is_zero(sum, state).ok()))
        {
            let child = state.with(level.letter, digit);
            match if is_last { self.puzzle.holds(&child) } else { Ok(true) } {
                Ok(true) => out.push((self.puzzle.letters[level.letter], digit), child, 1),
                Ok(false) => {}
                Err(error) => return out.fail(error.into()),
            }
        }
    }

    fn is_goal(&self, state: &Assignment) -> bool {
        state.depth() == self.puzzle.letters.len()
    }

    fn is_tree(&self) -> bool {
        true
    }
}
