//! What [`Search`](crate::Search) needs of an engine. The module is private, which seals
//! [`Engine`](crate::Engine).

use std::hash::Hash;

use super::incumbent::Incumbent;
use super::storage::{Child, Storage};
use super::workspace::Workspace;
use crate::limits::Meter;
use crate::store::{Budgeted, FastSet, Key, Lookup, Node};
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf};

/// An engine's settings, from which searches start.
pub trait Start<P: Problem>: Send + Sync {
    /// A search in progress.
    type Run: Run<P>;

    /// Prepares a search.
    fn start(&self, setup: Setup<'_, P>) -> Self::Run;
}

/// The distinct states that a search starts from. A single one needs no allocation.
pub struct Starts<S> {
    only: Option<S>,
    many: Vec<S>,
}

impl<S: Eq + Hash> Starts<S> {
    #[inline]
    pub(crate) fn one(start: S) -> Self {
        Self { only: Some(start), many: Vec::new() }
    }

    /// Keeps the first of each state.
    pub(crate) fn distinct(states: impl IntoIterator<Item = S>) -> Self {
        let mut states = states.into_iter().fuse();
        let (only, second) = (states.next(), states.next());
        if second.is_none() {
            return Self { only, many: Vec::new() };
        }
        let mut many: Vec<S> = only.into_iter().chain(second).chain(states).collect();
        let mut seen = FastSet::default();
        let is_first: Vec<bool> = many.iter().map(|state| seen.insert(state)).collect();
        let mut is_first = is_first.into_iter();
        many.retain(|_| is_first.next() == Some(true));
        many.shrink_to_fit();
        Self { only: None, many }
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[S] {
        if self.only.is_some() { self.only.as_slice() } else { &self.many }
    }
}

/// All that a run is made from.
pub struct Setup<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) starts: Starts<P::State>,
    pub(crate) workspace: &'a mut Workspace<P::State, P::Cost>,
    pub(crate) meter: &'a mut Meter,
    /// What `max_cost` has set.
    pub(crate) ceiling: Option<P::Cost>,
}

impl<'a, P: Problem> Setup<'a, P> {
    #[inline]
    pub(crate) fn new(
        problem: &'a P,
        starts: Starts<P::State>,
        workspace: &'a mut Workspace<P::State, P::Cost>,
        meter: &'a mut Meter,
    ) -> Self {
        Self { problem, starts, workspace, meter, ceiling: None }
    }

    /// Takes the starts and books their memory.
    pub(super) fn take_starts(&mut self) -> Vec<P::State> {
        let many = std::mem::take(&mut self.starts.many);
        let starts = self.starts.only.take().map_or(many, |only| vec![only]);
        self.meter.memory.charge(starts.bytes());
        starts.iter().for_each(|start| {
            self.meter.memory.charge_state(start, self.problem.heap_bytes(start))
        });
        starts
    }

    /// Takes the workspace's storage, which [`Run::recycle`] gives back.
    #[inline]
    pub(super) fn storage(&mut self, lookup: Lookup) -> Box<Storage<P::State, P::Cost>> {
        self.workspace.by_cost[0].take(lookup, self.meter)
    }

    /// Like [`storage`](Self::storage), with the starts as its first children. What they own is
    /// booked when they are stored.
    #[inline]
    pub(super) fn storage_with_starts(
        &mut self,
        lookup: Lookup,
    ) -> Box<Storage<P::State, P::Cost>> {
        let mut storage = self.storage(lookup);
        self.meter.memory.charge(self.starts.many.len() * size_of::<Child<P::State, P::Cost>>());
        while let Some(start) = self.starts.only.take().or_else(|| self.starts.many.pop()) {
            let hash = Key::of(&start, self.problem).hash();
            storage.waiting.push(Child {
                node: Node::new(start, P::Cost::ZERO, None),
                step: P::Cost::ZERO,
                hash,
            });
        }
        storage
    }
}

/// An engine whose runs answer [`Run::best`], which makes it an [`Optimizer`](crate::Optimizer).
pub trait KeepsBest {}

/// A search in progress. After a limit it must be able to go on as if it had never stopped.
pub trait Run<P: Problem> {
    /// Works until it reaches a goal that is not a start; `Search` reports those itself.
    fn advance(&mut self, problem: &P, meter: &mut Meter, want: Want)
    -> Result<Reached, ErrorKind>;

    /// Builds the path to the goal that `advance` has just reached.
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, SearchError>;

    /// Builds the path to the most promising state stored.
    fn closest(&self, _problem: &P) -> Option<SolutionOf<P>> {
        None
    }

    /// Where the engine keeps its cheapest solution so far, if it does.
    fn incumbent(&self) -> Option<&Incumbent<P>> {
        None
    }

    /// The same, to change.
    fn incumbent_mut(&mut self) -> Option<&mut Incumbent<P>> {
        None
    }

    /// The cheapest solution so far, if the engine keeps it.
    fn best<'a>(&'a self) -> Option<&'a SolutionOf<P>>
    where
        P: 'a,
    {
        self.incumbent()?.solution()
    }

    /// As [`Search::lower_bound`](crate::Search::lower_bound), but for starts that are goals.
    fn lower_bound(&self, _problem: &P) -> Option<P::Cost> {
        None
    }

    /// Tells whether each solution beats the one before, so that the last is the answer.
    fn improves(&self) -> bool {
        false
    }

    /// Tells whether running to the end leaves the cheapest solution as the best.
    fn optimizes(&self) -> bool {
        self.incumbent().is_some()
    }

    /// Frees what only speed needs, because the memory limit was reached.
    fn shrink(&mut self, _problem: &P, _meter: &mut Meter) {}

    /// Gives back what was taken from the workspace.
    fn recycle(self, _workspace: &mut Workspace<P::State, P::Cost>)
    where
        Self: Sized,
    {
    }
}

/// What the caller does with goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Takes their paths, so they must come in the engine's order.
    Paths,
    /// Only counts them.
    Count,
}

/// Where [`Run::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    /// A goal not reported before.
    Goal,
    /// The end: nothing is left to try.
    End,
}
