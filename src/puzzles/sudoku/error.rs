//! What can be wrong with a grid.

/// Why some text or cells are not a grid. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum GridError {
    /// The cells fill no grid.
    #[error("found {found} cells, but a sudoku has 16, 81 or 256")]
    CellCount { found: usize },
    /// A digit is too large for the grid.
    #[error("row {row}, column {column} holds {digit}, but digits go up to {side}")]
    Digit { row: usize, column: usize, digit: u8, side: usize },
    /// A character is neither a digit nor a blank.
    #[error("{symbol:?} at line {line}, column {column} is neither a digit nor a blank (. 0 _)")]
    Symbol { line: usize, column: usize, symbol: char },
    /// A line is neither a row nor a whole grid.
    #[error("line {line} has {found} cells, but a row has 4, 9 or 16 and a grid 16, 81 or 256")]
    LineLength { line: usize, found: usize },
    /// Rows differ in length.
    #[error("line {line} has {found} cells, but the rows before it have {side}")]
    RowLength { line: usize, found: usize, side: usize },
    /// Rows are missing or left over.
    #[error("found {found} rows of {side} cells, empty rows included, but a grid has {side}")]
    RowCount { found: usize, side: usize },
    /// The text holds no grid.
    #[error("found no sudoku: expected 81 cells on a line, or nine rows of nine")]
    Empty,
    /// The text holds several grids where one was expected.
    #[error("found {found} grids where one was expected")]
    SeveralGrids { found: usize },
}

/// Two givens that hold the same digit in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error(
    "row {}, column {} and row {}, column {} both hold {}",
    self.first.0 + 1,
    self.first.1 + 1,
    self.second.0 + 1,
    self.second.1 + 1,
    super::display::symbol(self.digit)
)]
pub struct Clash {
    /// The earlier cell's row and column, from 0. The message counts from 1.
    pub first: (usize, usize),
    /// The later cell's.
    pub second: (usize, usize),
    /// The digit in both.
    pub digit: u8,
}
