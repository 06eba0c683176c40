//! Costs at the edges of their types: overflow, infinities, NaN, signs and rounding.

use crate::support::costs::Cents;
use crate::support::engines::{self, Config, OPTIMAL};
use crate::support::graph::{A, B, C, G, Graph, S};
use crate::support::space::Space;
use statewalk::{Cost, ErrorKind, Sink};

fn outcome<K: Cost>(config: Config, graph: &Graph<K>) -> Result<K, ErrorKind> {
    config.solve(graph).map(|path| path.cost()).map_err(|error| error.kind())
}

#[track_caller]
fn assert_outcome<K: Cost>(
    configs: impl IntoIterator<Item = Config>,
    graph: &Graph<K>,
    expected: Result<K, ErrorKind>,
) {
    for config in configs {
        assert_eq!(outcome(config, graph), expected, "{config:?} on {graph:?}");
    }
}

#[test]
fn a_path_that_overflows_gives_way_to_one_that_fits() {
    let graph = Graph::new(&[(S, A, 200u8), (A, G, 100), (S, G, 250)]);
    assert_outcome(engines::all(), &graph, Ok(250));
}

#[test]
fn a_search_whose_only_path_overflows_says_so() {
    let overflow = ErrorKind::CostOverflow;
    let graph = Graph::new(&[(S, A, 200u8), (A, G, 100)]);
    assert_outcome(engines::all(), &graph, Err(overflow));
    assert_outcome(engines::all(), &graph.estimates(&[(A, 100)]), Err(overflow));
    let signed = Graph::new(&[(S, A, i64::MAX - 1), (A, G, 2)]);
    assert_outcome(engines::all(), &signed, Err(overflow));
    let float = Graph::new(&[(S, A, 1e308), (A, G, 1e308)]);
    assert_outcome(engines::all(), &float, Err(overflow));
}

#[test]
fn a_path_that_costs_exactly_the_maximum_fits() {
    let graph = Graph::new(&[(S, A, 200u8), (A, G, 55)]);
    assert_outcome(engines::all(), &graph, Ok(255));
    assert_outcome(engines::all(), &graph.estimates(&[(A, 55)]), Ok(255));
}

#[test]
fn the_cheaper_parallel_action_decides_whether_a_path_fits() {
    let graph = Graph::new(&[(S, A, 200u8), (S, A, 10), (A, G, 100)]);
    assert_outcome(engines::all(), &graph, Ok(110));
}

#[test]
fn a_weighted_or_greedy_estimate_that_overflows_drops_no_path() {
    let graph = Graph::new(&[(S, A, 100u8), (A, G, 100)]).estimates(&[(S, 200), (A, 100)]);
    assert_outcome([2.0, 1e300].map(Config::Weighted), &graph, Ok(200));
    assert_outcome([Config::Greedy], &graph.estimates(&[(A, 250)]), Ok(200));
}

#[test]
fn a_negative_or_nan_step_is_invalid() {
    let invalid = ErrorKind::InvalidCost;
    for step in [-1.0, -f64::MIN_POSITIVE, f64::NEG_INFINITY, f64::NAN] {
        assert_outcome(engines::all(), &Graph::new(&[(S, A, 5.0), (A, G, step)]), Err(invalid));
    }
    for step in [-1, i64::MIN] {
        assert_outcome(engines::all(), &Graph::new(&[(S, A, 5), (A, G, step)]), Err(invalid));
    }
}

#[test]
fn a_negative_step_to_a_known_state_is_invalid_too() {
    let graph = Graph::new(&[(S, A, 1i64), (A, S, -5), (A, B, 1), (B, G, 1)]);
    assert_outcome(engines::all(), &graph, Err(ErrorKind::InvalidCost));
}

#[test]
fn negative_zero_is_zero() {
    let graph = Graph::new(&[(S, A, -0.0), (S, G, 2.0), (A, G, 1.0)]).estimates(&[(A, -0.0)]);
    assert_outcome(OPTIMAL, &graph, Ok(1.0));
}

#[test]
fn a_nan_heuristic_is_invalid() {
    for node in [S, A] {
        let graph = Graph::new(&[(S, A, 1.0), (A, G, 1.0)]).estimates(&[(node, f64::NAN)]);
        assert_outcome(engines::informed(), &graph, Err(ErrorKind::InvalidCost));
    }
}

#[test]
fn a_negative_heuristic_counts_as_zero() {
    let graph = Graph::new(&[(S, G, 9i64), (S, A, 1), (A, G, 1)]);
    assert_outcome(OPTIMAL, &graph.estimates(&[(S, i64::MIN), (G, -100)]), Ok(2));
    let graph = Graph::new(&[(S, G, 9.0), (S, A, 1.0), (A, G, 1.0)]);
    assert_outcome(OPTIMAL, &graph.estimates(&[(G, f64::NEG_INFINITY)]), Ok(2.0));
}

fn marks_dead_ends_and_missing_steps<K: Cost>(one: K, endless: K) {
    let none = Err(ErrorKind::NoSolution);
    let graph = Graph::new(&[(S, A, one), (A, G, one)]);
    for node in [S, A] {
        assert_outcome(engines::informed(), &graph.clone().estimates(&[(node, endless)]), none);
    }
    assert_outcome(engines::all(), &Graph::new(&[(S, G, endless)]), none);
    assert_outcome(engines::all(), &Graph::new(&[(S, A, one), (A, G, endless)]), none);
}

#[test]
fn an_infinite_or_maximal_value_is_a_dead_end_or_no_step() {
    marks_dead_ends_and_missing_steps(1, u8::MAX);
    marks_dead_ends_and_missing_steps(1, i64::MAX);
    marks_dead_ends_and_missing_steps(1.0, f64::MAX);
    marks_dead_ends_and_missing_steps(1.0, f64::INFINITY);
    marks_dead_ends_and_missing_steps(1.0, f32::INFINITY);
}

#[test]
fn a_small_real_saving_is_not_taken_for_rounding() {
    let edges = [(S, B, 2.0 + 1e-9), (S, A, 1.0), (A, B, 1.0), (B, C, 1.0), (C, G, 1.0)];
    assert_outcome(OPTIMAL, &Graph::new(&edges).estimates(&[(A, 3.0)]), Ok(4.0));
}

#[test]
fn rounding_noise_reopens_no_state() {
    const SIDE: u32 = 60;
    let lengths = [(1, 0, 0.1), (0, 1, 0.1), (1, 1, 0.1 * std::f64::consts::SQRT_2)];
    let steps = Space::new(0u32, |&cell, out| {
        for (action, (right, down, length)) in (0..).zip(lengths) {
            let (x, y) = (cell % SIDE + right, cell / SIDE + down);
            if x < SIDE && y < SIDE {
                out.push(action, y * SIDE + x, length);
            }
        }
    });
    // The octile distance is consistent, so only rounding can make a second path look cheaper.
    let space = steps.estimate(|&cell| {
        let (across, down) = ((SIDE - 1).abs_diff(cell % SIDE), 25u32.abs_diff(cell / SIDE));
        f64::from(across.min(down)) * lengths[2].2 + f64::from(across.abs_diff(down)) * 0.1
    });
    let expanded = Config::AStar.solve(&space).unwrap_err().stats().expanded;
    assert_eq!(expanded, u64::from(SIDE * SIDE));
}

#[test]
fn the_fraction_of_a_weight_counts_with_a_users_cost() {
    // The first goal costs 18, and is taken once the weight lifts the other way's 1 + 10 above it.
    let graph = Graph::new(&[(S, G, Cents(18)), (S, A, Cents(1)), (A, G, Cents(10))]);
    let graph = graph.estimates(&[(A, Cents(10))]);
    assert_outcome([1.0, 1.1, 1.69].map(Config::Weighted), &graph, Ok(Cents(11)));
    assert_outcome([1.72, 1.9, 2.0].map(Config::Weighted), &graph, Ok(Cents(18)));

    let dear = |cents: u64| Cents(cents << 59);
    let graph = Graph::new(&[(S, G, dear(30)), (S, A, dear(1)), (A, G, dear(10))]);
    assert_outcome([Config::Weighted(1.9)], &graph.estimates(&[(A, dear(10))]), Ok(dear(11)));
}
