//! An engine that looks no further than a given cost.

use super::beam::BeamRun;
use super::best_first::BestFirst;
use super::branch_and_bound::BranchAndBoundRun;
use super::dominance_table::{DominanceTable, NoDominance};
use super::ida_star::IdaStarRun;
use super::incumbent::bound_under_ceiling;
use super::ranking::{Ranking, Reopening};
use super::run::{KeepsBest, Setup, Start};
use crate::cost::with_rounding;
use crate::meter::Meter;
use crate::store::Priority;
use crate::{AStar, AnytimeBeam, Beam, BranchAndBound, IdaStar, WithDominance};
use crate::{Cost, Dominance, Engine, Problem};

/// The engine `E`, dropping every path whose cost plus heuristic is above a ceiling.
///
/// It is made by `max_cost` on the engines that go by cost. If the ceiling dropped anything, a
/// search that finds no solution ends in [`ErrorKind::Pruned`](crate::ErrorKind::Pruned).
/// [`is_proof`](crate::SearchError::is_proof) then tells whether nothing else was left out.
///
/// ```
/// use statewalk::{AStar, Engine, ErrorKind, from_fn};
///
/// let hops = from_fn(0, |&n| [(n + 1, 4)], |&n| n == 2);
/// assert_eq!(AStar::new().max_cost(8).solve(&hops)?.cost(), 8);
/// assert_eq!(AStar::new().max_cost(7).solve(&hops).unwrap_err().kind(), ErrorKind::Pruned);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WithMaxCost<E, C> {
    engine: E,
    ceiling: C,
}

/// Gives each engine `max_cost`. Its closure starts a run from the engine and its ceiling.
macro_rules! with_max_cost {
    ($($engine:ty, [$($bound:tt)*] => $run:ty, $start:expr;)*) => {$(
        impl $engine {
            /// Reports no solution that costs more than `ceiling`, and does not look for one. If
            /// the heuristic never overestimates, the ceiling hides none within it. Call it last.
            ///
            /// # Panics
            ///
            /// If `ceiling` is negative or NaN.
            #[track_caller]
            pub fn max_cost<C: Cost>(self, ceiling: C) -> WithMaxCost<Self, C> {
                assert!(ceiling >= C::ZERO, "a cost ceiling must be zero or more, not {ceiling:?}");
                WithMaxCost { engine: self, ceiling }
            }
        }

        impl<P: $($bound)*> Engine<P> for WithMaxCost<$engine, P::Cost> {}

        impl<P: $($bound)*> Start<P> for WithMaxCost<$engine, P::Cost> {
            type Run = $run;

            fn start(&self, setup: Setup<'_, P>) -> Self::Run {
                let start: fn(Self, Setup<'_, P>) -> Self::Run = $start;
                start(*self, setup)
            }
        }
    )*};
}

/// The same, for engines whose runs have a `capped`.
macro_rules! with_capped_run {
    ($($engine:ty, [$($bound:tt)*] => $run:ty),*) => {
        with_max_cost! {$(
            $engine, [$($bound)*] => $run,
            |it, setup| it.engine.start(setup).capped(it.ceiling);
        )*}
    };
}

with_max_cost! {
    AStar, [Problem] => BestFirst<P, Self>, BestFirst::new;
    WithDominance<AStar>, [Dominance] => BestFirst<P, WithMaxCost<AStar, P::Cost>, DominanceTable<P>>,
        |it, setup| BestFirst::new(it.engine.0.max_cost(it.ceiling), setup);
}

with_capped_run! {
    AnytimeBeam, [Problem] => <AnytimeBeam as Start<P>>::Run,
    WithDominance<AnytimeBeam>, [Dominance] => <WithDominance<AnytimeBeam> as Start<P>>::Run,
    IdaStar, [Problem] => IdaStarRun<P>,
    BranchAndBound, [Problem] => BranchAndBoundRun<P, NoDominance>,
    Beam, [Problem] => BeamRun<P, NoDominance>,
    WithDominance<BranchAndBound>, [Dominance] => BranchAndBoundRun<P, DominanceTable<P>>,
    WithDominance<Beam>, [Dominance] => BeamRun<P, DominanceTable<P>>
}

#[cfg(feature = "parallel")]
with_capped_run! {
    crate::ParallelIdaStar, [Problem<State: Send, Action: Send> + Sync]
        => <crate::ParallelIdaStar as Start<P>>::Run,
    crate::ParallelAnytimeBeam, [Problem<State: Send + Sync, Action: Send> + Sync]
        => <crate::ParallelAnytimeBeam as Start<P>>::Run,
    WithDominance<crate::ParallelAnytimeBeam>, [Dominance<State: Send + Sync, Action: Send> + Sync]
        => <WithDominance<crate::ParallelAnytimeBeam> as Start<P>>::Run
}

impl<E: KeepsBest, C> KeepsBest for WithMaxCost<E, C> {}

impl<C: Cost> Ranking<C> for WithMaxCost<AStar, C> {
    const REQUEUES: bool = true;

    #[inline(always)]
    fn priority(&self, g: C, h: C, meter: &mut Meter) -> Option<Priority<C>> {
        if g.checked_add(h).is_some_and(|f| f <= with_rounding(self.ceiling)) {
            return self.engine.priority(g, h, meter);
        }
        meter.has_met_ceiling = true;
        None
    }

    fn lower_bound(&self, least_f: C) -> Option<C> {
        self.engine.lower_bound(least_f).map(|_| bound_under_ceiling(least_f, self.ceiling))
    }

    fn heuristic_weight(&self) -> f64 {
        Ranking::<C>::heuristic_weight(&self.engine)
    }

    fn reopening(&self) -> Reopening {
        Ranking::<C>::reopening(&self.engine)
    }
}
