//! A board seen from the corner that is nearest to the goal's blank.

use super::{Board, Move, Size};

/// The reflections that bring that corner to the top left. Doing them twice changes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flip {
    size: Size,
    reverses_rows: bool,
    reverses_columns: bool,
}

impl Flip {
    #[inline]
    pub(super) fn new(goal: &Board) -> Self {
        let (size, blank) = (goal.size(), goal.blank());
        Self {
            size,
            reverses_rows: 2 * (blank / size.width()) >= size.height(),
            reverses_columns: 2 * (blank % size.width()) >= size.width(),
        }
    }

    #[inline]
    pub(super) fn cell(self, cell: usize) -> usize {
        let (width, height) = (self.size.width(), self.size.height());
        let (row, column) = (cell / width, cell % width);
        let row = if self.reverses_rows { height - 1 - row } else { row };
        row * width + if self.reverses_columns { width - 1 - column } else { column }
    }

    #[inline]
    pub(super) fn direction(self, towards: Move) -> Move {
        let is_reversed = match towards {
            Move::Up | Move::Down => self.reverses_rows,
            Move::Left | Move::Right => self.reverses_columns,
        };
        if is_reversed { towards.opposite() } else { towards }
    }
}
