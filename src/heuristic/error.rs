//! Why there is no table.

use std::io;
use std::path::{Path, PathBuf};

use crate::{ErrorKind, SearchError};

/// Why a table could not be built, loaded or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The memory limit is too low. A table's own size is checked before any work.
    #[error("the tables need at least {needed} bytes, and the memory limit is {limit}")]
    TooLarge {
        /// The bytes held and asked for so far.
        needed: usize,
        /// The memory limit.
        limit: usize,
    },
    /// The time limit or a cancel stopped the work, or the system refused memory.
    #[error("{0}")]
    Stopped(ErrorKind),
    /// The abstraction failed or broke its contract.
    #[error(transparent)]
    Invalid(SearchError),
    /// There are no tables for such a problem.
    #[error("{0}")]
    Unsupported(String),
    /// A file or directory could not be read or written.
    #[error("cannot use {}: {source}", .path.display())]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file is truncated or altered, or holds something other than the table asked for.
    #[error("{} {reason}", .path.display())]
    BadFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
}

impl TableError {
    #[cold]
    pub(super) fn invalid(message: String) -> Self {
        Self::Invalid(SearchError::problem(message))
    }

    #[cold]
    pub(super) fn index_out_of_range(index: usize, entries: usize) -> Self {
        Self::invalid(format!("index {index} is not below {entries} entries"))
    }

    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.into(), source }
    }
}
