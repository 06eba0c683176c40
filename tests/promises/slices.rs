//! A search run in slices gives the same paths and counts as one run whole.

use crate::support::engines::{self, Config};
use crate::support::erased::Run;
use crate::support::space::{Space, scatter, tangle, tree};
use crate::support::strategies::{check, graphs};
use statewalk::{Limits, Visited};
use std::time::Duration;

/// Compares a whole run with runs cut by each kind of limit. `scale` sets the size of a slice.
fn assert_slices_agree<'a>(
    config: Config,
    scale: usize,
    start: impl Fn() -> Box<dyn Run<u32, u32> + 'a>,
) {
    let whole = start().drain();
    let expansions = |stops: usize| Limits::new().expansions((1 + stops % scale) as u64);
    let memory = |stops: usize| Limits::new().memory(stops * stops * scale);
    // A slice of next to no time may do nothing, so some slices are sure to advance.
    let time = |stops: usize| match stops % 4 {
        3 => expansions(stops),
        kind => Limits::new().time(Duration::from_nanos((kind * scale * 300) as u64)),
    };
    // A limit below what the search already holds must do no harm either.
    let squeezed = |stops: usize| match stops % 2 {
        0 => Limits::new().memory(0),
        _ => expansions(stops),
    };
    let slicings: [(&str, &dyn Fn(usize) -> Limits); 4] = [
        ("expansions", &expansions),
        ("memory", &memory),
        ("time", &time),
        ("squeezed", &squeezed),
    ];
    for (name, limits) in slicings {
        // A transposition table stops growing at a memory limit, which changes the work.
        if config == engines::IDA_TABLE && matches!(name, "memory" | "squeezed") {
            continue;
        }
        start().drain_in_slices(&mut |stops| limits(stops)).assert_same_as(&whole, (config, name));
    }
}

fn assert_space_agrees(config: Config, space: &Space<'_>) {
    assert_slices_agree(config, 97, || config.search(space));
}

#[test]
fn on_random_graphs() {
    check(graphs(0..10u32), |graph| {
        let acyclic = graph.acyclic();
        let shallow = engines::VISITED.map(|visited| Config::DfsWithin(visited, 2));
        for config in engines::all().chain(shallow) {
            let graph = if config.visited() == Visited::None { &acyclic } else { &graph };
            assert_slices_agree(config, 2, || config.search_from(graph, &graph.starts));
        }
    });
}

#[test]
fn on_a_large_graph_whose_tables_regrow() {
    let within = Config::DfsWithin(Visited::Hash, 11);
    for config in engines::DEFAULTS.into_iter().chain([Config::Bfs(Visited::List), within]) {
        if config.has_visited_set() {
            let size = if config.scans() { 2_000 } else { 120_000 };
            let space = tangle(size).goal(|&n| n % (size / 4) == 77).estimate(|&n| scatter(n) % 4);
            assert_space_agrees(config, &space);
        }
    }
}

#[test]
fn on_a_large_tree() {
    for config in engines::all().filter(|config| !config.has_visited_set()) {
        assert_space_agrees(config, &tree(3, 40_000).goal(|&n| n % 9_000 == 77));
    }
    for config in engines::DEFAULTS {
        let space = tree(3, 40_000).goal(|&n| n % 9_000 == 77).claiming_tree(true);
        assert_space_agrees(config, &space);
    }
}

#[test]
fn on_states_with_thousands_of_successors() {
    for config in engines::all().filter(|config| config.visited() != Visited::List) {
        assert_space_agrees(config, &tree(3_000, 12_000).goal(|&n| n % 2_500 == 77));
    }
}

#[test]
fn a_count_in_slices_is_the_whole_count() {
    let space = tree(2, 1_000).goal(|&n| n % 10 == 0);
    for config in engines::all() {
        let mut search = config.search(&space);
        let count = (0..10_000).find_map(|_| search.count(&Limits::new().expansions(3)).ok());
        assert_eq!(count, Some(100), "{config:?}");
    }
}
