//! Every engine and setting as a value, so that one test runs them all.

use super::erased::{Action, Erased, Path, Run, State};
use statewalk::{AStar, Bfs, Cost, Dfs, Engine, Greedy, IdaStar};
use statewalk::{Limits, Problem, SearchError, Visited};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Config {
    Bfs(Visited),
    Dfs(Visited),
    DfsWithin(Visited, usize),
    Greedy,
    AStar,
    Weighted(f64),
    IdaStar,
    /// With a transposition table of this many bytes.
    IdaTable(usize),
}

pub const VISITED: [Visited; 4] = [Visited::Hash, Visited::List, Visited::Path, Visited::None];

pub const IDA_TABLE: Config = Config::IdaTable(1 << 26);

/// Each engine as `new` makes it.
pub const DEFAULTS: [Config; 5] = [
    Config::Bfs(Visited::Hash),
    Config::Dfs(Visited::Hash),
    Config::Greedy,
    Config::AStar,
    Config::IdaStar,
];

/// The engines that promise the least cost.
pub const OPTIMAL: [Config; 4] =
    [Config::AStar, Config::IdaStar, IDA_TABLE, Config::IdaTable(1000)];

/// Every engine in every visited mode. The depth limit is too deep to drop anything.
pub fn all() -> impl Iterator<Item = Config> {
    let blind = VISITED.into_iter().flat_map(|visited| {
        [Config::Bfs(visited), Config::Dfs(visited), Config::DfsWithin(visited, 1 << 30)]
    });
    blind
        .chain([Config::Greedy, Config::AStar, Config::Weighted(1.5), Config::IdaStar])
        .chain([IDA_TABLE])
}

/// Those that end on a space with cycles.
pub fn cycle_safe() -> impl Iterator<Item = Config> {
    all().filter(|config| config.visited() != Visited::None)
}

/// Those that read the heuristic.
pub fn informed() -> impl Iterator<Item = Config> {
    all().filter(|config| config.is_informed())
}

/// Evaluates `$body` with `$engine` bound to the engine that `$config` describes.
macro_rules! with_engine {
    ($config:expr, |$engine:ident| $body:expr) => {
        match $config {
            Config::Bfs(visited) => with_engine!($engine = Bfs::new().visited(visited), $body),
            Config::Dfs(visited) => with_engine!($engine = Dfs::new().visited(visited), $body),
            Config::DfsWithin(visited, depth) => {
                with_engine!($engine = Dfs::new().visited(visited).max_depth(depth), $body)
            }
            Config::Greedy => with_engine!($engine = Greedy::new(), $body),
            Config::AStar => with_engine!($engine = AStar::new(), $body),
            Config::Weighted(weight) => with_engine!($engine = AStar::new().weight(weight), $body),
            Config::IdaStar => with_engine!($engine = IdaStar::new(), $body),
            Config::IdaTable(bytes) => {
                with_engine!($engine = IdaStar::new().table_bytes(bytes), $body)
            }
        }
    };
    ($engine:ident = $value:expr, $body:expr) => {{
        let $engine = $value;
        $body
    }};
}

impl Config {
    /// How the engine tells that it has been somewhere before.
    pub fn visited(self) -> Visited {
        match self {
            Self::Bfs(visited) | Self::Dfs(visited) | Self::DfsWithin(visited, _) => visited,
            Self::Greedy | Self::AStar | Self::Weighted(_) | Self::IdaTable(_) => Visited::Hash,
            Self::IdaStar => Visited::Path,
        }
    }

    pub fn has_visited_set(self) -> bool {
        matches!(self.visited(), Visited::Hash | Visited::List)
    }

    pub fn deepens(self) -> bool {
        matches!(self, Self::IdaStar | Self::IdaTable(_))
    }

    pub fn is_informed(self) -> bool {
        matches!(
            self,
            Self::Greedy | Self::AStar | Self::Weighted(_) | Self::IdaStar | Self::IdaTable(_)
        )
    }

    /// Whether a step takes time in proportion to the states met, or to the depth.
    pub fn scans(self) -> bool {
        self.visited() == Visited::List || self == Self::Bfs(Visited::Path)
    }

    /// The factor by which the first solution may exceed the least cost, if one is promised.
    pub fn cost_bound(self) -> Option<f64> {
        match self {
            Self::AStar | Self::IdaStar | Self::IdaTable(_) => Some(1.0),
            Self::Weighted(weight) => Some(weight),
            _ => None,
        }
    }

    pub fn solve<S: State, C: Cost>(
        self,
        problem: &impl Problem<State = S, Action = Action, Cost = C>,
    ) -> Result<Path<S, C>, SearchError> {
        with_engine!(self, |engine| engine.solve(Erased::new(problem)))
    }

    pub fn solve_within<S: State, C: Cost>(
        self,
        problem: &impl Problem<State = S, Action = Action, Cost = C>,
        limits: &Limits,
    ) -> Result<Path<S, C>, SearchError> {
        with_engine!(self, |engine| engine.solve_within(Erased::new(problem), limits))
    }

    pub fn search<'a, S: State, C: Cost>(
        self,
        problem: &'a impl Problem<State = S, Action = Action, Cost = C>,
    ) -> Box<dyn Run<S, C> + 'a> {
        with_engine!(self, |engine| Box::new(engine.search(Erased::new(problem))))
    }

    pub fn search_from<'a, S: State, C: Cost>(
        self,
        problem: &'a impl Problem<State = S, Action = Action, Cost = C>,
        starts: &[S],
    ) -> Box<dyn Run<S, C> + 'a> {
        let problem = Erased::new(problem);
        with_engine!(self, |engine| Box::new(engine.search_from(problem, starts.to_vec())))
    }
}
