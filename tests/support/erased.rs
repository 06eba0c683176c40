//! Problems and searches behind `dyn`, so that each engine is compiled once for a state and a cost.

use statewalk::{Cost, Engine, ErrorKind, Limits, Problem, Search, SearchError, Sink};
use statewalk::{Solution, Stats, Successors};
use std::error::Error;
use std::hash::Hash;

/// Every test problem numbers its actions.
pub type Action = u32;
pub type Path<S, C> = Solution<S, Action, C>;

/// What `Problem` asks of a state.
pub trait State: Clone + Eq + Hash + 'static {}
impl<S: Clone + Eq + Hash + 'static> State for S {}

type Event<S, C> = Result<(Action, S, C), Box<dyn Error + Send + Sync>>;

/// A sink that hands each step or failure straight to an engine's own.
pub struct Out<'a, S, C>(&'a mut dyn FnMut(Event<S, C>));

impl<S, C> Out<'_, S, C> {
    /// Calls `fill` with an `Out` that leads to `sink`.
    pub fn over(sink: &mut impl Sink<Action, S, C>, fill: impl FnOnce(&mut Out<'_, S, C>)) {
        fill(&mut Out(&mut |event| match event {
            Ok((action, state, cost)) => sink.push(action, state, cost),
            Err(error) => sink.fail(error),
        }));
    }
}

impl<S, C> Sink<Action, S, C> for Out<'_, S, C> {
    fn push(&mut self, action: Action, state: S, cost: C) {
        (self.0)(Ok((action, state, cost)));
    }
    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        (self.0)(Err(error));
    }
}

trait DynProblem<S, C> {
    fn start(&self) -> S;
    fn steps(&self, state: &S, last: Option<&Action>, out: &mut Out<'_, S, C>);
    fn accepts(&self, state: &S) -> bool;
    fn estimate(&self, state: &S) -> C;
    fn estimate_after(&self, parent: &S, estimate: C, action: &Action, state: &S) -> C;
    fn claims_tree(&self) -> bool;
    fn owned_bytes(&self, state: &S) -> usize;
    fn number(&self, state: &S) -> Option<usize>;
}

impl<S, C, P: Problem<State = S, Action = Action, Cost = C>> DynProblem<S, C> for P {
    fn start(&self) -> S {
        self.initial()
    }
    fn steps(&self, state: &S, last: Option<&Action>, out: &mut Out<'_, S, C>) {
        match last {
            Some(last) => self.successors_after(state, last, out),
            None => self.successors(state, out),
        }
    }
    fn accepts(&self, state: &S) -> bool {
        self.is_goal(state)
    }
    fn estimate(&self, state: &S) -> C {
        self.heuristic(state)
    }
    fn estimate_after(&self, parent: &S, estimate: C, action: &Action, state: &S) -> C {
        self.heuristic_after(parent, estimate, action, state)
    }
    fn claims_tree(&self) -> bool {
        self.is_tree()
    }
    fn owned_bytes(&self, state: &S) -> usize {
        self.heap_bytes(state)
    }
    fn number(&self, state: &S) -> Option<usize> {
        self.state_index(state)
    }
}

/// Any problem with these states and costs.
pub struct Erased<'a, S, C>(&'a dyn DynProblem<S, C>);

impl<'a, S, C> Erased<'a, S, C> {
    pub fn new(problem: &'a impl Problem<State = S, Action = Action, Cost = C>) -> Self {
        Self(problem)
    }
}

impl<S: State, C: Cost> Problem for Erased<'_, S, C> {
    type State = S;
    type Action = Action;
    type Cost = C;

    fn initial(&self) -> S {
        self.0.start()
    }
    fn successors(&self, state: &S, out: &mut impl Successors<Self>) {
        Out::over(out, |out| self.0.steps(state, None, out));
    }
    fn successors_after(&self, state: &S, last: &Action, out: &mut impl Successors<Self>) {
        Out::over(out, |out| self.0.steps(state, Some(last), out));
    }
    fn is_goal(&self, state: &S) -> bool {
        self.0.accepts(state)
    }
    fn heuristic(&self, state: &S) -> C {
        self.0.estimate(state)
    }
    fn heuristic_after(&self, parent: &S, estimate: C, action: &Action, state: &S) -> C {
        self.0.estimate_after(parent, estimate, action, state)
    }
    fn is_tree(&self) -> bool {
        self.0.claims_tree()
    }
    fn heap_bytes(&self, state: &S) -> usize {
        self.0.owned_bytes(state)
    }
    fn state_index(&self, state: &S) -> Option<usize> {
        self.0.number(state)
    }
}

/// Everything that a search reported, and how it ended.
#[derive(Debug)]
pub struct Report<S, C> {
    pub paths: Vec<Path<S, C>>,
    /// `None` if the search proved that there are no more.
    pub error: Option<ErrorKind>,
    pub stats: Stats,
}

/// A `Search` of any engine.
pub trait Run<S, C> {
    fn next(&mut self, limits: &Limits) -> Result<Option<Path<S, C>>, SearchError>;
    fn count(&mut self, limits: &Limits) -> Result<u64, SearchError>;
    fn closest(&self) -> Option<Path<S, C>>;
    fn stats(&self) -> Stats;

    /// Takes every solution, with no limits.
    fn drain(&mut self) -> Report<S, C> {
        self.drain_in_slices(&mut |_| Limits::new())
    }

    /// Takes every solution. `limits` is told how many calls a limit has stopped so far.
    fn drain_in_slices(&mut self, limits: &mut dyn FnMut(usize) -> Limits) -> Report<S, C> {
        use ErrorKind::{Cancelled, ExpansionLimit, MemoryLimit, TimeLimit};
        let mut paths = Vec::new();
        let mut stops = 0;
        let error = loop {
            match self.next(&limits(stops)).map_err(|error| error.kind()) {
                Ok(Some(path)) => paths.push(path),
                Ok(None) => break None,
                Err(Cancelled | ExpansionLimit | MemoryLimit | TimeLimit) => stops += 1,
                Err(kind) => break Some(kind),
            }
            assert!(stops + paths.len() < 2_000_000, "the search does not end");
        };
        Report { paths, error, stats: self.stats() }
    }
}

impl<P: Problem<Action = Action>, E: Engine<P>> Run<P::State, P::Cost> for Search<P, E> {
    fn next(&mut self, limits: &Limits) -> Result<Option<Path<P::State, P::Cost>>, SearchError> {
        self.next_solution(limits)
    }
    fn count(&mut self, limits: &Limits) -> Result<u64, SearchError> {
        self.count_solutions(limits)
    }
    fn closest(&self) -> Option<Path<P::State, P::Cost>> {
        Search::closest(self)
    }
    fn stats(&self) -> Stats {
        Search::stats(self)
    }
}

/// The counts that do not depend on the clock or on where a search was paused.
pub fn counts(stats: Stats) -> [u64; 4] {
    [stats.expanded, stats.generated, stats.stored, stats.solutions]
}

impl<S: State + std::fmt::Debug, C: Cost> Report<S, C> {
    /// Panics unless both searches gave the same paths, counts and end.
    #[track_caller]
    pub fn assert_same_as(&self, other: &Self, context: impl std::fmt::Debug) {
        assert_eq!(self.error, other.error, "{context:?}");
        assert_eq!(self.paths.len(), other.paths.len(), "{context:?}");
        for (ours, theirs) in self.paths.iter().zip(&other.paths) {
            assert!(ours.states() == theirs.states(), "{context:?}: other states");
            assert!(ours.actions() == theirs.actions(), "{context:?}: other actions");
            assert_eq!(ours.cost(), theirs.cost(), "{context:?}");
            assert_eq!(counts(ours.stats()), counts(theirs.stats()), "{context:?}");
        }
        assert_eq!(counts(self.stats), counts(other.stats), "{context:?}");
    }
}
