//! All cheapest paths: listed, counted and mapped.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::analysis::cheapest_paths;
use statewalk::{Cost, ErrorKind, Limits, Sink};

use crate::support::graph::{A, B, C, G, Graph, Node, S};
use crate::support::reference::{self, assert_replays};
use crate::support::space::{Space, counting, grid};
use crate::support::strategies::{MAX_NODES, check, graphs};

/// The paths in order, after checking that the count and the states agree with them.
fn listed<K: Cost>(graph: &Graph<K>) -> Vec<Vec<Node>> {
    let none = Limits::new();
    let all = match cheapest_paths(graph, &none) {
        Err(why) if why.kind() == ErrorKind::NoSolution => return Vec::new(),
        found => found.unwrap(),
    };
    let mut paths: Vec<_> = all.paths(&none).map(|path| path.unwrap().into_states()).collect();
    paths.sort();
    assert_eq!(all.count(&none).unwrap(), paths.len() as u128);
    let mut states = all.states(&none).unwrap();
    assert_eq!(states[0], graph.starts[0]);
    states.sort();
    assert_eq!(states, Vec::from_iter(paths.concat().into_iter().collect::<BTreeSet<_>>()));
    paths
}

fn brute_force(graph: &Graph<u32>) -> Vec<Vec<Node>> {
    let graph = Graph { starts: graph.starts[..1].to_vec(), ..graph.clone() };
    let step = |pair: &[Node]| {
        let parallel = graph.steps().filter(|edge| [edge.0, edge.1] == pair);
        parallel.map(|edge| edge.2).min().unwrap()
    };
    let least = reference::least_cost(&graph);
    let mut paths = reference::simple_paths(&graph, MAX_NODES as usize);
    paths.retain(|path| Some(path.windows(2).map(step).sum()) == least);
    paths
}

#[test]
fn random_graphs_match_brute_force() {
    for most in [0, 1, 3_u32] {
        check(graphs(0..=most), |graph| {
            assert_eq!(listed(&graph), brute_force(&graph));
            let Ok(all) = cheapest_paths(&graph, &Limits::new()) else { return };
            for path in all.paths(&Limits::new()).map(Result::unwrap) {
                assert_replays(&graph, &path, &graph);
                assert_eq!(path.cost(), all.cost());
            }
        });
    }
}

#[test]
fn knots_of_two_way_steps_match_brute_force() {
    let edge = (0..MAX_NODES, 0..MAX_NODES, prop_oneof![4 => Just(0), 1 => Just(1)]);
    check((vec(edge, 5..14), vec(1..MAX_NODES, 1..3)), |(edges, goals)| {
        let both: Vec<_> = edges.iter().flat_map(|&(a, b, k)| [(a, b, k), (b, a, k)]).collect();
        let graph = Graph::new(&both).goals(&goals);
        assert_eq!(listed(&graph), brute_force(&graph));
    });
}

#[test]
fn tenths_tie_as_whole_numbers_do() {
    check(graphs(1..=4_u32), |graph| {
        let tenths = |cost: u32| if cost == u32::MAX { f64::INFINITY } else { cost as f64 * 0.1 };
        let edges: Vec<_> = graph.edges.iter().map(|&(a, b, cost)| (a, b, tenths(cost))).collect();
        let estimates: Vec<_> = graph.estimates.iter().map(|&(at, h)| (at, tenths(h))).collect();
        let floats = Graph::new(&edges).goals(&graph.goals).estimates(&estimates);
        assert_eq!(listed(&Graph { starts: graph.starts.clone(), ..floats }), brute_force(&graph));
    });
    let with_direct = |cost: f64| listed(&Graph::new(&[(S, A, 0.1), (A, G, 0.2), (S, G, cost)]));
    assert_eq!(with_direct(0.3), [vec![S, A, G], vec![S, G]]);
    assert_eq!(with_direct(0.299_999_999), [[S, G]]);
}

#[test]
fn a_zero_cost_cycle_adds_no_path_and_no_state() {
    assert_eq!(listed(&Graph::new(&[(S, A, 0_u32), (A, S, 0), (A, G, 3)])), [[S, A, G]]);
    let detour = Graph::new(&[(S, A, 1_u32), (A, B, 0), (B, C, 0), (C, A, 0), (A, G, 3)]);
    assert_eq!(listed(&detour), [[S, A, G]]);
}

#[test]
fn goals_behind_goals_count_if_they_cost_no_more() {
    let graph = Graph::new(&[(S, A, 2_u32), (A, B, 0), (B, C, 1), (S, G, 2)]).goals(&[A, B, C, G]);
    assert_eq!(listed(&graph), [vec![S, A], vec![S, A, B], vec![S, G]]);
}

#[test]
fn an_inconsistent_heuristic_loses_no_path() {
    let edges = [(S, C, 3_u32), (S, A, 1), (S, B, 1), (A, C, 1), (B, C, 1), (C, G, 5)];
    let graph = Graph::new(&edges).estimates(&[(A, 6), (B, 5)]);
    assert_eq!(listed(&graph), [[S, A, C, G], [S, B, C, G]]);
}

#[test]
fn a_count_is_exact_or_an_error() {
    let none = Limits::new();
    let central_binomial = (1..50).fold(1, |ways: u128, k| ways * (49 + k) / k);
    assert_eq!(cheapest_paths(grid(50), &none).unwrap().count(&none).unwrap(), central_binomial);
    let all = cheapest_paths(grid(100), &none).unwrap();
    assert_eq!(all.count(&none).unwrap_err().kind(), ErrorKind::CountOverflow);
    assert_eq!(all.states(&none).unwrap().len(), 10_000);
    assert_eq!(all.paths(&none).nth(1_000).unwrap().unwrap().cost(), 198);
}

#[test]
fn a_large_search_misses_no_tie() {
    // Along two sides of a 2 by 20,000 strip: one path for each place to cross.
    let strip = Space::new(0, |&cell: &u32, out| {
        out.push(0, cell ^ 1, 1);
        out.push(1, cell + 2, 1);
    });
    let all = cheapest_paths(strip.goal(|&cell| cell == 39_999), &Limits::new()).unwrap();
    assert_eq!(all.count(&Limits::new()).unwrap(), 20_000);
}

/// Forty states joined each to each at no cost, a dead end off the first, and a goal off `exit`.
pub fn clique<'a>(exit: u32) -> Space<'a> {
    let space = Space::new(0, move |&n: &u32, out| match n {
        40 => out.push(0, 0, 0),
        41 => {}
        _ => {
            (0..if n == 0 { 41 } else { 40 }).for_each(|next| out.push(next, next, 0));
            if n == exit {
                out.push(41, 41, 1);
            }
        }
    });
    space.goal(|&n| n == 41)
}

#[test]
fn a_large_knot_is_not_tried_path_by_path_where_there_is_no_need() {
    let few = Limits::new().expansions(1_000);
    let through = cheapest_paths(clique(39), &few).unwrap();
    assert_eq!(through.states(&few).unwrap().len(), 41);
    let past = cheapest_paths(clique(0), &few).unwrap();
    assert_eq!(past.states(&few).unwrap(), [0, 41]);
    assert_eq!(past.count(&few).unwrap(), 1);
    assert_eq!(past.paths(&few).map(|path| path.unwrap().cost()).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_free_clique_beside_the_only_path_is_not_tried_path_by_path() {
    // The path is 0, 1, 2. The clique is entered and left at 1, by one-way steps.
    let space = Space::new(0, |&n: &u32, out| match n {
        0 => out.push(1, 1, 1),
        1 => [(2, 1), (3, 0)].into_iter().for_each(|(next, cost)| out.push(next, next, cost)),
        2 => {}
        _ => (3..40).chain((n == 39).then_some(1)).for_each(|next| out.push(next, next, 0)),
    });
    let few = Limits::new().expansions(1_000);
    let all = cheapest_paths(space.goal(|&n| n == 2), &few).unwrap();
    assert_eq!((all.count(&few).unwrap(), all.states(&few).unwrap()), (1, vec![0, 1, 2]));
    let paths: Vec<_> = all.paths(&few).map(|path| path.unwrap().into_states()).collect();
    assert_eq!(paths, [[0, 1, 2]]);
}

#[test]
fn a_deep_path_needs_no_deep_stack() {
    const END: u32 = 200_000;
    let work = || {
        let free_both_ways = Space::new(0, |&n: &u32, out| {
            out.push(0, n.saturating_sub(1), 0);
            out.push(1, END.min(n + 1), 0);
        });
        for line in [counting(), free_both_ways] {
            let none = Limits::new();
            let all = cheapest_paths(line.goal(|&n| n == END), &none).unwrap();
            assert_eq!(all.count(&none).unwrap(), 1);
            assert_eq!(all.states(&none).unwrap().len(), END as usize + 1);
            assert_eq!(all.paths(&none).next().unwrap().unwrap().actions().len(), END as usize);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
