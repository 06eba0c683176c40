//! Small cases that are easy to get wrong.

use crate::support::engines::{self, Config, OPTIMAL, VISITED};
use crate::support::graph::{A, B, C, G, Graph, S};
use crate::support::space::{Space, grid};
use statewalk::{ErrorKind, Limits, Sink, Visited};
use std::cell::RefCell;

#[test]
fn an_inconsistent_heuristic_still_gives_the_least_cost() {
    let graph = Graph::new(&[(S, A, 1u32), (S, B, 4), (A, B, 1), (B, G, 5)]).estimates(&[(A, 6)]);
    for config in OPTIMAL {
        let path = config.solve(&graph).unwrap();
        assert_eq!((path.states(), path.cost()), (&[S, A, B, G][..], 7), "{config:?}");
    }
}

#[test]
fn a_cycle_of_zero_cost_is_left() {
    let graph = Graph::new(&[(S, A, 0u32), (A, S, 0), (A, G, 3)]);
    for config in engines::cycle_safe() {
        assert_eq!(config.solve(&graph).unwrap().cost(), 3, "{config:?}");
    }
}

#[test]
fn a_ring_without_a_goal_has_no_solution() {
    for (size, cost) in [(1, 1), (5, 1), (5, 0), (300, 1), (300, 0)] {
        let ring = Space::new(0u32, |&n, out| out.push(0, (n + 1) % size, cost as u32));
        for config in engines::cycle_safe() {
            let error = config.solve_within(&ring, &Limits::new().expansions(100_000)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NoSolution, "{config:?}, ring of {size}");
        }
    }
}

#[test]
fn a_step_back_to_any_state_of_a_long_path_is_a_cycle() {
    let steps = Space::new(0u32, |&n, out| {
        for next in 0..=(n + 1).min(150) {
            out.push(next, next, 0u32);
        }
    });
    let ladder = steps.goal(|&n| n == 150);
    for config in engines::cycle_safe() {
        let count = config.search(&ladder).count(&Limits::new().expansions(10_000));
        assert_eq!(count.unwrap(), 1, "{config:?}");
    }
}

#[test]
fn the_cheaper_of_two_parallel_actions_is_reported_once() {
    let (ferry, bridge) = ((S, G, 7u32), (S, G, 3));
    for (edges, bridge_action) in [([ferry, bridge], 1), ([bridge, ferry], 0)] {
        for config in engines::all() {
            let paths = config.search(&Graph::new(&edges)).drain().paths;
            assert_eq!(paths.len(), 1, "{config:?}");
            assert_eq!(paths[0].actions(), [bridge_action], "{config:?}");
            assert_eq!(paths[0].cost(), 3, "{config:?}");
        }
    }
}

#[test]
fn parallel_actions_far_apart_in_a_long_list_are_one_path() {
    let steps = Space::new(0u32, |&n, out| {
        for action in (0..600).filter(|_| n == 0) {
            out.push(action, 1 + action % 200, [5u32, 2, 9][action as usize / 200]);
        }
    });
    let fan = steps.goal(|&n| n > 0);
    for config in engines::all() {
        let paths = config.search(&fan).drain().paths;
        assert_eq!(paths.len(), 200, "{config:?}");
        assert!(paths.iter().all(|path| path.cost() == 2), "{config:?}");
    }
}

#[test]
fn dfs_visits_successors_in_the_order_given() {
    let graph = Graph::new(&[(S, A, 1u32), (S, B, 1), (A, B, 1), (A, C, 1)]).goals(&[S, A, B, C]);
    for visited in VISITED {
        let paths = Config::Dfs(visited).search(&graph).drain().paths;
        let first: Vec<&[u32]> = paths.iter().map(|path| path.states()).take(4).collect();
        assert_eq!(first, [&[S][..], &[S, A], &[S, A, B], &[S, A, C]], "{visited:?}");
    }
}

#[test]
fn dfs_expands_in_the_order_that_it_visits() {
    let expanded = RefCell::new(Vec::new());
    let space = Space::new(S, |&node, out| {
        expanded.borrow_mut().push(node);
        for (from, to) in [(S, A), (S, B), (A, B), (A, C)] {
            if from == node {
                out.push(to, to, 1u32);
            }
        }
    });
    Config::Dfs(Visited::Hash).solve(&space).unwrap_err();
    assert_eq!(expanded.take(), [S, A, B, C]);
}

#[test]
fn a_state_first_met_at_the_depth_limit_is_searched_again_from_higher_up() {
    let graph = Graph::new(&[(S, A, 1u32), (A, B, 1), (S, B, 1), (B, G, 1)]);
    for visited in VISITED {
        let path = Config::DfsWithin(visited, 2).solve(&graph).unwrap();
        assert_eq!(path.states(), [S, B, G], "{visited:?}");
        let error = Config::DfsWithin(visited, 1).solve(&graph).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Pruned, "{visited:?}");
    }
}

#[test]
fn blind_engines_never_ask_for_the_heuristic() {
    let space = grid(2).estimate(|_| panic!("the heuristic was read"));
    for config in engines::cycle_safe().filter(|config| !config.is_informed()) {
        assert_eq!(config.solve(&space).unwrap().cost(), 2, "{config:?}");
    }
}

#[test]
fn greedy_follows_the_heuristic_whatever_the_cost() {
    let graph = Graph::new(&[(S, A, 1u32), (S, B, 50), (A, G, 2), (B, G, 50)]);
    let path = Config::Greedy.solve(&graph.estimates(&[(A, 2), (B, 1)])).unwrap();
    assert_eq!(path.states(), [S, B, G]);
}

#[test]
fn a_weight_trades_cost_for_fewer_expansions() {
    let space = grid(30).estimate(|&cell| (58 - cell % 30 - cell / 30) / 2);
    let expanded = |config: Config| config.solve(&space).unwrap().stats().expanded;
    assert!(expanded(Config::Weighted(3.0)) * 4 < expanded(Config::AStar));
}

#[test]
fn a_tree_hint_is_believed() {
    let diamond = Graph::new(&[(S, A, 1u32), (S, B, 1), (A, G, 1), (B, G, 1)]);
    let claimed = Graph { is_tree: true, ..diamond };
    for config in engines::DEFAULTS {
        assert_eq!(config.search(&claimed).count(&Limits::new()).unwrap(), 2, "{config:?}");
    }
}

#[test]
fn no_starts_means_no_solutions() {
    let graph = Graph::new(&[(S, G, 1u32)]);
    for config in engines::all() {
        let mut search = config.search_from(&graph, &[]);
        let report = search.drain();
        assert_eq!((report.paths.len(), report.error), (0, None), "{config:?}");
        assert!(search.closest().is_none(), "{config:?}");
    }
}
