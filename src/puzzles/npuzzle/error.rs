//! What can be wrong with a board.

use std::error::Error;
use std::fmt;

use super::{Goal, Size};

/// Why a board could not be made, read or searched.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// There is no board, or a side is zero.
    Empty,
    /// The board exceeds [`Size::MAX_CELLS`], or the state type chosen for it.
    TooLarge {
        /// The board's cells.
        cells: usize,
        /// The most that fit.
        limit: usize,
    },
    /// A size is not written as `WxH`.
    NotASize {
        /// The start of the text.
        text: String,
    },
    /// A word stands where a tile should.
    NotATile {
        /// The start of the word.
        text: String,
    },
    /// A tile is too high for the board.
    OutOfRange {
        /// The tile at fault.
        tile: u32,
        /// The board's size.
        size: Size,
        /// The lowest tile that the board lacks.
        missing: u8,
    },
    /// A tile occurs more than once.
    Repeated {
        /// The tile at fault.
        tile: u8,
        /// The lowest tile that the board lacks.
        missing: u8,
    },
    /// There are fewer tiles than cells.
    TooFew {
        /// The board's size.
        size: Size,
        /// The tiles given, the blank included.
        found: usize,
        /// The lowest tile that the board lacks.
        missing: u8,
    },
    /// There are more tiles than cells.
    TooMany {
        /// The board's size.
        size: Size,
        /// The tiles given, the blank included.
        found: usize,
    },
    /// A list of tiles does not tell the board's shape.
    UnknownSize {
        /// The tiles given, the blank included.
        found: usize,
    },
    /// A board is not of the size asked for, or not that of the tables.
    WrongSize {
        /// The board's size.
        found: Size,
        /// The size asked for.
        expected: Size,
    },
    /// A row of a grid is longer or shorter than the others.
    RowLength {
        /// The row's line, counted from 1.
        line: usize,
        /// The row's length.
        found: usize,
        /// The grid's width.
        expected: usize,
    },
    /// The text holds several boards where one was wanted.
    SeveralBoards {
        /// Where the second board starts, counted from 1.
        line: usize,
    },
    /// No moves lead from the board to the goal.
    Unsolvable {
        /// The goal that is out of reach.
        goal: Goal,
    },
    /// No moves lead from the board to the board that was given as its goal.
    Unreachable,
    /// The board and its goal differ in size.
    GoalSize {
        /// The board's size.
        board: Size,
        /// The goal's size.
        goal: Size,
    },
    /// A table has a column of goals, which the reader cannot honour.
    GoalColumn,
}

impl fmt::Display for BoardError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "a board needs at least one cell"),
            Self::TooLarge { cells, limit } => {
                write!(f, "the board has {cells} cells, and the limit is {limit}")
            }
            Self::NotASize { text } => write!(f, "{text:?} is not a size; write WxH, such as 4x3"),
            Self::NotATile { text } => {
                write!(f, "{text:?} is not a tile; write numbers, with 0 or _ for the blank")
            }
            Self::OutOfRange { tile, size, missing } => write!(
                f,
                "tile {tile} is out of range for a {size} board, and {} is missing",
                name(*missing)
            ),
            Self::Repeated { tile, missing } => {
                write!(f, "{} is repeated, and {} is missing", name(*tile), name(*missing))
            }
            Self::TooFew { size, found, missing } => write!(
                f,
                "a {size} board needs {} numbers, not {found}: {} is missing",
                size.cells(),
                name(*missing)
            ),
            Self::TooMany { size, found } => {
                write!(f, "a {size} board needs {} numbers, not {found}", size.cells())
            }
            Self::UnknownSize { found } => write!(
                f,
                "cannot tell the shape of a board from a list of {found}; give its size{}",
                if_one_short(*found)
            ),
            Self::WrongSize { found, expected } => {
                write!(f, "the board is {found}, but the size given is {expected}")
            }
            Self::RowLength { line, found, expected } => write!(
                f,
                "the row on line {line} has a length of {found}, in a grid {expected} wide"
            ),
            Self::SeveralBoards { line } => {
                write!(f, "expected one board, but another starts on line {line}")
            }
            Self::Unsolvable { goal } => write!(f, "no moves lead to the goal with the {goal}"),
            Self::GoalColumn => write!(
                f,
                "the column `goal` is not supported: remove it, and give one goal for all boards"
            ),
            Self::Unreachable => write!(f, "no moves lead to the goal board"),
            Self::GoalSize { board, goal } => {
                write!(f, "the board is {board}, but the goal is {goal}")
            }
        }
    }
}

impl Error for BoardError {}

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
