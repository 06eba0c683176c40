//! Costs of every kind, and sums that do not fit.

use std::fmt::Debug;
use std::num::Wrapping;

use ordered_float::OrderedFloat;
use statewalk::compat::{PathCost, astar, dijkstra, dijkstra_all, dijkstra_reach, yen};

/// From 0 to 2 either directly, or by two `large` steps. 3 lies one more `large` step on.
fn assert_does_not_wrap<C: PathCost + Debug>(large: C) {
    let steps = |&n: &u8| if n == 0 { vec![(1, large), (2, large)] } else { vec![(n + 1, large)] };
    assert_eq!(dijkstra(&0, steps, |&n| n == 2), Some((vec![0, 2], large)));
    assert_eq!(dijkstra(&0, steps, |&n| n == 3), None);
    assert_eq!((dijkstra_all(&0, steps).len(), dijkstra_reach(&0, steps).count()), (2, 3));
    assert_eq!(yen(&0, steps, |&n| n == 2, 5).len(), 1);
}

#[test]
fn a_path_whose_cost_does_not_fit_is_no_path() {
    assert_does_not_wrap(u8::MAX);
    assert_does_not_wrap(i32::MAX);
    assert_does_not_wrap(u32::MAX - 1);
    assert_does_not_wrap(i64::MAX);
    assert_does_not_wrap(u128::MAX);
    assert_does_not_wrap(Wrapping(200_u8));
}

#[test]
fn any_ordered_type_is_a_cost_and_a_negative_estimate_is_harmless() {
    let steps = |&n: &u32| [(n + 1, OrderedFloat(1.0)), (n * 2, OrderedFloat(1.5))];
    assert_eq!(
        astar(&1, steps, |_| OrderedFloat(-3.0), |&n| n == 10),
        Some((vec![1, 2, 4, 5, 10], OrderedFloat(5.0)))
    );
}

#[test]
#[should_panic = "must not be negative"]
fn a_negative_step_panics() {
    dijkstra(&0, |&n| [(n + 1, -1)], |&n| n == 5);
}
