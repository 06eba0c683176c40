//! The actions of a search, and what deduction leaves to it.

/// An action. Cells count from 0, row by row, and digits from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Guesses that a cell holds a digit.
    Place {
        /// Where.
        cell: u8,
        /// What.
        digit: u8,
    },
    /// Guesses that it does not.
    Exclude {
        /// Where.
        cell: u8,
        /// What.
        digit: u8,
    },
    /// Fills all remaining cells by deduction.
    Finish,
}

/// Where deduction stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Impossible,
    Solved,
    Guess { cell: u8, digit: u8 },
}
