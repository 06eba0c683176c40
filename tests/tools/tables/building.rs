use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use statewalk::heuristic::{PatternDatabase, TableBuilder, TableError, max_of, sum_of};
use statewalk::{ErrorKind, Limits};

use crate::tables::graph::Graph;

type Built = Result<PatternDatabase, TableError>;
type Build = fn(&Limits, &Graph, &mut dyn FnMut(f64)) -> Built;

const PLAIN: Build = |limits, graph, progress| TableBuilder::new(limits).build(graph, progress);
const FACTORED: Build =
    |limits, graph, progress| TableBuilder::new(limits).build_factored(graph, progress);

fn unlimited(build: Build, graph: &Graph) -> Built {
    build(&Limits::new(), graph, &mut |_| {})
}

fn costs(table: &PatternDatabase) -> Vec<u32> {
    (0..table.as_bytes().len()).map(|index| table.get(index)).collect()
}

fn random_graph(random: &mut Rng, costs: &[i32]) -> Graph {
    let nodes = random.usize(1..40);
    let step =
        |_| (random.usize(..nodes), random.usize(..nodes), costs[random.usize(..costs.len())]);
    Graph { nodes, steps: (0..2 * nodes).map(step).collect(), ..Graph::default() }
}

#[test]
fn a_table_holds_the_least_costs_of_a_directed_graph() {
    for seed in 0..200 {
        let graph = random_graph(&mut Rng::with_seed(seed), &[0, 0, 1, 2, 7, 130, 1000]);
        assert_eq!(costs(&unlimited(PLAIN, &graph).unwrap()), graph.costs(), "{graph:?}");
    }
}

#[test]
fn a_factored_table_equals_that_of_the_whole_graph() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let columns = random.usize(1..150);
        let mut graph = Graph { columns, ..random_graph(random, &[1]) };
        let mut whole = Graph { nodes: graph.nodes * columns, ..Graph::default() };
        for &(from, to, _) in &graph.steps {
            let map: Option<Vec<_>> =
                random.bool().then(|| (0..columns).map(|_| random.u16(..columns as u16)).collect());
            whole.steps.extend((0..columns).map(|column| {
                let earlier = map.as_ref().map_or(column, |map| map[column].into());
                (from * columns + earlier, to * columns + column, 1)
            }));
            graph.maps.push(map);
        }
        assert_eq!(costs(&unlimited(FACTORED, &graph).unwrap()), whole.costs(), "seed {seed}");
    }
}

#[test]
fn high_costs_are_capped_and_progress_rises_to_one() {
    for build in [PLAIN, FACTORED] {
        let mut shares = Vec::new();
        let table = build(&Limits::new(), &Graph::line(300), &mut |it| shares.push(it)).unwrap();
        assert_eq!(costs(&table), (0..300).map(|cost| cost.min(254)).collect::<Vec<_>>());
        assert!(shares.is_sorted() && shares[0] < 0.1 && shares.last() == Some(&1.0));
    }
}

#[test]
fn sums_and_maxima_keep_dead_ends() {
    let table = &unlimited(PLAIN, &Graph { nodes: 6, ..Graph::line(5) }).unwrap();
    let (live, dead) = ([(table, 3), (table, 4)], [(table, 3), (table, 5)]);
    assert_eq!((sum_of(live), max_of(live)), (7, 4));
    assert_eq!((sum_of(dead), max_of(dead)), (u32::MAX, u32::MAX));
}

#[test]
fn limits_and_a_cancel_stop_a_build() {
    for build in [PLAIN, FACTORED] {
        let huge = Graph { nodes: usize::MAX / 2, ..Graph::line(2) };
        let refused = build(&Limits::new().memory(1 << 20), &huge, &mut |_| panic!("it began"));
        assert!(
            matches!(refused, Err(TableError::TooLarge { needed, .. }) if needed == huge.nodes)
        );

        let late = build(&Limits::new().time(Duration::ZERO), &Graph::line(9), &mut |_| {});
        assert!(matches!(late, Err(TableError::Stopped(ErrorKind::TimeLimit))));

        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::new().cancel(flag.clone());
        let cancelled = build(&limits, &Graph::line(9), &mut |_| flag.store(true, Relaxed));
        assert!(matches!(cancelled, Err(TableError::Stopped(ErrorKind::Cancelled))));
    }
}

#[test]
fn a_builder_counts_the_tables_that_it_has_returned() {
    let graph = Graph { nodes: 40_000, ..Graph::line(9) };
    let mut builder = TableBuilder::new(&Limits::new().memory(100_000));
    let built = [(); 3].map(|()| builder.build(&graph, |_| {}).is_ok());
    assert_eq!((built, builder.spare_bytes()), ([true, true, false], 20_000));
}

#[test]
fn a_broken_abstraction_is_named() {
    let with_step = |step| Graph { steps: vec![step], ..Graph::line(2) };
    let with_map = |map| Graph { maps: vec![Some(map)], columns: 3, ..Graph::line(2) };
    for (build, graph, cause) in [
        (PLAIN, with_step((2, 0, 1)), "index 2 is not below 2"),
        (PLAIN, with_step((1, 0, -1)), "a step costs -1"),
        (FACTORED, with_step((1, 0, 2)), "costs 2, not 1"),
        (FACTORED, Graph { columns: 0, ..Graph::line(2) }, "0 columns"),
        (FACTORED, with_map(vec![]), "column map"),
        (FACTORED, with_map(vec![3, 1, 2]), "column map"),
        (FACTORED, with_map(vec![999, 1, 2]), "column map"),
    ] {
        let error = unlimited(build, &graph).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn closures_give_the_same_table() {
    for seed in 0..100 {
        let graph = random_graph(&mut Rng::with_seed(seed), &[0, 1, 2, 130]);
        let predecessors = |&node: &usize| {
            let steps = graph.steps.iter().filter(move |step| step.1 == node);
            steps.map(|&(from, _, cost)| (from, cost as u32))
        };
        let mut builder = TableBuilder::new(&Limits::new());
        let table = builder.build_from_fn(graph.nodes, [0], predecessors, |&node| node, |_| {});
        assert_eq!(costs(&table.unwrap()), graph.costs(), "{graph:?}");
    }
}

#[test]
fn a_compact_table_caps_costs_and_keeps_dead_ends() {
    for nodes in [20, 21] {
        let mut builder = TableBuilder::new(&Limits::new().memory(1 << 20));
        let table = builder.build(&Graph { nodes, ..Graph::line(18) }, |_| {}).unwrap();
        let table = builder.compact(table).unwrap();
        let expected =
            (0..nodes as u32).map(|node| if node < 18 { node.min(14) } else { u32::MAX });
        assert!((0..nodes).map(|node| table.get(node)).eq(expected));
        assert_eq!(table.bytes(), nodes.div_ceil(2));
    }
}

#[test]
fn many_neighbours_need_no_more_memory() {
    const STATES: usize = 200_000;
    let steps = |&state: &usize| (1..=700).map(move |step| ((state * 701 + step) % STATES, 1));
    let mut builder = TableBuilder::new(&Limits::new().memory(4 << 20));
    let table = builder.build_from_fn(STATES, [0], steps, |&state| state, |_| {}).unwrap();
    assert_eq!((table.get(700), table.get(702)), (1, 2));
}

#[test]
fn a_cancel_is_seen_within_a_few_calls() {
    let (flag, calls) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    let steps = |&state: &usize| {
        flag.fetch_or(calls.fetch_add(1, Relaxed) == 5_000, Relaxed);
        (1..=100).map(move |step| ((state * 101 + step) % 1_000_000, 1))
    };
    let mut builder = TableBuilder::new(&Limits::new().cancel(flag.clone()));
    let table = builder.build_from_fn(1_000_000, [0], steps, |&state| state, |_| {});
    assert!(matches!(table, Err(TableError::Stopped(ErrorKind::Cancelled))));
    assert!(calls.into_inner() < 6_000);
}

#[test]
fn an_index_that_collides_is_an_error() {
    let build = |width: usize, height: usize, stride: usize, goals: &[(usize, usize)]| {
        let steps = |&(x, y): &(usize, usize)| {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            around.into_iter().filter(move |&(x, y)| x < width && y < height).map(|at| (at, 1))
        };
        let (mut builder, goals) = (TableBuilder::new(&Limits::new()), goals.iter().copied());
        builder.build_from_fn(width * height, goals, steps, |&(x, y)| y * stride + x, |_| {})
    };
    for (width, height) in [(8, 4), (3, 2), (200, 199), (300, 100)] {
        let far = (width - 1, height - 1);
        for goals in [&[(0, 0)][..], &[far], &[(height, 0), (0, 1)]] {
            assert!(build(width, height, width, goals).is_ok());
            let error = build(width, height, height, goals).unwrap_err();
            assert!(matches!(&error, TableError::Invalid(it) if it.kind() == ErrorKind::Problem));
            assert!(error.to_string().contains("two different states"), "{error}");
        }
    }
}
