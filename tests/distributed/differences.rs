//! Processes whose problems differ, in ways that the states near the start do not show.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use statewalk::distributed::Cluster;
use statewalk::{Limits, from_fn};

use crate::loopback::{assert_cluster_fails, key, together};

/// The children of `n` in a binary tree whose nodes are 1 to `end` - 1.
fn children(n: u32, end: u32) -> impl DoubleEndedIterator<Item = (u32, u32)> {
    (2 * n..(2 * n + 2).min(end)).map(|child| (child, 1))
}

fn join(addresses: &[String], process: usize) -> Cluster {
    Cluster::join(addresses, process, &key(), "a tree")
}

#[test]
fn different_descriptions_are_refused_and_quoted() {
    together(2, |process, addresses| {
        let cluster = Cluster::join(addresses, process, &key(), format!("maze {process}"));
        let outcome = cluster.layers(from_fn(1, |&n| children(n, 8), |_| false), &Limits::new());
        assert_cluster_fails(outcome, &format!("\"maze {}\" there", 1 - process));
    });
}

#[test]
fn a_difference_far_from_the_start_gives_no_count() {
    for (processes, workers) in [(2, 1), (3, 2)] {
        together(processes, |process, addresses| {
            let end = if process == 1 { 6_000 } else { 8_192 };
            let tree = from_fn(1, |&n| children(n, end), |_| false);
            let outcome = join(addresses, process).workers(workers).layers(tree, &Limits::new());
            assert_cluster_fails(outcome, "different problems: they disagree about a state");
        });
    }
}

#[test]
fn a_difference_that_shows_in_the_last_round_gives_no_count() {
    together(2, |process, addresses| {
        let tree = from_fn(1, |&n| children(n, 2_048), |&n| process == 1 && n >= 1_024);
        let outcome = join(addresses, process).layers(tree, &Limits::new());
        assert_cluster_fails(outcome, "disagree about a state");
    });
}

#[test]
fn a_path_is_given_only_if_all_agree_on_every_step() {
    for workers in [1, 2] {
        together(2, |process, addresses| {
            // They differ in the cost of the last step alone.
            let cost = |child| if child == 999 { 1 + process as u32 } else { 1 };
            let steps = |&n: &u32| children(n, 1_024).map(|(child, _)| (child, cost(child)));
            let (cluster, tree) =
                (join(addresses, process).workers(workers), from_fn(1, steps, |&n| n == 999));
            assert_cluster_fails(cluster.fewest_actions(&tree, &Limits::new()), "disagree about");
            assert_cluster_fails(cluster.least_cost(&tree, &Limits::new()), "disagree about");
        });
    }
}

#[test]
fn the_order_of_successors_may_differ_and_the_sample_is_small() {
    let calls = AtomicU64::new(0);
    together(2, |process, addresses| {
        let steps = |&n: &u32| -> Vec<_> {
            calls.fetch_add(1, Relaxed);
            let steps = children(n, 8_192);
            if process == 0 { steps.collect() } else { steps.rev().collect() }
        };
        let report = join(addresses, process).layers(from_fn(1, steps, |_| false), &Limits::new());
        assert_eq!(report.unwrap().stats().expanded, 8_191);
    });
    // Beside the search: 32 states in each process, and one expansion in 64 twice more.
    let sampled = (calls.into_inner() - 8_191 - 2 * 32) / 2;
    assert!((128..=129).contains(&sampled), "{sampled}");
}
