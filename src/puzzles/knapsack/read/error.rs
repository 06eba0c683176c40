//! Why a file is refused.

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

impl ReadError {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// Returns the line of the fault, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }
}
