//! Loopless paths in order of cost.

mod graph;
mod spur;
mod yen;

use std::fmt;

use self::yen::Yen;
use super::stream::Stream;
use crate::{Limits, Problem, SearchError, SolutionOf, Stats};

/// Lists the paths from the start to a goal that visit no state twice, the cheapest first. For the
/// k cheapest, `take(k)`.
///
/// A path ends at its first goal. It is a sequence of states, so of two actions between the same
/// states it takes the cheaper. The heuristic must never overestimate. Each further path takes at
/// most one A* search for each step of the last, by Yen's algorithm, on steps that are generated
/// only once. `limits` count from this call, over all items.
///
/// ```
/// use statewalk::analysis::loopless_paths;
/// use statewalk::{Limits, from_fn};
///
/// let ring = from_fn(0, |&n: &u8| [((n + 1) % 5, 2), ((n + 4) % 5, 3)], |&n| n == 2);
/// let paths: Vec<_> = loopless_paths(ring, &Limits::new()).take(3).collect::<Result<_, _>>()?;
/// assert_eq!(paths.iter().map(|path| path.cost()).collect::<Vec<_>>(), [4, 9]);
/// assert_eq!(paths[1].states(), [0, 4, 3, 2]);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub fn loopless_paths<P: Problem>(problem: P, limits: &Limits) -> LooplessPaths<P> {
    LooplessPaths { search: Yen::new(problem), stream: Stream::new(0, limits) }
}

/// The iterator of [`loopless_paths`]. If it stops before the paths end, its last item is one of
/// the errors of [`Search::next_solution`](crate::Search::next_solution).
#[must_use = "an iterator does nothing until it is asked"]
pub struct LooplessPaths<P: Problem> {
    search: Yen<P>,
    stream: Stream,
}

impl<P: Problem> LooplessPaths<P> {
    /// Returns the work done so far.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stream.meter.stats()
    }
}

impl<P: Problem> Iterator for LooplessPaths<P> {
    type Item = Result<SolutionOf<P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.stream.next(|meter| {
            let Some(path) = self.search.next_path(meter)? else {
                return meter.faults.check_exhaustive().map(|()| None);
            };
            let solution =
                self.search.solution(path).map_err(|error| meter.faults.fail_with(&error))?;
            meter.counts.solutions += 1;
            Ok(Some(solution.with_stats(meter.stats())))
        })
    }
}

impl<P: Problem> fmt::Debug for LooplessPaths<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LooplessPaths").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
