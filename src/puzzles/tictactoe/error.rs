//! Why a size or a position is refused.

use std::error::Error;
use std::fmt;

use super::TicTacToe;
use super::board::letter;
use crate::game::Player;

/// Why a size or a position is refused. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum BoardError {
    /// The board has no cells, or more than [`TicTacToe::MAX_CELLS`].
    Size { width: usize, height: usize },
    /// No line of this length fits on the board.
    WinLength { k: usize, longest: usize },
    /// A character is neither a cell nor a separator.
    Symbol { line: usize, column: usize, symbol: char },
    /// A row of a grid is too long or too short.
    RowLength { row: usize, found: usize, expected: usize },
    /// There are too many cells or too few.
    CellCount { found: usize, expected: usize },
    /// The players cannot have taken turns.
    MarkCounts { x: usize, o: usize },
    /// Both players have a line.
    TwoWinners,
    /// The loser moved last, or the winner's lines share no cell.
    PlayAfterWin { winner: Player },
}

impl fmt::Display for BoardError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width, height } => write!(
                f,
                "a board has 1 to {} cells, so it cannot be {width}×{height}",
                TicTacToe::MAX_CELLS
            ),
            Self::WinLength { k, longest } => {
                write!(f, "a line on this board has 1 to {longest} cells, not {k}")
            }
            Self::Symbol { line, column, symbol } => write!(
                f,
                "{symbol:?} at line {line}, column {column} is not X, O, or '.' for an empty cell"
            ),
            Self::RowLength { row, found, expected } => write!(
                f,
                "row {row} has {found} cells, not {expected}; write '.' for an empty cell"
            ),
            Self::CellCount { found, expected } => write!(
                f,
                "the position has {found} cells, not {expected}; write '.' for an empty cell"
            ),
            Self::MarkCounts { x, o } => write!(
                f,
                "there are {x} X and {o} O, but X starts, so it has as many marks as O or one more"
            ),
            Self::TwoWinners => {
                write!(f, "both X and O have a line, but the first line ends the game")
            }
            Self::PlayAfterWin { winner } => {
                write!(f, "play went on after {} had won", letter(*winner))
            }
        }
    }
}

impl Error for BoardError {}
