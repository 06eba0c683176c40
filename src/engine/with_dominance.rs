//! An engine that drops dominated states.

use super::beam::BeamRun;
use super::best_first::BestFirst;
use super::branch_and_bound::BranchAndBoundRun;
use super::dominance_table::DominanceTable;
use super::run::{KeepsBest, Setup, Start};
use crate::{AStar, Beam, BranchAndBound, Dominance, Engine};

/// The engine `E`, dropping the states that a problem's [`Dominance`] allows it to.
///
/// It is made by `with_dominance` on [`AStar`], [`BranchAndBound`] and [`Beam`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WithDominance<E>(pub(super) E);

macro_rules! with_dominance {
    ($($engine:ty => $run:ty),*) => {$(
        impl $engine {
            /// Also drops each state that one already taken [dominates](Dominance). Call it after
            /// the other settings, and before `max_cost`.
            pub fn with_dominance(self) -> WithDominance<Self> {
                WithDominance(self)
            }
        }

        impl<P: Dominance> Engine<P> for WithDominance<$engine> {}

        impl<P: Dominance> Start<P> for WithDominance<$engine> {
            type Run = $run;

            fn start(&self, setup: Setup<'_, P>) -> Self::Run {
                <$run>::new(self.0, setup)
            }
        }
    )*};
}

with_dominance!(
    AStar => BestFirst<P, AStar, DominanceTable<P>>,
    BranchAndBound => BranchAndBoundRun<P, DominanceTable<P>>,
    Beam => BeamRun<P, DominanceTable<P>>
);

impl<E: KeepsBest> KeepsBest for WithDominance<E> {}
