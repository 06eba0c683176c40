//! The promises that all engines share, on one list of all of them.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use statewalk::{AStar, AnyEngine, AnytimeBeam, Beam, Bfs, Bidirectional, BranchAndBound, Dfs};
use statewalk::{Engine, ErrorKind, Greedy, IdaStar, Limits, Problem, Reversible, Successors};

use crate::network::Network;
use crate::support::reference;
use crate::support::strategies::{check, graphs};

/// Each with its name, and whether `optimize` ends on the least cost.
fn engines<'a, P>() -> Vec<(&'static str, bool, AnyEngine<'a, &'a P>)>
where
    P: Reversible<State = usize> + Problem<Action: Send> + Sync,
{
    vec![
        ("Bfs", false, Bfs::new().boxed()),
        ("Dfs", false, Dfs::new().boxed()),
        ("Greedy", false, Greedy::new().boxed()),
        ("AStar", true, AStar::new().boxed()),
        ("IdaStar", true, IdaStar::new().boxed()),
        ("Beam", false, Beam::new(100).boxed()),
        ("improving Beam", true, Beam::new(100).improving().boxed()),
        ("BranchAndBound", true, BranchAndBound::new().boxed()),
        ("AnytimeBeam", true, AnytimeBeam::new().boxed()),
        ("Bidirectional by actions", false, Bidirectional::fewest_actions().boxed()),
        ("Bidirectional by cost", false, Bidirectional::least_cost().boxed()),
        #[cfg(feature = "parallel")]
        ("ParallelDfs", false, statewalk::ParallelDfs::new().threads(2).boxed()),
        #[cfg(feature = "parallel")]
        ("ParallelIdaStar", true, statewalk::ParallelIdaStar::new().threads(2).boxed()),
        #[cfg(feature = "parallel")]
        ("ParallelAnytimeBeam", true, statewalk::ParallelAnytimeBeam::new().threads(2).boxed()),
    ]
}

fn line(nodes: usize, step: u32) -> Network<u32> {
    Network::new(nodes, (1..nodes).map(|to| (to - 1, to, step)))
}

#[test]
fn answers_are_right_whole_and_in_slices() {
    check(graphs(0..10u32), |mut graph| {
        graph.starts = vec![0];
        graph.goals.truncate(1);
        let Some(&goal) = graph.goals.first() else { return };
        let nodes = graph.edges.iter().map(|edge| edge.0.max(edge.1)).fold(goal, u32::max) + 1;
        let edges = graph.edges.iter().map(|&(from, to, cost)| (from as usize, to as usize, cost));
        let mut network = Network::new(nodes as usize, edges);
        network.goal = goal as usize;
        let least = reference::least_cost(&graph);
        for (name, is_optimal, engine) in engines() {
            for limits in [Limits::new(), Limits::new().expansions(1)] {
                let mut search = engine.search(&network);
                let calls = (0..1_000_000).map(|_| match is_optimal {
                    true => search.optimize(&limits),
                    false => search.next_solution(&limits),
                });
                let mut ends =
                    calls.filter(|end| !end.as_ref().is_err_and(|stop| stop.kind().is_limit()));
                let found = ends.next().expect(name).expect(name);
                assert_eq!(found.is_some(), least.is_some(), "{name}");
                let Some(found) = found else { continue };
                let cheapest_step = |pair: &[usize]| {
                    let joins =
                        |edge: &&(u32, u32, u32)| [edge.0 as usize, edge.1 as usize] == pair;
                    graph.edges.iter().filter(joins).map(|edge| edge.2).min().expect(name)
                };
                assert_eq!(
                    found.states().windows(2).map(cheapest_step).sum::<u32>(),
                    found.cost(),
                    "{name}"
                );
                assert!(found.states()[0] == 0 && network.is_goal(found.goal()), "{name}");
                assert!(!is_optimal || Some(found.cost()) == least, "{name}");
            }
        }
    });
}

#[test]
fn each_limit_stops_a_search_that_then_goes_on() {
    let network = line(300, 1);
    for (name, _, engine) in engines() {
        for (limits, kind) in [
            (Limits::new().expansions(7), ErrorKind::ExpansionLimit),
            (Limits::new().time(Duration::ZERO), ErrorKind::TimeLimit),
            (Limits::new().memory(500), ErrorKind::MemoryLimit),
            (Limits::new().cancel(Arc::new(AtomicBool::new(true))), ErrorKind::Cancelled),
        ] {
            let mut search = engine.search(&network);
            let stop = search.next_solution(&limits).expect_err(name);
            assert_eq!(stop.kind(), kind, "{name}");
            assert!(kind != ErrorKind::ExpansionLimit || stop.stats().expanded == 7, "{name}");
            let found = search.next_solution(&Limits::new()).expect(name).expect(name);
            assert_eq!(found.cost(), 299, "{name}");
        }
    }
}

#[test]
fn a_start_that_is_a_goal_needs_no_work() {
    let network = line(1, 1);
    for (name, _, engine) in engines() {
        let found = engine.solve_within(&network, &Limits::new().expansions(0)).expect(name);
        assert_eq!(found.states(), [0], "{name}");
    }
}

#[test]
fn an_overflow_is_no_proof() {
    let network = line(4, u32::MAX / 2);
    for (name, _, engine) in engines() {
        assert_eq!(
            engine.solve(&network).expect_err(name).kind(),
            ErrorKind::CostOverflow,
            "{name}"
        );
    }
}

#[test]
fn a_failure_repeats_and_its_chain_tells_the_cause_once() {
    let mut network = line(9, 1);
    network.failing = Some(4);
    let mut both_ends = line(9, 1);
    both_ends.failing = Some(0);
    for (name, _, engine) in engines() {
        let mut search =
            engine.search(if name.starts_with("Bidi") { &both_ends } else { &network });
        for _ in 0..2 {
            let error = search.next_solution(&Limits::new()).expect_err(name);
            assert_eq!(error.source().expect(name).to_string(), "the disk is gone");
            assert!(!error.to_string().contains("disk") && format!("{error:#}").contains("disk"));
        }
    }
}

#[test]
fn bfs_gives_no_longer_path_for_one_that_overflows() {
    const HALF: u32 = u32::MAX / 2 + 1;
    let long_way = [(0, 2, 1), (2, 3, 1), (3, 5, 1)];
    let solve = |edges: &[_], limits: &Limits| {
        let network = Network::new(6, edges.iter().copied().chain(long_way));
        let mut search = Bfs::new().search(&network);
        let calls = (0..100).map(|_| search.next_solution(limits).map_err(|stop| stop.kind()));
        let end = { calls }.find(|end| !end.as_ref().is_err_and(|kind| kind.is_limit()));
        end.unwrap().map(|found| found.unwrap().actions().len())
    };
    for limits in [Limits::new(), Limits::new().expansions(1)] {
        assert_eq!(solve(&[(0, 1, HALF), (1, 5, HALF)], &limits), Err(ErrorKind::CostOverflow));
        assert_eq!(solve(&[(0, 1, HALF), (1, 4, HALF), (4, 5, 1)], &limits), Ok(3));
    }
}

#[cfg(feature = "parallel")]
#[test]
fn parallel_engines_stay_in_the_callers_pool() {
    use statewalk::{ParallelAnytimeBeam, ParallelDfs, ParallelIdaStar, from_fn};

    for size in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(size).build().unwrap();
        let children = |&n: &u32| {
            assert!(pool.current_thread_index().is_some(), "a thread outside the pool");
            [(2 * n, 1_u32), (2 * n + 1, 1)].into_iter().filter(|child| child.0 < 1 << 17)
        };
        let tree = from_fn(1, children, |_| false);
        let ends = pool.install(|| {
            [
                ParallelDfs::new().threads(4).solve(&tree),
                ParallelIdaStar::new().solve(&tree),
                ParallelAnytimeBeam::new().threads(4).solve(&tree),
            ]
        });
        assert_eq!(ends.map(|end| end.unwrap_err().kind()), [ErrorKind::NoSolution; 3]);
    }
}

#[test]
fn a_path_may_cost_all_that_its_type_holds_and_no_more() {
    for (last, is_guided) in [(55, false), (55, true), (56, false), (56, true)] {
        let mut network = Network::new(3, [(0, 1, u32::MAX - 55), (1, 2, last)]);
        network.estimates[1] = if is_guided { 55 } else { 0 };
        let expected = if last == 55 { Ok(u32::MAX) } else { Err(ErrorKind::CostOverflow) };
        for (name, _, engine) in engines() {
            let outcome = engine.solve(&network).map(|it| it.cost()).map_err(|stop| stop.kind());
            assert_eq!(outcome, expected, "{name}");
        }
    }
}

#[test]
fn every_run_on_one_thread_is_the_same() {
    let edges = (0..600).map(|at| (at % 97, at * at % 101, at as u32 % 3));
    let network = Network::new(101, edges);
    for (name, _, engine) in engines().into_iter().filter(|it| !it.0.starts_with("Parallel")) {
        let run = || engine.solve(&network).map(|it| (it.stats().generated, it)).expect(name);
        assert_eq!(run(), run(), "{name}");
    }
}

/// A line whose `successors` panics once, near the start.
struct Fragile(Network<u32>, AtomicBool);

impl Problem for Fragile {
    type State = usize;
    type Action = <Network<u32> as Problem>::Action;
    type Cost = u32;

    fn initial(&self) -> usize {
        0
    }
    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }
    fn successors(&self, node: &usize, out: &mut impl Successors<Self>) {
        if *node == 1 && self.1.swap(false, std::sync::atomic::Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new(()));
        }
        self.0.successors(node, out);
    }
}

impl Reversible for Fragile {
    fn goals(&self) -> Vec<usize> {
        self.0.goals()
    }
    fn predecessors(&self, node: &usize, out: &mut impl Successors<Self>) {
        self.0.predecessors(node, out);
    }
}

#[test]
fn a_search_that_has_panicked_proves_nothing() {
    let fragile = Fragile(line(30, 1), AtomicBool::new(true));
    for (name, _, engine) in engines() {
        fragile.1.store(true, std::sync::atomic::Ordering::Relaxed);
        let mut search = engine.search(&fragile);
        let call = std::panic::AssertUnwindSafe(|| search.next_solution(&Limits::new()));
        assert!(std::panic::catch_unwind(call).is_err(), "{name}");
        for _ in 0..2 {
            let error = search.next_solution(&Limits::new()).expect_err(name);
            assert_eq!(error.kind(), ErrorKind::Problem, "{name}");
        }
    }
}

#[test]
fn a_boxed_engine_moves_to_another_thread_and_searches_states_that_cannot() {
    let steps: fn(&std::rc::Rc<u32>) -> _ = |n| [(std::rc::Rc::new(**n + 1), 1_u32)];
    let engine = AStar::new().boxed();
    let solve =
        move || engine.solve(statewalk::from_fn(0.into(), steps, |n| **n == 5)).unwrap().cost();
    assert_eq!(std::thread::spawn(solve).join().unwrap(), 5);
}
