//! Grids as text that reads back.

use std::fmt;

use super::Grid;

pub(super) fn symbol(digit: u8) -> char {
    char::from(b".123456789ABCDEFG"[usize::from(digit)])
}

impl Grid {
    /// Returns the cells on one line, with `.` for a blank and `A` to `G` for 10 to 16.
    #[must_use]
    pub fn to_line(&self) -> String {
        self.cells().iter().copied().map(symbol).collect()
    }
}

impl fmt::Display for Grid {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, box_side) = (self.size().side(), self.size().box_side());
        let rule = format!("+{}", "-".repeat(2 * box_side + 1)).repeat(box_side) + "+";
        for band in self.cells().chunks(side * box_side) {
            writeln!(f, "{rule}")?;
            for row in band.chunks(side) {
                for part in row.chunks(box_side) {
                    write!(f, "| ")?;
                    part.iter().try_for_each(|&digit| write!(f, "{} ", symbol(digit)))?;
                }
                writeln!(f, "|")?;
            }
        }
        write!(f, "{rule}")
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({})", self.to_line())
    }
}
