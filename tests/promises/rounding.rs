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

#[test]
fn rounding_does_not_flood_open_ground() {
    const SIDE: i32 = 512;
    for (diagonal, goal) in
        [(std::f32::consts::SQRT_2, (497, 301)), (1.4, (300, 511)), (1.41, (511, 200))]
    {
        let steps = |&(x, y): &(i32, i32)| {
            let cells = (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
            let inside = cells
                .filter(move |&to| to != (x, y) && to.0.min(to.1) >= 0 && to.0.max(to.1) < SIDE);
            inside.map(move |to| (to, if to.0 != x && to.1 != y { diagonal } else { 1.0 }))
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (across, down) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            across.abs_diff(down) as f32 + diagonal * across.min(down) as f32
        };
        let map = statewalk::from_fn((0, 0), steps, |&at| at == goal).with_heuristic(octile);
        let path = AStar::new().solve(map).unwrap();
        assert!((path.cost() / octile(&(0, 0)) - 1.0).abs() < 2e-5);
        assert!(path.stats().expanded < 2 * SIDE as u64, "{diagonal}: {}", path.stats());
    }
}
