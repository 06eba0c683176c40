//! A problem whose expansions are shown to a closure.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::{Dominance, Problem, Reversible};

/// Shows a closure each state as it is expanded, and is otherwise the problem inside, with all its
/// hooks. Use it to trace or to animate a search.
///
/// ```
/// use statewalk::{AStar, Engine, Watched, from_fn};
///
/// let mut order = Vec::new();
/// let problem = from_fn(1, |&n| [(n + 1, 1), (n * 3, 3)], |&n| n == 4);
/// let solution = AStar::new().solve(Watched::new(problem, |&n| order.push(n)))?;
/// assert_eq!((order, solution.stats().expanded), (vec![1, 2, 3], 3));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[must_use]
pub struct Watched<P, F> {
    problem: P,
    /// The threads of a parallel engine take turns.
    watcher: Mutex<F>,
}

impl<P: Problem, F: FnMut(&P::State)> Watched<P, F> {
    /// Wraps `problem`. `watcher` is called once for each expansion that the statistics count.
    pub fn new(problem: P, watcher: F) -> Self {
        Self { problem, watcher: Mutex::new(watcher) }
    }

    /// Returns the problem inside.
    pub fn inner(&self) -> &P {
        &self.problem
    }

    /// Takes the problem inside.
    pub fn into_inner(self) -> P {
        self.problem
    }
}

impl<P: Problem, F: FnMut(&P::State)> Problem for Watched<P, F> {
    crate::problem::definition::forward_hooks!(P, self => self.problem);

    fn on_expand(&self, state: &P::State) {
        self.problem.on_expand(state);
        self.watcher.lock().unwrap_or_else(PoisonError::into_inner)(state);
    }
}

impl<P: Reversible, F: FnMut(&P::State)> Reversible for Watched<P, F> {
    crate::problem::reversible::forward_reversible!(P, self => self.problem);
}

impl<P: Dominance, F: FnMut(&P::State)> Dominance for Watched<P, F> {
    crate::problem::dominance::forward_dominance!(P, self => self.problem);
}

impl<P: fmt::Debug, F> fmt::Debug for Watched<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watched").field("problem", &self.problem).finish_non_exhaustive()
    }
}
