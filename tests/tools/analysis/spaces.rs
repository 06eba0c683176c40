//! Layers, reachable states and distances.

use std::collections::BTreeMap;
#[cfg(feature = "puzzles")]
use std::collections::HashSet;

use statewalk::analysis::{distances, layers, nearest_first, reachable};
#[cfg(feature = "puzzles")]
use statewalk::puzzles::npuzzle::{Board, Goal, NPuzzle, Size};
use statewalk::{ErrorKind, Limits};

#[cfg(feature = "puzzles")]
use crate::data;
use crate::support::graph::{A, B, G, Graph, S};
use crate::support::reference::{self, assert_replays};
use crate::support::space::{counting, tangle};
use crate::support::strategies::{MAX_NODES, check, graphs};

#[cfg(feature = "puzzles")]
fn tile_layers(rows: usize, columns: usize) -> Vec<u64> {
    let board = Board::solved(Size::new(columns, rows).unwrap(), Goal::BlankFirst);
    let puzzle: NPuzzle = NPuzzle::new(&board, Goal::BlankFirst).unwrap();
    layers(puzzle, &Limits::new()).unwrap()
}

#[test]
#[cfg(feature = "puzzles")]
fn tile_layers_are_the_published_ones() {
    let Some(table) = data::read("tiles/layers.tsv") else { return };
    for (rows, columns) in [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5)] {
        let name = format!("{rows}x{columns}\t");
        let lines = table.lines().filter(|line| line.starts_with(&name));
        let sizes = lines.map(|line| line.rsplit('\t').next().unwrap().parse().unwrap());
        assert_eq!(tile_layers(rows, columns), sizes.collect::<Vec<u64>>(), "{name}");
    }
}

#[test]
#[cfg(feature = "puzzles")]
fn tile_layers_are_those_of_a_plain_flood() {
    for columns in 2..=4 {
        let mut layer = vec![(0..2 * columns).collect::<Vec<usize>>()];
        let (mut seen, mut sizes) = (HashSet::from([layer[0].clone()]), Vec::new());
        while !layer.is_empty() {
            sizes.push(layer.len() as u64);
            for tiles in std::mem::take(&mut layer) {
                let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
                for cell in 0..2 * columns {
                    let rows_apart = (cell / columns).abs_diff(blank / columns);
                    if rows_apart + (cell % columns).abs_diff(blank % columns) == 1 {
                        let mut next = tiles.clone();
                        next.swap(cell, blank);
                        layer.extend(seen.insert(next.clone()).then_some(next));
                    }
                }
            }
        }
        assert_eq!(tile_layers(2, columns), sizes);
    }
}

#[test]
fn depths_match_brute_force() {
    check(graphs(0..=200_u8), |graph| {
        let expected = reference::depths(&graph, &graph.starts[..1]);
        let listed: Vec<_> = reachable(&graph, &Limits::new()).map(Result::unwrap).collect();
        assert!(listed.is_sorted_by_key(|entry| entry.1));
        assert_eq!(listed.len(), expected.len());
        assert_eq!(listed.iter().copied().collect::<BTreeMap<_, _>>(), expected);
        let sizes = listed.chunk_by(|a, b| a.1 == b.1).map(|layer| layer.len() as u64);
        assert_eq!(layers(&graph, &Limits::new()).unwrap(), sizes.collect::<Vec<_>>());
    });
}

#[test]
fn distances_match_brute_force_or_overflow_when_no_path_fits() {
    check(graphs(0..=200_u8), |graph| {
        let start = &graph.starts[..1];
        let expected = reference::distances(&graph.steps().collect::<Vec<_>>(), start);
        let found = distances(&graph, &Limits::new());
        if expected.len() < reference::depths(&graph, start).len() {
            return assert_eq!(found.unwrap_err().kind(), ErrorKind::CostOverflow);
        }
        let found = found.unwrap();
        assert!(found.iter().is_sorted_by_key(|entry| entry.1));
        assert_eq!(found.iter().len(), expected.len());
        let lazily = nearest_first(&graph, &Limits::new()).map(Result::unwrap);
        assert!(lazily.eq(found.iter().map(|(&node, cost)| (node, cost))));
        for node in 0..MAX_NODES {
            assert_eq!(found.cost(&node), expected.get(&node).copied());
            match found.path(&node) {
                Ok(path) => {
                    assert_eq!((*path.goal(), path.cost()), (node, expected[&node]));
                    assert_replays(&graph, &path, &graph);
                }
                Err(why) => {
                    assert_eq!((why.kind(), expected.get(&node)), (ErrorKind::NoSolution, None));
                }
            }
        }
    });
}

#[test]
fn a_large_space_has_the_distances_of_the_peer() {
    let space = tangle(60_000);
    let steps = |state: &u32| {
        let mut out = statewalk::Collector::new();
        statewalk::Problem::successors(&space, state, &mut out);
        out.steps().iter().map(|&(_, next, cost)| (next, cost)).collect::<Vec<_>>()
    };
    let found = distances(&space, &Limits::new()).unwrap();
    let expected = pathfinding::prelude::dijkstra_all(&0, steps);
    assert_eq!(found.iter().len(), expected.len() + 1);
    assert!(expected.iter().all(|(state, &(_, cost))| found.cost(state) == Some(cost)));
}

#[test]
fn an_infinite_space_is_searched_only_as_far_as_asked() {
    let mut by_depth = reachable(counting(), &Limits::new());
    assert_eq!(by_depth.nth(5).unwrap().unwrap(), (5, 5));
    assert!(by_depth.next_layer().unwrap().unwrap().eq(&[6]));
    assert_eq!(by_depth.stats().expanded, 6);
    let mut by_cost = nearest_first(counting(), &Limits::new());
    assert_eq!(by_cost.nth(3).unwrap().unwrap(), (3, 3));
    assert_eq!(by_cost.path().unwrap().states(), [0, 1, 2, 3]);
}

#[test]
fn a_negative_step_is_an_error() {
    let (graph, none) = (Graph::new(&[(S, A, 1), (A, B, -1_i64), (B, G, 1)]), Limits::new());
    assert_eq!(layers(&graph, &none).unwrap_err().kind(), ErrorKind::InvalidCost);
    assert_eq!(distances(&graph, &none).unwrap_err().kind(), ErrorKind::InvalidCost);
}
