//! Starts the loop, runs it on the registry's present table, and reads its results.

use super::{BestFirst, StopsAt};
use crate::cost::{larger, saturating_sum};
use crate::engine::dominance_table::Pruning;
use crate::engine::path::{PathBuilder, UnitAction};
use crate::engine::ranking::{Ranking, Reopening};
use crate::engine::run::{Reached, Run, Setup, Want};
use crate::meter::Meter;
use crate::store::{Access, Interrupt, Lookup, NodeId, Registry, RegistryLoop};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf, Workspace};

impl<P: Problem, R: Ranking<P::Cost>, D: Pruning<P>> BestFirst<P, R, D> {
    #[inline]
    pub(crate) fn new(ranking: R, setup: Setup<'_, P>) -> Self {
        let lookup = if setup.problem.is_tree() { Lookup::Never } else { Lookup::Keyed };
        Self::with_lookup(ranking, lookup, setup)
    }

    #[inline]
    pub(crate) fn with_lookup(ranking: R, lookup: Lookup, mut setup: Setup<'_, P>) -> Self {
        let mut storage = setup.storage_with_starts(lookup);
        if R::REQUEUES && UnitAction::<P::Action>::APPLIES {
            storage.registry.allow_stale_costs();
        }
        let may_defer = lookup == Lookup::Keyed && !D::PRUNES;
        Self {
            storage,
            action: UnitAction::new(),
            reopening: if may_defer { ranking.reopening() } else { Reopening::Always },
            ranking,
            dominance: D::new(),
            looks_ahead: true,
            popped: None,
            current: 0,
            is_expanded: true,
            least_f: P::Cost::ZERO,
            found: None,
        }
    }

    pub(crate) fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, registry: &self.storage.registry, action: &self.action }
    }

    /// The node popped last had the least f, and its g has not risen since.
    #[cold]
    fn least_f_so_far(&self, problem: &P) -> P::Cost {
        let registry = &self.storage.registry;
        let is_needed = self.found.is_none() && self.ranking.lower_bound(self.least_f).is_some();
        if !is_needed || self.current >= registry.len() || !registry[self.current].is_closed() {
            return self.least_f;
        }
        let node = &registry[self.current];
        let h = larger(P::Cost::ZERO, problem.heuristic(&node.state));
        larger(self.least_f, saturating_sum(node.cost, h))
    }

    /// Searches until it pops a node that it `stops_at`, or runs dry. The next call expands that
    /// node and goes on.
    #[inline(always)]
    pub(crate) fn search(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        stops_at: impl StopsAt<P>,
    ) -> Result<Option<NodeId>, ErrorKind> {
        self.storage.give_up_large_open_list(meter);
        Loop { search: self, problem, meter, stops_at }.run_specialised(problem)
    }
}

struct Loop<'a, P: Problem, R, D, F> {
    search: &'a mut BestFirst<P, R, D>,
    problem: &'a P,
    meter: &'a mut Meter,
    stops_at: F,
}

impl<P: Problem, R: Ranking<P::Cost>, D: Pruning<P>, F: StopsAt<P>> RegistryLoop<P::State, P::Cost>
    for Loop<'_, P, R, D, F>
{
    type Output = Option<NodeId>;

    const USES_BITS: bool = false;

    #[inline(always)]
    fn registry(&self) -> Option<&Registry<P::State, P::Cost>> {
        (self.search.reopening == Reopening::Always).then_some(&self.search.storage.registry)
    }

    #[inline(always)]
    fn sample(&self) -> Option<&P::State> {
        self.search.storage.any_state()
    }

    #[inline(always)]
    fn run<A: Access>(&mut self) -> Result<Option<NodeId>, Interrupt> {
        self.search.search_by::<A>(self.problem, self.meter, &mut self.stops_at)
    }
}

impl<P: Problem, R: Ranking<P::Cost>, D: Pruning<P>> Run<P> for BestFirst<P, R, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        if self.storage.registry.len() > 0 {
            self.least_f = self.least_f_so_far(problem);
        }
        let goal = self.search(problem, meter, |_, node| {
            // The mark keeps a goal that is reopened from being reported again.
            let is_new =
                problem.is_goal(&node.state) && node.parent().is_some() && !node.is_marked();
            if is_new {
                node.mark();
            }
            is_new
        });
        let Some(goal) = goal? else {
            self.least_f = P::Cost::MAX;
            return Ok(Reached::End);
        };
        self.found.get_or_insert(self.storage.registry[goal].cost);
        Ok(Reached::Goal)
    }

    fn lower_bound(&self, problem: &P) -> Option<P::Cost> {
        let bound = self.ranking.lower_bound(self.least_f_so_far(problem))?;
        Some(self.found.unwrap_or(bound))
    }

    #[inline]
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.paths(problem).to(self.current)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.paths(problem).to_closest(self.storage.waiting_starts())
    }

    fn shrink(&mut self, _: &P, meter: &mut Meter) {
        self.storage.shrink(meter);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        workspace.keep(self.storage);
    }
}
