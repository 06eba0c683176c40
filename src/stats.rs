//! What a search has done.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::time::Duration;

/// The work of a search since it began, over all calls.
///
/// The statistics of searches that ran one after another add up; `peak_bytes` is then the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Stats {
    /// States expanded, which can be fewer than the calls of `successors`: building a path calls
    /// that again, unless `Action` has no size.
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

impl Add for Stats {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            expanded: self.expanded.saturating_add(other.expanded),
            generated: self.generated.saturating_add(other.generated),
            stored: self.stored.saturating_add(other.stored),
            solutions: self.solutions.saturating_add(other.solutions),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            elapsed: self.elapsed.saturating_add(other.elapsed),
        }
    }
}

impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Stats {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for Stats {
    fn sum<I: Iterator<Item = &'a Self>>(all: I) -> Self {
        all.copied().sum()
    }
}
