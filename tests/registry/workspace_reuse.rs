//! A workspace is as good as new, whatever it has been through.

use crate::map::Map;
use crate::method::{self, Method, Workspace, slicings, verdict};
use crate::query::{Fault, Index, Place, Query};
use crate::support::strategies::{MAX_NODES, check, graphs};
use statewalk::analysis::distances_in;
use statewalk::{AStar, Algorithm, Engine, ErrorKind, Limits, from_fn};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

/// Panics unless a search in `workspace` reports just what one without it does.
#[track_caller]
fn assert_as_new(workspace: &mut Workspace, method: Method, query: &Query<'_>) {
    let mut search = method.search_in(std::mem::take(workspace), query);
    search.drain().assert_same_as(&method.search(query).drain(), (method, query.index));
    *workspace = search.into_workspace();
}

#[test]
fn across_random_graphs_engines_and_indexes() {
    let workspace = RefCell::new(Workspace::new());
    check((graphs(0..10u32), 0..Index::ALL.len()), |(graph, first_index)| {
        let map = Map::new(MAX_NODES, graph.edges.clone());
        let indexes = Index::ALL.into_iter().cycle().skip(first_index);
        for (method, index) in method::ALL.into_iter().zip(indexes) {
            let query = Query::of_graph(&map, &graph).indexed(index);
            let outcome = method.solve_in(&mut workspace.borrow_mut(), &query, &Limits::new());
            method.assert_keeps_promise(&query, &outcome);
            assert_as_new(&mut workspace.borrow_mut(), method, &query);
        }
    });
}

#[test]
fn across_maps_of_all_sizes_whole_sliced_and_abandoned() {
    let mut maps = Vec::from([3, 10, 33, 70].map(|side| Map::terrain(side, 1)));
    maps.extend([Map::maze(5, 8, 2), Map::grid(25, 3, |_, rng| 1 << rng.u32(0..20))]);
    let large = Map::grid(270, 4, |_, _| 1);
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(5));
    let methods: Vec<Method> = method::scalable().collect();
    for round in 0..900 {
        let map = if round % 60 == 30 { &large } else { &maps[rng.usize(..maps.len())] };
        let (start, goal) = (rng.u32(..map.size()), rng.u32(..map.size()));
        let mut query = Query::new(map, start, &[goal]).indexed(rng.choice(Index::ALL).unwrap());
        if map.size() < 2_000 && rng.bool() {
            query.estimates = map.erratic_estimates(goal, round);
        }
        let method = methods[rng.usize(..methods.len())];
        let mut search = method.search_in(workspace, &query);
        if rng.u8(..3) == 0 {
            let slice = Limits::new().expansions(rng.u64(..u64::from(map.size())));
            let fresh = method.search(&query).next(&slice).map_err(|error| error.kind());
            let warm = search.next(&slice).map_err(|error| error.kind());
            let cost = |path: Option<method::Path<()>>| path.map(|path| path.cost());
            assert_eq!(warm.map(cost), fresh.map(cost), "round {round}");
        } else {
            // Two of the slicings make it give its memory up, so they are chosen seldom.
            let (name, limits) = &slicings(97)[if round % 8 == 0 { rng.usize(..4) } else { 0 }];
            let whole = method.search(&query).drain();
            let context = (round, method, query.index, name);
            search.drain_in_slices(limits).assert_same_as(&whole, context);
        }
        workspace = search.into_workspace();
    }
}

#[test]
fn after_an_error_a_limit_or_a_panic() {
    let (first, second) = (Map::terrain(12, 6), Map::terrain(11, 7));
    let overflowing = Map::grid(12, 8, |_, _| u32::MAX / 4);
    let mut workspace = Workspace::new();
    for method in method::ALL {
        for index in [Index::None, Index::Dense, Index::Outliers] {
            let (query, next) =
                (Query::<()>::across(&first), Query::across(&second).indexed(index));
            let faulty = |fault| Query { fault: Some((9, fault)), ..query.indexed(index) };
            let stops = [
                (faulty(Fault::Fails), Limits::new(), ErrorKind::Problem),
                (query.indexed(index), Limits::new().expansions(9), ErrorKind::ExpansionLimit),
                (query.indexed(index), Limits::new().memory(200), ErrorKind::MemoryLimit),
                (
                    Query::across(&overflowing).indexed(index),
                    Limits::new(),
                    ErrorKind::CostOverflow,
                ),
            ];
            for (query, limits, kind) in stops {
                let outcome = verdict(&method.solve_in(&mut workspace, &query, &limits));
                let is_pruned = method == Method::Beam(2) && outcome == Err(ErrorKind::Pruned);
                assert!(outcome == Err(kind) || is_pruned, "{method:?}: {outcome:?} for {kind:?}");
                assert_as_new(&mut workspace, method, &next);
            }

            let panicking = faulty(Fault::Panics);
            let solve = || method.solve_in(&mut workspace, &panicking, &Limits::new());
            assert!(catch_unwind(AssertUnwindSafe(solve)).is_err(), "{method:?}");
            assert_as_new(&mut workspace, method, &next);

            let panicking = faulty(Fault::Panics);
            let mut search = method.search_in(workspace, &panicking);
            assert!(catch_unwind(AssertUnwindSafe(|| search.drain())).is_err(), "{method:?}");
            workspace = search.into_workspace();
            assert_as_new(&mut workspace, method, &next);

            workspace = method.search_in(workspace, &query).into_workspace();
            assert_as_new(&mut workspace, method, &next);

            let field = distances_in(workspace, &query, [Place(3), Place(70)], &Limits::new());
            workspace = field.unwrap().into_workspace();
            assert_as_new(&mut workspace, method, &next);
        }
    }
}

#[test]
fn an_engine_that_stores_nothing_hands_the_memory_back() {
    let (map, mut workspace) = (Map::terrain(3, 9), Workspace::new());
    let query = Query::<()>::across(&map);
    let least = verdict(&Method::AStar.solve_in(&mut workspace, &query, &Limits::new()));
    let bytes = workspace.bytes();
    let outcome = statewalk::IdaStar::new().solve_in(&mut workspace, &query, &Limits::new());
    assert!(bytes > 0);
    assert_eq!((verdict(&outcome), workspace.bytes()), (least, bytes));
}

#[test]
fn it_keeps_no_state_alive() {
    let (token, mut workspace) = (Rc::new(()), statewalk::Workspace::new());
    let steps = |(n, token): &(u32, Rc<()>)| [1, 2, 3].map(|by| ((n + by, token.clone()), by));
    for algorithm in [Algorithm::AStar, Algorithm::Bfs, Algorithm::Dfs] {
        for expansions in [0, 50, 100_000] {
            let endless = from_fn((0, token.clone()), steps, |_| false);
            let limits = Limits::new().expansions(expansions);
            algorithm.solve_in(&mut workspace, endless, &limits).unwrap_err();
            assert_eq!(Rc::strong_count(&token), 1, "{algorithm} after {expansions}");
        }
    }
}

#[test]
fn it_moves_to_another_thread_and_outlives_its_map() {
    let solve = |mut workspace: Workspace, seed: u64| {
        let map = Map::terrain(20, seed);
        let query = Query::<()>::across(&map).indexed(Index::Dense);
        let outcome = AStar::new().solve_in(&mut workspace, &query, &Limits::new());
        Method::AStar.assert_keeps_promise(&query, &outcome);
        workspace
    };
    let warm = solve(Workspace::default(), 10);
    solve(std::thread::spawn(move || solve(warm, 11)).join().unwrap(), 12);
}
