//! Each function beside its namesake: the same result, by the same calls.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;

use crate::compat::network::{NODES, Network, networks, networks_of};
use crate::support::strategies::check;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Successors(u8),
    Predecessors(u8),
    /// A step was taken from the iterator of either.
    Next(u8),
    Heuristic(u8),
    Success(u8),
}

/// A network that notes each call.
struct Spy<'a> {
    net: &'a Network,
    calls: RefCell<Vec<Call>>,
}

impl Spy<'_> {
    fn note(&self, call: Call) {
        self.calls.borrow_mut().push(call);
    }

    fn edges(&self, node: u8, is_forwards: bool) -> impl Iterator<Item = (u8, u32)> + Clone {
        self.note(if is_forwards { Call::Successors(node) } else { Call::Predecessors(node) });
        self.net.edges.iter().filter_map(move |&(from, to, cost)| {
            let (near, far) = if is_forwards { (from, to) } else { (to, from) };
            (near == node).then(|| self.note(Call::Next(far))).map(|()| (far, cost))
        })
    }

    fn steps(&self, node: u8) -> impl Iterator<Item = (u8, u32)> {
        self.edges(node, true)
    }

    fn neighbours(&self, node: u8, is_forwards: bool) -> impl Iterator<Item = u8> {
        self.edges(node, is_forwards).map(|step| step.0)
    }

    fn next(&self, node: u8) -> impl Iterator<Item = u8> {
        self.neighbours(node, true)
    }

    fn h(&self, estimates: &[u32], node: u8) -> u32 {
        self.note(Call::Heuristic(node));
        estimates[node as usize]
    }

    fn is_goal(&self, node: u8) -> bool {
        self.note(Call::Success(node));
        self.net.is_goal(&node)
    }
}

/// Gives the result of `$call` and the calls that it made, with our crate and then with theirs.
macro_rules! both {
    ($net:expr, |$spy:ident| $call:expr) => {
        (both!(statewalk::compat, $net, $spy, $call), both!(pathfinding, $net, $spy, $call))
    };
    ($($library:ident)::+, $net:expr, $spy:ident, $call:expr) => {{
        #[allow(unused_imports)]
        use $($library)::+::{NodeRefs, prelude::*};
        let $spy = &Spy { net: &$net, calls: RefCell::default() };
        let result = $call;
        (result, $spy.calls.take())
    }};
}

macro_rules! assert_same {
    ($net:expr, |$spy:ident| $call:expr) => {{
        let (ours, theirs) = both!($net, |$spy| $call);
        assert_eq!(ours, theirs, "{}", stringify!($call));
    }};
}

/// Small networks, and ones that make the table grow and the heap deep. Most steps tie.
fn tied_networks() -> impl Strategy<Value = Network> {
    prop_oneof![
        3 => networks(0),
        3 => networks_of(NODES, 10..40, 0..2),
        1 => networks_of(60, 100..200, 0..3),
        1 => networks_of(60, 100..200, 1..3),
    ]
}

/// One heuristic that is admissible and one that is not. Both are zero at the goals.
fn heuristics(net: &Network) -> [Vec<u32>; 2] {
    let guesses = || (0..).zip(&net.guesses);
    let wild = guesses().map(|(node, &guess)| if net.is_goal(&node) { 0 } else { guess });
    [guesses().map(|(node, _)| net.estimate(&node)).collect(), wild.collect()]
}

#[test]
fn informed_searches_are_the_same() {
    check(tied_networks(), |net| {
        for h in &heuristics(&net) {
            assert_same!(net, |s| astar(&0, |&n| s.steps(n), |&n| s.h(h, n), |&n| s.is_goal(n)));
            assert_same!(net, |s| fringe(&0, |&n| s.steps(n), |&n| s.h(h, n), |&n| s.is_goal(n)));
        }
    });
}

#[test]
fn deepening_searches_are_the_same() {
    check(networks(0), |net| {
        assert_same!(net, |s| iddfs(0, |&n| s.next(n), |&n| s.is_goal(n)));
        for h in &heuristics(&net) {
            assert_same!(net, |s| idastar(&0, |&n| s.steps(n), |&n| s.h(h, n), |&n| s.is_goal(n)));
        }
    });
}

#[test]
fn dijkstra_and_its_variants_are_the_same() {
    check((tied_networks(), 0..NODES), |(net, end)| {
        assert_same!(net, |s| dijkstra(&0, |&n| s.steps(n), |&n| s.is_goal(n)));
        assert_same!(net, |s| dijkstra_partial(&0, |&n| s.steps(n), |&n| s.is_goal(n)));
        assert_same!(net, |s| {
            let parents = dijkstra_all(&0, |&n| s.steps(n));
            (build_path(&end, &parents), BTreeMap::from_iter(parents))
        });
        assert_same!(net, |s| {
            dijkstra_bidirectional(&0, &end, |&n| s.steps(n), |&n| s.edges(n, false))
        });
        assert_same!(net, |s| {
            let mut nearest = dijkstra_reach(&0, |&n| s.steps(n));
            let first = nearest.next().map(|item| item.node);
            let rest = nearest.clone().take(6 * end as usize);
            (first, Vec::from_iter(rest.map(|item| (item.node, item.parent, item.total_cost))))
        });
    });
}

#[test]
fn unweighted_searches_are_the_same() {
    check((tied_networks(), vec(0..NODES, 0..4), vec(0..NODES, 0..3)), |(net, starts, ends)| {
        assert_same!(net, |s| bfs(&0, |&n| s.next(n), |&n| s.is_goal(n)));
        assert_same!(net, |s| bfs(NodeRefs::from_iter(&starts), |&n| s.next(n), |&n| s.is_goal(n)));
        assert_same!(net, |s| bfs_loop(&0, |&n| s.next(n)));
        assert_same!(net, |s| bfs_loop(NodeRefs::from_iter(&starts), |&n| s.next(n)));
        assert_same!(net, |s| dfs(0, |&n| s.next(n), |&n| s.is_goal(n)));
        assert_same!(net, |s| {
            let (starts, ends) = (NodeRefs::from_iter(&starts), NodeRefs::from_iter(&ends));
            bfs_bidirectional(starts, ends, |&n| s.neighbours(n, true), |&n| s.neighbours(n, false))
        });
        assert_same!(net, |s| {
            let onward = |&n: &u8| s.next(n).filter(move |&next| next > n);
            count_paths(0, onward, |&n| s.is_goal(n))
        });
    });
}

#[test]
fn reachable_nodes_come_in_the_same_order_and_as_lazily() {
    check((tied_networks(), 0..20_usize), |(net, count)| {
        assert_same!(net, |s| {
            let mut nodes = bfs_reach(0, |&n| s.next(n));
            let first = Vec::from_iter(nodes.by_ref().take(count));
            (
                first,
                nodes.remaining_nodes_low_bound(),
                s.calls.take(),
                Vec::from_iter(nodes.clone()),
            )
        });
        assert_same!(net, |s| {
            let mut nodes = dfs_reach(0, |&n| s.next(n));
            let first = Vec::from_iter(nodes.by_ref().take(count));
            (
                first,
                nodes.remaining_nodes_low_bound(),
                s.calls.take(),
                Vec::from_iter(nodes.clone()),
            )
        });
    });
}

#[test]
fn all_cheapest_paths_come_in_the_same_order() {
    check(tied_networks(), |net| {
        let [h, _] = &heuristics(&net);
        assert_same!(net, |s| {
            let all = astar_bag(&0, |&n| s.steps(n), |&n| s.h(h, n), |&n| s.is_goal(n));
            all.map(|(paths, cost)| (Vec::from_iter(paths.take(200)), cost))
        });
    });
}

#[test]
fn all_cheapest_paths_match_brute_force() {
    check(prop_oneof![networks(0), networks_of(NODES, 10..30, 0..2)], |net| {
        let mut paths = net.all_paths(true);
        let least = paths.iter().map(|path| net.cost_of(path)).min();
        paths.retain(|path| Some(net.cost_of(path)) == least);
        // An estimate below zero is still no overestimate.
        for shift in [0, 3] {
            let steps = |n: &u8| net.steps(n).into_iter().map(|(n, cost)| (n, cost as i32));
            let h = |n: &u8| net.estimate(n) as i32 - shift * i32::from(n % 2);
            let mut found = statewalk::compat::astar_bag_collect(&0, steps, h, |n| net.is_goal(n));
            found.iter_mut().for_each(|(paths, _)| paths.sort());
            assert_eq!(found, least.map(|cost| (paths.clone(), cost as i32)));
        }
    });
}

#[test]
fn k_cheapest_paths_are_right_and_the_same_wherever_the_peer_is_right() {
    let nets = prop_oneof![networks(0), networks_of(NODES, 20..40, 0..3)];
    check((nets, 0..40_usize), |(net, k)| {
        let ((found, calls), (expected, their_calls)) =
            both!(net, |s| yen(&0, |&n| s.steps(n), |&n| s.is_goal(n), k));
        let mut costs: Vec<_> = net.all_paths(false).iter().map(|path| net.cost_of(path)).collect();
        costs.sort();
        costs.truncate(k);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.1)), costs);
        assert!(found.iter().all(|(path, cost)| net.cost_of(path) == *cost));
        assert_eq!(HashSet::<_>::from_iter(&found).len(), found.len());

        if expected.iter().map(|it| it.1).eq(costs) {
            assert_eq!(found, expected);
        }
        assert!(calls.starts_with(&their_calls));
        if k <= 3 || found.len() < k {
            assert_eq!(calls, their_calls);
        }
    });
}

#[test]
fn yen_finds_the_path_that_the_peer_passes_over() {
    // Two paths cost 3. Only the second has a detour for 4, and the direct step costs 9.
    let steps = |&n: &u8| match n {
        0 => vec![(1, 1), (2, 1), (9, 9)],
        1 => vec![(9, 1), (3, 1)],
        2 => vec![(4, 1)],
        3 => vec![(9, 1), (5, 1)],
        4 => vec![(9, 1)],
        5 => vec![(9, 1)],
        _ => vec![],
    };
    let costs = |paths: Vec<(Vec<u8>, u32)>| Vec::from_iter(paths.iter().map(|path| path.1));
    assert_eq!(costs(statewalk::compat::yen(&0, steps, |&n| n == 9, 4)), [2, 3, 3, 4]);
    assert_eq!(costs(pathfinding::prelude::yen(&0, steps, |&n| n == 9, 4)), [2, 3, 3, 9]);
}
