//! What a search has done.

use std::fmt;
use std::time::Duration;

/// The work of a search since it began, over all calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States expanded, which can be fewer than the calls of `successors`. A large A* may call that
    /// ahead of time for a few states that it never expands, and building a path calls it again
    /// unless `Action` has no size.
    pub expanded: u64,
    /// Successors of the states expanded, repeats included.
    pub generated: u64,
    /// States kept in the engine's store. Zero for an engine that keeps only its current path.
    pub stored: u64,
    /// Solutions found.
    pub solutions: u64,
    /// The most memory held at once, as the memory limit counts it.
    pub peak_bytes: usize,
    /// Time spent inside the search's calls.
    pub elapsed: Duration,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} expanded, {} generated, {} stored, {} bytes at peak, {:.1?}",
            self.expanded, self.generated, self.stored, self.peak_bytes, self.elapsed
        )
    }
}
