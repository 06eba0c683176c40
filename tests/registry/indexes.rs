//! `state_index` changes speed and memory, never a cost or a proof.

use crate::map::Map;
use crate::method::{self, Method, Workspace, least_memory, slicings, verdict};
use crate::query::{HASHES, Index, Label, Query};
use crate::support::graph::Node;
use crate::support::strategies::{MAX_NODES, check, graphs};
use statewalk::{AStar, Engine, Limits};

/// More states than the small hash table takes.
const MANY: u64 = 1 << 16;

fn assert_indexes_agree<A: Label>(method: Method, query: &Query<'_, A>) {
    method.assert_keeps_promise(query, &method.solve(query, &Limits::new()));
    let plain = method.search(query).drain();
    for index in &Index::ALL[1..] {
        method.search(&query.indexed(*index)).drain().assert_same_as(&plain, (method, index));
    }
}

fn assert_slices_agree(method: Method, query: &Query<'_>, scale: usize) {
    let whole = method.search(query).drain();
    for (name, limits) in slicings(scale) {
        let sliced = method.search(query).drain_in_slices(&limits);
        sliced.assert_same_as(&whole, (method, query.index, name));
    }
}

#[test]
fn on_random_graphs() {
    check(graphs(0..10u32), |graph| {
        let map = Map::new(MAX_NODES, graph.edges.clone());
        for method in method::ALL {
            assert_indexes_agree(method, &Query::<Node>::of_graph(&map, &graph));
            let query = Query::<()>::of_graph(&map, &graph);
            assert_indexes_agree(method, &query);
            assert_slices_agree(method, &query.indexed(Index::Dense), 2);
        }
    });
}

#[test]
fn on_small_grids_with_an_inconsistent_heuristic() {
    for (side, seed) in (3..40).step_by(4).zip(0..) {
        let map = Map::terrain(side, seed);
        let estimates = map.erratic_estimates(map.size() - 1, seed);
        let query = Query { estimates, ..Query::across(&map) };
        for method in
            method::ALL.into_iter().filter(|&it| side < 20 || it != Method::BranchAndBound)
        {
            assert_indexes_agree(method, &query);
            for index in Index::ALL {
                assert_slices_agree(method, &query.indexed(index), 13);
            }
        }
    }
}

#[test]
fn on_a_large_grid() {
    let map = Map::grid(380, 1, |is_diagonal, _| if is_diagonal { 99 } else { 98 });
    let query = Query::<()>::across(&map);
    assert!(Method::AStar.solve(&query, &Limits::new()).unwrap().stats().stored > 2 * MANY);
    // A large hashed search may take equal priorities in another order.
    for method in method::scalable() {
        let plain = method.solve(&query, &Limits::new());
        method.assert_keeps_promise(&query, &plain);
        let dense = method.search(&query.indexed(Index::Dense)).drain();
        method.assert_keeps_promise(
            &query,
            &method.solve(&query.indexed(Index::Dense), &Limits::new()),
        );
        for index in [Index::Descending, Index::Outliers] {
            method.search(&query.indexed(index)).drain().assert_same_as(&dense, (method, index));
        }
    }
}

#[test]
fn branch_and_bound_on_a_large_graph() {
    // Each node has two parents at one cost, so it is met again but never improved.
    let size = 100_000;
    let children = |n: Node| [2 * n + 1, 2 * n + 2].map(|child| (n, child, 1));
    let cousins = (1..size / 2).step_by(2).map(|n| (n, 2 * n + 3, 1));
    let edges = (0..size).flat_map(children).chain(cousins).filter(|edge| edge.1 < size);
    let map = Map::new(size, edges);
    let (method, query) = (Method::BranchAndBound, Query::across(&map));
    assert!(method.solve(&query, &Limits::new()).unwrap().stats().stored > MANY);
    assert_indexes_agree(method, &query);
    assert_slices_agree(method, &query.indexed(Index::Outliers), 997);
}

#[test]
fn slices_of_a_large_search_equal_the_whole() {
    let map = Map::grid(290, 2, |is_diagonal, _| if is_diagonal { 3 } else { 2 });
    for method in method::scalable() {
        for index in [Index::Descending, Index::Outliers] {
            assert_slices_agree(method, &Query::across(&map).indexed(index), 997);
        }
    }
}

#[test]
fn an_array_that_does_not_fit_gives_way_to_hashing() {
    let map = Map::grid(60, 3, |_, rng| rng.u32(8..10));
    let query = Query::across(&map);
    for method in method::scalable() {
        let expected = verdict(&method.solve(&query, &Limits::new()));
        let least = least_memory(method, &query);
        for limit in [least * 5 / 4, least * 2, least * 4] {
            for index in Index::ALL {
                let (query, limits) = (query.indexed(index), Limits::new().memory(limit));
                let in_workspace = method.solve_in(&mut Workspace::new(), &query, &limits);
                for outcome in [method.solve(&query, &limits), in_workspace] {
                    let context = (method, index, least, limit);
                    assert_eq!(verdict(&outcome), expected, "{context:?}");
                    assert!(outcome.unwrap().stats().peak_bytes <= limit, "{context:?}");
                }
            }
        }
    }
}

#[test]
fn a_dense_index_replaces_hashing() {
    let map = Map::terrain(16, 4);
    let hashes = |method: Method, index: Index| {
        HASHES.set(0);
        method.search(&Query::<()>::across(&map).indexed(index)).drain();
        HASHES.get()
    };
    for method in method::ALL {
        assert!(hashes(method, Index::None) > 30, "{method:?}");
        assert_eq!(hashes(method, Index::Dense), 0, "{method:?}");
        assert_eq!(hashes(method, Index::Descending), 0, "{method:?}");
    }
}

#[test]
fn a_large_search_with_an_index_never_hashes_a_state() {
    let map = Map::grid(290, 5, |_, _| 1);
    for method in method::scalable() {
        let query = Query::<()>::across(&map).indexed(Index::Descending);
        HASHES.set(0);
        method.search(&query).drain();
        assert_eq!(HASHES.get(), 0, "{method:?}");
    }
}

#[test]
fn a_short_search_on_a_large_map_holds_little() {
    let steps = |&(x, y): &(usize, usize)| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 1))
    };
    let walk = statewalk::from_fn((400, 400), steps, |&at| at == (450, 449))
        .with_heuristic(|&(x, y)| x.abs_diff(450) + y.abs_diff(449))
        .with_index(|&(x, y)| y * 512 + x);
    let mut search =
        AStar::new().search_from_in(statewalk::Workspace::new(), walk, [(400, 400), (399, 400)]);
    let path = search.next_solution(&Limits::new()).unwrap().unwrap();
    assert!(path.cost() == 99 && path.stats().peak_bytes < 64 << 10, "{}", path.stats());
}
