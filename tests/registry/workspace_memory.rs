//! What a workspace allocates, holds and touches.

use crate::allocator::{measure, watch, watched_bytes};
use crate::map::Map;
use crate::method::{self, Method, Workspace, least_memory, verdict};
use crate::query::{Index, Place, Query};
use statewalk::analysis::distances_in;
use statewalk::{ErrorKind, Limits};

/// Room for the fields of a search or a workspace, an error and a few successors.
const SLACK: usize = 8 << 10;

fn random_queries(map: &Map, index: Index, count: usize) -> Vec<Query<'_>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let query = |_| Query::new(map, rng.u32(..map.size()), &[rng.u32(..map.size())]).indexed(index);
    (0..count).map(query).collect()
}

/// A workspace that `methods` have each used for the whole of `map`.
fn warmed(methods: &[Method], map: &Map, index: Index) -> Workspace {
    let (mut workspace, query) = (Workspace::new(), Query::<()>::across(map).indexed(index));
    for method in methods {
        method.solve_in(&mut workspace, &query, &Limits::new()).unwrap();
    }
    workspace
}

#[test]
fn a_warm_query_allocates_only_its_answer() {
    let spread = Map::grid(40, 3, |_, rng| 1 << rng.u32(0..20));
    for (map, count) in [(Map::maze(6, 8, 2), 20), (spread, 20), (Map::terrain(280, 4), 3)] {
        for method in [Method::AStar, Method::Weighted(2.0), Method::Greedy, Method::Bfs] {
            for index in [Index::None, Index::Dense, Index::HighBits] {
                let queries = random_queries(&map, index, count);
                let mut workspace = warmed(&[method], &map, index);
                for (round, query) in (0..3).flat_map(|n| queries.iter().map(move |it| (n, it))) {
                    let (outcome, usage) =
                        measure(|| method.solve_in(&mut workspace, query, &Limits::new()));
                    let answer = size_of_val(outcome.unwrap().states());
                    let is_lean = usage.allocations == 1 && usage.peak == answer;
                    assert!(round < 2 || is_lean, "{:?}: {usage:?}", (map.size(), method, index));
                }
            }
        }
    }
}

#[test]
fn a_warm_flow_field_allocates_nothing() {
    let map = Map::terrain(60, 5);
    for index in [Index::None, Index::Dense] {
        let query = Query::<()>::across(&map).indexed(index);
        let field =
            |workspace| distances_in(workspace, &query, [Place(7)], &Limits::new()).unwrap();
        let workspace = field(field(Workspace::new()).into_workspace()).into_workspace();
        assert_eq!(measure(|| field(workspace)).1.allocations, 0, "{index:?}");
    }
}

#[test]
fn it_stops_growing_and_knows_its_size() {
    let maps =
        [Map::terrain(24, 6), Map::maze(3, 8, 7), Map::grid(24, 8, |_, rng| rng.u32(..9_999))];
    let queries: Vec<_> = (maps.iter())
        .flat_map(|map| Index::ALL.map(|index| random_queries(map, index, 30)))
        .flatten()
        .collect();
    let methods: Vec<Method> = method::scalable().collect();
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(9));
    let mut run = |count: usize| {
        for _ in 0..count {
            let query = &queries[rng.usize(..queries.len())];
            let limits = Limits::new().expansions(rng.u64(..2_000));
            drop(methods[rng.usize(..methods.len())].solve_in(&mut workspace, query, &limits));
        }
    };
    let early = measure(|| run(2_000)).1.growth.cast_unsigned();
    let late = early.wrapping_add_signed(measure(|| run(10_000)).1.growth);
    assert!(late <= early + early / 4, "{early} bytes grew to {late}");
    assert!(late.abs_diff(workspace.bytes()) <= 2 * SLACK, "{} of {late}", workspace.bytes());
}

#[test]
fn a_tiny_query_leaves_the_tables_of_a_huge_one_alone() {
    let map = Map::terrain(300, 10);
    for method in [Method::AStar, Method::Bfs] {
        let huge = Query::<()>::across(&map).indexed(Index::Strided);
        let tiny = Query::<()>::new(&map, 0, &[2]).indexed(Index::Strided);
        let mut search = method.search_in(Workspace::new(), &huge);
        watch(|| search.next(&Limits::new())).unwrap();
        let before = watched_bytes();
        let mut workspace = search.into_workspace();
        method.solve_in(&mut workspace, &tiny, &Limits::new()).unwrap();
        let after = watched_bytes();
        assert!(before.len() == after.len() && after.len() > workspace.bytes() / 10 * 9);
        let changed = before.iter().zip(&after).filter(|(old, new)| old != new).count();
        assert!((1..2_000).contains(&changed), "{method:?} changed {changed} bytes");
    }
}

#[test]
fn what_it_holds_never_stands_in_the_way_of_a_search() {
    let small = Map::terrain(40, 11);
    let spread = Map::grid(60, 12, |_, rng| 1 << rng.u32(0..20));
    let earlier = [Map::terrain(30, 13), spread, Map::terrain(90, 14)];
    let warmers = [Method::AStar, Method::Weighted(2.0), Method::FewestActions, Method::LeastCost];
    for method in method::scalable() {
        let query = Query::across(&small);
        let expected = verdict(&method.solve(&query, &Limits::new()));
        // A hash table grows fourfold, which is a third of so small a search.
        let enough = least_memory(method, &query) * 3 / 2;
        for (map, index) in earlier.iter().flat_map(|map| [(map, Index::None), (map, Index::Dense)])
        {
            for warmers in [&warmers[..1], &warmers] {
                let held = warmed(warmers, map, index).bytes();
                for limit in [enough, enough.max(held)] {
                    let (limits, query) = (Limits::new().memory(limit), query.indexed(index));
                    let context = (method, index, warmers, held, limit);
                    let whole = method.solve_in(&mut warmed(warmers, map, index), &query, &limits);
                    assert_eq!(verdict(&whole), expected, "{context:?}");
                    let sliced =
                        method.search_in(warmed(warmers, map, index), &query).next(&limits);
                    assert_eq!(verdict(&sliced.map(Option::unwrap)), expected, "{context:?}");
                }
            }
        }
    }
}

#[test]
fn all_that_it_holds_counts_towards_the_limit() {
    let (small, large) = (Map::terrain(60, 15), Map::terrain(250, 16));
    let warmers = [Method::FewestActions, Method::LeastCost];
    let query = Query::<()>::across(&large);
    for method in method::scalable().filter(|&method| method != Method::Dfs) {
        let held = warmed(&warmers, &small, Index::Dense).bytes();
        for limit in [held / 8, held / 2, held + 1_000] {
            let limits = Limits::new().memory(limit);
            let (search, usage) = measure(|| {
                let mut search = method.search_in(warmed(&warmers, &small, Index::Dense), &query);
                assert_eq!(search.next(&limits).unwrap_err().kind(), ErrorKind::MemoryLimit);
                search
            });
            let context = (method, held, limit, &usage, search.stats());
            assert!(usage.growth.cast_unsigned() <= limit + SLACK, "{context:?}");
        }
    }
}

#[test]
fn a_flow_field_counts_all_that_its_workspace_holds() {
    let (earlier, map) = (Map::terrain(60, 17), Map::terrain(45, 18));
    let warm = || warmed(&[Method::FewestActions], &earlier, Index::Dense);
    let (query, limit) = (Query::<()>::across(&map), warm().bytes() + 20_000);
    let field = distances_in(warm(), &query, [Place(0)], &Limits::new().memory(limit)).unwrap();
    assert!(field.into_workspace().bytes() <= limit);
}
