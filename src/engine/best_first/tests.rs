//! Look-ahead, on against off.

use std::cell::Cell;

use crate::{AStar, Engine, Limits, from_fn};

/// Returns each goal with its cost, the counts, and how often `successors` had been called at the
/// first goal beyond the states expanded.
fn exhaust(looks_ahead: bool, repeats_one_in: u32) -> (Vec<(u32, u32)>, [u64; 3], u64) {
    const SIZE: u32 = 300_000;
    let calls = Cell::new(0);
    let steps = |&n: &u32| {
        calls.set(calls.get() + 1);
        let mut random = fastrand::Rng::with_seed(n.into());
        let repeat = (random.u32(..repeats_one_in) == 0).then(|| random.u32(..SIZE));
        let next = [2 * n + 1, 2 * n + 2].into_iter().filter(|&next| next < SIZE).chain(repeat);
        next.map(move |next| (next, random.u32(0..4)))
    };
    let problem = from_fn(0, steps, |&n| n > SIZE - 2_000 && n % 100 == 0);
    let mut search = AStar::new().search(problem);
    search.run.looks_ahead = looks_ahead;
    let (mut goals, mut early_calls) = (Vec::new(), 0);
    while let Some(solution) = search.next_solution(&Limits::new()).unwrap() {
        goals.push((solution.cost(), *solution.goal()));
        early_calls = early_calls.max(calls.get() - solution.stats().expanded);
    }
    assert!(goals.is_sorted_by_key(|goal| goal.0));
    goals.sort_unstable();
    let stats = search.stats();
    (goals, [stats.expanded, stats.generated, stats.stored], early_calls)
}

#[test]
fn look_ahead_changes_no_cost_and_no_final_count() {
    for repeats_one_in in [1, 20] {
        let (on, off) = (exhaust(true, repeats_one_in), exhaust(false, repeats_one_in));
        assert_eq!((&on.0, on.1), (&off.0, off.1));
        assert_eq!(on.0.len(), 19);
        assert!(on.2 > 0, "the stage never ran");
        assert_eq!(off.2, 0);
    }
}
