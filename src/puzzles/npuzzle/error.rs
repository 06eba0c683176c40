//! What can be wrong with a board.

use super::{Goal, Size};

/// Why a board could not be made, read or searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There is no board, or a side is zero.
    #[error("a board needs at least one cell")]
    Empty,
    /// The board exceeds [`Size::MAX_CELLS`], or the state type chosen for it.
    #[error("the board has {cells} cells, and the limit is {limit}")]
    TooLarge {
        /// The board's cells.
        cells: usize,
        /// The most that fit.
        limit: usize,
    },
    /// A size is not written as `WxH`.
    #[error("{text:?} is not a size; write WxH, such as 4x3")]
    NotASize {
        /// The start of the text.
        text: String,
    },
    /// A word is not the letter of a move.
    #[error("{text:?} is not a move; write U, D, L or R")]
    NotAMove {
        /// The start of the word.
        text: String,
    },
    /// A word stands where a tile should.
    #[error("{text:?} is not a tile; write numbers, with 0 or _ for the blank")]
    NotATile {
        /// The start of the word.
        text: String,
    },
    /// A tile is too high for the board.
    #[error("tile {tile} is out of range for a {size} board, and {} is missing", name(*.missing))]
    OutOfRange {
        /// The tile at fault.
        tile: u32,
        /// The board's size.
        size: Size,
        /// The lowest tile that the board lacks.
        missing: u8,
    },
    /// A tile occurs more than once.
    #[error("{} is repeated, and {} is missing", name(*.tile), name(*.missing))]
    Repeated {
        /// The tile at fault.
        tile: u8,
        /// The lowest tile that the board lacks.
        missing: u8,
    },
    /// There are fewer tiles than cells.
    #[error(
        "a {size} board needs {} numbers, not {found}: {} is missing",
        .size.cells(),
        name(*.missing)
    )]
    TooFew {
        /// The board's size.
        size: Size,
        /// The tiles given, the blank included.
        found: usize,
        /// The lowest tile that the board lacks.
        missing: u8,
    },
    /// There are more tiles than cells.
    #[error("a {size} board needs {} numbers, not {found}", .size.cells())]
    TooMany {
        /// The board's size.
        size: Size,
        /// The tiles given, the blank included.
        found: usize,
    },
    /// A list of tiles does not tell the board's shape.
    #[error(
        "cannot tell the shape of a board from a list of {found}; give its size{}",
        if_one_short(*.found)
    )]
    UnknownSize {
        /// The tiles given, the blank included.
        found: usize,
    },
    /// A board is not of the size asked for, or not that of the tables.
    #[error("the board is {found}, but the size given is {expected}")]
    WrongSize {
        /// The board's size.
        found: Size,
        /// The size asked for.
        expected: Size,
    },
    /// A row of a grid is longer or shorter than the others.
    #[error("the row on line {line} has a length of {found}, in a grid {expected} wide")]
    RowLength {
        /// The row's line, counted from 1.
        line: usize,
        /// The row's length.
        found: usize,
        /// The grid's width.
        expected: usize,
    },
    /// The text holds several boards where one was wanted.
    #[error("expected one board, but another starts on line {line}")]
    SeveralBoards {
        /// Where the second board starts, counted from 1.
        line: usize,
    },
    /// No moves lead from the board to the goal.
    #[error("no moves lead to the goal with the {goal}")]
    Unsolvable {
        /// The goal that is out of reach.
        goal: Goal,
    },
    /// No moves lead from the board to the board that was given as its goal.
    #[error("no moves lead to the goal board")]
    Unreachable,
    /// The board and its goal differ in size.
    #[error("the board is {board}, but the goal is {goal}")]
    GoalSize {
        /// The board's size.
        board: Size,
        /// The goal's size.
        goal: Size,
    },
    /// A table has a column of goals, which the reader cannot honour.
    #[error("the column `goal` is not supported: remove it, and give one goal for all boards")]
    GoalColumn,
}

impl BoardError {
    /// The error as it is told to a caller who gave the goal by name.
    #[inline]
    pub(super) fn naming(self, goal: Goal) -> Self {
        if self == Self::Unreachable { Self::Unsolvable { goal } } else { self }
    }
}

#[inline]
fn name(tile: u8) -> String {
    match tile {
        0 => "the blank (0)".to_owned(),
        _ => format!("tile {tile}"),
    }
}

/// The tiles 0 to 14 are a whole 5×3 board, or a 4×4 one that lacks its last tile.
#[inline]
fn if_one_short(found: usize) -> String {
    let side = found.isqrt() + 1;
    if side * side - 1 == found {
        format!(" (if it is {side}x{side}, tile {found} is missing)")
    } else {
        String::new()
    }
}
