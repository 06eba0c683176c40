//! The distributed searches on threads of one process, against references.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use statewalk::distributed::Cluster;
use statewalk::puzzles::npuzzle::{Board, Goal, NPuzzle, Wide};
use statewalk::{AStar, Engine, ErrorKind, Limits, Problem, Successors, analysis, from_fn};

use crate::support::graph::{A, G, Graph, S};
use crate::support::reference::{self, assert_replays};
use crate::support::strategies::{check, graphs};

#[test]
fn random_graphs_agree_with_references() {
    check((graphs(0..10u32), 1..4usize), |(mut graph, workers)| {
        graph.starts.truncate(1);
        let (cluster, limits) = (Cluster::local(workers), Limits::new());
        let depths = reference::depths(&graph, &graph.starts);
        let layer = |depth| depths.values().filter(|&&at| at == depth).count() as u64;
        let layers: Vec<_> = (0..).map(layer).take_while(|&count| count > 0).collect();
        assert_eq!(cluster.layers(&graph, &limits).unwrap().into_answer(), layers);

        let [shortest, cheapest] =
            [cluster.fewest_actions(&graph, &limits), cluster.least_cost(&graph, &limits)].map(
                |outcome| {
                    let path = outcome.map_err(|stop| stop.kind())?.into_answer();
                    assert_replays(&graph, &path, workers);
                    assert!(path.states()[0] == graph.initial() && graph.is_goal(path.goal()));
                    Ok(path)
                },
            );
        let fewest = graph.goals.iter().filter_map(|goal| depths.get(goal).copied()).min();
        assert_eq!(shortest.map(|path| path.actions().len()), fewest.ok_or(ErrorKind::NoSolution));
        let least = reference::least_cost(&graph).ok_or(ErrorKind::NoSolution);
        assert_eq!(cheapest.map(|path| path.cost()), least);
    });
}

#[test]
fn sliding_tiles_match_the_local_engines() {
    let (cluster, limits) = (Cluster::local(3), Limits::new());
    let board = Board::random("3x3".parse().unwrap(), Goal::BlankLast, 1);
    let puzzle: NPuzzle = NPuzzle::new(&board, Goal::BlankLast).unwrap();
    let report = cluster.layers(&puzzle, &limits).unwrap();
    assert_eq!(*report.answer(), analysis::layers(&puzzle, &limits).unwrap());
    assert_eq!((report.stored(), report.stats().expanded), (&[181_440][..], 181_440));
    let sent_for_each = report.bytes_sent() as f64 / report.stats().generated as f64;
    assert!((3.0..6.0).contains(&sent_for_each), "two in three states of 5 to 8 bytes travel");
    let least = AStar::new().solve(&puzzle).unwrap().cost();
    assert_eq!(cluster.fewest_actions(&puzzle, &limits).unwrap().answer().cost(), least);

    let board = Board::scrambled("5x5".parse().unwrap(), Goal::BlankLast, 40, 1);
    let puzzle = NPuzzle::<Wide<25>>::new(&board, Goal::BlankLast).unwrap();
    let least = AStar::new().solve(&puzzle).unwrap().cost();
    assert_eq!(cluster.least_cost(&puzzle, &limits).unwrap().answer().cost(), least);
}

#[test]
fn costs_are_checked() {
    let (cluster, limits) = (Cluster::local(2), Limits::new());
    let dear = Graph::new(&[(S, A, u32::MAX - 1), (A, G, 9)]);
    assert_eq!(cluster.least_cost(&dear, &limits).unwrap_err().kind(), ErrorKind::CostOverflow);
    let negative = Graph::new(&[(S, A, 1), (A, G, -1)]);
    assert_eq!(cluster.layers(&negative, &limits).unwrap_err().kind(), ErrorKind::InvalidCost);
}

#[test]
fn a_limit_ends_every_worker() {
    let flag = Arc::new(AtomicBool::new(false));
    let steps = |&n: &u64| {
        flag.fetch_or(n == 5_000, Relaxed);
        [(2 * n, 1u32), (2 * n + 1, 1)]
    };
    let endless = from_fn(1, steps, |_| false);
    for (limits, kind) in [
        (Limits::new().cancel(Arc::clone(&flag)), ErrorKind::Cancelled),
        (Limits::new().time(Duration::from_millis(20)), ErrorKind::TimeLimit),
        (Limits::new().expansions(1_000), ErrorKind::ExpansionLimit),
        (Limits::new().memory(2 << 20), ErrorKind::MemoryLimit),
    ] {
        let stop = Cluster::local(3).least_cost(&endless, &limits).unwrap_err();
        assert_eq!(stop.kind(), kind);
        assert!(kind != ErrorKind::MemoryLimit || stop.stats().peak_bytes <= 6 << 20);
    }
}

/// Counts upwards, and fails at 100.
struct Failing;

impl Problem for Failing {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u32 {
        0
    }

    fn successors(&self, n: &u32, out: &mut impl Successors<Self>) {
        match n {
            100 => out.fail(Box::new(std::fmt::Error)),
            _ => out.push((), n + 1, 1),
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }
}

#[test]
fn a_failure_or_a_panic_reaches_the_caller() {
    let stop = Cluster::local(3).layers(&Failing, &Limits::new()).unwrap_err();
    assert!(stop.source().unwrap().is::<std::fmt::Error>());

    let panicking = from_fn(0u32, |&n| (n < 100).then_some([(n + 1, 1u32)]).unwrap(), |_| false);
    let search = || Cluster::local(3).layers(&panicking, &Limits::new()).map(drop);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(search)).is_err());
}

#[test]
fn a_state_that_does_not_survive_its_encoding_is_named() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    struct Skipping(u32, #[serde(skip)] u32);
    #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        At { n: u32 },
    }

    let skipping = from_fn(Skipping(0, 0), |it| [(Skipping(it.0 + 1, 1), 1u32)], |it| it.0 == 50);
    let next = |Tagged::At { n }: &Tagged| [(Tagged::At { n: n + 1 }, 1u32)];
    let tagged = from_fn(Tagged::At { n: 0 }, next, |it| *it == Tagged::At { n: 50 });
    for cluster in [Cluster::local(1), Cluster::local(2)] {
        let skipped = cluster.fewest_actions(&skipping, &Limits::new()).unwrap_err();
        let tag = cluster.fewest_actions(&tagged, &Limits::new()).unwrap_err();
        for (error, cause) in [(skipped, "`serde(skip)`"), (tag, "`tag`")] {
            assert_eq!(error.kind(), ErrorKind::Problem);
            assert!(error.source().unwrap().to_string().contains(cause), "{error:#}");
        }
    }
}
