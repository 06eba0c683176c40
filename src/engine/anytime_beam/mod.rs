//! Complete anytime beam search (Zhang 1998): beam searches of rising width, until one drops
//! nothing that could beat the best solution.

mod closed_list;
#[cfg(feature = "parallel")]
mod parallel;
mod run;
#[cfg(feature = "parallel")]
mod shared_layer;
mod widths;
mod worker;

#[cfg(feature = "parallel")]
pub use parallel::ParallelAnytimeBeam;
#[cfg(feature = "parallel")]
pub(super) use parallel::Threads;
pub(super) use run::{AnytimeBeamRun, OneThread};

use self::run::Settings;
use self::widths::{WidthRange, checked_width};
use super::relation::ByEquality;
use super::run::{KeepsBest, Setup, Start};
use crate::{Engine, Problem};

/// Complete anytime beam search: a good solution at once, better ones as time passes, a rising
/// [lower bound](crate::Search::lower_bound), and in the end a proof if the heuristic never
/// overestimates.
///
/// It is the engine for routing, scheduling and other dynamic programs. It repeats a beam search
/// with a wider beam each time, and holds only two layers and the paths to them. Where many states
/// come again in later layers, it also remembers those that the present beam has expanded. A beam
/// that meets the memory limit gives way to the widest that fit.
///
/// ```
/// use statewalk::{AnytimeBeam, Engine, Limits, from_fn};
///
/// // Order jobs of these lengths so that the sum of their finishing times is least.
/// let lengths = [7_u32, 2, 5, 3];
/// let orders = from_fn(0b1111_u32, |&left| {
///     let jobs = (0..4).filter(move |job| left >> job & 1 == 1);
///     jobs.map(move |job| (left ^ 1 << job, lengths[job] * left.count_ones()))
/// }, |&left| left == 0);
///
/// let mut search = AnytimeBeam::new().search(orders);
/// while let Some(better) = search.next_solution(&Limits::new())? {
///     println!("cost {}, at least {:?}", better.cost(), search.lower_bound());
/// }
/// assert_eq!(search.lower_bound(), Some(34));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct AnytimeBeam {
    widths: WidthRange,
}

impl AnytimeBeam {
    /// Returns the engine.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the width of the first beam, which is 1 by default.
    ///
    /// # Panics
    ///
    /// If `width` is zero.
    #[track_caller]
    pub fn first_width(mut self, width: usize) -> Self {
        self.widths.first = checked_width(width);
        self
    }

    /// Sets the greatest width, which also holds for the first beam. If that is too narrow for a
    /// proof, the search ends in [`ErrorKind::Pruned`](crate::ErrorKind::Pruned), and
    /// [`solve`](Engine::solve) returns the best solution found.
    ///
    /// # Panics
    ///
    /// If `width` is zero.
    #[track_caller]
    pub fn max_width(mut self, width: usize) -> Self {
        self.widths.most = checked_width(width);
        self
    }
}

impl<P: Problem> Engine<P> for AnytimeBeam {}
impl KeepsBest for AnytimeBeam {}

impl<P: Problem> Start<P> for AnytimeBeam {
    type Run = AnytimeBeamRun<P, ByEquality, OneThread>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        AnytimeBeamRun::new((*self).into(), setup)
    }
}

impl From<AnytimeBeam> for Settings<OneThread> {
    fn from(engine: AnytimeBeam) -> Self {
        Self { sharing: OneThread, widths: engine.widths }
    }
}
