//! Costs of every kind, and sums that do not fit.

use std::fmt::Debug;
use std::num::Wrapping;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ordered_float::OrderedFloat;
use statewalk::compat::*;

use crate::compat::network::{NODES, networks};
use crate::support::strategies::check;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Overflow;

fn unless_overflow<T>(search: impl FnOnce() -> T) -> Result<T, Overflow> {
    catch_unwind(AssertUnwindSafe(search)).map_err(|panic| {
        let message = panic.downcast::<String>().unwrap();
        assert!(message.starts_with("the cost of a path overflows"), "{message}");
        Overflow
    })
}

/// The least cost from 0 to `end`, by each function that can tell it.
fn answers<C: PathCost>(
    edges: &[(u8, u8, C)],
    h: impl Fn(&u8) -> C + Copy,
    end: u8,
) -> [Result<Option<C>, Overflow>; 9] {
    let steps = |&n: &u8| edges.iter().filter(move |it| it.0 == n).map(|it| (it.1, it.2));
    let back = |&n: &u8| edges.iter().filter(move |it| it.1 == n).map(|it| (it.0, it.2));
    let goal = |&n: &u8| n == end;
    let searches: [&dyn Fn() -> Option<C>; 9] = [
        &|| Some(astar(&0, steps, h, goal)?.1),
        &|| Some(astar_bag(&0, steps, h, goal)?.1),
        &|| Some(fringe(&0, steps, h, goal)?.1),
        &|| Some(idastar(&0, steps, h, goal)?.1),
        &|| Some(dijkstra(&0, steps, goal)?.1),
        &|| Some(dijkstra_bidirectional(&0, &end, steps, back)?.1),
        &|| Some(dijkstra_partial(&0, steps, goal).0.get(&end)?.1),
        &|| Some(dijkstra_reach(&0, steps).find(|item| item.node == end)?.total_cost),
        &|| Some(yen(&0, steps, goal, 1).pop()?.1),
    ];
    searches.map(unless_overflow)
}

fn assert_panics_only_where_it_matters<C: PathCost + Debug>(large: C) {
    // The longer way to 2 overflows, and so does the way back, but neither is needed.
    let mut edges = vec![(0, 1, large), (0, 2, large), (1, 2, large), (2, 0, large)];
    assert_eq!(answers(&edges, |_| C::zero(), 2), [Ok(Some(large)); 9]);
    assert_eq!(answers(&edges, |_| C::zero(), 3), [Ok(None); 9]);
    assert_eq!(answers(&edges, |_| large, 3), [Ok(None); 9]);

    edges.push((2, 3, large));
    assert_eq!(answers(&edges, |_| C::zero(), 3), [Err(Overflow); 9]);
    assert_eq!(answers(&edges, |&n| if n == 3 { C::zero() } else { large }, 3), [Err(Overflow); 9]);
    let steps = |&n: &u8| edges.iter().filter(move |it| it.0 == n).map(|it| (it.1, it.2));
    assert_eq!(unless_overflow(|| dijkstra_all(&0, steps)), Err(Overflow));
    assert_eq!(unless_overflow(|| yen(&0, steps, |&n| n == 2, 2)), Err(Overflow));
}

#[test]
fn a_sum_that_does_not_fit_panics_if_it_decides_the_answer() {
    assert_panics_only_where_it_matters(u8::MAX);
    assert_panics_only_where_it_matters(i16::MAX);
    assert_panics_only_where_it_matters(i32::MAX);
    assert_panics_only_where_it_matters(u32::MAX - 1);
    assert_panics_only_where_it_matters(i64::MAX);
    assert_panics_only_where_it_matters(usize::MAX - 1);
    assert_panics_only_where_it_matters(u128::MAX);
    assert_panics_only_where_it_matters(Wrapping(200_u8));
}

#[test]
fn a_narrow_type_gives_the_answer_of_a_wide_one_or_panics() {
    check((networks(0), 1..NODES), |(mut net, end)| {
        net.goals = vec![end];
        // 255 is five steps of 51.
        let edges = Vec::from_iter(net.edges.iter().map(|&(a, b, cost)| (a, b, cost as u8 * 51)));
        let wide = pathfinding::prelude::dijkstra_all(&0, |n| net.steps(n));
        let estimates = Vec::from_iter((0..NODES).map(|n| net.estimate(&n).min(5) as u8 * 51));
        for answer in answers(&edges, |&n| estimates[n as usize], end) {
            match wide.get(&end) {
                Some(&(_, cost)) if cost <= 5 => assert_eq!(answer, Ok(Some(cost as u8 * 51))),
                Some(_) => assert_eq!(answer, Err(Overflow)),
                None if wide.values().all(|it| it.1 <= 5) => assert_eq!(answer, Ok(None)),
                None => assert!(matches!(answer, Ok(None) | Err(Overflow))),
            }
        }
    });
}

#[test]
fn the_largest_unsigned_step_is_a_wall() {
    assert_eq!(answers(&[(0, 1, u32::MAX)], |_| 0, 1), [Ok(None); 9]);
    assert_eq!(answers(&[(0, 1, 1), (1, 2, u64::MAX)], |_| 0, 2), [Ok(None); 9]);
}

#[test]
fn any_ordered_type_is_a_cost_and_an_estimate_may_be_negative() {
    let edges = [(0, 1, 1.0), (1, 2, 1.5), (0, 2, 3.0)].map(|it| (it.0, it.1, OrderedFloat(it.2)));
    assert_eq!(answers(&edges, |_| OrderedFloat(-3.0), 2), [Ok(Some(OrderedFloat(2.5))); 9]);
}

#[test]
fn a_parent_counts_once_when_rounding_hides_its_gain() {
    // 1 is expanded at 2 and again at 1, and both sums with 1e20 are 1e20. 4 ties in between.
    let edges = [(0, 1, 2.0), (0, 4, 3.0), (0, 2, 0.5), (2, 1, 0.5), (1, 3, 1e20), (4, 3, 1e20)];
    let steps =
        |&n: &u8| edges.iter().filter(move |it| it.0 == n).map(|it| (it.1, OrderedFloat(it.2)));
    let h = |&n: &u8| OrderedFloat(if n == 2 { 9.0 } else { 0.0 });
    let (paths, _) = astar_bag_collect(&0, steps, h, |&n| n == 3).unwrap();
    assert_eq!(paths, [vec![0, 4, 3], vec![0, 2, 1, 3]]);
}

#[test]
#[should_panic = "must not be negative"]
fn a_negative_step_panics() {
    dijkstra(&0, |&n| [(n + 1, -1)], |&n| n == 5);
}
