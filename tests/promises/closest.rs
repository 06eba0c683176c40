//! The best that a search has so far.

use crate::support::engines::{self, Config};
use crate::support::graph::{A, B, C, Graph, S};
use crate::support::reference::{self, assert_replays};
use crate::support::space::{Space, counting, grid};
use crate::support::strategies::{check, graphs};
use statewalk::{Limits, Problem, Sink, Visited};

fn storing() -> impl Iterator<Item = Config> {
    engines::all().filter(|config| config.has_visited_set() && !config.deepens())
}

#[test]
fn the_lowest_heuristic_wins_and_then_the_lowest_cost() {
    let graph = Graph::new(&[(S, A, 9u32), (S, B, 4), (S, C, 1)]);
    let graph = graph.estimates(&[(S, 5), (A, 2), (B, 2), (C, 3)]);
    for config in storing() {
        let mut search = config.search(&graph);
        search.drain();
        let path = search.closest().unwrap();
        assert_eq!((path.states(), path.cost()), (&[S, B][..], 4), "{config:?}");
    }
}

#[test]
fn on_random_graphs_without_a_goal() {
    check(graphs(0..10u32), |mut graph| {
        graph.goals.clear();
        graph.estimates.iter_mut().for_each(|(_, estimate)| *estimate %= 4);
        let reached = reference::costs(&graph).into_iter();
        let best = reached.map(|(node, cost)| (graph.heuristic(&node), cost)).min().unwrap();
        for config in storing() {
            let mut search = config.search_from(&graph, &graph.starts);
            search.drain();
            let path = search.closest().unwrap();
            assert_replays(&graph, &path, config);
            assert_eq!(graph.heuristic(path.goal()), best.0, "{config:?}");
            if config == Config::AStar {
                assert_eq!(path.cost(), best.1);
            }
        }
    });
}

#[test]
fn asking_between_slices_shows_progress_and_changes_nothing() {
    let space = grid(8);
    for config in storing() {
        let mut search = config.search(&space);
        let mut nearest = u32::MAX;
        let path = loop {
            if let Ok(found) = search.next(&Limits::new().expansions(1)) {
                break found.unwrap();
            }
            let so_far = search.closest().unwrap();
            assert_replays(&space, &so_far, config);
            assert!(space.heuristic(so_far.goal()) <= nearest, "{config:?}");
            nearest = space.heuristic(so_far.goal());
        };
        assert!(nearest <= 2, "{config:?}");
        assert_eq!(path.states(), config.solve(&space).unwrap().states(), "{config:?}");
    }
}

#[test]
fn it_survives_a_failure_of_the_problem() {
    let steps = Space::new(0u32, |&n, out| match n {
        5 => out.fail("the map ends here".into()),
        _ => out.push(0, n + 1, 1u32),
    });
    let space = steps.estimate(|&n| 100 - n);
    for config in storing() {
        let mut search = config.search(&space);
        search.next(&Limits::new()).unwrap_err();
        assert_eq!(search.closest().unwrap().states(), [0, 1, 2, 3, 4, 5], "{config:?}");
    }
}

#[test]
fn engines_that_store_no_states_have_none() {
    let space = counting();
    for config in [Config::IdaStar, Config::Dfs(Visited::Path), Config::Dfs(Visited::None)] {
        let mut search = config.search(&space);
        search.next(&Limits::new().expansions(10)).unwrap_err();
        assert!(search.closest().is_none(), "{config:?}");
    }
}

#[test]
fn a_start_counts_before_any_expansion() {
    let space = counting().goal(|&n| n == 0);
    for config in storing() {
        let mut search = config.search(&space);
        search.next(&Limits::new()).unwrap();
        assert_eq!(search.closest().unwrap().states(), [0], "{config:?}");
    }
}

#[test]
fn asking_again_looks_at_no_state_again() {
    let calls = std::cell::Cell::new(0);
    let space = counting().estimate(|&n| {
        calls.set(calls.get() + 1);
        10_000 - n
    });
    for config in storing().filter(|config| !config.scans()) {
        let mut search = config.search(&space);
        search.next(&Limits::new().expansions(1_000)).unwrap_err();
        calls.set(0);
        let nearest = *search.closest().unwrap().goal();
        assert!(nearest >= 999 && (calls.take() < 5 || !config.is_informed()), "{config:?}");
        search.next(&Limits::new().expansions(10)).unwrap_err();
        calls.set(0);
        assert_eq!(*search.closest().unwrap().goal(), nearest + 10, "{config:?}");
        assert!(calls.get() < 20, "{config:?}");
    }
}
