//! What one depth-first engine does differently from another.

use crate::limits::Meter;
use crate::{Cost, ErrorKind, Problem};

/// A state with how it was reached, and a `note` of the engine's.
pub(crate) struct Step<P: Problem, N> {
    pub(crate) state: P::State,
    /// `None` for a start.
    pub(crate) action: Option<P::Action>,
    /// The cost of the path from the start.
    pub(crate) cost: P::Cost,
    pub(crate) note: N,
    /// It stands for several actions, so what `successors_after` leaves out after its own may be
    /// needed after another.
    pub(crate) is_merged: bool,
}

impl<P: Problem, N: Copy> Clone for Step<P, N> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), ..*self }
    }
}

impl<P: Problem, N> Step<P, N> {
    /// Becomes the cheaper of two steps from one state to another.
    pub(super) fn absorb<V: Visitor<P, Note = N>>(&mut self, other: &mut Self) {
        if other.cost < self.cost {
            std::mem::swap(self, other);
        }
        // A dearer step lies on no cheapest path, and may be within the bound only now and then.
        self.is_merged |= self.cost == other.cost || V::heuristic(&self.note).is_none();
    }
}

/// What is known of a child. For a blind engine the heuristic is zero.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<C> {
    pub(crate) step: C,
    /// As the problem gave it, even if negative, for `heuristic_after`.
    pub(crate) heuristic: C,
    pub(crate) f: C,
}

/// What to do at a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visit {
    Expand,
    Skip,
    /// Return to the engine, if the path has no repeat.
    Hold,
}

pub(crate) trait Visitor<P: Problem> {
    type Note: Copy;

    /// Whether the stack records the lowest f that [`keeps`](Self::keeps) refuses.
    const TRACKS_CUT: bool = false;

    /// Whether [`order`](Self::order) does anything.
    const ORDERS: bool = false;

    /// Decides on a step when its turn comes. At a limit it must have changed nothing.
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Note>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind>;

    /// The heuristic in a note, or `None` if the engine is blind.
    fn heuristic(note: &Self::Note) -> Option<P::Cost>;

    /// Makes a child's note from its parent's.
    fn note(&self, parent: &Self::Note, child: Estimate<P::Cost>) -> Self::Note;

    /// Tells whether a child of this f is within the engine's bound.
    fn keeps(&self, f: P::Cost) -> bool;

    /// Puts siblings in the order in which they are to be tried.
    #[inline(always)]
    fn order(_siblings: &mut [Step<P, Self::Note>]) {}
}

/// The lowest f over the bound so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut<C> {
    pub(crate) f: C,
    /// The last step to it: a scale for costs that cannot be subtracted.
    pub(crate) step: C,
    pub(crate) any: bool,
}

impl<C: Cost> Cut<C> {
    pub(crate) const NONE: Self = Self { f: C::MAX, step: C::ZERO, any: false };

    pub(crate) fn at(f: C, step: C) -> Self {
        Self { f, step, any: true }
    }

    /// Becomes `other` if that is lower.
    pub(crate) fn lower_to(&mut self, other: Self) {
        if other.any && (other.f < self.f || !self.any) {
            *self = other;
        }
    }
}
