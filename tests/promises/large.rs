//! Searches large enough that the store works ahead of the engine, which must change nothing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::support::engines::Config;
use crate::support::reference::assert_replays;
use crate::support::space::{Space, scatter};
use statewalk::{Collector, ErrorKind, Limits, Problem, Sink};

const SIDE: u32 = 260;

/// Most successors are repeats. Without `is_consistent`, states are reopened.
fn rough_grid(is_consistent: bool) -> Space<'static> {
    Space::new(0, |&cell: &u32, out| {
        let (x, y) = (cell % SIDE, cell / SIDE);
        let moves = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        for (action, (x, y)) in (0..).zip(moves).filter(|(_, (x, y))| *x < SIDE && *y < SIDE) {
            out.push(action, y * SIDE + x, 1 + scatter(y * SIDE + x) % 3);
        }
    })
    .goal(|&cell| scatter(cell + 7).is_multiple_of(500) && cell >= SIDE * (SIDE - 20))
    .estimate(move |&cell| {
        let rows = (SIDE - 20).saturating_sub(cell / SIDE);
        if is_consistent { rows } else { rows.saturating_sub(scatter(cell) % 6) }
    })
}

/// Most successors are new, and about half keep their parent's f.
fn thicket() -> Space<'static> {
    const SIZE: u32 = 150_000;
    let estimate = |node: u32| scatter(node) % 3;
    Space::new(0, move |&node: &u32, out| {
        for action in 0..if node < SIZE { 3 } else { 0 } {
            let bits = scatter(node * 3 + action + 1);
            let next = if action < 2 { node * 2 + action + 1 } else { bits % SIZE };
            let rise = estimate(node).saturating_sub(estimate(next));
            if action < 2 || bits.is_multiple_of(5) {
                out.push(action, next, rise + (bits >> 8) % 2 + 2 * u32::from(action == 2));
            }
        }
    })
    .goal(move |&node| estimate(node) == 0 && scatter(node + 7).is_multiple_of(700))
    .estimate(move |&node| estimate(node))
}

fn spaces() -> [Space<'static>; 3] {
    [rough_grid(true), rough_grid(false), thicket()]
}

fn least_costs(space: &Space<'_>) -> HashMap<u32, u32> {
    let (mut costs, mut queue) =
        (HashMap::new(), BinaryHeap::from([Reverse((0, space.initial()))]));
    while let Some(Reverse((cost, node))) = queue.pop() {
        if *costs.entry(node).or_insert(u32::MAX) == u32::MAX {
            costs.insert(node, cost);
            let mut out = Collector::new();
            space.successors(&node, &mut out);
            queue.extend(out.steps().iter().map(|&(_, next, step)| Reverse((cost + step, next))));
        }
    }
    costs
}

#[test]
fn astar_reports_every_goal_cheapest_first() {
    for space in spaces() {
        let costs = least_costs(&space);
        let found = Config::AStar.search(&space).drain();
        assert_eq!(found.paths.len(), costs.keys().filter(|node| space.is_goal(node)).count());
        assert_eq!(found.stats.stored, costs.len() as u64);
        assert!(found.paths.len() > 5 && found.paths.is_sorted_by_key(|path| path.cost()));
        for path in &found.paths {
            assert_replays(&space, path, "astar");
            assert_eq!(path.cost(), costs[path.goal()]);
        }
    }
}

#[test]
fn a_consistent_heuristic_expands_each_state_once() {
    for space in [rough_grid(true), thicket()] {
        let stats = Config::AStar.search(&space).drain().stats;
        assert_eq!(stats.expanded, stats.stored);
    }
}

#[test]
fn slices_give_the_same_paths_and_counts() {
    for space in spaces() {
        for config in [Config::AStar, Config::Weighted(1.5), Config::Greedy] {
            let whole = config.search(&space).drain();
            let mut search = config.search(&space);
            let mut memory = 1 << 16;
            for expected in &whole.paths {
                let path = loop {
                    match search.next(&Limits::new().expansions(37).memory(memory)) {
                        Ok(path) => break path.unwrap(),
                        Err(stop) if stop.kind() == ErrorKind::MemoryLimit => memory += memory / 20,
                        Err(stop) => assert_eq!(stop.kind(), ErrorKind::ExpansionLimit),
                    }
                };
                let counts =
                    |stats: statewalk::Stats| (stats.expanded, stats.generated, stats.stored);
                assert_eq!(path.states(), expected.states(), "{config:?}");
                assert_eq!(counts(path.stats()), counts(expected.stats()), "{config:?}");
            }
        }
    }
}
