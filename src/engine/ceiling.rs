//! An engine that looks no further than a given cost.

use super::run::{KeepsBest, Setup, Start};
use crate::{AStar, AnytimeBeam, Beam, BranchAndBound, IdaStar, WithDominance};
use crate::{Cost, Engine, Problem};

/// The engine `E`, dropping every path whose cost plus heuristic is above a ceiling.
///
/// It is made by `max_cost` on the engines that go by cost, and has all their other settings. If
/// the ceiling dropped anything, a search that finds no solution ends in
/// [`ErrorKind::Pruned`](crate::ErrorKind::Pruned). [`is_proof`](crate::SearchError::is_proof)
/// then tells whether nothing else was left out.
///
/// ```
/// use statewalk::{AStar, Engine, ErrorKind, from_fn};
///
/// let hops = from_fn(0, |&n| [(n + 1, 4)], |&n| n == 2);
/// assert_eq!(AStar::new().max_cost(8).weight(1.5).solve(&hops)?.cost(), 8);
/// assert_eq!(AStar::new().max_cost(7).solve(&hops).unwrap_err().kind(), ErrorKind::Pruned);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct WithMaxCost<E, C> {
    engine: E,
    ceiling: C,
}

impl<E, C: Cost> WithMaxCost<E, C> {
    #[track_caller]
    fn new(engine: E, ceiling: C) -> Self {
        assert!(ceiling >= C::ZERO, "a cost ceiling must be zero or more, not {ceiling:?}");
        Self { engine, ceiling }
    }

    /// Replaces the ceiling.
    ///
    /// # Panics
    ///
    /// If `ceiling` is negative or NaN.
    #[track_caller]
    pub fn max_cost(self, ceiling: C) -> Self {
        Self::new(self.engine, ceiling)
    }
}

impl<P: Problem, E: Engine<P>> Engine<P> for WithMaxCost<E, P::Cost> {}
impl<E: KeepsBest, C> KeepsBest for WithMaxCost<E, C> {}

impl<P: Problem, E: Start<P>> Start<P> for WithMaxCost<E, P::Cost> {
    type Run = E::Run;

    fn start(&self, setup: Setup<'_, P>) -> E::Run {
        self.engine.start(Setup { ceiling: Some(self.ceiling), ..setup })
    }
}

macro_rules! max_cost {
    ($($engine:ty),*) => {$(
        impl $engine {
            /// Reports no solution that costs more than `ceiling`, and does not look for one. If
            /// the heuristic never overestimates, the ceiling hides none within it.
            ///
            /// # Panics
            ///
            /// If `ceiling` is negative or NaN.
            #[track_caller]
            pub fn max_cost<C: Cost>(self, ceiling: C) -> WithMaxCost<Self, C> {
                WithMaxCost::new(self, ceiling)
            }
        }
    )*};
}

/// Passes settings on to the engine inside, so that they may come after the ceiling.
macro_rules! pass_on {
    ($($engine:ty: $setting:ident($($value:ident: $type:ty)?) -> $result:ty;)*) => {$(
        impl<C> WithMaxCost<$engine, C> {
            #[doc = concat!("Calls `", stringify!($setting), "` on the engine inside.")]
            #[track_caller]
            pub fn $setting(self $(, $value: $type)?) -> WithMaxCost<$result, C> {
                WithMaxCost { engine: self.engine.$setting($($value)?), ceiling: self.ceiling }
            }
        }
    )*};
}

/// For an engine that also has `with_dominance`, with its other settings.
macro_rules! beside_dominance {
    ($engine:ty $(, $setting:ident($($value:ident: $type:ty)?))*) => {
        max_cost!($engine, WithDominance<$engine>);
        pass_on!($engine: with_dominance() -> WithDominance<$engine>;);
        $(
            pass_on! {
                $engine: $setting($($value: $type)?) -> $engine;
                WithDominance<$engine>: $setting($($value: $type)?) -> WithDominance<$engine>;
            }
        )*
    };
}

beside_dominance!(AStar, weight(weight: f64));
beside_dominance!(AnytimeBeam, first_width(width: usize), max_width(width: usize));
beside_dominance!(Beam, improving());
beside_dominance!(BranchAndBound, visited(visited: crate::Visited));
max_cost!(IdaStar);
pass_on!(IdaStar: table_bytes(bytes: usize) -> IdaStar;);

#[cfg(feature = "parallel")]
mod parallel {
    use super::{Cost, WithDominance, WithMaxCost};
    use crate::{ParallelAnytimeBeam, ParallelIdaStar};

    beside_dominance!(ParallelAnytimeBeam, threads(threads: usize), first_width(width: usize), max_width(width: usize));
    max_cost!(ParallelIdaStar);
    pass_on!(ParallelIdaStar: threads(threads: usize) -> ParallelIdaStar;);
}
