//! Games, tables and cheapest paths, on states that own memory and do not say so.

use statewalk::analysis::cheapest_paths;
use statewalk::game::{AlphaBeta, Game, Mcts, Minimax, Player, Retrograde, Strategy};
use statewalk::heuristic::{TableBuilder, TableError};
use statewalk::{ErrorKind, Limits, from_fn_unweighted};

use crate::allocator::measure;

const LIMIT: usize = 2 << 20;
const BALLAST: usize = 8 << 10;

/// A number, and the bytes that weigh it down.
type Heavy = (u64, Vec<u8>);

fn heavy(number: u64) -> Heavy {
    (number, vec![0; BALLAST])
}

/// A game without an end, in which a position has so many moves.
struct Endless(u64);

impl Game for Endless {
    type State = Heavy;
    type Action = u64;

    fn initial(&self) -> Heavy {
        heavy(0)
    }
    fn to_move(&self, state: &Heavy) -> Player {
        if state.0.is_multiple_of(2) { Player::First } else { Player::Second }
    }
    fn actions(&self, _: &Heavy, out: &mut Vec<u64>) {
        out.extend(0..self.0);
    }
    fn apply(&self, state: &Heavy, action: &u64) -> Heavy {
        heavy(state.0.wrapping_mul(self.0 * 2 + 1).wrapping_add(action * 2 + 1))
    }
    fn outcome(&self, _: &Heavy) -> Option<i32> {
        None
    }
    fn evaluate(&self, state: &Heavy) -> i32 {
        fastrand::Rng::with_seed(state.0).i32(-100..100)
    }
}

/// The most that is held over several moves.
fn peak(mut strategy: impl Strategy<Endless>, limits: &Limits) -> usize {
    let decide = |number| drop(strategy.decide(&heavy(number), limits));
    measure(|| (0..4).map(|call| call << 40).for_each(decide)).1.peak
}

#[test]
fn strategies_keep_the_limit_from_call_to_call() {
    let limits = Limits::new().memory(LIMIT).expansions(2_000);
    let peaks = [
        peak(AlphaBeta::new(Endless(4)), &limits),
        peak(Retrograde::new(Endless(4)), &limits),
        peak(Minimax::new(Endless(1)), &limits),
        peak(Mcts::new(Endless(1)), &limits.clone().expansions(20)),
    ];
    assert!(peaks.iter().all(|&peak| peak <= LIMIT * 3 / 2), "{peaks:?}");
}

#[test]
fn a_table_keeps_its_own_size_without_a_limit() {
    let peak =
        peak(AlphaBeta::new(Endless(4)).table_bytes(LIMIT), &Limits::new().expansions(2_000));
    assert!((LIMIT / 4..LIMIT * 3 / 2).contains(&peak), "{peak}");
}

#[test]
fn a_table_builder_keeps_the_limit_and_can_go_on() {
    let mut builder = TableBuilder::new(&Limits::new().memory(LIMIT));
    let mut build = |fan_out: u64| {
        let steps = |&(number, _): &Heavy| {
            (1..=fan_out).map(move |step| (heavy((number * fan_out + step) % 2_000), 1))
        };
        builder.build_from_fn(2_000, [heavy(0)], steps, |state| state.0 as usize, |_| {})
    };
    let (bush, usage) = measure(|| build(4));
    assert!(matches!(bush, Err(TableError::TooLarge { .. })) && usage.peak <= LIMIT * 3 / 2);
    assert_eq!(build(1).unwrap().get(200), 200);
}

#[test]
fn cheapest_paths_count_the_states_that_they_keep() {
    let line = from_fn_unweighted(heavy(0), |state| [heavy(state.0 + 1)], |state| state.0 == 400);
    let all = cheapest_paths(line, &Limits::new()).unwrap();
    assert_eq!(all.count(&Limits::new().memory(2 * LIMIT)).unwrap(), 1);
    assert_eq!(all.count(&Limits::new().memory(LIMIT)).unwrap_err().kind(), ErrorKind::MemoryLimit);
}
