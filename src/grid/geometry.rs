//! Cells, directions and lengths.

/// A column and a row, from 0 at the top left.
pub type Cell = (i32, i32);

/// Each part is -1, 0 or 1.
pub(super) type Direction = (i32, i32);

pub(super) const MOST_CELLS: u64 = 1 << 28;

/// The four straight directions, then the four diagonal ones.
pub(super) const DIRECTIONS: [Direction; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The lengths of steps as integers, so that equal routes tie exactly. Their ratio is a convergent
/// of √2, right to 16 digits, and no route on the largest map overflows.
pub(super) const STRAIGHT: u64 = 93_222_358;
pub(super) const DIAGONAL: u64 = 131_836_323;

/// The steps that a unit can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Along rows and columns.
    Four,
    /// Diagonally too. A diagonal step is √2 long, and needs both cells beside it open.
    Eight,
}

impl Moves {
    /// The length of a shortest route on open ground.
    #[inline]
    pub(super) fn distance(self, from: Cell, to: Cell) -> u64 {
        let (across, down) = (u64::from(from.0.abs_diff(to.0)), u64::from(from.1.abs_diff(to.1)));
        match self {
            Self::Four => (across + down) * STRAIGHT,
            Self::Eight => across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT),
        }
    }

    /// Where a jump turns from its first leg, which is diagonal or with four moves vertical.
    #[inline]
    pub(super) fn bend(self, from: Cell, to: Cell) -> Cell {
        match self {
            Self::Four => (from.0, to.1),
            Self::Eight => {
                moved(from, direction(from, to), (to.0 - from.0).abs().min((to.1 - from.1).abs()))
            }
        }
    }
}

#[inline]
pub(super) fn direction(from: Cell, to: Cell) -> Direction {
    ((to.0 - from.0).signum(), (to.1 - from.1).signum())
}

#[inline]
pub(super) fn moved((x, y): Cell, (dx, dy): Direction, steps: i32) -> Cell {
    (x + dx * steps, y + dy * steps)
}

/// How many steps of eight moves lie between two cells.
#[inline]
pub(super) fn steps_between(from: Cell, to: Cell) -> i32 {
    (to.0 - from.0).abs().max((to.1 - from.1).abs())
}
