use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::heuristic::{Fault, audit};
use statewalk::{Cost, Limits, Problem};

use crate::audit::faults;
use crate::support::graph::{Graph, Node};
use crate::support::reference;
use crate::support::strategies::{MAX_NODES, check, graphs};

/// Each fault with each state at which it holds, by the plain references.
fn true_faults<K: Cost>(graph: &Graph<K>) -> Vec<(Fault, Node)> {
    let start = graph.initial();
    let (reached, to_go) = (reference::depths(graph, &[start]), reference::costs_to_go(graph));
    let guess = |node| Some(graph.heuristic(&node)).filter(|&it| it > K::ZERO).unwrap_or(K::ZERO);
    let mut truths = Vec::new();
    for (&node, &exact) in to_go.iter().filter(|(node, _)| reached.contains_key(node)) {
        if graph.is_goal(&node) && guess(node) > K::ZERO {
            truths.push((Fault::NonZeroAtGoal, node));
        } else if guess(node) == K::MAX {
            truths.push((Fault::FalseDeadEnd, node));
        } else if guess(node) > exact {
            truths.push((Fault::Overestimate, node));
        }
    }
    let mut entered = vec![start];
    for (from, to, cost) in graph.steps().filter(|step| reached.contains_key(&step.0)) {
        let is_live = guess(from) < K::MAX && guess(to) < K::MAX;
        if is_live && cost.checked_add(guess(to)).is_some_and(|sum| guess(from) > sum) {
            truths.push((Fault::Inconsistent, from));
        }
        if graph.is_tree && entered.contains(&to) {
            truths.push((Fault::NotATree, to));
        }
        entered.push(to);
    }
    truths
}

fn assert_matches_references<K: Cost>(graph: &Graph<K>) {
    let truths = true_faults(graph);
    let size = reference::depths(graph, &[graph.initial()]).len() as u64;
    for expansions in 0..=size {
        let report = audit(graph, &Limits::new().expansions(expansions));
        assert_eq!(report.is_complete(), expansions == size);
        for finding in report.findings() {
            let witness = finding.witness();
            assert!(truths.contains(&(finding.fault(), *witness.state())), "{report}");
            let end = witness.actions().iter().fold(graph.initial(), |at, &action| {
                let (from, to, cost) = graph.edges[action as usize];
                assert!(from == at && cost < K::MAX, "{report}");
                to
            });
            assert_eq!(end, *witness.state());
        }
        let found = faults(&report);
        let is_all_found = truths.iter().all(|truth| found.contains(&truth.0));
        assert!(is_all_found || !report.is_complete(), "{truths:?}: {report}");
    }
}

fn check_spoiled<K: Cost>(cost: BoxedStrategy<K>, guess: BoxedStrategy<K>) {
    let spoiled = vec((0..MAX_NODES, prop_oneof![4 => guess, 1 => Just(K::MAX)]), 0..3);
    check((graphs(cost), spoiled, prop::bool::weighted(0.3)), |(graph, spoiled, is_tree)| {
        let estimates = [spoiled, graph.estimates.clone()].concat();
        assert_matches_references(&Graph { estimates, is_tree, ..graph });
    });
}

#[test]
fn partial_audits_raise_no_false_alarm_and_complete_ones_miss_nothing() {
    check_spoiled((0..9_i32).boxed(), (-4..14).boxed());
}

#[test]
fn also_where_sums_overflow() {
    check_spoiled(any::<u8>().boxed(), any::<u8>().boxed());
}

#[test]
fn admissible_float_heuristics_are_sound_and_their_informedness_is_exact() {
    check(graphs(0.0..10.0_f64), |graph| {
        let report = audit(&graph, &Limits::new());
        report.assert_sound();
        let reached = reference::depths(&graph, &[graph.initial()]);
        let shares: Vec<f64> = reference::costs_to_go(&graph)
            .into_iter()
            .filter(|(node, exact)| reached.contains_key(node) && *exact > 0.0)
            .map(|(node, exact)| graph.heuristic(&node) / exact)
            .collect();
        assert_eq!(report.informedness().is_none(), shares.is_empty());
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        assert!(report.informedness().is_none_or(|share| (share - mean).abs() < 1e-9));
    });
}
