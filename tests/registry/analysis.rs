//! Flow fields and the other questions about a whole space, under every kind of index.

use crate::map::Map;
use crate::method::Workspace;
use crate::query::{HASHES, Index, Place, Query};
use crate::support::graph::Node;
use crate::support::reference;
use crate::support::strategies::{MAX_NODES, check, graphs};
use statewalk::analysis::{Distances, cheapest_paths, layers, nearest_first, reachable};
use statewalk::analysis::{distances, distances_from, distances_in};
use statewalk::{ErrorKind, Limits};
use std::cell::RefCell;

fn places(nodes: &[Node]) -> Vec<Place> {
    nodes.iter().copied().map(Place).collect()
}

/// Panics unless `field` has the `expected` costs, and next steps that lead to a start at them.
fn assert_field(
    field: &Distances<&Query<'_>>,
    query: &Query<'_>,
    starts: &[Node],
    expected: &[Option<u32>],
) {
    let mut leads_to_start = vec![false; expected.len()];
    for (&place, cost) in field.iter() {
        let context = (query.index, place);
        assert_eq!(Some(cost), expected[place.0 as usize], "{context:?}");
        let next = field.next_step(&place);
        assert_eq!(next.is_none(), starts.contains(&place.0), "{context:?}");
        if let Some(&Place(next)) = next {
            assert!(leads_to_start[next as usize], "{context:?}");
            let step = query.map.step(next, place.0).expect("a step of the map");
            assert_eq!(expected[next as usize], Some(cost - step), "{context:?}");
        }
        leads_to_start[place.0 as usize] = true;
    }
    assert!(field.iter().map(|(_, cost)| cost).is_sorted());
    assert_eq!(field.iter().len(), expected.iter().flatten().count());
    for (place, &cost) in (0..).map(Place).zip(expected) {
        assert_eq!(field.cost(&place), cost, "{:?}", (query.index, place));
        assert!(cost.is_some() || field.next_step(&place).is_none());
    }
}

#[test]
fn flow_fields_on_random_graphs_match_bellman_ford() {
    let workspace = RefCell::new(Workspace::new());
    check(graphs(0..10u32), |graph| {
        let (map, costs) = (Map::new(MAX_NODES, graph.edges.clone()), reference::costs(&graph));
        let expected: Vec<_> = (0..MAX_NODES).map(|node| costs.get(&node).copied()).collect();
        let (starts, limits) = (&graph.starts, Limits::new());
        for index in Index::ALL {
            let query = Query::of_graph(&map, &graph).indexed(index);
            let fresh = distances_from(&query, places(starts), &limits).unwrap();
            assert_field(&fresh, &query, starts, &expected);
            let warm = distances_in(workspace.take(), &query, places(starts), &limits).unwrap();
            assert_field(&warm, &query, starts, &expected);
            workspace.replace(warm.into_workspace());
        }
    });
}

#[test]
fn flow_fields_follow_a_changing_map_in_one_workspace() {
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(1));
    for (side, start_count) in [(30, 3), (270, 5), (9, 1), (60, 700), (12, 0), (40, 2)] {
        let map = Map::terrain(side, rng.u64(..));
        let starts: Vec<Node> = (0..start_count).map(|_| rng.u32(..map.size())).collect();
        let expected = map.least_costs(&starts);
        for index in Index::ALL {
            let query = Query::across(&map).indexed(index);
            let field = distances_in(workspace, &query, places(&starts), &Limits::new()).unwrap();
            assert_field(&field, &query, &starts, &expected);
            let (calls, farthest) = (query.calls.get(), field.iter().next_back());
            if let Some((place, cost)) = farthest {
                let path = field.path(place).unwrap();
                assert_eq!((path.cost(), query.calls.get()), (cost, calls));
                assert!(starts.contains(&path.states()[0].0));
            }
            workspace = field.into_workspace();
        }
    }
}

#[test]
fn a_flow_field_under_a_memory_limit_is_whole_or_an_error() {
    let (map, starts) = (Map::terrain(40, 2), [5, 900]);
    let expected = map.least_costs(&starts);
    for index in Index::ALL {
        let query = Query::across(&map).indexed(index);
        for kilobytes in (0..400).step_by(7) {
            match distances_from(&query, places(&starts), &Limits::new().memory(kilobytes << 10)) {
                Ok(field) => assert_field(&field, &query, &starts, &expected),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
                    assert!(kilobytes < 120, "{index:?} needs more than {kilobytes} kB");
                }
            }
        }
    }
}

#[test]
fn a_field_with_a_dense_index_is_read_without_hashing() {
    let map = Map::terrain(100, 3);
    let query = Query::<()>::across(&map).indexed(Index::Dense);
    let field = distances(&query, &Limits::new()).unwrap();
    HASHES.set(0);
    let steps = (0..map.size()).filter_map(|node| field.next_step(&Place(node))).count();
    assert_eq!((steps, HASHES.get()), (field.iter().len() - 1, 0));
}

#[test]
fn layers_and_listings_of_a_large_grid_match_the_oracle() {
    let (map, limits) = (Map::terrain(270, 4), Limits::new());
    let (depths, costs) = (map.distances(&[0], |_| 1), map.least_costs(&[0]));
    let mut sizes = vec![0; *depths.iter().flatten().max().unwrap() as usize + 1];
    depths.iter().flatten().for_each(|&depth| sizes[depth as usize] += 1);
    for index in Index::ALL {
        let query = Query::<()>::across(&map).indexed(index);
        assert_eq!(layers(&query, &limits).unwrap(), sizes, "{index:?}");

        let mut listed = vec![None; depths.len()];
        for (place, depth) in reachable(&query, &limits).map(Result::unwrap) {
            assert_eq!(listed[place.0 as usize].replace(depth as u128), None, "{index:?}");
        }
        assert!(listed == depths, "{index:?}");

        let mut listed = vec![None; costs.len()];
        for (place, cost) in nearest_first(&query, &limits).map(Result::unwrap) {
            assert_eq!(listed[place.0 as usize].replace(cost), None, "{index:?}");
        }
        assert!(listed == costs, "{index:?}");
    }
}

#[test]
fn cheapest_paths_are_counted_alike_under_every_index() {
    let (map, limits) = (Map::grid(270, 5, |_, rng| rng.u32(1..4)), Limits::new());
    let costs = map.least_costs(&[0]);
    let mut order: Vec<usize> = (1..costs.len()).filter(|&node| costs[node].is_some()).collect();
    order.sort_by_key(|&node| costs[node]);
    let mut ways = vec![0u128; costs.len()];
    ways[0] = 1;
    for node in order {
        let is_tight = |&&(from, step): &&(Node, u32)| {
            costs[from as usize].map(|cost| cost + step) == costs[node]
        };
        let tight = map.backwards[node].iter().filter(is_tight);
        ways[node] = tight.map(|&(from, _)| ways[from as usize]).sum();
    }
    let expected = (costs[costs.len() - 1].unwrap(), ways[ways.len() - 1]);
    for index in Index::ALL {
        let query = Query::<()>::across(&map).indexed(index);
        let paths = cheapest_paths(&query, &limits).unwrap();
        assert_eq!((paths.cost(), paths.count(&limits).unwrap()), expected, "{index:?}");
    }
}
