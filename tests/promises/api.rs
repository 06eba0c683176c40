//! The public types as a user's program meets them, with nothing erased.

use crate::support::engines::DEFAULTS;
use crate::support::erased::Run;
use crate::support::graph::{A, G, Graph, S};
use crate::support::strategies::{check, graphs};
use statewalk::{AStar, Algorithm, Bfs, Collector, Dfs, Engine, Greedy, IdaStar, Limits};
use statewalk::{Problem, Search, SearchError, Sink, SolutionOf, Successors};
use std::cell::Cell;

/// Counts the expansions of any problem, handing `out` straight through.
struct Counted<P> {
    inner: P,
    calls: Cell<u64>,
}

impl<P: Problem> Problem for Counted<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn initial(&self) -> P::State {
        self.inner.initial()
    }
    fn successors(&self, state: &P::State, out: &mut impl Successors<Self>) {
        self.calls.set(self.calls.get() + 1);
        self.inner.successors(state, out);
    }
    fn is_goal(&self, state: &P::State) -> bool {
        self.inner.is_goal(state)
    }
}

#[test]
fn a_wrapper_sees_as_many_calls_as_the_search_counts() {
    let graph = Graph::new(&[(S, A, 1u32), (A, S, 1), (A, G, 1)]);
    for &algorithm in Algorithm::ALL {
        let counted = Counted { inner: &graph, calls: Cell::new(0) };
        let mut search = algorithm.search(&counted);
        assert_eq!(search.count_solutions(&Limits::new()).unwrap(), 1, "{algorithm}");
        assert_eq!(search.stats().expanded, counted.calls.get(), "{algorithm}");
        let path = algorithm.solve(&counted).unwrap();
        assert_eq!(path.clone().into_states(), [S, A, G], "{algorithm}");
        assert_eq!(path.into_actions(), [0, 2], "{algorithm}");
    }
}

#[test]
fn an_algorithm_chosen_by_name_is_the_engine_of_that_name() {
    let names = ["bfs", "dfs", "greedy", "astar", "ida"];
    assert_eq!(Algorithm::ALL.iter().map(ToString::to_string).collect::<Vec<_>>(), names);
    check(graphs(0..10u32), |graph| {
        for (name, config) in names.into_iter().zip(DEFAULTS) {
            let algorithm: Algorithm = name.parse().unwrap();
            let chosen = algorithm
                .search_from(crate::support::erased::Erased::new(&graph), graph.starts.clone())
                .drain();
            chosen.assert_same_as(&config.search_from(&graph, &graph.starts).drain(), name);
        }
    });
}

#[test]
fn an_unknown_name_is_refused_with_the_choices() {
    let message = "dijkstar".parse::<Algorithm>().unwrap_err().to_string();
    assert!(message.contains("dijkstar") && message.contains("greedy"), "{message}");
}

#[test]
fn a_weight_must_be_finite_and_at_least_one() {
    for weight in [0.99, -2.0, f64::NAN, f64::INFINITY] {
        assert!(std::panic::catch_unwind(|| AStar::new().weight(weight)).is_err(), "{weight}");
    }
}

#[test]
fn a_collector_keeps_steps_and_the_failure() {
    let mut out = Collector::new();
    out.push('a', 1u32, 2u32);
    assert!(out.failure().is_none());
    out.fail("no road".into());
    assert_eq!(out.steps(), [('a', 1, 2)]);
    assert_eq!(out.failure().unwrap().to_string(), "no road");
}

/// Holds if it compiles: the same for the puzzles and the tools.
#[cfg(feature = "puzzles")]
const _: () = {
    use statewalk::puzzles::{cryptarithm, knapsack, npuzzle, sudoku, tictactoe};
    use statewalk::{analysis, heuristic};
    use std::fmt::Debug;

    type Tiles = npuzzle::NPuzzle;
    const fn movable<T: Send + Debug>() {}
    const fn shared<T: Send + Sync + Debug>() {}
    const fn unwind_safe<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    const fn copied<T: Clone + Send + Sync + Debug>() {}
    const fn key<T: Clone + Eq + std::hash::Hash + Send + Sync + Debug>() {}
    const fn problem<P>()
    where
        P: Problem<State: Send + Sync + Debug, Action: Eq + std::hash::Hash + Send + Sync + Debug>,
        P: Clone + Send + Sync + Debug,
    {
    }
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}
    const fn plain_error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}

    problem::<Tiles>();
    problem::<npuzzle::NPuzzle<npuzzle::Wide<25>>>();
    problem::<npuzzle::TablePuzzle>();
    problem::<sudoku::Sudoku>();
    problem::<sudoku::Backtracking>();
    problem::<cryptarithm::Smart>();
    problem::<cryptarithm::Naive>();
    problem::<knapsack::Packing>();
    problem::<tictactoe::QuickestLine>();
    key::<(npuzzle::Board, npuzzle::Size, npuzzle::Goal, npuzzle::Heuristic)>();
    key::<(sudoku::Grid, sudoku::Size, tictactoe::TicTacToe, heuristic::Fault)>();
    key::<(knapsack::Knapsack, knapsack::Selection, knapsack::Listing, knapsack::Decimal)>();
    copied::<(npuzzle::Entry, sudoku::Entry, knapsack::Entry, npuzzle::Tables)>();
    copied::<(cryptarithm::Cryptarithm, heuristic::Audit<u8, ()>)>();
    copied::<(analysis::Recording<u8, (), u8>, analysis::Picture)>();
    shared::<(heuristic::PatternDatabase, analysis::Distances<Tiles>)>();
    shared::<analysis::CheapestPaths<Tiles>>();
    unwind_safe::<(analysis::Distances<Tiles>, analysis::CheapestPaths<Tiles>)>();
    unwind_safe::<statewalk::Workspace<u8, u32>>();
    movable::<(npuzzle::Solver, knapsack::Solver, heuristic::TableBuilder)>();
    movable::<(analysis::Reachable<Tiles>, analysis::NearestFirst<Tiles>)>();
    movable::<analysis::Paths<'_, Tiles>>();
    plain_error::<npuzzle::BoardError>();
    plain_error::<sudoku::GridError>();
    plain_error::<sudoku::Clash>();
    plain_error::<cryptarithm::CryptarithmError>();
    plain_error::<cryptarithm::NumberTooLarge>();
    plain_error::<knapsack::KnapsackError>();
    plain_error::<knapsack::ReadError>();
    plain_error::<knapsack::ParseDecimalError>();
    plain_error::<tictactoe::BoardError>();
    error::<heuristic::TableError>();
    #[cfg(feature = "distributed")]
    copied::<(statewalk::distributed::Cluster, statewalk::distributed::Report<u8>)>();
};

/// Holds if it compiles. `Counted` is `Send` but not `Sync`.
const _: () = {
    type Sendable = Counted<Graph<u32>>;
    const fn movable<T: Send>() {}
    const fn shareable<T: Clone + Send + Sync + std::fmt::Debug>() {}
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}

    shareable::<(Bfs, Dfs, Greedy, AStar, IdaStar, Algorithm, Limits, SolutionOf<Sendable>)>();
    error::<SearchError>();
    movable::<(Search<Sendable, Bfs>, Search<Sendable, Dfs>, Search<Sendable, Greedy>)>();
    movable::<(Search<Sendable, AStar>, Search<Sendable, IdaStar>, Search<Sendable, Algorithm>)>();
};

#[cfg(feature = "serde")]
#[test]
fn a_misspelt_limit_is_refused() {
    let read = serde_json::from_str::<Limits>;
    let error = read(r#"{"memory_limit":1000,"timeout":5}"#).unwrap_err();
    assert!(error.to_string().contains("memory_limit"), "{error}");
    assert_eq!(read(r#"{"memory":1000}"#).unwrap().memory_limit(), Some(1000));
    let written = serde_json::to_string(&Limits::new().expansions(5)).unwrap();
    assert_eq!(read(&written).unwrap().expansion_limit(), Some(5));
}

#[cfg(feature = "petgraph")]
#[test]
fn a_start_that_a_graph_lacks_has_no_edges() {
    use petgraph::{csr::Csr, graphmap::DiGraphMap, visit::EdgeRef};
    use statewalk::{ErrorKind, from_graph};

    let map =
        DiGraphMap::<char, u32, std::hash::RandomState>::from_edges([('a', 'b', 4), ('b', 'c', 3)]);
    let trip = |start| from_graph(&map, start, |town| town == 'c', |road| *road.weight());
    assert_eq!(AStar::new().solve(trip('z')).unwrap_err().kind(), ErrorKind::NoSolution);
    let mut search = Bfs::new().search_from(trip('a'), ['z', 'b']);
    assert_eq!(search.next_solution(&Limits::new()).unwrap().unwrap().cost(), 3);

    let rows = Csr::<(), u32>::from_sorted_edges(&[(0, 1, 4)]).unwrap();
    let trip = from_graph(&rows, 9, |town| town == 1, |road| *road.weight());
    assert_eq!(AStar::new().solve(trip).unwrap_err().kind(), ErrorKind::NoSolution);
}
