//! What can be wrong with a grid.

use std::error::Error;
use std::fmt;

/// Why some text or cells are not a grid. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum GridError {
    /// The cells fill no grid.
    CellCount { found: usize },
    /// A digit is too large for the grid.
    Digit { row: usize, column: usize, digit: u8, side: usize },
    /// A character is neither a digit nor a blank.
    Symbol { line: usize, column: usize, symbol: char },
    /// A line is neither a row nor a whole grid.
    LineLength { line: usize, found: usize },
    /// Rows differ in length.
    RowLength { line: usize, found: usize, side: usize },
    /// Rows are missing or left over.
    RowCount { found: usize, side: usize },
    /// The text holds no grid.
    Empty,
    /// The text holds several grids where one was expected.
    SeveralGrids { found: usize },
}

impl fmt::Display for GridError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CellCount { found } => {
                write!(f, "found {found} cells, but a sudoku has 16, 81 or 256")
            }
            Self::Digit { row, column, digit, side } => {
                write!(f, "row {row}, column {column} holds {digit}, but digits go up to {side}")
            }
            Self::Symbol { line, column, symbol } => write!(
                f,
                "{symbol:?} at line {line}, column {column} is neither a digit nor a blank (. 0 _)"
            ),
            Self::LineLength { line, found } => write!(
                f,
                "line {line} has {found} cells, but a row has 4, 9 or 16 and a grid 16, 81 or 256"
            ),
            Self::RowLength { line, found, side } => {
                write!(f, "line {line} has {found} cells, but the rows before it have {side}")
            }
            Self::RowCount { found, side } => write!(
                f,
                "found {found} rows of {side} cells, empty rows included, but a grid has {side}"
            ),
            Self::Empty => {
                write!(f, "found no sudoku: expected 81 cells on a line, or nine rows of nine")
            }
            Self::SeveralGrids { found } => write!(f, "found {found} grids where one was expected"),
        }
    }
}

impl Error for GridError {}

/// Two givens that hold the same digit in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The earlier cell's row and column, from 0. The message counts from 1.
    pub first: (usize, usize),
    /// The later cell's.
    pub second: (usize, usize),
    /// The digit in both.
    pub digit: u8,
}

impl fmt::Display for Clash {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second, digit } = self;
        write!(
            f,
            "row {}, column {} and row {}, column {} both hold {}",
            first.0 + 1,
            first.1 + 1,
            second.0 + 1,
            second.1 + 1,
            super::display::symbol(*digit)
        )
    }
}

impl Error for Clash {}
