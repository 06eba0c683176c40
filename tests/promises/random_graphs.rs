//! Every engine against plain references, on random graphs with every kind of cost.

use crate::support::costs::{Cents, Journey, Measured};
use crate::support::engines::{self, Config, VISITED};
use crate::support::erased::{Path, Report, counts};
use crate::support::graph::{Graph, Node};
use crate::support::reference::{self, assert_replays};
use crate::support::strategies::{MAX_NODES, check, graphs};
use proptest::prelude::*;
use statewalk::{ErrorKind, Limits, Problem, Visited};
use std::time::Duration;

const ANY_DEPTH: usize = MAX_NODES as usize;

/// Runs a search to its end, and checks that each path leads from a start to a goal.
fn explore<K: Measured>(config: Config, graph: &Graph<K>) -> Report<Node, K> {
    let report = config.search_from(graph, &graph.starts).drain();
    for path in &report.paths {
        assert_replays(graph, path, config);
        assert!(graph.starts.contains(&path.states()[0]), "{config:?}");
        assert!(graph.is_goal(path.goal()), "{config:?}");
    }
    assert_eq!(report.stats.solutions, report.paths.len() as u64, "{config:?}");
    report
}

fn sorted<K: Measured, T: Ord>(report: &Report<Node, K>, part: fn(&Path<Node, K>) -> T) -> Vec<T> {
    let mut parts: Vec<T> = report.paths.iter().map(part).collect();
    parts.sort();
    parts
}

fn assert_each_once<K: Measured>(
    config: Config,
    graph: &Graph<K>,
    report: &Report<Node, K>,
    max_depth: usize,
) {
    let states = || sorted(report, |path| path.states().to_vec());
    match config.visited() {
        Visited::None => assert_eq!(states(), reference::walks(graph, max_depth), "{config:?}"),
        Visited::Path => {
            assert_eq!(states(), reference::simple_paths(graph, max_depth), "{config:?}");
        }
        _ => {
            let goals = sorted(report, |path| *path.goal());
            assert_eq!(goals, reference::goals_within(graph, max_depth), "{config:?}");
        }
    }
}

fn assert_first_is_cheap<K: Measured>(config: Config, graph: &Graph<K>, report: &Report<Node, K>) {
    let (Some(bound), Some(least)) = (config.cost_bound(), reference::least_cost(graph)) else {
        return;
    };
    let first = report.paths.first();
    let cost = first.unwrap_or_else(|| panic!("{config:?} missed a path of {least:?}")).cost();
    let within = bound > 1.0 && cost.size() <= least.size() * bound * (1.0 + 1e-6);
    assert!(within || cost.is_close_to(least), "{config:?}: {cost:?}, least {least:?}");
}

fn assert_shortest_first<K: Measured>(config: Config, graph: &Graph<K>, report: &Report<Node, K>) {
    let depths = reference::depths(graph, &graph.starts);
    assert!(report.paths.is_sorted_by_key(|path| path.actions().len()), "{config:?}");
    for path in report.paths.iter().filter(|_| config.has_visited_set()) {
        assert_eq!(path.actions().len(), depths[path.goal()], "{config:?}");
    }
}

/// For graphs whose costs are too small to overflow.
fn agrees_with_references<K: Measured>(graph: Graph<K>) {
    let acyclic = graph.acyclic();
    let weights = [1.0, 1.01, 2.0, 7.3].map(Config::Weighted);
    for config in engines::all().chain(weights) {
        let graph = if config.visited() == Visited::None { &acyclic } else { &graph };
        let report = explore(config, graph);
        assert_eq!(report.error, None, "{config:?}");
        assert_each_once(config, graph, &report, ANY_DEPTH);
        assert_first_is_cheap(config, graph, &report);
        if matches!(config, Config::Bfs(_)) {
            assert_shortest_first(config, graph, &report);
        }
    }
}

fn is_honest_about_overflow<K: Measured>(graph: Graph<K>) {
    for config in engines::cycle_safe() {
        let report = explore(config, &graph);
        assert_first_is_cheap(config, &graph, &report);
        match report.error {
            None => assert_each_once(config, &graph, &report, ANY_DEPTH),
            Some(kind) => assert_eq!(kind, ErrorKind::CostOverflow, "{config:?}"),
        }
    }
}

#[test]
fn small_integers() {
    check(graphs(0..10u32), agrees_with_references);
}

#[test]
fn integers_of_every_size() {
    let spread = |bits: u32| (0..bits, 0..4u32);
    check(graphs(spread(26).prop_map(|(bit, low)| (1u32 << bit) + low)), agrees_with_references);
    check(
        graphs(spread(58).prop_map(|(bit, low)| (1i64 << bit) + i64::from(low))),
        agrees_with_references,
    );
    check(
        graphs(spread(120).prop_map(|(bit, low)| (1u128 << bit) + u128::from(low))),
        agrees_with_references,
    );
}

#[test]
fn integers_that_a_float_cannot_tell_apart() {
    check(graphs((0..4i64).prop_map(|low| (1 << 58) + low)), agrees_with_references);
}

#[test]
fn floats() {
    check(graphs(0.0..10.0f64), agrees_with_references);
    check(graphs((0..10).prop_map(|tenths| f64::from(tenths) * 0.1)), agrees_with_references);
    check(graphs((-40..-20).prop_map(|power| 3f64.powi(power))), agrees_with_references);
    check(graphs((-200..200).prop_map(|power| 3f64.powi(power))), agrees_with_references);
    check(graphs((0..10u8).prop_map(|tenths| f32::from(tenths) * 0.1)), agrees_with_references);
}

#[test]
fn durations() {
    let duration = (0..3u64, 0..3u32).prop_map(|(s, ns)| Duration::new(s * 40_000_000_000, ns));
    check(graphs(duration), agrees_with_references);
}

#[test]
fn a_users_pair_compared_in_order() {
    let journey =
        (0..3u32, 0..60u32).prop_map(|(transfers, minutes)| Journey { transfers, minutes });
    check(graphs(journey), agrees_with_references);
}

#[test]
fn a_users_newtype() {
    check(graphs((0..1000u64).prop_map(Cents)), agrees_with_references);
}

#[test]
fn costs_that_overflow() {
    check(graphs(any::<u8>()), is_honest_about_overflow);
    check(graphs((0..5u8).prop_map(|fifths| fifths * 51)), is_honest_about_overflow);
    check(graphs(0..i64::MAX), is_honest_about_overflow);
    check(graphs(any::<u64>().prop_map(Cents)), is_honest_about_overflow);
}

#[test]
fn a_depth_limit_hides_nothing_within_it_and_admits_what_it_dropped() {
    check((graphs(0..10u32), 0..5usize), |(graph, max_depth)| {
        let depths = reference::depths(&graph, &graph.starts);
        let lies_beyond = depths.values().any(|&depth| depth > max_depth);
        let everywhere = graph.clone().goals(&Vec::from_iter(0..MAX_NODES));
        let walks = reference::walks(&everywhere, max_depth + 1);
        let can_go_beyond = walks.iter().any(|walk| walk.len() > max_depth + 1);
        for config in VISITED.map(|visited| Config::DfsWithin(visited, max_depth)) {
            let report = explore(config, &graph);
            assert_each_once(config, &graph, &report, max_depth);
            assert!(report.paths.iter().all(|path| path.actions().len() <= max_depth));
            if report.error.is_none() {
                assert!(!lies_beyond, "{config:?} claims a proof");
                assert_each_once(config, &graph, &report, ANY_DEPTH);
            } else {
                assert_eq!(report.error, Some(ErrorKind::Pruned), "{config:?}");
                assert!(can_go_beyond, "{config:?} had nothing to drop");
            }
        }
    });
}

#[test]
fn solving_and_counting_agree_with_listing() {
    check(graphs(0..10u32), |graph| {
        for config in engines::cycle_safe() {
            let listed = config.search(&graph).drain();
            match (config.solve(&graph), listed.paths.first()) {
                (Ok(path), Some(first)) => assert_eq!(path.actions(), first.actions()),
                (Err(error), None) => assert_eq!(error.kind(), ErrorKind::NoSolution),
                disagreement => panic!("{config:?}: {disagreement:?}"),
            }
            let mut search = config.search(&graph);
            search.next(&Limits::new()).unwrap();
            for _ in 0..2 {
                let count = search.count(&Limits::new()).unwrap();
                assert_eq!(count, listed.paths.len() as u64, "{config:?}");
            }
            // IDA* counts in fewer iterations than it needs to list in order.
            if !config.deepens() {
                assert_eq!(counts(search.stats()), counts(listed.stats), "{config:?}");
            }
            assert!(search.next(&Limits::new()).unwrap().is_none(), "{config:?}");
        }
    });
}

#[test]
fn a_list_and_a_hash_table_give_the_same_search() {
    check(graphs(0..10u32), |graph| {
        for engine in [Config::Bfs, Config::Dfs] {
            let (list, hash) = (engine(Visited::List), engine(Visited::Hash));
            explore(list, &graph).assert_same_as(&explore(hash, &graph), list);
        }
    });
}

#[test]
fn an_inadmissible_heuristic_loses_no_solution() {
    let guesses = proptest::collection::vec((0..MAX_NODES, 0..100u32), 0..12);
    check((graphs(0..10u32), guesses), |(graph, guesses)| {
        let graph = graph.estimates(&guesses);
        for config in engines::informed() {
            assert_each_once(config, &graph, &explore(config, &graph), ANY_DEPTH);
        }
    });
}
