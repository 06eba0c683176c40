//! Why a size or a position is refused.

use super::board::{MAX_CELLS, letter};
use crate::game::Player;

/// Why a size or a position is refused. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum BoardError {
    /// The board has no cells, or more than [`TicTacToe::MAX_CELLS`](super::TicTacToe::MAX_CELLS).
    #[error("a board has 1 to {} cells, so it cannot be {width}×{height}", MAX_CELLS)]
    Size { width: usize, height: usize },
    /// No line of this length fits on the board.
    #[error("a line on this board has 1 to {longest} cells, not {k}")]
    WinLength { k: usize, longest: usize },
    /// A character is neither a cell nor a separator.
    #[error("{symbol:?} at line {line}, column {column} is not X, O, or '.' for an empty cell")]
    Symbol { line: usize, column: usize, symbol: char },
    /// A row of a grid is too long or too short.
    #[error("row {row} has {found} cells, not {expected}; write '.' for an empty cell")]
    RowLength { row: usize, found: usize, expected: usize },
    /// There are too many cells or too few.
    #[error("the position has {found} cells, not {expected}; write '.' for an empty cell")]
    CellCount { found: usize, expected: usize },
    /// The players cannot have taken turns.
    #[error("there are {x} X and {o} O, but X starts, so it has as many marks as O or one more")]
    MarkCounts { x: usize, o: usize },
    /// Both players have a line.
    #[error("both X and O have a line, but the first line ends the game")]
    TwoWinners,
    /// The loser moved last, or the winner's lines share no cell.
    #[error("play went on after {} had won", letter(*.winner))]
    PlayAfterWin { winner: Player },
}
