//! Every engine that stores states, as a value.

use crate::query::{Label, Place, Query};
use crate::support::erased::counts;
use statewalk::{AStar, Beam, Bfs, Bidirectional, BranchAndBound, Dfs, Engine, Greedy, Visited};
use statewalk::{ErrorKind, Limits, Problem, Search, SearchError, Solution, Stats};
use std::fmt::Debug;

pub type Workspace = statewalk::Workspace<Place, u32>;
pub type Path<A> = Solution<Place, A, u32>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    AStar,
    Weighted(f64),
    Greedy,
    Bfs,
    Dfs,
    Beam(usize),
    FewestActions,
    LeastCost,
    BranchAndBound,
}

/// No layer of these tests fills it.
pub const WIDE_BEAM: Method = Method::Beam(1 << 20);

pub const ALL: [Method; 10] = [
    Method::AStar,
    Method::Weighted(1.5),
    Method::Greedy,
    Method::Bfs,
    Method::Dfs,
    Method::Beam(2),
    WIDE_BEAM,
    Method::FewestActions,
    Method::LeastCost,
    Method::BranchAndBound,
];

/// Those that end soon on a large grid, and store much of it.
pub fn scalable() -> impl Iterator<Item = Method> {
    ALL.into_iter().filter(|method| !matches!(method, Method::Beam(2) | Method::BranchAndBound))
}

macro_rules! with_engine {
    ($method:expr, |$engine:ident| $body:expr) => {
        match $method {
            Method::AStar => with_engine!($engine = AStar::new(), $body),
            Method::Weighted(weight) => with_engine!($engine = AStar::new().weight(weight), $body),
            Method::Greedy => with_engine!($engine = Greedy::new(), $body),
            Method::Bfs => with_engine!($engine = Bfs::new(), $body),
            Method::Dfs => with_engine!($engine = Dfs::new(), $body),
            Method::Beam(width) => with_engine!($engine = Beam::new(width), $body),
            Method::FewestActions => with_engine!($engine = Bidirectional::fewest_actions(), $body),
            Method::LeastCost => with_engine!($engine = Bidirectional::least_cost(), $body),
            Method::BranchAndBound => {
                with_engine!($engine = BranchAndBound::new().visited(Visited::Hash), $body)
            }
        }
    };
    ($engine:ident = $value:expr, $body:expr) => {{
        let $engine = $value;
        $body
    }};
}

impl Method {
    pub fn solve<A: Label>(
        self,
        query: &Query<'_, A>,
        limits: &Limits,
    ) -> Result<Path<A>, SearchError> {
        with_engine!(self, |engine| engine.solve_within(query, limits))
    }

    pub fn solve_in<A: Label>(
        self,
        workspace: &mut Workspace,
        query: &Query<'_, A>,
        limits: &Limits,
    ) -> Result<Path<A>, SearchError> {
        with_engine!(self, |engine| engine.solve_in(workspace, query, limits))
    }

    pub fn search<'a, A: Label>(self, query: &'a Query<'_, A>) -> Box<dyn Run<A> + 'a> {
        with_engine!(self, |engine| Box::new(engine.search(query)))
    }

    pub fn search_in<'a, A: Label>(
        self,
        workspace: Workspace,
        query: &'a Query<'_, A>,
    ) -> Box<dyn Run<A> + 'a> {
        with_engine!(self, |engine| Box::new(engine.search_in(workspace, query)))
    }

    /// Panics unless `outcome` is what the engine promises for `query`, by the map's own distances.
    #[track_caller]
    pub fn assert_keeps_promise<A: Label>(
        self,
        query: &Query<'_, A>,
        outcome: &Result<Path<A>, SearchError>,
    ) {
        let context = (self, query.index);
        let counts_actions = matches!(self, Self::Bfs | Self::FewestActions);
        let length = |cost: u32| if counts_actions { 1 } else { cost.into() };
        let distances = query.map.distances(&[query.start], length);
        let least = query.goals.iter().filter_map(|&goal| distances[goal as usize]).min();
        let path = match outcome.as_ref().map_err(SearchError::kind) {
            Ok(path) => path,
            Err(ErrorKind::Pruned) if self == Self::Beam(2) => return,
            Err(kind) => {
                return assert_eq!((kind, least), (ErrorKind::NoSolution, None), "{context:?}");
            }
        };
        query.assert_replays(path, context);
        assert!(query.is_goal(path.goal()), "{context:?}");
        let (least, cost) = (least.expect("the oracle finds a path"), u128::from(path.cost()));
        match self {
            Self::AStar | Self::LeastCost | Self::BranchAndBound => {
                assert_eq!(cost, least, "{context:?}");
            }
            Self::Bfs | Self::FewestActions => {
                assert_eq!(path.actions().len() as u128, least, "{context:?}");
            }
            Self::Weighted(weight) => {
                assert!(cost as f64 <= weight * least as f64, "{context:?}: {cost} for {least}");
            }
            Self::Greedy | Self::Dfs | Self::Beam(_) => {}
        }
    }
}

/// The cost, or why there is none.
pub fn verdict<A>(outcome: &Result<Path<A>, SearchError>) -> Result<u32, ErrorKind> {
    outcome.as_ref().map(Path::cost).map_err(SearchError::kind)
}

/// A `Search` of any engine.
pub trait Run<A> {
    fn next(&mut self, limits: &Limits) -> Result<Option<Path<A>>, SearchError>;
    fn closest(&self) -> Option<Path<A>>;
    fn stats(&self) -> Stats;
    fn into_workspace(self: Box<Self>) -> Workspace;

    /// Takes every solution, with no limits.
    fn drain(&mut self) -> Report {
        self.drain_in_slices(&|_| Limits::new())
    }

    /// Takes every solution. `limits` is told how many calls a limit has stopped so far.
    fn drain_in_slices(&mut self, limits: &dyn Fn(usize) -> Limits) -> Report {
        let (mut paths, mut stops) = (Vec::new(), 0);
        let error = loop {
            match self.next(&limits(stops)).map_err(|error| error.kind()) {
                Ok(Some(path)) => paths.push((path.cost(), path.into_states())),
                Err(kind) if kind.is_limit() => stops += 1,
                end => break end.err(),
            }
            assert!(stops + paths.len() < 2_000_000, "the search does not end");
        };
        Report { paths, error, counts: counts(self.stats()) }
    }
}

impl<P: Problem<State = Place, Cost = u32>, E: Engine<P>> Run<P::Action> for Search<P, E> {
    fn next(&mut self, limits: &Limits) -> Result<Option<Path<P::Action>>, SearchError> {
        self.next_solution(limits)
    }
    fn closest(&self) -> Option<Path<P::Action>> {
        Search::closest(self)
    }
    fn stats(&self) -> Stats {
        Search::stats(self)
    }
    fn into_workspace(self: Box<Self>) -> Workspace {
        Search::into_workspace(*self)
    }
}

/// Everything that a search reported, and how it ended.
pub struct Report {
    paths: Vec<(u32, Vec<Place>)>,
    error: Option<ErrorKind>,
    counts: [u64; 4],
}

impl Report {
    #[track_caller]
    pub fn assert_same_as(&self, other: &Self, context: impl Debug) {
        let costs = |report: &Self| report.paths.iter().map(|path| path.0).collect::<Vec<_>>();
        assert_eq!((costs(self), self.error), (costs(other), other.error), "{context:?}");
        assert!(self.paths == other.paths, "{context:?}: other states");
        assert_eq!(self.counts, other.counts, "{context:?}");
    }
}

type Slicing = Box<dyn Fn(usize) -> Limits>;

/// Ways to cut a search into slices, by the number of stops so far. `scale` sets their size.
pub fn slicings(scale: usize) -> [(&'static str, Slicing); 4] {
    let expansions = move |stops: usize| Limits::new().expansions((1 + stops % scale) as u64);
    let memory = move |stops: usize| Limits::new().memory(stops * stops * scale);
    // A slice of next to no time may do nothing, so some slices are sure to advance.
    let time = move |stops: usize| match stops % 4 {
        3 => expansions(stops),
        kind => Limits::new().time(std::time::Duration::from_nanos((kind * scale * 100) as u64)),
    };
    let squeezed = move |stops: usize| match stops % 8 {
        5 => Limits::new().memory(0),
        _ => expansions(stops),
    };
    [
        ("expansions", Box::new(expansions)),
        ("memory", Box::new(memory)),
        ("time", Box::new(time)),
        ("squeezed", Box::new(squeezed)),
    ]
}

/// The least memory limit under which `method` solves `query`, to within a kilobyte.
pub fn least_memory(method: Method, query: &Query<'_>) -> usize {
    let kilobytes: Vec<usize> = (0..1 << 14).collect();
    let fails = |&size: &usize| method.solve(query, &Limits::new().memory(size << 10)).is_err();
    kilobytes.partition_point(fails) << 10
}
