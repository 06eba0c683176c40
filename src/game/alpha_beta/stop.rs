//! Why a search gave no score.

use crate::ErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// A limit, or a fault of the game's.
    Error(ErrorKind),
    /// Its turn is over. The table keeps what it found.
    Paused,
    /// A proof would have to go past the depth limit.
    TooDeep,
}

impl From<ErrorKind> for Stop {
    #[inline]
    fn from(kind: ErrorKind) -> Self {
        Self::Error(kind)
    }
}
