//! What makes one best-first search differ from another.

use crate::meter::Meter;
use crate::store::Priority;

pub trait Ranking<C> {
    /// Whether a state moves up the open list, and may even be expanded again, when a cheaper path
    /// to it turns up.
    const REQUEUES: bool;

    /// The priority of a state whose path costs `g` and whose heuristic is `h`. `None` drops it.
    fn priority(&self, g: C, h: C, meter: &mut Meter) -> Option<Priority<C>>;

    /// The bound on all solutions that follows from the least f on the open list, if any does.
    fn lower_bound(&self, _least_f: C) -> Option<C> {
        None
    }

    /// The factor on the heuristic.
    fn heuristic_weight(&self) -> f64 {
        1.0
    }

    /// How a search that requeues begins.
    fn reopening(&self) -> Reopening {
        Reopening::Always
    }
}

/// What becomes of a closed node when a cheaper path to it turns up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reopening {
    /// It is expanded again.
    Always,
    /// It is only noted, as long as the heuristic looks consistent.
    Deferred,
    /// Those that were noted are being reopened.
    CatchingUp,
}
