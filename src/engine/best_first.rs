//! Best-first search: the one loop of A*, weighted A*, greedy search and Dijkstra's algorithm.
//!
//! `g` is the cost of the cheapest path known to a state, and `h` the heuristic's estimate of the
//! rest. The loop pops the open node of lowest priority, tests it, and expands it. It relaxes each
//! child: one that is new, or whose `g` is lower than before, is stored and pushed. Only the
//! [`Ranking`] of `g` and `h` tells the four algorithms apart.

use std::error::Error;
use std::hash::Hash;

use super::dominance_table::{NoDominance, Pruning};
use super::expand::expand_from;
use super::path::{PathBuilder, UnitAction};
use super::ranking::{Ranking, Reopening};
use super::run::{Reached, Run, Setup, Want};
use super::storage::{Child, Storage, is_flat};
use crate::limits::Meter;
use crate::problem::cost::{larger, saturating_sum};
use crate::store::{Entry, Key, Lookup, Node, NodeId};
use crate::{Cost, ErrorKind, Problem, SearchError, Sink, SolutionOf, Workspace};

pub struct BestFirst<P: Problem, D = NoDominance> {
    pub(crate) storage: Box<Storage<P::State, P::Cost>>,
    pub(crate) action: UnitAction<P::Action>,
    pub(super) dominance: D,
    pub(super) progress: Progress<P::Cost>,
}

pub(super) struct Progress<C> {
    frontier: Frontier<C>,
    /// The node popped last, and what is to be done next.
    current: NodeId,
    next: Step,
    /// The greatest f that was the least on the open list at a pause.
    least_f: C,
    /// The cost of the first goal.
    found: Option<C>,
}

/// Where in the loop a search that was stopped goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Pop,
    Test,
    Expand,
}

impl<P: Problem, D: Pruning<P>> BestFirst<P, D> {
    /// Searches until it pops a node that it `stops_at`, or runs dry. The next call goes on from
    /// there, as it does after a limit.
    #[inline(never)]
    pub(crate) fn search(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        mut stops_at: impl FnMut(NodeId, &mut Node<P::State, P::Cost>) -> bool,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let Self { storage, action, dominance, progress } = self;
        let Progress { frontier, current, next, .. } = progress;
        let storage = &mut **storage;
        let mut resumes = std::mem::replace(next, Step::Pop);
        if resumes == Step::Pop {
            frontier.catch_up(storage, problem, meter)?;
        }
        loop {
            let step = std::mem::replace(&mut resumes, Step::Pop);
            if step == Step::Pop {
                match storage.open.pop_nearest(storage.registry.costs(), meter)? {
                    Some(id) => *current = id,
                    None if frontier.ranking.is_reopening_due(&meter.faults) => {
                        frontier.catch_up(storage, problem, meter)?;
                        continue;
                    }
                    None => return Ok(None),
                }
            }
            let (id, node) = (*current, &mut storage.registry[*current]);
            if step != Step::Expand {
                // A node found again by a cheaper path has left its old entry in the open list.
                let is_spent = node.is_closed()
                    || !dominance
                        .admit(problem, &node.state, node.cost, meter)
                        .inspect_err(|_| *next = Step::Test)?;
                node.close();
                if is_spent {
                    meter.deadline.poll()?;
                    if !storage.waiting.is_empty() {
                        frontier.catch_up(storage, problem, meter)?;
                    }
                    continue;
                }
                if stops_at(id, node) {
                    *next = Step::Expand;
                    return Ok(Some(id));
                }
            }
            meter.check_limits().inspect_err(|_| *next = Step::Expand)?;
            if const { is_flat::<P::State>() } {
                let (state, g) = (node.state.clone(), node.cost);
                let parent = node.parent().filter(|_| storage.passes_parents);
                let parent = parent.map(|parent| storage.registry[parent].state.clone());
                let mut sink = RelaxingSink {
                    parent: id,
                    g,
                    generated: 0,
                    action: UnitAction::new(),
                    frontier,
                    storage,
                    problem,
                    meter,
                };
                expand_from(problem, &state, parent.as_ref(), &mut sink);
                action.learn_from(sink.action);
                meter.counts.generated += sink.generated;
                meter.counts.expanded += 1;
                meter.faults.check()?;
            } else {
                // A copy of this state would be dear, so its children wait until it is not in use.
                storage.expand(id, action, problem, meter)?;
            }
            if !storage.waiting.is_empty() {
                frontier.line_up_children(storage, &|state| problem.heuristic(state));
                frontier.catch_up(storage, problem, meter)?;
            }
        }
    }
}

/// Relaxes each child as it comes. One that needs a table to grow, and all after it, must wait.
struct RelaxingSink<'a, P: Problem> {
    parent: NodeId,
    g: P::Cost,
    generated: u64,
    action: UnitAction<P::Action>,
    frontier: &'a mut Frontier<P::Cost>,
    storage: &'a mut Storage<P::State, P::Cost>,
    problem: &'a P,
    meter: &'a mut Meter,
}

impl<P: Problem> Sink<P::Action, P::State, P::Cost> for RelaxingSink<'_, P> {
    #[inline(always)]
    fn push(&mut self, action: P::Action, state: P::State, step: P::Cost) {
        self.generated += 1;
        self.action.learn(action);
        let Some(g) = self.meter.faults.extend(self.g, step) else { return };
        let (key, storage) = (Key::of(&state, self.problem), &mut *self.storage);
        if !storage.registry.is_plain_duplicate(&state, g, key, storage.sight) {
            self.relax_or_defer(state, g, step);
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}

impl<P: Problem> RelaxingSink<'_, P> {
    /// It stands apart so that the loop of `successors` stays small.
    #[inline(never)]
    fn relax_or_defer(&mut self, state: P::State, g: P::Cost, step: P::Cost) {
        let Self { frontier, storage, problem, meter, .. } = self;
        let key = Key::of(&state, *problem);
        let child = Child::new(state, g, step, Some(self.parent), key);
        if storage.room > 0
            && let Some(entry) = storage.registry.glance(&child.node.state, key, storage.sight)
        {
            storage.room -= 1;
            frontier.relax(entry, child, storage, *problem, meter);
        } else {
            storage.defer(child, &mut meter.faults);
        }
    }
}

/// Decides what becomes of a child.
struct Frontier<C> {
    ranking: Ranking<C>,
    /// The lowest h, and the g and the id of the cheapest node that has it.
    closest: (C, C, NodeId),
}

impl<C: Cost> Frontier<C> {
    /// Stores and pushes a child if it is new or has found a cheaper path.
    #[inline(always)]
    fn relax<P: Problem<Cost = C>>(
        &mut self,
        entry: Entry,
        child: Child<P::State, C>,
        storage: &mut Storage<P::State, C>,
        problem: &P,
        meter: &mut Meter,
    ) {
        let g = child.node.cost;
        if let Entry::Known(id) = entry {
            let known = &storage.registry[id];
            if !known.is_improved_by(g, child.step)
                || (known.is_closed() && !self.ranking.reopens())
            {
                return;
            }
            if known.is_closed()
                && UnitAction::<P::Action>::APPLIES
                && !storage.registry.keeps_path_costs()
            {
                (storage.needs_path_costs, storage.room) = (true, 0);
                return storage.defer(child, &mut meter.faults);
            }
        }
        let Some(h) = meter.faults.estimate(problem.heuristic(&child.node.state)) else { return };
        let Some(priority) = self.ranking.priority(g, h, child.step, &storage.open, meter) else {
            return;
        };
        let id = storage.registry.store(entry, child.node, child.step, problem, meter);
        storage.open.push(priority, id);
        if h <= self.closest.0 && (h < self.closest.0 || g < self.closest.1) {
            self.closest = (h, g, id);
        }
    }

    /// Does what had to wait: relaxes the children that do, and reopens nodes if that is due.
    #[inline(never)]
    fn catch_up<P: Problem<Cost = C>>(
        &mut self,
        storage: &mut Storage<P::State, C>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if storage.has_gathered {
            if storage.is_gathering_within_key() {
                return Ok(());
            }
            storage.drop_duplicates();
        }
        while let Some((entry, child)) = storage.next_child::<true>(problem, meter)? {
            self.relax(entry, child, storage, problem, meter);
        }
        meter.faults.check()?;
        if let Reopening::Due(_) = self.ranking.reopening {
            self.ranking.reopen(storage, &|state| problem.heuristic(state), meter)?;
        }
        Ok(())
    }

    /// Puts the first of a node's waiting children last, where it is taken first. A weighted search
    /// checks the steps to them, and a large one leaves them to wait for more.
    #[inline(never)]
    fn line_up_children<S: Clone + Eq + Hash>(
        &mut self,
        storage: &mut Storage<S, C>,
        heuristic: &dyn Fn(&S) -> C,
    ) {
        if self.ranking.reopening == Reopening::Deferred {
            self.ranking.check_consistency(storage, heuristic);
        } else if storage.registry.is_large() {
            storage.has_gathered = true;
            return;
        } else {
            storage.keeps_duplicates = false;
        }
        storage.waiting.reverse();
    }
}

impl<P: Problem, D: Pruning<P>> Run<P> for BestFirst<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter, _: Want) -> Result<Reached, ErrorKind> {
        self.progress.least_f = self.least_f_so_far(problem);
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
            self.progress.least_f = P::Cost::MAX;
            return Ok(Reached::End);
        };
        self.progress.found.get_or_insert(self.storage.registry[goal].cost);
        Ok(Reached::Goal)
    }

    fn lower_bound(&self, problem: &P) -> Option<P::Cost> {
        let bound = self.progress.frontier.ranking.lower_bound(self.least_f_so_far(problem))?;
        Some(self.progress.found.unwrap_or(bound))
    }

    #[inline]
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.paths(problem).to(self.progress.current)
    }

    fn closest(&self, problem: &P) -> Option<SolutionOf<P>> {
        self.paths(problem).to_closest_of(
            (self.storage.registry.len() > 0).then_some(self.progress.frontier.closest.2),
            self.storage.waiting_starts(),
        )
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
        if ranking.reopening == Reopening::Deferred {
            storage.keep_duplicates();
        }
        if UnitAction::<P::Action>::APPLIES && ranking.reopening != Reopening::Never {
            storage.registry.allow_stale_costs();
        }
        Self {
            storage,
            action: UnitAction::new(),
            dominance: D::new(),
            progress: Progress {
                frontier: Frontier { ranking, closest: (P::Cost::MAX, P::Cost::MAX, 0) },

                current: NodeId::MAX,
                next: Step::Pop,
                least_f: P::Cost::ZERO,
                found: None,
            },
        }
    }

    pub(crate) fn paths<'a>(&'a self, problem: &'a P) -> PathBuilder<'a, P> {
        PathBuilder { problem, storage: &self.storage, action: &self.action }
    }

    /// The node popped last had the least f, and its g has not risen since.
    fn least_f_so_far(&self, problem: &P) -> P::Cost {
        let Storage { registry, open, .. } = &*self.storage;
        let is_needed = self.progress.found.is_none() && self.progress.frontier.ranking.is_by_f();
        if !is_needed
            || self.progress.current >= registry.len()
            || !registry[self.progress.current].is_closed()
        {
            return self.progress.least_f;
        }
        let node = &registry[self.progress.current];
        let f = match open.last_float_key() {
            Some((key, _)) => P::Cost::from_number(key).unwrap_or(P::Cost::ZERO),
            None => {
                saturating_sum(node.cost, larger(P::Cost::ZERO, problem.heuristic(&node.state)))
            }
        };
        larger(self.progress.least_f, f)
    }
}
