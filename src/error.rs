//! Why a search gave no answer.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use crate::Stats;

/// The reason in a [`SearchError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ErrorKind {
    /// The whole space was searched: this is a proof.
    NoSolution,
    /// The search ran dry after it had left something out, so a solution may still exist.
    Pruned,
    /// [`Limits::time`](crate::Limits::time) was reached.
    TimeLimit,
    /// [`Limits::expansions`](crate::Limits::expansions) was reached.
    ExpansionLimit,
    /// [`Limits::memory`](crate::Limits::memory) was reached, the system refused memory, or the
    /// search holds the most states that it can: 2³⁰ − 1.
    MemoryLimit,
    /// The flag of [`Limits::cancel`](crate::Limits::cancel) was set.
    Cancelled,
    /// The search ran dry after it had dropped a path whose cost did not fit the cost type.
    CostOverflow,
    /// A step cost was negative or NaN, or a heuristic was NaN.
    InvalidCost,
    /// The problem failed or broke its contract; the error's source says how.
    Problem,
    /// The processes of a distributed search could not meet, did not agree, or lost each other;
    /// the error's source says which.
    Cluster,
    /// There are more paths than the count can hold.
    CountOverflow,
    /// A time limit was set on a platform without a clock: WebAssembly, without the feature `web`.
    NoClock,
}

impl ErrorKind {
    /// Tells whether a limit or a cancel stopped the search, so that another call can go on.
    #[must_use]
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::ExpansionLimit | Self::MemoryLimit | Self::Cancelled)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoSolution => "no solution exists",
            Self::Pruned => "nothing more was found, but part of the space was pruned",
            Self::TimeLimit => "time limit reached",
            Self::ExpansionLimit => "expansion limit reached",
            Self::MemoryLimit => "memory limit reached",
            Self::Cancelled => "cancelled",
            Self::CostOverflow => "cost overflow: a path's cost does not fit the cost type",
            Self::InvalidCost => "invalid cost: a step is negative or NaN, or a heuristic is NaN",
            Self::Problem => "the problem failed",
            Self::Cluster => "the cluster failed",
            Self::CountOverflow => "count overflow: there are 2^128 paths or more",
            Self::NoClock => {
                "a time limit needs a clock: turn on the feature `web`, or limit expansions"
            }
        })
    }
}

/// Why a search gave no answer, and what it had done by then.
///
/// "There is none" is an error too. [`kind`](Self::kind) tells that proof from a limit or a fault:
///
/// ```
/// use statewalk::{Bfs, Engine, ErrorKind, Limits, from_fn};
///
/// let evens = from_fn(0_u8, |&n| [(n.wrapping_add(2), 1)], |&n| n == 7);
/// let verdict = match Bfs::new().solve_within(evens, &Limits::new().expansions(1_000)) {
///     Ok(_) => "possible",
///     Err(error) if error.kind() == ErrorKind::NoSolution => "impossible",
///     Err(error) if error.kind().is_limit() => "unknown",
///     Err(error) => return Err(error),
/// };
/// assert_eq!(verdict, "impossible");
/// # Ok(())
/// ```
///
/// A fault of the problem's is the error's [`source`](Error::source). `{}` leaves it to whatever
/// prints the chain of causes, and `{:#}` includes it.
#[derive(Clone)]
pub struct SearchError(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    stats: Stats,
    source: Option<Source>,
    /// Nothing was pruned but by a cost ceiling.
    is_over_ceiling: bool,
}

/// Shared, because a failed search gives the same error to every later call.
pub(crate) type Source = Arc<dyn Error + Send + Sync>;

impl SearchError {
    pub(crate) fn new(kind: ErrorKind, stats: Stats, source: Option<Source>) -> Self {
        Self(Box::new(Details { kind, stats, source, is_over_ceiling: false }))
    }

    pub(crate) fn over_ceiling(mut self, is_over_ceiling: bool) -> Self {
        self.0.is_over_ceiling = is_over_ceiling;
        self
    }

    pub(crate) fn shared_source(&self) -> Option<Source> {
        self.0.source.clone()
    }

    /// Makes an error of kind [`ErrorKind::Problem`] with `error` as its source.
    pub fn problem(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::new(ErrorKind::Problem, Stats::default(), Some(Arc::from(error.into())))
    }

    /// Replaces the statistics, for a solver that reports the work of several searches as one.
    #[must_use]
    pub fn with_stats(mut self, stats: Stats) -> Self {
        self.0.stats = stats;
        self
    }

    /// Returns the reason.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Tells whether the search has proved that there is nothing more to find: at all, or within
    /// its `max_cost` if the heuristic never overestimates. The kind is then
    /// [`ErrorKind::NoSolution`] or [`ErrorKind::Pruned`].
    #[must_use]
    pub fn is_proof(&self) -> bool {
        self.0.kind == ErrorKind::NoSolution || self.0.is_over_ceiling
    }

    /// Returns the work done up to the error.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.0.stats
    }
}

/// For a solver of your own. [`with_stats`](SearchError::with_stats) adds its work.
impl From<ErrorKind> for SearchError {
    fn from(kind: ErrorKind) -> Self {
        Self::new(kind, Stats::default(), None)
    }
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.is_over_ceiling {
            true => write!(f, "nothing more is within the cost ceiling; the rest was pruned")?,
            false => write!(f, "{}", self.0.kind)?,
        }
        if let Some(source) = self.0.source.as_ref().filter(|_| f.alternate()) {
            write!(f, ": {source}")?;
        }
        if self.0.stats != Stats::default() {
            write!(f, " ({})", self.0.stats)?;
        }
        Ok(())
    }
}

impl fmt::Debug for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchError")
            .field("kind", &self.0.kind)
            .field("source", &self.0.source)
            .field("stats", &self.0.stats)
            .finish()
    }
}

impl Error for SearchError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
