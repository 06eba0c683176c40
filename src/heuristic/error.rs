//! Why there is no table.

use std::error::Error;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::{ErrorKind, SearchError};

/// Why a table could not be built, loaded or saved.
#[derive(Debug)]
#[non_exhaustive]
pub enum TableError {
    /// The memory limit is too low. A table's own size is checked before any work.
    TooLarge {
        /// The bytes held and asked for so far.
        needed: usize,
        /// The memory limit.
        limit: usize,
    },
    /// The time limit or a cancel stopped the work, or the system refused memory.
    Stopped(ErrorKind),
    /// The abstraction failed or broke its contract.
    Invalid(SearchError),
    /// There are no tables for such a problem.
    Unsupported(String),
    /// A file or directory could not be read or written.
    Io {
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file is truncated or altered, or holds something other than the table asked for.
    BadFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
}

impl fmt::Display for TableError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { needed, limit } => write!(
                f,
                "the tables need at least {needed} bytes, and the memory limit is {limit}"
            ),
            Self::Stopped(inner) => write!(f, "{inner}"),
            Self::Invalid(error) => write!(f, "{error:#}"),
            Self::Unsupported(inner) => write!(f, "{inner}"),
            Self::Io { path, source, .. } => write!(f, "cannot use {}: {source}", path.display()),
            Self::BadFile { path, reason } => write!(f, "{} {reason}", path.display()),
        }
    }
}

/// The message includes the cause, so there is no source.
impl Error for TableError {}

impl TableError {
    #[cold]
    #[inline]
    pub(super) fn invalid(message: String) -> Self {
        Self::Invalid(SearchError::problem(message))
    }

    #[cold]
    #[inline]
    pub(super) fn index_out_of_range(index: usize, entries: usize) -> Self {
        Self::invalid(format!("index {index} is not below {entries} entries"))
    }

    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.into(), source }
    }
}
