//! Weighted A* reopens nothing under a consistent heuristic, and keeps its bound under any
//! admissible one.

use crate::map::Map;
use crate::method::Method;
use crate::query::{Index, Query};
use crate::support::graph::Node;
use crate::support::strategies::{MAX_NODES, check, graphs};
use statewalk::{AStar, Engine, Limits, from_fn};
use std::cell::Cell;

const WEIGHTS: [f64; 5] = [1.01, 1.3, 2.0, 5.0, 1000.0];

#[test]
fn no_state_of_a_maze_is_expanded_twice() {
    const SIDE: Node = 128;
    for (room, seed) in [(4, 1), (16, 2), (32, 3)] {
        let map = Map::maze(SIDE / room, room, seed);
        let goal = map.size() - 1;
        let least = map.least_costs(&[0])[goal as usize].unwrap();
        let octile = |&cell: &Node| {
            let (across, down) = (SIDE - 1 - cell % SIDE, SIDE - 1 - cell / SIDE);
            70 * across.max(down) + 29 * across.min(down)
        };
        for weight in WEIGHTS {
            let is_expanded = vec![Cell::new(false); map.size() as usize];
            let steps = |&cell: &Node| {
                assert!(!is_expanded[cell as usize].replace(true), "{cell} at weight {weight}");
                map.forwards[cell as usize].iter().copied()
            };
            let maze = from_fn(0, steps, |&cell| cell == goal).with_index(|&cell| cell as usize);
            let path = AStar::new().weight(weight).solve(maze.with_heuristic(octile)).unwrap();
            assert!(f64::from(path.cost()) <= weight * f64::from(least));

            let estimates = (0..map.size()).map(|cell| octile(&cell)).collect();
            let query = Query::<Node> { estimates, ..Query::across(&map) };
            let hashed = Method::Weighted(weight).solve(&query, &Limits::new()).unwrap();
            query.assert_replays(&hashed, weight);
            assert_eq!(hashed.cost(), path.cost());
            assert_eq!(hashed.stats().expanded, path.stats().expanded);
        }
    }
}

fn assert_within_weight(query: &Query<'_>) {
    for method in WEIGHTS.map(Method::Weighted) {
        method.assert_keeps_promise(query, &method.solve(query, &Limits::new()));
    }
}

#[test]
fn the_bound_holds_on_random_graphs() {
    check(graphs(0..100u32), |graph| {
        assert_within_weight(&Query::of_graph(&Map::new(MAX_NODES, graph.edges.clone()), &graph));
    });
}

#[test]
fn the_bound_holds_on_grids_with_an_inconsistent_heuristic() {
    for seed in 0..150 {
        let map = Map::grid(4 + seed as Node % 12, seed, |_, rng| 1 << rng.u32(0..8));
        let estimates = map.erratic_estimates(map.size() - 1, seed);
        assert_within_weight(&Query { estimates, ..Query::across(&map) }.indexed(Index::Dense));
    }
}

#[test]
fn a_state_is_reopened_where_the_bound_needs_it() {
    // The estimate of 1 holds the cheap way to 2 back until 2 has been expanded by the dear one.
    let map = Map::new(4, [(0, 1, 1), (0, 2, 90), (1, 2, 1), (2, 3, 100)]);
    let query = Query::<()> { estimates: vec![0, 101], ..Query::across(&map) };
    assert_eq!(Method::Weighted(1.3).solve(&query, &Limits::new()).unwrap().cost(), 102);
}
