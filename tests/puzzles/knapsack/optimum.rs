use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::puzzles::knapsack::{Item, Knapsack, KnapsackError, Packing, Solver};
use statewalk::{AStar, Beam, Bfs, BranchAndBound, Dfs, Engine, ErrorKind, IdaStar, Limits};

use crate::knapsack::classes::{CLASSES, generate};
use crate::knapsack::{checked_value, optimum};
use crate::support::strategies::check;

fn knapsack(pairs: &[(u64, u64)], capacity: u64) -> Result<Knapsack, KnapsackError> {
    Knapsack::new(pairs.iter().map(|&(value, weight)| Item { value, weight }), capacity)
}

fn brute_force(items: &[Item], room: u64) -> u64 {
    let [item, rest @ ..] = items else { return 0 };
    let with = room.checked_sub(item.weight).map(|room| item.value + brute_force(rest, room));
    brute_force(rest, room).max(with.unwrap_or(0))
}

fn bellman(knapsack: &Knapsack) -> u64 {
    let mut best = vec![0; knapsack.capacity() as usize + 1];
    for item in knapsack.items() {
        for room in (item.weight as usize..best.len()).rev() {
            best[room] = best[room].max(best[room - item.weight as usize] + item.value);
        }
    }
    best[best.len() - 1]
}

fn assert_every_engine_finds(knapsack: &Knapsack, expected: u64) {
    assert_eq!(optimum(knapsack), expected);
    let packing = Packing::new(knapsack);
    assert!(packing.bound() >= expected);
    for solution in [
        AStar::new().solve(&packing),
        AStar::new().with_dominance().solve(&packing),
        BranchAndBound::new().with_dominance().solve(&packing),
        Beam::new(usize::MAX).improving().with_dominance().solve(&packing),
    ] {
        let selection = packing.selection(solution.unwrap().actions());
        assert_eq!(checked_value(knapsack, &selection), expected);
    }
}

#[test]
fn known_traps_and_zeros() {
    for (pairs, capacity, expected) in [
        (&[(9, 6), (5, 4), (5, 4), (20, 9)][..], 8, 10),
        (&[(1 << 62, 1); 2], 2, 1 << 63),
        (&[(2, 2); 60], 61, 60),
        (&[], 5, 0),
        (&[(3, 0), (0, 0), (0, 1), (9, 1)], 0, 3),
        (&[(u64::MAX, u64::MAX), (1, 1)], 7, 1),
        (&[(u64::MAX - 2, u64::MAX - 2), (1, 1)], u64::MAX - 2, u64::MAX - 2),
    ] {
        assert_every_engine_finds(&knapsack(pairs, capacity).unwrap(), expected);
    }
}

#[test]
fn sums_that_would_wrap_are_refused() {
    assert_eq!(knapsack(&[(1 << 63, 1); 2], 2), Err(KnapsackError::ValueOverflow));
    assert_eq!(knapsack(&[(1, 1 << 63); 2], u64::MAX), Err(KnapsackError::WeightOverflow));
}

#[test]
fn divisibility_and_cardinality_close_the_gap_without_a_search() {
    let equal = knapsack(&[(2, 2); 60], 61).unwrap();
    let large = ["strong", "inverse", "even"].map(|class| generate(class, 10_000, 1000, 50, 1));
    for knapsack in large.iter().chain([&equal]) {
        assert!(Solver::new(knapsack).solve_within(&Limits::new().expansions(0)).is_ok());
    }
}

#[test]
fn small_knapsacks_match_brute_force() {
    for top in [4, 30, 1000, 1 << 50, 1u64 << 60] {
        let pairs = vec((0..top, 0..top), 0..12);
        check((pairs, 0..top * 4, any::<bool>()), |(mut pairs, capacity, correlated)| {
            if correlated {
                pairs.iter_mut().for_each(|pair| pair.0 = pair.1 + top / 4);
            }
            let knapsack = knapsack(&pairs, capacity).unwrap();
            assert_every_engine_finds(&knapsack, brute_force(knapsack.items(), capacity));
        });
    }
}

#[test]
fn every_class_matches_dynamic_programming() {
    for class in CLASSES {
        for seed in 0..40 {
            let range = if class == "similar" { 20 } else { 50 + 20 * seed };
            let knapsack = generate(class, 15 + seed as usize, range, 5 + seed * 7 % 90, seed);
            assert_every_engine_finds(&knapsack, bellman(&knapsack));
        }
    }
}

#[test]
fn iterative_deepening_finds_the_best_and_blind_engines_a_selection_that_fits() {
    for (class, seed) in CLASSES.into_iter().zip(0..) {
        let knapsack = generate(class, 16, 20, 50, seed);
        let (packing, best) = (Packing::new(&knapsack), bellman(&knapsack));
        let found = [
            IdaStar::new().solve(&packing),
            Bfs::new().solve(&packing),
            Dfs::new().solve(&packing),
        ];
        let values =
            found.map(|it| checked_value(&knapsack, &packing.selection(it.unwrap().actions())));
        assert!(values[0] == best && values.iter().all(|&value| value <= best), "{class}");
    }
}

#[test]
fn a_limit_encloses_the_optimum_and_the_search_goes_on() {
    let knapsack = generate("strong", 40, 100_000, 50, 3);
    let expected = bellman(&knapsack);
    let mut solver = Solver::new(&knapsack);
    let mut stops = 0;
    while let Err(stop) = solver.solve_within(&Limits::new().expansions(50)) {
        assert_eq!(stop.kind(), ErrorKind::ExpansionLimit);
        assert!((checked_value(&knapsack, &solver.best())..=solver.bound()).contains(&expected));
        stops += 1;
    }
    assert!(stops > 0);
    assert_eq!((solver.best().value(), solver.bound()), (expected, expected));
}
