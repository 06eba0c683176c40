//! Best-first search: the one loop of A*, weighted A*, greedy search and Dijkstra's algorithm.
//!
//! `g` is the cost of the cheapest path known to a state, and `h` the heuristic's estimate of the
//! rest. [`BestFirst::search`] pops the open node of lowest priority, tests it, and expands it.
//! [`Frontier`] relaxes each child: if it is new, or its `g` is lower than before, it is stored and
//! pushed. Only the [`Ranking`] of `g` and `h` tells the four algorithms apart.

use super::dominance_table::{NoDominance, Pruning};
use super::expand::{LOW_ROOM, Relax};
use super::path::{PathBuilder, UnitAction};
use super::ranking::{Ranking, Reopening};
use super::run::{Reached, Run, Setup, Want};
use super::storage::{Child, Storage};
use crate::limits::Meter;
use crate::problem::cost::{larger, saturating_sum};
use crate::store::{Entry, Lookup, Node, NodeId, OpenList, Registry};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf, Workspace};

pub struct BestFirst<P: Problem, D = NoDominance> {
    pub(crate) storage: Box<Storage<P::State, P::Cost>>,
    pub(crate) action: UnitAction<P::Action>,
    frontier: Frontier<P::Cost>,
    dominance: D,
    /// The node popped last, and how far it has been dealt with.
    current: NodeId,
    stage: Stage,
    /// The greatest f that was the least on the open list at a pause.
    least_f: P::Cost,
    /// The cost of the first goal.
    found: Option<P::Cost>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Popped,
    Tested,
    Expanded,
}

impl<P: Problem, D: Pruning<P>> BestFirst<P, D> {
    /// Searches until it pops a node that it `stops_at`, or runs dry. The next call expands that
    /// node and goes on, as it does after a limit.
    #[inline(never)]
    pub(crate) fn search(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        mut stops_at: impl FnMut(NodeId, &mut Node<P::State, P::Cost>) -> bool,
    ) -> Result<Option<NodeId>, ErrorKind> {
        loop {
            if self.stage == Stage::Expanded {
                if self.storage.room < LOW_ROOM {
                    self.catch_up(problem, meter)?;
                }
                let Some(id) = self.storage.open.pop(meter)? else {
                    if self.frontier.ranking.reopens_as_a_last_resort(&meter.faults) {
                        continue;
                    }
                    return Ok(None);
                };
                // A node found again by a cheaper path has left its old entry in the open list.
                if self.storage.registry[id].is_closed() {
                    meter.deadline.poll()?;
                    continue;
                }
                (self.current, self.stage) = (id, Stage::Popped);
            }
            let id = self.current;
            if self.stage == Stage::Popped {
                let node = &mut self.storage.registry[id];
                let is_dominated = !self.dominance.admit(problem, &node.state, node.cost, meter)?;
                node.close();
                self.stage = if is_dominated { Stage::Expanded } else { Stage::Tested };
                if is_dominated {
                    meter.deadline.poll()?;
                    continue;
                }
                if stops_at(id, node) {
                    return Ok(Some(id));
                }
            }
            meter.check_limits()?;
            self.stage = Stage::Expanded;
            self.storage.expand(id, &mut self.frontier, &mut self.action, problem, meter)?;
        }
    }

    /// Relaxes the children that had to wait.
    #[inline(never)]
    fn catch_up(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.frontier.ranking.reopening == Reopening::Always
            && self.storage.is_gathering_within_key()
        {
            return Ok(());
        }
        self.storage.catch_up(&mut self.frontier, problem, meter)?;
        let heuristic = &|state: &P::State| problem.heuristic(state);
        self.frontier.ranking.reopen_if_due(&mut self.storage, heuristic, meter)
    }
}

/// Decides what becomes of a child.
struct Frontier<C> {
    ranking: Ranking<C>,
    /// The node of lowest h, and among those of lowest g.
    closest: Option<NodeId>,
    closest_h: C,
    closest_g: C,
}

impl<P: Problem> Relax<P> for Frontier<P::Cost> {
    const USES_OPEN_LIST: bool = true;

    #[inline(always)]
    fn improves(
        &mut self,
        known: &Node<P::State, P::Cost>,
        child: &Node<P::State, P::Cost>,
        step: P::Cost,
    ) -> bool {
        known.is_improved_by(child.cost, step) && (!known.is_closed() || self.ranking.reopens())
    }

    #[inline(always)]
    fn accept(
        &mut self,
        entry: Entry,
        (child, step): (Node<P::State, P::Cost>, P::Cost),
        (registry, open): (&mut Registry<P::State, P::Cost>, &mut OpenList<P::Cost>),
        problem: &P,
        meter: &mut Meter,
    ) {
        let g = child.cost;
        let Some(h) = meter.faults.estimate(problem.heuristic(&child.state)) else { return };
        let Some(priority) = self.ranking.priority(g, h, step, open, meter) else { return };
        let id = registry.store(entry, child, step, problem, meter);
        open.push(priority, id);
        if h <= self.closest_h && (h < self.closest_h || g < self.closest_g) {
            (self.closest, self.closest_h, self.closest_g) = (Some(id), h, g);
        }
    }

    #[inline(always)]
    fn inspects_children(&self) -> bool {
        self.ranking.reopening == Reopening::Deferred
    }

    fn admits(
        &mut self,
        child: &Child<P::State, P::Cost>,
        registry: &Registry<P::State, P::Cost>,
        problem: &P,
        _: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let heuristic = &|state: &P::State| problem.heuristic(state);
        self.ranking.check_consistency(child, registry, heuristic);
        Ok(true)
    }
}

impl<P: Problem, D: Pruning<P>> Run<P> for BestFirst<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        self.least_f = self.least_f_so_far(problem);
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
        let bound = self.frontier.ranking.lower_bound(self.least_f_so_far(problem))?;
        Some(self.found.unwrap_or(bound))
    }

    #[inline]
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.paths(problem).to(self.current)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.paths(problem).to_closest_of(self.frontier.closest, self.storage.waiting_starts())
    }

    fn shrink(&mut self, _: &P, meter: &mut Meter) {
        self.storage.shrink(&mut meter.memory);
    }

    fn recycle(self, workspace: &mut Workspace<P::State, P::Cost>) {
        workspace.keep(self.storage);
    }
}

impl<P: Problem, D: Pruning<P>> BestFirst<P, D> {
    #[inline]
    pub(crate) fn new(ranking: Ranking<P::Cost>, setup: Setup<'_, P>) -> Self {
        let lookup = if setup.problem.is_tree() { Lookup::Never } else { Lookup::Keyed };
        Self::with_lookup(ranking, lookup, setup)
    }

    pub(crate) fn with_lookup(
        ranking: Ranking<P::Cost>,
        lookup: Lookup,
        mut setup: Setup<'_, P>,
    ) -> Self {
        let mut storage = setup.storage_with_starts(lookup);
        let ranking =
            ranking.begin(setup.ceiling, lookup == Lookup::Keyed && !D::PRUNES, &mut storage.open);
        if UnitAction::<P::Action>::APPLIES && ranking.reopening != Reopening::Never {
            storage.registry.allow_stale_costs();
        }
        Self {
            storage,
            action: UnitAction::new(),
            frontier: Frontier {
                ranking,
                closest: None,
                closest_h: P::Cost::MAX,
                closest_g: P::Cost::MAX,
            },
            dominance: D::new(),
            current: NodeId::MAX,
            stage: Stage::Expanded,
            least_f: P::Cost::ZERO,
            found: None,
        }
    }

    pub(crate) fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, storage: &self.storage, action: &self.action }
    }

    /// The node popped last had the least f, and its g has not risen since.
    fn least_f_so_far(&self, problem: &P) -> P::Cost {
        let Storage { registry, open, .. } = &*self.storage;
        let is_needed = self.found.is_none() && self.frontier.ranking.is_by_f();
        if !is_needed || self.current >= registry.len() || !registry[self.current].is_closed() {
            return self.least_f;
        }
        let node = &registry[self.current];
        let f = match open.last_float_key() {
            Some((key, _)) => P::Cost::from_number(key).unwrap_or(P::Cost::ZERO),
            None => {
                saturating_sum(node.cost, larger(P::Cost::ZERO, problem.heuristic(&node.state)))
            }
        };
        larger(self.least_f, f)
    }
}
