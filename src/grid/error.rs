//! What can be wrong with a map or a cell.

use std::error::Error;
use std::fmt;

use super::geometry::{Cell, MOST_CELLS};
use crate::SearchError;

/// A map or a cell that cannot be used. In a [`SearchError`] it is the source of an
/// [`ErrorKind::Problem`](crate::ErrorKind::Problem).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// The map would have more than 2²⁸ cells.
    TooLarge {
        /// Its columns.
        width: u32,
        /// Its rows.
        height: u32,
    },
    /// This cell is not on the map.
    OffMap(Cell),
    /// A route would start in this wall.
    StartInWall(Cell),
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { width, height } => {
                write!(
                    f,
                    "a map of {width} by {height} is too large: the most is {MOST_CELLS} cells"
                )
            }
            Self::OffMap(cell) => write!(f, "the cell {cell:?} is off the map"),
            Self::StartInWall(cell) => write!(f, "the start {cell:?} is in a wall"),
        }
    }
}

impl Error for GridError {}

impl From<GridError> for SearchError {
    fn from(error: GridError) -> Self {
        Self::problem(error)
    }
}
