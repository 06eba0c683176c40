//! An engine that drops dominated states.

use super::anytime_beam::{AnytimeBeamRun, OneThread};
use super::beam::BeamRun;
use super::best_first::BestFirst;
use super::branch_and_bound::BranchAndBoundRun;
use super::dominance_table::DominanceTable;
use super::relation::ByDominance;
use super::run::{KeepsBest, Setup, Start};
use crate::{AStar, AnytimeBeam, Beam, BranchAndBound, Dominance, Engine};

/// The engine `E`, dropping the states that a problem's [`Dominance`] allows it to.
///
/// It is made by `with_dominance` on [`AStar`], [`AnytimeBeam`], [`BranchAndBound`] and [`Beam`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WithDominance<E>(pub(super) E);

macro_rules! with_dominance {
    ($($engine:ty, [$($bound:tt)*] => $run:ty),*) => {$(
        impl $engine {
            /// Also drops each state that one already taken [dominates](Dominance). Call it after
            /// the other settings, and before `max_cost`.
            pub fn with_dominance(self) -> WithDominance<Self> {
                WithDominance(self)
            }
        }

        impl<P: $($bound)*> Engine<P> for WithDominance<$engine> {}

        impl<P: $($bound)*> Start<P> for WithDominance<$engine> {
            type Run = $run;

            fn start(&self, setup: Setup<'_, P>) -> Self::Run {
                <$run>::new(self.0, setup)
            }
        }
    )*};
}

with_dominance!(
    AStar, [Dominance] => BestFirst<P, AStar, DominanceTable<P>>,
    AnytimeBeam, [Dominance] => AnytimeBeamRun<P, ByDominance, OneThread>,
    BranchAndBound, [Dominance] => BranchAndBoundRun<P, DominanceTable<P>>,
    Beam, [Dominance] => BeamRun<P, DominanceTable<P>>
);

#[cfg(feature = "parallel")]
with_dominance!(
    crate::ParallelAnytimeBeam, [Dominance<State: Send + Sync, Action: Send> + Sync]
        => AnytimeBeamRun<P, ByDominance, super::anytime_beam::Threads>
);

impl<E: KeepsBest> KeepsBest for WithDominance<E> {}
