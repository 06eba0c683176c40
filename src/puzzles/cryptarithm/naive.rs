//! Generate and test.

use super::assignment::members;
use super::{Assignment, Cryptarithm};
use crate::{Problem, Successors};

/// Assigns every letter, then tests. It is here to compare with [`Smart`](super::Smart).
///
/// An action is a letter and its digit. A search may fail with
/// [`NumberTooLarge`](super::NumberTooLarge).
#[derive(Clone, Debug)]
pub struct Naive {
    puzzle: Cryptarithm,
    may_fail: bool,
}

impl Naive {
    /// Returns the problem of solving `puzzle`.
    #[must_use]
    #[inline]
    pub fn new(puzzle: &Cryptarithm) -> Self {
        let may_fail = puzzle.equations.iter().any(|equation| equation.as_linear().is_none());
        Self { puzzle: puzzle.clone(), may_fail }
    }
}

impl Problem for Naive {
    type State = Assignment;
    type Action = (char, u8);
    type Cost = u32;

    fn initial(&self) -> Assignment {
        Assignment::empty(self.puzzle.base)
    }

    fn successors(&self, state: &Assignment, out: &mut impl Successors<Self>) {
        if !self.puzzle.has_enough_digits() {
            return;
        }
        let letter = state.depth();
        if let Some(&name) = self.puzzle.letters.get(letter) {
            for digit in members(self.puzzle.choices(state, letter)) {
                out.push((name, digit), state.with(letter, digit), 1);
            }
        } else if self.may_fail
            && let Err(error) = self.puzzle.holds(state)
        {
            // `is_goal` met the same error, and has no way to report it.
            out.fail(error.into());
        }
    }

    #[inline]
    fn is_goal(&self, state: &Assignment) -> bool {
        state.depth() == self.puzzle.letters.len() && self.puzzle.holds(state) == Ok(true)
    }

    fn is_tree(&self) -> bool {
        true
    }
}
