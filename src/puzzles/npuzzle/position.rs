//! A position, and the position to reach.

use super::Size;

/// A position that has each tile once, with 0 for the blank. It need not be solvable.
///
/// The board that a seed gives is the same on every platform, but may change between releases.
///
/// It is shown as a grid, and parsed from any form that [`read_boards`](super::read_boards) takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) size: Size,
    /// Zero beyond the last cell.
    pub(super) tiles: [u8; Size::MAX_CELLS],
}

/// The position to reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The tiles in order after the blank, as in the research literature: `0 1 2 …`.
    BlankFirst,
    /// The tiles in order before the blank, as on the toy: `1 2 … 0`.
    #[default]
    BlankLast,
    /// Any board. No board of another size reaches it.
    Board(Board),
}

impl From<Board> for Goal {
    #[inline]
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}
