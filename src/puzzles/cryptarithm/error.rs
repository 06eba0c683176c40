//! Why a text is no puzzle, and why a puzzle cannot be decided.

use super::{MAX_BASE, MAX_BITS, MAX_LENGTH, MAX_NESTING};

/// Why a text is not a cryptarithm. Columns count characters, from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CryptarithmError {
    /// The notation is broken.
    #[non_exhaustive]
    #[error("column {column}: expected {expected}, found {}", describe(*.found))]
    Syntax {
        /// Where.
        column: usize,
        /// What could have stood there.
        expected: &'static str,
        /// What does, or `None` at the end of the text.
        found: Option<char>,
    },
    /// Brackets, signs and powers nest more than 100 deep.
    #[non_exhaustive]
    #[error("column {column}: brackets, signs and powers nest past the limit of {MAX_NESTING}")]
    TooDeep {
        /// Where the limit is passed.
        column: usize,
    },
    /// The text has more than 1,000,000 characters.
    #[error("the puzzle is longer than the limit of {MAX_LENGTH} characters")]
    TooLong,
    /// There is nothing to solve for.
    #[error("the puzzle has no letters")]
    NoLetters,
    /// The base is not from 2 to 36.
    #[error("the base must be from 2 to {MAX_BASE}, not {0}")]
    Base(u32),
}

fn describe(found: Option<char>) -> String {
    found.map_or("the end".to_owned(), |found| format!("{found:?}"))
}

/// The source of a search's error when only a number of more than 65,536 bits could tell whether
/// an assignment is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("a number is larger than the limit of {MAX_BITS} bits")]
pub struct NumberTooLarge;
