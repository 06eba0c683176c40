//! Why a text is no puzzle, and why a puzzle cannot be decided.

use std::error::Error;
use std::fmt;

use super::{MAX_BASE, MAX_BITS, MAX_LENGTH, MAX_NESTING};

/// Why a text is not a cryptarithm. Columns count characters, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CryptarithmError {
    /// The notation is broken.
    #[non_exhaustive]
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
    TooDeep {
        /// Where the limit is passed.
        column: usize,
    },
    /// The text has more than 1,000,000 characters.
    TooLong,
    /// There is nothing to solve for.
    NoLetters,
    /// The base is not from 2 to 36.
    Base(u32),
}

impl fmt::Display for CryptarithmError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { column, expected, found } => {
                write!(f, "column {column}: expected {expected}, found {}", describe(*found))
            }
            Self::TooDeep { column } => write!(
                f,
                "column {column}: brackets, signs and powers nest past the limit of {MAX_NESTING}"
            ),
            Self::TooLong => {
                write!(f, "the puzzle is longer than the limit of {MAX_LENGTH} characters")
            }
            Self::NoLetters => write!(f, "the puzzle has no letters"),
            Self::Base(inner) => write!(f, "the base must be from 2 to {MAX_BASE}, not {inner}"),
        }
    }
}

impl Error for CryptarithmError {}

fn describe(found: Option<char>) -> String {
    found.map_or("the end".to_owned(), |found| format!("{found:?}"))
}

/// The source of a search's error when only a number of more than 65,536 bits could tell whether
/// an assignment is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberTooLarge;

impl fmt::Display for NumberTooLarge {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number is larger than the limit of {MAX_BITS} bits")
    }
}

impl Error for NumberTooLarge {}
