//! What [`Search`](crate::Search) needs of an engine. The module is private, which seals
//! [`Engine`](crate::Engine).

use crate::meter::Meter;
use crate::{ErrorKind, Problem, SearchError, SolutionOf};

/// An engine's settings, from which searches start.
pub trait Start<P: Problem> {
    /// A search in progress.
    type Run: Run<P>;

    /// Prepares a search. The `starts` are distinct, and `Search` has booked their memory.
    fn start(&self, problem: &P, starts: Vec<P::State>) -> Self::Run;
}

/// An engine whose runs answer [`Run::best`], which makes it an [`Optimizer`](crate::Optimizer).
pub trait KeepsBest {}

/// A search in progress. After a limit it must be able to go on as if it had never stopped.
pub trait Run<P: Problem> {
    /// Works until it reaches a goal that is not a start; `Search` reports those itself.
    fn advance(&mut self, problem: &P, meter: &mut Meter, want: Want)
    -> Result<Reached, ErrorKind>;

    /// Builds the path to the goal that `advance` has just reached.
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError>;

    /// Builds the path to the most promising state stored.
    fn closest(&self, _problem: &P) -> Option<SolutionOf<P>> {
        None
    }

    /// The cheapest solution so far, if the engine keeps it.
    fn best(&self) -> Option<&SolutionOf<P>> {
        None
    }

    /// Tells whether each solution beats the one before, so that the last is the answer.
    fn improves(&self) -> bool {
        false
    }
}

/// What the caller does with goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Takes their paths, so they must come in the engine's order.
    Paths,
    /// Only counts them.
    Count,
}

/// Where [`Run::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    /// A goal not reported before.
    Goal,
    /// The end: nothing is left to try.
    End,
}
