//! The shape of a board.

use super::Move;

/// A board's width and height. It is parsed and shown as `WxH`, such as `4x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) width: u8,
    pub(super) height: u8,
}

impl Size {
    /// The most cells that a board may have: 12×12, or any other shape of that area.
    pub const MAX_CELLS: usize = 144;

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, the blank's included.
    #[inline]
    #[must_use]
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the board is one row or one column, where no tile can pass another.
    pub(super) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    /// The cell next to `cell`, or `None` past the edge.
    #[inline]
    pub(super) fn neighbour(self, cell: usize, towards: Move) -> Option<usize> {
        let width = self.width();
        match towards {
            Move::Up => cell.checked_sub(width),
            Move::Down => (cell + width < self.cells()).then_some(cell + width),
            Move::Left => (!cell.is_multiple_of(width)).then(|| cell - 1),
            Move::Right => (cell % width + 1 < width).then_some(cell + 1),
        }
    }

    /// The rows plus the columns between two cells.
    #[inline]
    pub(super) fn distance(self, from: usize, to: usize) -> usize {
        let width = self.width();
        (from / width).abs_diff(to / width) + (from % width).abs_diff(to % width)
    }
}
