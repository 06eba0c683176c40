//! Rewards, against brute force.

use std::ops::Sub;

use proptest::collection::vec;
use statewalk::{AStar, AnytimeBeam, BranchAndBound, Cost, Dominance, Engine, ErrorKind, Limits};
use statewalk::{Maximize, Problem, Successors, from_fn};

use crate::support::strategies::check;

/// Items as (value, weight). The bound is the best that remains, plus a slack that varies by state.
struct Sack<C> {
    items: Vec<(i32, u64)>,
    unit: fn(i32) -> C,
}

const CAPACITY: u64 = 30;

impl<C: Cost> Problem for Sack<C> {
    type State = (usize, u64);
    type Action = bool;
    type Cost = C;

    fn initial(&self) -> (usize, u64) {
        (0, 0)
    }
    fn successors(&self, &(next, load): &(usize, u64), out: &mut impl Successors<Self>) {
        let Some(&(value, weight)) = self.items.get(next) else { return };
        out.push(false, (next + 1, load), C::ZERO);
        if load + weight <= CAPACITY {
            out.push(true, (next + 1, load + weight), (self.unit)(value));
        }
    }
    fn is_goal(&self, state: &(usize, u64)) -> bool {
        state.0 == self.items.len()
    }
    fn heuristic(&self, &(next, load): &(usize, u64)) -> C {
        let rest: i32 = self.items[next..].iter().map(|item| item.0.max(0)).sum();
        (self.unit)(rest + (load as i32 * 7) % 5 * i32::from(load % 3 == 1))
    }
}

impl<C: Cost> Dominance for Sack<C> {
    type Group = usize;

    fn group(&self, state: &(usize, u64)) -> usize {
        state.0
    }
    fn dominates(&self, better: &(usize, u64), worse: &(usize, u64)) -> bool {
        better.1 <= worse.1
    }
}

fn greatest_rewards<C: Cost + Sub<Output = C>>(sack: Sack<C>) -> [C; 3] {
    let sack = Maximize::new(sack);
    let engines = [
        AStar::new().boxed(),
        BranchAndBound::new().boxed(),
        AnytimeBeam::new().with_dominance().boxed(),
    ];
    engines.map(|engine| {
        let best = sack.rewarded(&engine.search(&sack).optimize(&Limits::new()).unwrap().unwrap());
        assert_eq!(best.actions().len(), sack.inner().items.len());
        best.cost()
    })
}

#[test]
fn the_greatest_reward_is_found_with_losses_floats_and_an_inconsistent_bound() {
    check(vec((-9..30i32, 0..20u64), 0..8), |items| {
        let value = |set: u32| {
            let kept = (0..).zip(&items).filter(|(at, _)| set >> at & 1 == 1).map(|(_, item)| item);
            (kept.clone().map(|item| item.1).sum::<u64>() <= CAPACITY)
                .then(|| kept.map(|item| item.0).sum())
        };
        let most: i32 = (0..1 << items.len()).filter_map(value).max().unwrap();
        assert_eq!(greatest_rewards(Sack { items: items.clone(), unit: |it| it }), [most; 3]);
        for reward in greatest_rewards(Sack { items, unit: |it| f64::from(it) / 10.0 }) {
            assert!((reward - f64::from(most) / 10.0).abs() < 1e-9);
        }
    });
}

#[test]
fn a_bound_that_a_path_exceeds_is_an_error() {
    let unbounded = Maximize::new(from_fn(0, |&n| (n < 2).then_some((n + 1, 5u32)), |&n| n == 2));
    assert_eq!(AStar::new().solve(&unbounded).unwrap_err().kind(), ErrorKind::Problem);
}
