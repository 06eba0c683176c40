//! Where `Action` has no size, a path is built without calling `successors` again.

use crate::map::Map;
use crate::method::{self, Method, verdict};
use crate::query::{Index, Query};
use crate::support::graph::Node;
use crate::support::strategies::{MAX_NODES, check, graphs};
use statewalk::{AStar, Algorithm, Engine, Limits, from_fn};
use std::cell::Cell;

/// Checks each solution, and the closest path after every slice of `slice` expansions.
fn assert_paths_are_free(method: Method, query: &Query<'_>, slice: u64) {
    let (mut search, context) = (method.search(query), (method, query.index));
    loop {
        let outcome = search.next(&Limits::new().expansions(slice));
        for path in outcome.iter().flatten().chain(&search.closest()) {
            query.assert_replays(path, context);
        }
        assert_eq!(query.calls.get(), search.stats().expanded, "{context:?}");
        if !outcome.map_or_else(|error| error.kind().is_limit(), |path| path.is_some()) {
            return;
        }
    }
}

#[test]
fn on_random_graphs() {
    check(graphs(0..10u32), |graph| {
        let map = Map::new(MAX_NODES, graph.edges.clone());
        for method in method::ALL {
            for index in [Index::None, Index::Dense] {
                assert_paths_are_free(method, &Query::of_graph(&map, &graph).indexed(index), 1);
            }
        }
    });
}

#[test]
fn on_grids_where_expanded_states_are_improved() {
    for seed in 0..40 {
        let map = Map::terrain(12, seed);
        let estimates = map.erratic_estimates(map.size() - 1, seed);
        let goals: Vec<Node> = (5..map.size()).step_by(6).collect();
        let query = Query { estimates: estimates.clone(), ..Query::new(&map, 0, &goals) };
        let labelled = Query::<Node> { estimates, ..Query::new(&map, 0, &goals) };
        for method in method::ALL.into_iter().chain([Method::Weighted(4.0), Method::Beam(9)]) {
            for index in [Index::None, Index::Dense] {
                assert_paths_are_free(method, &query.indexed(index), 7);
            }
            let expected = verdict(&method.solve(&labelled, &Limits::new()));
            assert_eq!(verdict(&method.solve(&query, &Limits::new())), expected, "{method:?}");
        }
    }
}

#[test]
fn a_float_cost_is_the_sum_in_the_order_of_the_path() {
    for seed in 0..40 {
        let whole = Map::terrain(12, seed);
        let map = Map::grid(12, seed, |_, rng| f64::from(rng.u32(1..10)) * 0.1);
        let estimates = whole.erratic_estimates(map.size() - 1, seed);
        let estimates = estimates.into_iter().map(|cost| f64::from(cost) * 0.1).collect();
        let goals: Vec<Node> = (5..map.size()).step_by(6).collect();
        let query = Query::<(), f64> { estimates, ..Query::new(&map, 0, &goals) };
        for weight in [1.0, 3.0] {
            let query = query.indexed(Index::Dense);
            let mut search = AStar::new().weight(weight).search(&query);
            while let Some(path) = search.next_solution(&Limits::new()).unwrap() {
                query.assert_replays(&path, (seed, weight));
            }
            assert!(search.stats().solutions > 20);
            assert_eq!(query.calls.get(), search.stats().expanded);
        }
    }
}

#[test]
fn a_closure_that_dries_up_after_the_search_still_gives_its_path() {
    for algorithm in [Algorithm::AStar, Algorithm::Greedy, Algorithm::Bfs, Algorithm::Dfs] {
        let calls = Cell::new(0);
        let steps = |&n: &u32| (calls.replace(calls.get() + 1) < 15).then_some((n + 1, 1u32));
        let path = algorithm.solve(from_fn(0, steps, |&n| n == 10)).unwrap();
        assert_eq!((path.cost(), calls.get()), (10, 10), "{algorithm}");
        assert!(path.states().iter().copied().eq(0..=10), "{algorithm}");
    }
}
