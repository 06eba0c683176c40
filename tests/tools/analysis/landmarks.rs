//! Landmarks never overestimate, and spare work.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use proptest::prelude::*;
use statewalk::heuristic::Landmarks;
use statewalk::{
    AStar, Collector, Cost, Engine, ErrorKind, Limits, Problem, Reversible, Successors,
};

use crate::analysis::network::{Hills, Network, networks, seeded};

fn build<C: Cost>(network: &Network<C>, count: usize) -> Landmarks<usize, C> {
    Landmarks::build(network, count, &Limits::new()).unwrap()
}

fn is_at_most<C: Cost>(left: C, right: C) -> bool {
    let widened = right.to_number().unwrap() * (1.0 + C::ROUNDING);
    left <= right || (C::ROUNDING > 0.0 && left.to_number().unwrap() <= widened)
}

fn check<C: Cost>(landmarks: &Landmarks<usize, C>, query: &Network<C>) {
    let (guided, expected) = (landmarks.guide(query), query.costs_to_goals());
    for (node, cost) in expected.iter().enumerate() {
        let estimate = guided.heuristic(&node);
        let is_admissible = |cost| estimate < C::MAX && is_at_most(estimate, cost);
        assert!(cost.is_none_or(is_admissible), "{estimate:?} for {cost:?} at {node}");
    }
    match (AStar::new().solve(&guided), expected[query.start]) {
        (Ok(route), Some(cost)) => {
            assert!(is_at_most(route.cost(), cost) && is_at_most(cost, route.cost()));
        }
        (Err(error), None) => assert!(!error.kind().is_limit()),
        other => panic!("{other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn routes_are_cheapest_in_every_cost_type(network in networks(), count in 0..7_usize) {
        fn both<C: Cost>(query: Network<C>, count: usize) {
            // The table may lack the start and any of the goals.
            check(&build(&Network { start: 0, goals: vec![], ..query.clone() }, count), &query);
            check(&build(&query, count), &query);
        }
        both(network.with_costs(|cost| cost as i8 + 28), count);
        both(network.with_costs(|cost| u64::from(cost) * 93_222_358), count);
        both(network.with_costs(|cost| (u64::from(cost) << (cost % 2 * 55)) + 1), count);
        both(network.with_costs(|cost| cost as f32 / 7.0), count);
        both(network.with_costs(|cost| 1.7_f64.powi(cost as i32 - 30)), count);
        both(network.with_costs(|cost| Duration::from_millis(cost.into())), count);
        both(network, count);
    }

    #[test]
    fn a_table_outlasts_dearer_removed_and_joined_steps(
        network in networks(),
        rises in prop::collection::vec(prop_oneof![Just(0), 0..50_u32, Just(u32::MAX)], 7),
        has_index: bool,
    ) {
        let spacing = has_index.then(|| network.spacing.unwrap_or(1));
        let mut query = Network { spacing, ..network.clone() };
        for (arc, rise) in query.arcs.iter_mut().zip(rises.iter().cycle()) {
            arc.2 = arc.2.saturating_add(*rise);
        }
        let joined = network.arcs.windows(2).filter(|pair| pair[0].1 == pair[1].0);
        query.arcs.extend(joined.map(|pair| (pair[0].0, pair[1].1, pair[0].2 + pair[1].2)));
        check(&build(&network, 3), &query);
    }

    #[test]
    fn a_landmark_on_every_state_gives_exact_costs(mut network in networks()) {
        network.goals.truncate(8);
        network.goals.resize(network.goals.len().max(1), 0);
        let landmarks = build(&network, usize::MAX);
        let (guided, expected) = (landmarks.guide(&network), network.costs_to_goals());
        for node in (0..network.nodes).filter(|&n| n == network.start || expected[n].is_some()) {
            prop_assert_eq!(guided.heuristic(&node), expected[node].unwrap_or(u32::MAX));
        }
    }
}

fn line<C: Cost>(nodes: usize, forth: C, back: C) -> Network<C> {
    let arcs = (1..nodes).flat_map(|node| [(node - 1, node, forth), (node, node - 1, back)]);
    Network { nodes, arcs: arcs.collect(), start: 0, goals: vec![nodes - 1], spacing: Some(1) }
}

#[test]
fn a_path_may_cost_the_most_that_fits_and_a_dearer_one_overflows() {
    let solve = |network: Network<u8>| {
        let route = AStar::new().solve(build(&network, 2).guide(&network));
        route.map(|route| route.cost()).map_err(|error| error.kind())
    };
    assert_eq!(solve(line(4, 85, 85)), Ok(255));
    assert_eq!(solve(line(9, 85, 85)), Err(ErrorKind::CostOverflow));
}

#[test]
fn a_table_built_from_a_sink_or_a_source_serves_the_rest() {
    for arc in [(50, 100, 1), (100, 50, 1)] {
        let mut network = Network { nodes: 101, start: 10, goals: vec![90], ..line(100, 2, 3) };
        network.arcs.push(arc);
        let landmarks = build(&Network { start: 100, goals: vec![100], ..network.clone() }, 2);
        assert_eq!(landmarks.guide(&network).heuristic(&10), 160);
    }
}

#[test]
fn landmarks_spare_most_expansions_on_hills() {
    let hills = Hills { side: 30, has_index: true };
    let landmarks = Landmarks::build(hills, 8, &Limits::new()).unwrap();
    let plain = AStar::new().solve(hills).unwrap();
    let shared = || AStar::new().solve(landmarks.guide(hills)).unwrap();
    let guided = std::thread::scope(|scope| scope.spawn(shared).join().unwrap());
    assert_eq!(guided.cost(), plain.cost());
    assert!(guided.stats().expanded * 5 < plain.stats().expanded);
}

#[test]
fn memory_follows_the_states() {
    let bytes = |back, spacing| build(&Network { spacing, ..line(100, 1, back) }, 16).bytes();
    assert_eq!(bytes(2, None) - bytes(1, None), 100 * 16 * 4);
    assert_eq!(bytes(1, Some(1)) - bytes(1, None), 100 * 4);
    assert_eq!(bytes(1, Some(1 << 20)), bytes(1, None));
}

#[test]
fn limits_hold_over_the_whole_build() {
    let hills = Hills { side: 20, has_index: false };
    let stop = |limits: Limits| Landmarks::build(hills, 16, &limits).unwrap_err();
    let late = stop(Limits::new().expansions(5000));
    assert_eq!((late.kind(), late.stats().expanded), (ErrorKind::ExpansionLimit, 5000));
    assert_eq!(stop(Limits::new().time(Duration::ZERO)).kind(), ErrorKind::TimeLimit);
    let cancelled = Limits::new().cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(stop(cancelled).kind(), ErrorKind::Cancelled);
    let full = stop(Limits::new().memory(120_000));
    assert_eq!((full.kind(), full.stats().expanded), (ErrorKind::MemoryLimit, 400));
    assert!(full.stats().peak_bytes <= 120_000);
}

#[test]
fn bad_costs_are_refused() {
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    struct Opaque(u8);

    impl Cost for Opaque {
        const ZERO: Self = Self(0);
        const MAX: Self = Self(u8::MAX);

        fn checked_add(self, other: Self) -> Option<Self> {
            self.0.checked_add(other.0).map(Self)
        }
    }

    fn refusal<C: Cost>(cost: C) -> ErrorKind {
        Landmarks::build(line(3, cost, cost), 1, &Limits::new()).unwrap_err().kind()
    }
    assert_eq!((refusal(-1), refusal(f64::NAN)), (ErrorKind::InvalidCost, ErrorKind::InvalidCost));
    assert_eq!(refusal(Opaque(1)), ErrorKind::Problem);
}

/// Each hook gives an answer of its own. The heuristic is high at odd states.
struct Hooks;

impl Problem for Hooks {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> usize {
        0
    }

    fn successors(&self, _: &usize, out: &mut impl Successors<Self>) {
        out.push((), 1, 1);
    }

    fn successors_after(&self, _: &usize, (): &(), out: &mut impl Successors<Self>) {
        out.push((), 2, 1);
    }

    fn successors_from(&self, _: &usize, &parent: &usize, out: &mut impl Successors<Self>) {
        out.push((), parent, 1);
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == 9
    }

    fn heuristic(&self, &state: &usize) -> u32 {
        state as u32 % 2 * 100
    }

    fn heuristic_after(&self, _: &usize, estimate: u32, (): &(), _: &usize) -> u32 {
        100 - estimate
    }

    fn is_tree(&self) -> bool {
        true
    }

    fn heap_bytes(&self, _: &usize) -> usize {
        5
    }
}

impl Reversible for Hooks {
    fn goals(&self) -> Vec<usize> {
        vec![9]
    }

    fn predecessors(&self, _: &usize, out: &mut impl Successors<Self>) {
        out.push((), 4, 1);
    }
}

#[test]
fn a_guided_problem_keeps_its_hooks() {
    let landmarks = build(&line(10, 1, 1), 2);
    let (guided, mut out) = (landmarks.guide(Hooks), Collector::new());
    guided.successors(&0, &mut out);
    guided.successors_after(&0, &(), &mut out);
    guided.successors_from(&0, &3, &mut out);
    guided.predecessors(&0, &mut out);
    assert_eq!(out.steps().iter().map(|step| step.1).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_eq!((guided.is_tree(), guided.heap_bytes(&0), guided.goals()), (true, 5, vec![9]));
    assert_eq!([0, 1, 2].map(|state| guided.heuristic(&state)), [9, 100, 7]);
    for state in 1..10 {
        let updated =
            guided.heuristic_after(&(state - 1), guided.heuristic(&(state - 1)), &(), &state);
        assert_eq!(updated, guided.heuristic(&state));
    }
}
