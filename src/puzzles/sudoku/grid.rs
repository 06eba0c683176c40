//! A grid of digits and blanks.

use super::{Clash, GridError};

/// How many cells a grid has along a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Size {
    /// 4×4.
    Four,
    /// 9×9.
    #[default]
    Nine,
    /// 16×16.
    Sixteen,
}

impl Size {
    pub(super) const ALL: [Self; 3] = [Self::Four, Self::Nine, Self::Sixteen];

    /// Returns the size with this many cells in a row, if there is one.
    #[must_use]
    pub fn from_side(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.side() == side)
    }

    /// Returns the number of cells in a row, which is also the largest digit.
    #[must_use]
    pub const fn side(self) -> usize {
        self.box_side() * self.box_side()
    }

    pub(super) const fn box_side(self) -> usize {
        self as usize + 2
    }

    pub(super) const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The set of all digits, with bit 0 for the digit 1.
    pub(super) const fn all_digits(self) -> u16 {
        u16::MAX >> (16 - self.side())
    }
}

/// A puzzle or a solution. Its digits are in range, but may [`clash`](Self::clash).
///
/// It parses from any layout that [`read_grids`](super::read_grids) takes, and displays with boxes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) cells: [u8; 256],
    size: Size,
}

impl Grid {
    /// Makes a grid of `cells`, row by row, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If there are not 16, 81 or 256 cells, or a digit is too large.
    #[inline]
    pub fn new(cells: &[u8]) -> Result<Self, GridError> {
        let size = Size::ALL.into_iter().find(|size| size.cell_count() == cells.len());
        let mut grid = Self::empty(size.ok_or(GridError::CellCount { found: cells.len() })?);
        let side = grid.size.side();
        if let Some(cell) = cells.iter().position(|&digit| usize::from(digit) > side) {
            let (row, column) = (cell / side + 1, cell % side + 1);
            return Err(GridError::Digit { row, column, digit: cells[cell], side });
        }
        grid.cells[..cells.len()].copy_from_slice(cells);
        Ok(grid)
    }

    /// Returns a grid of blanks.
    #[must_use]
    pub fn empty(size: Size) -> Self {
        Self { cells: [0; 256], size }
    }

    /// Returns the size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the cells, row by row, with 0 for a blank.
    #[must_use]
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cell_count()]
    }

    /// Returns two cells that break the rules, if any do.
    #[must_use]
    #[inline]
    pub fn clash(&self) -> Option<Clash> {
        let place =
            |cell: u8| (usize::from(cell) / self.size.side(), usize::from(cell) % self.size.side());
        self.size.units().find_map(|unit| {
            let mut holders = [None; 17];
            unit.iter().find_map(|&cell| {
                let digit = self.cells[usize::from(cell)];
                let first = holders[usize::from(digit)].replace(cell).filter(|_| digit != 0)?;
                Some(Clash { first: place(first), second: place(cell), digit })
            })
        })
    }
}
