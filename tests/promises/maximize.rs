//! Rewards, against brute force.

use std::ops::Sub;

use proptest::collection::vec;
use statewalk::{AStar, AnytimeBeam, BranchAndBound, Cost, Dominance, Engine, ErrorKind, Limits};
use statewalk::{Beam, IdaStar, Maximize, Problem, Reward, Successors, from_fn};

use crate::support::strategies::check;

/// Items as (value, weight). The bound is the best that remains, plus a slack that varies by state.
struct Sack<C> {
    items: Vec<(i32, u64)>,
    unit: fn(i32) -> C,
    /// Stands in for the bound until the last item is decided.
    loose: Option<C>,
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
        let tight = (self.unit)(rest + (load as i32 * 7) % 5 * i32::from(load % 3 == 1));
        self.loose.filter(|_| next < self.items.len()).unwrap_or(tight)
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

fn greatest_rewards<C: Cost + Sub<Output = C>>(sack: Sack<C>) -> [C; 7] {
    let sack = Maximize::new(sack);
    let engines = [
        AStar::new().boxed(),
        AStar::new().with_dominance().boxed(),
        IdaStar::new().boxed(),
        BranchAndBound::new().boxed(),
        Beam::new(1000).improving().boxed(),
        AnytimeBeam::new().boxed(),
        AnytimeBeam::new().with_dominance().boxed(),
    ];
    engines.map(|engine| {
        let mut search = engine.search(&sack);
        let solution = search.optimize(&Limits::new()).unwrap().unwrap();
        let best = sack.rewarded(&solution);
        assert_eq!(best.actions().len(), sack.inner().items.len());
        let taken = best.actions().iter().zip(&sack.inner().items).filter(|it| *it.0);
        let rewards = taken.map(|(_, item)| (sack.inner().unit)(item.0));
        assert_eq!(rewards.fold(C::ZERO, |sum, it| sum.checked_add(it).unwrap()), best.cost());
        assert_eq!(solution.cost(), best.cost());
        assert_eq!(sack.reward(search.lower_bound().unwrap()), best.cost());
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
        for loose in [None, Some(i32::MAX)] {
            let sack = Sack { items: items.clone(), unit: |it| it, loose };
            assert_eq!(greatest_rewards(sack), [most; 7]);
        }
        for loose in [None, Some(1e20), Some(f64::INFINITY)] {
            let sack = Sack { items: items.clone(), unit: |it| f64::from(it) / 10.0, loose };
            for reward in greatest_rewards(sack) {
                assert!((reward - f64::from(most) / 10.0).abs() < 1e-9);
            }
        }
    });
}

#[test]
fn a_bound_that_a_path_exceeds_is_an_error() {
    let unbounded = Maximize::new(from_fn(0, |&n| (n < 2).then_some((n + 1, 5u32)), |&n| n == 2));
    assert_eq!(AStar::new().solve(&unbounded).unwrap_err().kind(), ErrorKind::Problem);
}

#[test]
fn a_bound_that_is_too_low_is_seen_with_losses_and_on_a_cycle_that_earns() {
    let steps = |&n: &usize| [5.0, -1.0, 0.0].get(n).map(|&reward| (n + 1, reward));
    let signed = Maximize::new(from_fn(0, steps, |&n| n == 3).with_heuristic(|_| 3.0));
    assert_eq!(AnytimeBeam::new().solve(&signed).unwrap_err().kind(), ErrorKind::Problem);

    let ring = from_fn(0, |&n| [((n + 1) % 3, 2_u32)], |_| false).with_heuristic(|_| 100);
    assert_eq!(AStar::new().solve(Maximize::new(ring)).unwrap_err().kind(), ErrorKind::Problem);

    let steps = |&n: &u32| if n < 2 { vec![(n + 1, 100_i8), (2, 1)] } else { vec![] };
    let too_much = Maximize::new(from_fn(0, steps, |&n| n == 2).with_heuristic(|_| i8::MAX));
    assert_eq!(AStar::new().solve(too_much).unwrap_err().kind(), ErrorKind::Problem);
}

#[test]
fn a_loose_float_bound_loses_no_reward() {
    let items = vec![(38, 23), (22, 15), (21, 15), (2, 4)];
    let sack = Sack { items, unit: |quarters| quarters as f32 / 4.0, loose: Some(1e6) };
    assert_eq!(greatest_rewards(sack), [10.75; 7]);
}

#[test]
fn a_constant_bound_takes_at_most_quadratic_work() {
    check(vec(1..100_000_u32, 40), |numbers| {
        let steps = |&at: &usize| numbers.get(at).map(|&n| [(at + 2, n), (at + 1, 0)]);
        let picks = from_fn(0, |at| steps(at).into_iter().flatten(), |&at| at >= 40);
        let picks = Maximize::new(picks.with_heuristic(|_| 4_000_000));
        let (most, _) =
            numbers.iter().fold((0, 0), |(last, before), n| (last.max(before + n), last));
        for engine in [AStar::new().boxed(), AnytimeBeam::new().boxed()] {
            let best = engine.solve(&picks).unwrap();
            assert_eq!(best.cost(), most);
            assert!(best.stats().expanded < 42 * 42, "{}", best.stats());
        }
    });
}

#[test]
fn a_ceiling_is_the_least_reward_and_the_bound_never_rises() {
    let items = vec![(9, 20), (6, 15), (5, 15), (1, 4)];
    let sack = Maximize::new(Sack { items, unit: |it| it, loose: None });
    let at_least = |reward| AStar::new().max_cost(Reward::from(reward)).solve(&sack);
    assert_eq!(at_least(11).unwrap().cost().to_string(), "11");
    assert!(at_least(12).unwrap_err().is_proof());

    let engines = [
        AStar::new().boxed(),
        IdaStar::new().boxed(),
        BranchAndBound::new().boxed(),
        AnytimeBeam::new().boxed(),
    ];
    for engine in engines {
        let mut search = engine.search(&sack);
        let mut bounds = vec![sack.reward(search.lower_bound().unwrap())];
        while search.optimize(&Limits::new().expansions(1)).is_err() {
            bounds.push(sack.reward(search.lower_bound().unwrap()));
        }
        assert!(bounds[0] == 21 && bounds.is_sorted_by(|a, b| a >= b && *b >= 11), "{bounds:?}");
    }
}

/// Up to three trips, each of which earns 5. Having made fewer dominates.
struct Trips;

impl Problem for Trips {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> u32 {
        0
    }
    fn successors(&self, &made: &u32, out: &mut impl Successors<Self>) {
        (made < 3).then(|| out.push((), made + 1, 5));
    }
    fn is_goal(&self, _: &u32) -> bool {
        true
    }
    fn heuristic(&self, _: &u32) -> u32 {
        15
    }
}

impl Dominance for Trips {
    type Group = ();

    fn group(&self, _: &u32) {}
    fn dominates(&self, better: &u32, worse: &u32) -> bool {
        better <= worse
    }
}

#[test]
fn the_start_dominates_no_state_that_has_earned_more() {
    assert_eq!(AStar::new().with_dominance().solve(Maximize::new(Trips)).unwrap().cost(), 15);
    let engine = BranchAndBound::new().with_dominance();
    assert_eq!(engine.solve(Maximize::new(Trips)).unwrap().cost(), 15);
}
