//! The parallel engines, against references and against their one-thread twins.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use statewalk::{Dfs, Engine, ErrorKind, IdaStar, Limits, ParallelDfs, ParallelIdaStar};
use statewalk::{Problem, Search, SolutionOf, Successors, Visited};

use crate::support::erased::Action;
use crate::support::graph::Graph;
use crate::support::reference::{self, assert_replays};
use crate::support::space::scatter;
use crate::support::strategies::{MAX_NODES, check, graphs};

type Steps = Result<Vec<(u32, u32)>, &'static str>;

/// One type for every problem here, so that the engines are compiled once.
struct Shared<'a> {
    steps: Box<dyn Fn(u32) -> Steps + Sync + 'a>,
    is_goal: Box<dyn Fn(u32) -> bool + Sync + 'a>,
    estimate: Box<dyn Fn(u32) -> u32 + Sync + 'a>,
}

impl<'a> Shared<'a> {
    fn new(
        steps: impl Fn(u32) -> Steps + Sync + 'a,
        is_goal: impl Fn(u32) -> bool + Sync + 'a,
    ) -> Self {
        Self { steps: Box::new(steps), is_goal: Box::new(is_goal), estimate: Box::new(|_| 0) }
    }

    /// So slow that even a tiny graph is shared out.
    fn slowed(graph: &'a Graph<u32>) -> Self {
        let steps = |node| {
            thread::sleep(Duration::from_micros(20));
            Ok(graph.edges.iter().filter(|edge| edge.0 == node).map(|e| (e.1, e.2)).collect())
        };
        let estimate = Box::new(|node| graph.heuristic(&node));
        Self { estimate, ..Self::new(steps, |node| graph.is_goal(&node)) }
    }
}

impl Problem for Shared<'_> {
    type State = u32;
    type Action = Action;
    type Cost = u32;

    fn initial(&self) -> u32 {
        1
    }

    fn successors(&self, state: &u32, out: &mut impl Successors<Self>) {
        match (self.steps)(*state) {
            Ok(steps) => (0..).zip(steps).for_each(|(at, (to, cost))| out.push(at, to, cost)),
            Err(cause) => out.fail(cause.into()),
        }
    }

    fn is_goal(&self, state: &u32) -> bool {
        (self.is_goal)(*state)
    }

    fn heuristic(&self, state: &u32) -> u32 {
        (self.estimate)(*state)
    }
}

/// A binary tree on the numbers below `size`, with step costs from 1 to `dearest`.
fn branches(node: u32, size: u32, dearest: u32) -> Steps {
    let children = [2 * node, 2 * node + 1].into_iter().filter(|&child| child < size);
    Ok(children.map(|child| (child, 1 + scatter(child) % dearest)).collect())
}

fn tree<'a>(size: u32, dearest: u32) -> Shared<'a> {
    Shared::new(move |node| branches(node, size, dearest), move |n| n > size / 2 && n % 7 == 0)
}

fn drain<P: Problem, E: Engine<P>>(mut search: Search<P, E>) -> Vec<SolutionOf<P>> {
    std::iter::from_fn(|| search.next_solution(&Limits::new()).unwrap()).collect()
}

fn ida() -> ParallelIdaStar {
    ParallelIdaStar::new().threads(3)
}

fn dfs() -> ParallelDfs {
    ParallelDfs::new().threads(3)
}

#[test]
fn random_graphs_give_each_path_once_and_the_cheapest_first() {
    check(graphs(0..10u32), |graph| {
        let problem = Shared::slowed(&graph);
        let expected = reference::simple_paths(&graph, MAX_NODES as usize);
        let by_cost = drain(ida().search_from(&problem, graph.starts.clone()));
        assert_eq!(by_cost.first().map(|path| path.cost()), reference::least_cost(&graph));
        for paths in [by_cost, drain(dfs().search_from(&problem, graph.starts.clone()))] {
            paths.iter().for_each(|path| assert_replays(&problem, path, "threads"));
            let mut states: Vec<_> = paths.iter().map(|path| path.states().to_vec()).collect();
            states.sort();
            assert_eq!(states, expected);
        }
    });
}

#[test]
fn the_least_cost_is_found_when_bounds_overshoot() {
    for (size, dearest) in [(60_000, 1), (50_000, 9), (40_000, 1_000), (30_000, 10_000_000)] {
        let problem = tree(size, dearest);
        let least = IdaStar::new().solve(&problem).unwrap().cost();
        assert_eq!(ida().solve(&problem).unwrap().cost(), least);
    }
}

#[test]
fn counts_are_exact_whole_and_in_slices() {
    let problem = tree(100_000, 3);
    let goals = (50_001..100_000).filter(|n| n % 7 == 0).count() as u64;
    assert_eq!(ida().search(&problem).count_solutions(&Limits::new()).unwrap(), goals);
    for limits in [Limits::new().expansions(30_001), Limits::new().time(Duration::from_millis(2))] {
        let mut search = dfs().search(&problem);
        let count = loop {
            match search.count_solutions(&limits) {
                Ok(count) => break count,
                Err(stop) if stop.kind() == ErrorKind::TimeLimit => {}
                Err(stop) => assert_eq!(stop.stats().expanded % 30_001, 0),
            }
        };
        assert_eq!((count, search.stats().expanded), (goals, 99_999));
    }
}

#[test]
fn a_depth_limit_hides_nothing_within_it() {
    let problem = Shared::new(|node| branches(node, u32::MAX, 1), |node| node % 3 == 0);
    let stop = dfs().max_depth(15).search(&problem).count_solutions(&Limits::new()).unwrap_err();
    assert_eq!((stop.kind(), stop.stats().solutions), (ErrorKind::Pruned, 65_535 / 3));
}

#[test]
fn memory_is_kept_and_a_low_limit_still_solves() {
    let problem = tree(100_000, 3);
    let mut alone = Dfs::new().visited(Visited::Path).search(&problem);
    let count = alone.count_solutions(&Limits::new()).unwrap();
    for times in [1, 3, 10] {
        let most = alone.stats().peak_bytes * times;
        let mut search = dfs().search(&problem);
        assert_eq!(search.count_solutions(&Limits::new().memory(most)).unwrap(), count);
        assert!(search.stats().peak_bytes <= most);
    }
    let endless = Shared::new(|node| Ok(vec![(node + 2, 0), (node + 1, 0)]), |_| false);
    let stop = ida().solve_within(&endless, &Limits::new().memory(4 << 20)).unwrap_err();
    assert_eq!(stop.kind(), ErrorKind::MemoryLimit);
    assert!(stop.stats().peak_bytes <= 4 << 20);
}

#[test]
fn a_lopsided_tree_keeps_several_threads_at_work() {
    let threads = Mutex::new(HashSet::new());
    // A spine of odd numbers, with one leaf at each level.
    let steps = |node: u32| {
        thread::sleep(Duration::from_micros(50));
        threads.lock().unwrap().insert(thread::current().id());
        let has_children = node % 2 == 1 && node < 600;
        Ok(if has_children { vec![(node + 2, 1), (node + 1, 1)] } else { vec![] })
    };
    let problem = Shared::new(steps, |node| node % 2 == 0);
    assert_eq!(dfs().search(&problem).count_solutions(&Limits::new()).unwrap(), 300);
    assert!(threads.lock().unwrap().len() > 1);
}

#[test]
fn a_thread_that_ran_out_of_work_is_given_more() {
    let late_threads = Mutex::new(HashSet::new());
    // Twelve stages, each a chain that only one thread can work on and then a fan of leaves.
    let steps = |node: u32| {
        thread::sleep(Duration::from_micros(100));
        let (stage, place) = (node / 100, node % 100);
        if stage >= 6 {
            late_threads.lock().unwrap().insert(thread::current().id());
        }
        let children = match place {
            ..20 if stage < 12 => node + 1..node + 2,
            20 => node + 1..node + 81,
            _ => 0..0,
        };
        Ok(children.map(|child| (child, 1)).collect())
    };
    let problem = Shared::new(steps, |node| node == 1_200);
    let mut search = ParallelDfs::new().threads(2).search(&problem);
    assert_eq!(search.count_solutions(&Limits::new()).unwrap(), 1);
    assert_eq!(late_threads.lock().unwrap().len(), 2);
}

#[test]
fn a_cancel_a_failure_or_a_panic_on_any_thread_ends_the_search() {
    let (caller, flag) = (thread::current().id(), Arc::new(AtomicBool::new(false)));
    let limits = Limits::new().cancel(Arc::clone(&flag));
    let mishap = AtomicU64::new(0);
    let steps = |node| {
        match mishap.load(Relaxed) {
            _ if thread::current().id() == caller => {}
            0 => flag.store(true, Relaxed),
            1 => return Err("broken"),
            _ => panic!("on a helper thread"),
        }
        branches(node, 1 << 31, 1)
    };
    let problem = Shared::new(steps, |_| false);
    assert_eq!(ida().solve_within(&problem, &limits).unwrap_err().kind(), ErrorKind::Cancelled);

    mishap.store(1, Relaxed);
    assert!(format!("{:#}", ida().solve(&problem).unwrap_err()).contains("broken"));

    mishap.store(2, Relaxed);
    let mut search = ida().search(&problem);
    let panic = catch_unwind(AssertUnwindSafe(|| search.next_solution(&Limits::new())));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"on a helper thread"));
    assert_eq!(search.next_solution(&Limits::new()).unwrap_err().kind(), ErrorKind::Problem);
}
