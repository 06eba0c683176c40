//! Any engine with any settings, behind one type.

use std::fmt;
use std::sync::Arc;

use super::incumbent::Incumbent;
use super::run::{KeepsBest, Reached, Run, Setup, Start, Want};
use super::workspace::Workspace;
use crate::limits::Meter;
use crate::{ErrorKind, Problem, SearchError, SolutionOf};

/// An engine chosen at run time, made by [`Engine::boxed`](crate::Engine::boxed). It is as fast as
/// the engine inside, and can be sent to another thread. Its searches cannot, so states need not be `Send`.
///
/// It is always an [`Optimizer`](crate::Optimizer). If the engine inside is none,
/// [`optimize`](crate::Search::optimize) stops at the first solution, and gives
/// [`ErrorKind::Pruned`] unless the [lower bound](crate::Search::lower_bound) proves it cheapest.
///
/// ```
/// use statewalk::{AStar, AnytimeBeam, BranchAndBound, Engine, Limits, from_fn};
///
/// let hops = from_fn(0, |&n| [(n + 1, 3), (n + 2, 4)], |&n| n == 4);
/// for name in ["anytime", "depth-first", "astar"] {
///     let engine = match name {
///         "anytime" => AnytimeBeam::new().boxed(),
///         "depth-first" => BranchAndBound::new().max_cost(20).boxed(),
///         _ => AStar::new().boxed(),
///     };
///     let best = engine.search(&hops).optimize(&Limits::new())?;
///     assert_eq!(best.map(|best| best.cost()), Some(8));
/// }
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[must_use]
pub struct AnyEngine<'a, P: Problem>(Arc<Starter<'a, P>>);

type Starter<'a, P> = dyn Fn(Setup<'_, P>) -> Box<dyn DynRun<P> + 'a> + Send + Sync + 'a;

impl<'a, P: Problem> AnyEngine<'a, P> {
    pub(super) fn new(engine: impl Start<P, Run: 'a> + 'a) -> Self {
        Self(Arc::new(move |setup| Box::new(engine.start(setup))))
    }
}

impl<P: Problem> Clone for AnyEngine<'_, P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P: Problem> fmt::Debug for AnyEngine<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyEngine").finish_non_exhaustive()
    }
}

impl<P: Problem> KeepsBest for AnyEngine<'_, P> {}

impl<'a, P: Problem> Start<P> for AnyEngine<'a, P> {
    type Run = BoxedRun<'a, P>;

    fn start(&self, setup: Setup<'_, P>) -> BoxedRun<'a, P> {
        let incumbent = Incumbent::new(setup.problem, setup.starts.as_slice(), setup.ceiling);
        BoxedRun { run: (self.0)(setup), incumbent }
    }
}

trait DynRun<P: Problem>: Run<P> {
    fn recycle_boxed(self: Box<Self>, workspace: &mut Workspace<P::State, P::Cost>);
}

impl<P: Problem, R: Run<P>> DynRun<P> for R {
    fn recycle_boxed(self: Box<Self>, workspace: &mut Workspace<P::State, P::Cost>) {
        (*self).recycle(workspace);
    }
}

pub struct BoxedRun<'a, P: Problem> {
    run: Box<dyn DynRun<P> + 'a>,
    /// For an engine that keeps none.
    incumbent: Incumbent<P>,
}

impl<P: Problem> Run<P> for BoxedRun<'_, P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        let reached = self.run.advance(problem, meter, want)?;
        if reached == Reached::Goal && want == Want::Paths && !self.run.optimizes() {
            let solution =
                self.run.solution(problem).map_err(|error| meter.faults.fail_with(&error))?;
            self.incumbent.offer(solution, meter);
        }
        Ok(reached)
    }

    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.run.solution(problem)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.run.closest(problem)
    }

    fn incumbent(&self) -> Option<&Incumbent<P>> {
        self.run.incumbent().or(Some(&self.incumbent))
    }

    fn incumbent_mut(&mut self) -> Option<&mut Incumbent<P>> {
        self.run.incumbent_mut().or(Some(&mut self.incumbent))
    }

    fn lower_bound(&self, problem: &P) -> Option<P::Cost> {
        self.run.lower_bound(problem)
    }

    fn improves(&self) -> bool {
        self.run.improves()
    }

    fn optimizes(&self) -> bool {
        self.run.optimizes()
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        self.run.shrink(problem, meter);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        self.run.recycle_boxed(workspace);
    }
}
