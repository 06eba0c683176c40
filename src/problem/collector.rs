//! A sink that keeps what it is given.

use std::error::Error;

use crate::Sink;

/// A [`Sink`] that keeps every step, to test a problem's `successors` without an engine.
///
/// ```
/// use statewalk::{Collector, Sink};
///
/// let mut out = Collector::new();
/// out.push("double", 6, 1);
/// assert_eq!(out.steps(), [("double", 6, 1)]);
/// assert!(out.failure().is_none());
/// ```
#[derive(Debug)]
pub struct Collector<A, S, C> {
    pub(crate) steps: Vec<(A, S, C)>,
    pub(crate) failure: Option<Box<dyn Error + Send + Sync>>,
}

impl<A, S, C> Collector<A, S, C> {
    /// Returns an empty collector.
    #[must_use]
    pub fn new() -> Self {
        Self { steps: Vec::new(), failure: None }
    }

    /// Returns each action, state and cost, in the order pushed.
    #[must_use]
    pub fn steps(&self) -> &[(A, S, C)] {
        &self.steps
    }

    /// Takes the steps.
    #[must_use]
    pub fn into_steps(self) -> Vec<(A, S, C)> {
        self.steps
    }

    /// Returns the first error given to [`Sink::fail`].
    #[must_use]
    pub fn failure(&self) -> Option<&(dyn Error + Send + Sync + 'static)> {
        self.failure.as_deref()
    }
}

impl<A, S, C> Default for Collector<A, S, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A, S, C> Sink<A, S, C> for Collector<A, S, C> {
    #[inline]
    fn push(&mut self, action: A, state: S, cost: C) {
        self.steps.push((action, state, cost));
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.failure.get_or_insert(error);
    }
}
