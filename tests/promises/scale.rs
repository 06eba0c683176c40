//! Deep paths, large spaces and the amount of work.

use crate::support::costs::Cents;
use crate::support::engines::{self, Config, OPTIMAL};
use crate::support::graph::Graph;
use crate::support::reference::{self, assert_replays};
use crate::support::space::{Space, counting, grid, scatter, tangle, tree};
use statewalk::{Collector, Cost, Limits, Problem, Sink, Visited};

#[test]
fn a_path_of_a_million_steps_fits_a_small_stack() {
    let walk = || {
        for config in engines::all() {
            let length = if config.scans() { 5_000 } else { 1_000_000 };
            let line = counting().goal(|&n| n == length).estimate(|&n| length.saturating_sub(n));
            let path = config.solve(&line).unwrap();
            assert_eq!(
                (path.cost(), path.actions().len()),
                (length, length as usize),
                "{config:?}"
            );
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(walk).unwrap().join().unwrap();
}

#[test]
fn ties_in_f_go_to_the_lower_heuristic() {
    for config in OPTIMAL {
        let path = config.solve(&grid(100)).unwrap();
        assert_eq!(path.cost(), 198, "{config:?}");
        assert!((198..=200).contains(&path.stats().expanded), "{config:?}: {:?}", path.stats());
    }
}

/// The empty grid with steps of `cost(1)`, which takes A* to each kind of frontier.
fn expansions_across_a_grid<K: Cost>(cost: fn(u32) -> K) -> u64 {
    let plain = grid(100);
    let steps = Space::new(0, |cell, out| {
        let mut moves = Collector::new();
        plain.successors(cell, &mut moves);
        for &(action, next, step) in moves.steps() {
            out.push(action, next, cost(step));
        }
    });
    let space = steps.goal(|cell| plain.is_goal(cell)).estimate(|cell| cost(plain.heuristic(cell)));
    Config::AStar.solve(&space).unwrap().stats().expanded
}

#[test]
fn ties_go_the_same_way_for_every_kind_of_cost() {
    let expanded = [
        expansions_across_a_grid(|n| n * 1_000_003),
        expansions_across_a_grid(|n| i64::from(n) << 40),
        expansions_across_a_grid(f64::from),
        expansions_across_a_grid(|n| Cents(n.into())),
    ];
    assert!(expanded.iter().all(|count| (198..=200).contains(count)), "{expanded:?}");
}

/// One iteration for each cost on this line would take two million expansions.
fn assert_ida_star_is_linear_on_a_line<K: Cost>(step: fn(u32) -> K) {
    let line = Space::new(0u32, |&n, out| out.push(0, n + 1, step(n))).goal(|&n| n == 2_000);
    let path = Config::IdaStar.solve(&line).unwrap();
    assert!(path.stats().expanded < 40_000, "{:?}: {:?}", step(0), path.stats());
}

#[test]
fn ida_star_grows_its_bound_geometrically() {
    assert_ida_star_is_linear_on_a_line(|_| 1u32);
    assert_ida_star_is_linear_on_a_line(|n| if n == 0 { 1_000_000u32 } else { 1 });
    assert_ida_star_is_linear_on_a_line(|n| 1e-3 + f64::from(scatter(n)) * 1e-12);
}

#[test]
fn ida_star_grows_a_bound_of_a_users_type_geometrically() {
    assert_ida_star_is_linear_on_a_line(|_| Cents(1));
}

#[test]
fn ida_star_stays_optimal_and_quick_when_all_costs_differ() {
    for seed in 0..10 {
        let steps = Space::new(1u32, |&n, out| {
            for child in [2 * n, 2 * n + 1].into_iter().filter(|&child| child < 1 << 30) {
                out.push(child % 2, child, 1.0 + f64::from(scatter(child ^ seed)) / 4e9);
            }
        });
        let space = steps.goal(|&n| n >= 1 << 10 && scatter(!n).is_multiple_of(50));
        let best = Config::AStar.solve(&space).unwrap();
        let limits = Limits::new().expansions(100 * best.stats().expanded);
        let path = Config::IdaStar.solve_within(&space, &limits).unwrap();
        assert_eq!(path.states(), best.states(), "seed {seed}");
    }
}

#[test]
fn a_large_graph_agrees_with_bellman_ford() {
    const SIZE: u32 = 110_000;
    let space = tangle(SIZE).goal(|&n| n % 1_000 == 999);
    let mut edges = Vec::new();
    for node in 0..SIZE {
        let mut listed = Collector::new();
        space.successors(&node, &mut listed);
        edges.extend(listed.steps().iter().map(|&(_, next, cost)| (node, next, cost)));
    }
    let graph = Graph::new(&edges);
    let (costs, depths) = (reference::costs(&graph), reference::depths(&graph, &[0]));

    let cheapest = Config::AStar.search(&space).drain();
    let shortest = Config::Bfs(Visited::Hash).search(&space).drain();
    for report in [&cheapest, &shortest] {
        assert_eq!(report.paths.len(), 110);
        assert_eq!([report.stats.expanded, report.stats.stored], [u64::from(SIZE); 2]);
        assert_eq!(report.stats.generated, 3 * u64::from(SIZE));
        report.paths.iter().for_each(|path| assert_replays(&space, path, "a large graph"));
    }
    assert!(cheapest.paths.iter().all(|path| path.cost() == costs[path.goal()]));
    assert!(cheapest.paths.is_sorted_by_key(|path| path.cost()));
    assert!(shortest.paths.iter().all(|path| path.actions().len() == depths[path.goal()]));
}

#[test]
fn each_state_of_a_tree_is_expanded_once() {
    for config in engines::all().filter(|config| !config.deepens()) {
        let stats = config.solve(&tree(3, 1_000)).unwrap_err().stats();
        assert_eq!((stats.expanded, stats.generated), (1_000, 999), "{config:?}");
    }
}
