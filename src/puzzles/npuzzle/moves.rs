//! The four moves.

/// Where the blank goes. The tile that was there slides the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// One row towards the top, written `U`.
    Up,
    /// One row towards the bottom, written `D`.
    Down,
    /// One column to the left, written `L`.
    Left,
    /// One column to the right, written `R`.
    Right,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
