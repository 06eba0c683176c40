//! The two usual goals.

/// Where the blank ends up. The tiles end in rising order, row by row, either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Top left, as in the research literature: `0 1 2 …`.
    BlankFirst,
    /// Bottom right, as on the toy: `1 2 … 0`.
    #[default]
    BlankLast,
}
