//! What one depth-first engine does differently from another.

use crate::limits::Meter;
use crate::{Cost, ErrorKind, Problem};

/// A state with how it was reached, and a `label` of the engine's.
pub struct Step<P: Problem, L> {
    pub(crate) state: P::State,
    /// `None` for a start.
    pub(crate) action: Option<P::Action>,
    /// The cost of the path from the start.
    pub(crate) g: P::Cost,
    pub(crate) label: L,
    /// It stands for several actions, so what `successors_after` leaves out after its own may be
    /// needed after another.
    pub(crate) is_merged: bool,
}

impl<P: Problem, L> Step<P, L> {
    /// Becomes the cheaper of two steps from one state to another.
    pub(super) fn absorb<V: Visitor<P, Label = L>>(&mut self, other: &mut Self) {
        if other.g < self.g {
            std::mem::swap(self, other);
        }
        // A dearer step lies on no cheapest path, and may be within the bound only now and then.
        self.is_merged |= self.g == other.g || V::heuristic(&self.label).is_none();
    }
}

/// What an informed engine knows of a state.
#[derive(Clone, Copy)]
pub struct Estimate<C> {
    /// As the problem gave it, even if negative, for `heuristic_after`.
    pub(crate) h: C,
    pub(crate) f: C,
}

/// What to do at a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Expand,
    Skip,
    /// The step could show in an answer. Check its path for a cycle, then ask [`Visitor::decide`].
    Decide,
}

pub struct Verdict {
    pub(crate) is_solution: bool,
    pub(crate) expands: bool,
}

/// A method that returns a limit must have changed nothing.
pub trait Visitor<P: Problem> {
    type Label: Copy + Send;

    /// Whether [`cut_off`](Self::cut_off) is called.
    const TRACKS_CUTS: bool = false;

    /// Labels the start of this `index`, or leaves it out.
    fn start(
        &mut self,
        problem: &P,
        state: &P::State,
        index: usize,
        meter: &mut Meter,
    ) -> Option<Self::Label>;

    /// Labels a child that is a `step` from its parent. For a blind engine h is zero.
    fn label(&self, parent: &Self::Label, step: P::Cost, child: Estimate<P::Cost>) -> Self::Label;

    /// The heuristic in a label, or `None` if the engine is blind.
    fn heuristic(label: &Self::Label) -> Option<P::Cost>;

    /// Tells whether a child of this f is within the engine's bound.
    fn keeps(&self, f: P::Cost) -> bool;

    /// A child that is not kept matters only if its f is below this, or is the greatest cost.
    #[inline(always)]
    fn lowest_cut(&self) -> P::Cost {
        P::Cost::MAX
    }

    /// Learns of such a child, and of the `step` to it, on a path without a cycle.
    fn cut_off(&mut self, _f: P::Cost, _step: P::Cost) {}

    /// Puts siblings in the order in which they are to be tried.
    #[inline(always)]
    fn order(_siblings: &mut [Step<P, Self::Label>]) {}

    /// Looks at a step when its turn comes. Its path may have a cycle that is not yet noticed.
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Label>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind>;

    /// Follows [`Visit::Decide`], if the path has no cycle.
    fn decide(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Label>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Verdict, ErrorKind>;
}

/// A visitor of which each thread's part of a search can have its own.
#[cfg(feature = "parallel")]
pub(crate) trait Divisible<P: Problem>: Visitor<P> + Sized {
    fn divide(&self) -> Self;

    /// Takes in what a finished part has learnt, beyond its goals.
    fn absorb(&mut self, _part: Self) {}
}
