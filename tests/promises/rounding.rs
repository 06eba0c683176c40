//! The rounding that is promised is that of the whole path, however long.

use statewalk::{AStar, Bidirectional, Engine, Limits, analysis};

use crate::network::Network;

/// Each leg is 0.75 + 0.25 through its first inner node, or 0.25 + 0.875 through its second.
fn chain(legs: usize) -> Network<f32> {
    let leg = |at: usize| {
        [(at, at + 1, 0.75), (at + 1, at + 3, 0.25), (at, at + 2, 0.25), (at + 2, at + 3, 0.875)]
    };
    Network::new(3 * legs + 1, (0..legs).flat_map(|index| leg(3 * index)))
}

#[test]
fn forgiven_rounding_does_not_add_up() {
    let mut network = chain(100_000);
    assert_eq!(Bidirectional::least_cost().solve(&network).unwrap().cost(), 100_000.0);
    // This holds the cheaper way back until the dearer has closed the end of the leg.
    network.estimates.iter_mut().skip(1).step_by(3).take(99_998).for_each(|h| *h = 0.5);
    assert_eq!(AStar::new().solve(&network).unwrap().cost(), 100_000.0);
    assert!(AStar::new().weight(1.01).solve(&network).unwrap().cost() <= 101_000.0);
}

#[test]
fn near_ties_do_not_make_dearer_paths_cheapest() {
    let network = chain(100_000);
    let paths = analysis::cheapest_paths(&network, &Limits::new()).unwrap();
    assert_eq!(paths.count(&Limits::new()).unwrap(), 1);
}

#[test]
fn a_long_sum_drifts_by_no_more_than_half_an_epsilon_a_step() {
    let steps = 100_000;
    let network = Network::new(steps + 1, (0..steps).map(|at| (at, at + 1, 0.1_f32)));
    let cost = AStar::new().solve(&network).unwrap().cost();
    assert_eq!(cost, (0..steps).fold(0.0, |sum, _| sum + 0.1_f32));
    assert!((1e-4..steps as f32 * f32::EPSILON / 2.0).contains(&(1.0 - cost / 10_000.0)));
}
