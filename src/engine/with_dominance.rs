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
/// It is made by `with_dominance` on [`AStar`], [`AnytimeBeam`], [`BranchAndBound`] and [`Beam`],
/// and has all their other settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct WithDominance<E>(E);

macro_rules! with_dominance {
    ($($engine:ty, [$($bound:tt)*] => $run:ty $(, $setting:ident($($value:ident: $type:ty)?))*;)*) => {$(
        impl $engine {
            /// Also drops each state that one already taken [dominates](Dominance).
            pub fn with_dominance(self) -> WithDominance<Self> {
                WithDominance(self)
            }
        }

        impl WithDominance<$engine> {$(
            #[doc = concat!("Calls `", stringify!($setting), "` on the engine inside.")]
            #[track_caller]
            pub fn $setting(self $(, $value: $type)?) -> Self {
                Self(self.0.$setting($($value)?))
            }
        )*}

        impl<P: $($bound)*> Engine<P> for WithDominance<$engine> {}

        impl<P: $($bound)*> Start<P> for WithDominance<$engine> {
            type Run = $run;

            fn start(&self, setup: Setup<'_, P>) -> Self::Run {
                <$run>::new(self.0.into(), setup)
            }
        }
    )*};
}

with_dominance! {
    AStar, [Dominance] => BestFirst<P, DominanceTable<P>>, weight(weight: f64);
    AnytimeBeam, [Dominance] => AnytimeBeamRun<P, ByDominance, OneThread>, first_width(width: usize), max_width(width: usize);
    BranchAndBound, [Dominance] => BranchAndBoundRun<P, DominanceTable<P>>, visited(visited: crate::Visited);
    Beam, [Dominance] => BeamRun<P, DominanceTable<P>, ByDominance>, improving();
}

#[cfg(feature = "parallel")]
with_dominance! {
    crate::ParallelAnytimeBeam, [Dominance<State: Send + Sync, Action: Send> + Sync]
        => AnytimeBeamRun<P, ByDominance, super::anytime_beam::Threads>, threads(threads: usize),
        first_width(width: usize), max_width(width: usize);
}

impl<E: KeepsBest> KeepsBest for WithDominance<E> {}
