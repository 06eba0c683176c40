//! Each function beside its namesake.

use std::collections::HashSet;

use pathfinding::prelude as theirs;
use statewalk::compat as ours;

use crate::check::check;
use crate::network::{NODES, networks};

/// Evaluates `$call` with `$module` as ours, and then as theirs.
macro_rules! both {
    ($module:ident => $call:expr) => {
        (
            {
                use ours as $module;
                $call
            },
            {
                use theirs as $module;
                $call
            },
        )
    };
}

#[test]
fn cheapest_paths_cost_the_same() {
    check((networks(0), 0..NODES), |(net, end)| {
        let (steps, h, goal) =
            (|n: &u8| net.steps(n), |n: &u8| net.estimate(n), |n: &u8| net.is_goal(n));
        let back = net.reversed();
        let between = both!(m => m::dijkstra_bidirectional(&0, &end, steps, |n| back.steps(n)));
        assert!(between.0.as_ref().is_none_or(|(path, _)| path.last() == Some(&end)));
        let to_goals = [
            both!(m => m::astar(&0, steps, h, goal)),
            both!(m => m::fringe(&0, steps, h, goal)),
            both!(m => m::idastar(&0, steps, h, goal)),
            both!(m => m::dijkstra(&0, steps, goal)),
        ];
        assert!(to_goals.iter().flat_map(|it| &it.0).all(|(path, _)| goal(path.last().unwrap())));
        for (found, expected) in to_goals.into_iter().chain([between]) {
            assert_eq!(found.as_ref().map(|it| it.1), expected.map(|it| it.1));
            assert!(found.is_none_or(|(path, cost)| path[0] == 0 && net.cost_of(&path) == cost));
        }
    });
}

#[test]
fn unweighted_searches_give_the_same_paths_and_orders() {
    check((networks(0), 0..NODES, 0..NODES), |(net, end, other)| {
        let (next, goal, back) = (|n: &u8| net.next(n), |n: &u8| net.is_goal(n), net.reversed());
        for (found, expected) in [
            both!(m => m::bfs(&0, next, goal)),
            both!(m => m::bfs_loop(&0, next)),
            both!(m => m::dfs(0, next, goal)),
            both!(m => m::iddfs(0, next, goal)),
            both!(m => Some(m::bfs_reach(0, next).collect())),
            both!(m => Some(m::dfs_reach(0, next).collect())),
        ] {
            assert_eq!(found, expected);
        }
        let (our_starts, their_starts) = (
            || ours::NodeRefs::from_iter([&0, &other]),
            || pathfinding::NodeRefs::from_iter([&0, &other]),
        );
        for (found, expected) in [
            (ours::bfs(our_starts(), next, goal), theirs::bfs(their_starts(), next, goal)),
            (ours::bfs_loop(our_starts(), next), theirs::bfs_loop(their_starts(), next)),
            (
                ours::bfs_bidirectional(our_starts(), &end, next, |n| back.next(n)),
                theirs::bfs(their_starts(), next, |n| *n == end),
            ),
            (ours::bfs_bidirectional(&0, our_starts(), next, |n| back.next(n)), Some(vec![0])),
        ] {
            assert_eq!(found.as_ref().map(Vec::len), expected.map(|path| path.len()));
            assert!(
                found.is_none_or(|path| [0, other].contains(&path[0]) && net.cost_of(&path) < 99)
            );
        }
        let (found, expected) = both!(m => {
            let (mut wide, mut deep) = (m::bfs_reach(0, next), m::dfs_reach(0, next));
            (wide.nth(1), deep.nth(1), wide.remaining_nodes_low_bound(), wide.clone().count(), deep.clone().count())
        });
        assert_eq!(found, expected);
        let mut deep = ours::dfs_reach(0, next);
        deep.next();
        assert_eq!(
            deep.remaining_nodes_low_bound(),
            (1..NODES).filter(|it| next(&0).contains(it)).count()
        );
    });
}

#[test]
fn maps_of_distances_agree() {
    check(networks(0), |net| {
        let steps = |n: &u8| net.steps(n);
        let (found, expected) = both!(m => m::dijkstra_all(&0, steps));
        assert_eq!(found.len(), expected.len());
        assert!(expected.iter().all(|(node, (_, cost))| found[node].1 == *cost
            && net.cost_of(&ours::build_path(node, &found)) == *cost));

        let (found, expected) = both!(m => m::dijkstra_reach(&0, steps).map(|it| (it.total_cost, it.node, it.parent.is_some())).collect::<Vec<_>>());
        assert!(found.is_sorted_by_key(|it| it.0) && found.len() == expected.len());
        assert_eq!(HashSet::<_>::from_iter(found), HashSet::from_iter(expected));

        // Powers of two leave no ties, so the two stop at the same place.
        let steps = |n: &u8| {
            (0..)
                .zip(&net.edges)
                .filter(|it| it.1.0 == *n)
                .map(|(at, edge)| (edge.1, 1_u64 << at))
                .collect::<Vec<_>>()
        };
        let (found, expected) = both!(m => {
            let mut shown = Vec::new();
            let stop = |n: &u8| {
                // The peer shows a node again for each dearer way to it.
                shown.extend(Some(*n).filter(|n| !shown.contains(n)));
                net.is_goal(n)
            };
            (m::dijkstra_partial(&0, steps, stop), shown)
        });
        assert_eq!(found, expected);
    });
}

#[test]
fn all_cheapest_paths_agree_and_survive_free_cycles() {
    for least_cost in [0, 1] {
        check(networks(least_cost), |net| {
            let (steps, h, goal) =
                (|n: &u8| net.steps(n), |n: &u8| net.estimate(n), |n: &u8| net.is_goal(n));
            let sorted = |(mut paths, cost): (Vec<Vec<u8>>, u32)| {
                paths.sort();
                (paths, cost)
            };
            let (found, mut paths) =
                (ours::astar_bag_collect(&0, steps, h, goal).map(sorted), net.all_paths(true));
            let least = paths.iter().map(|path| net.cost_of(path)).min();
            paths.retain(|path| Some(net.cost_of(path)) == least);
            assert_eq!(found, least.map(|cost| (paths, cost)));
            if least_cost > 0 {
                assert_eq!(found, theirs::astar_bag_collect(&0, steps, h, goal).map(sorted));
            }
        });
    }
}

#[test]
fn k_cheapest_paths_and_counts_agree() {
    check((networks(1), 0..12_usize), |(net, k)| {
        let (found, expected) = both!(m => m::yen(&0, |n| net.steps(n), |n| net.is_goal(n), k));
        let mut costs: Vec<_> = net.all_paths(false).iter().map(|path| net.cost_of(path)).collect();
        costs.sort();
        assert!(found.iter().map(|it| it.1).eq(costs.into_iter().take(k)));
        // The peer now and then passes over a path.
        assert!(
            found.len() >= expected.len()
                && found.iter().zip(expected).all(|(ours, theirs)| ours.1 <= theirs.1)
        );
        assert!(found.iter().all(|(path, cost)| net.cost_of(path) == *cost));
        assert_eq!(found.iter().collect::<HashSet<_>>().len(), found.len());

        let onward = |n: &u8| net.next(n).into_iter().filter(|to| to > n).collect::<Vec<_>>();
        let (found, expected) = both!(m => m::count_paths(0, onward, |n| net.is_goal(n)));
        assert_eq!(found, expected);
    });
}

#[test]
fn successors_is_called_only_for_nodes_that_are_expanded() {
    let steps = |&(x, y): &(u32, u32)| {
        [((x + 1, y), 1 + (x * 7 + y) % 5), ((x, y + 1), 1 + (x + y * 3) % 5)]
    };
    let (mut expanded, mut shown) = (Vec::new(), Vec::new());
    let note = |node: &(u32, u32)| {
        expanded.push(*node);
        steps(node)
    };
    let is_last = |node: &(u32, u32)| {
        shown.push(*node);
        shown.len() == 600_000
    };
    assert!(ours::dijkstra(&(0, 0), note, is_last).is_some());
    assert!(expanded == shown[..shown.len() - 1]);
}

#[test]
fn long_paths_need_no_stack_and_nodes_need_no_clone() {
    #[derive(PartialEq, Eq, Hash)]
    struct Plain(u32);
    let search = || {
        assert_eq!(ours::count_paths(Plain(0), |n| [Plain(n.0 + 1)], |n| n.0 == 200_000), 1);
        assert_eq!(ours::iddfs(Plain(0), |n| [Plain(n.0 + 1)], |n| n.0 == 600).unwrap().len(), 601);
        assert_eq!(ours::dfs(0, |n| [n + 1], |&n| n == 200_000).unwrap().len(), 200_001);
        assert_eq!(ours::idastar(&0, |n| [(n + 1, 1)], |_| 0, |&n| n == 50_000).unwrap().1, 50_000);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
#[should_panic = "the graph has a loop"]
fn counting_around_a_loop_panics() {
    ours::count_paths(0, |n| [(n + 1) % 3], |_| false);
}
