//! The work of `AlphaBeta` where a position comes at many depths.

use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Player, Retrograde, Strategy};

/// Take one to three stones. Whoever takes the last one wins.
#[derive(Clone, Copy)]
struct TakeAway {
    stones: u32,
    has_hooks: bool,
}

impl Game for TakeAway {
    type State = (u32, Player);
    type Action = u32;

    fn initial(&self) -> (u32, Player) {
        (self.stones, Player::First)
    }
    fn to_move(&self, state: &(u32, Player)) -> Player {
        state.1
    }
    fn actions(&self, state: &(u32, Player), out: &mut Vec<u32>) {
        out.extend(1..=state.0.min(3));
    }
    fn apply(&self, &(stones, player): &(u32, Player), taken: &u32) -> (u32, Player) {
        (stones - taken, player.opponent())
    }
    fn outcome(&self, &(stones, player): &(u32, Player)) -> Option<i32> {
        (stones == 0).then_some(if player == Player::First { -1 } else { 1 })
    }
    fn evaluate(&self, &(stones, player): &(u32, Player)) -> i32 {
        fastrand::Rng::with_seed(u64::from(stones) * 2 + player as u64).fork().i32(-1000..1000)
    }
    fn max_margin(&self) -> u32 {
        if self.has_hooks { 1 } else { u32::MAX }
    }
    fn can_repeat(&self) -> bool {
        !self.has_hooks
    }
}

fn settings() -> impl Iterator<Item = (bool, Limits)> {
    let limits = || [Limits::new(), Limits::new().expansions(10_000_000)];
    [false, true].into_iter().flat_map(move |hooks| limits().map(|limits| (hooks, limits)))
}

#[test]
fn fifty_plies_take_little_work_and_have_the_value_of_dynamic_programming() {
    for (has_hooks, limits) in settings() {
        let game = TakeAway { stones: 1000, has_hooks };
        let mut values: Vec<i32> =
            (0..=1000).map(|at| game.evaluate(&(at, Player::First))).collect();
        for ply in (0..50).rev() {
            let sign = if ply % 2 == 0 { 1 } else { -1 };
            let best = |at: usize| (1..=3).map(|less| sign * values[at.saturating_sub(less)]).max();
            values = (0..=1000).map(|at| sign * best(at).unwrap()).collect();
        }
        let decision = AlphaBeta::new(game).max_depth(50).decide(&game.initial(), &limits).unwrap();
        assert_eq!(decision.estimate(), Some(values[1000]));
        assert!(decision.stats().expanded < 60_000, "{}", decision.stats());
    }
}

#[test]
fn ten_times_the_stones_take_less_than_thirty_times_the_work() {
    for (has_hooks, limits) in settings() {
        let work = [101, 1001, 10_001].map(|stones| {
            let game = TakeAway { stones, has_hooks };
            let decision = AlphaBeta::new(game).decide(&game.initial(), &limits).unwrap();
            let proved = (decision.action(), decision.outcome(), decision.plies());
            assert_eq!(proved, (Some(&1), Some(1), Some(stones / 2 + 1)));
            decision.stats().expanded
        });
        assert!(work.windows(2).all(|pair| pair[1] < 30 * pair[0]), "{work:?}");
    }
}

#[test]
fn retrograde_finishes_in_slices_that_are_far_shorter_than_any_of_its_phases() {
    let game = TakeAway { stones: 100_000, has_hooks: false };
    let mut player = Retrograde::new(game);
    let limits = Limits::new().time(std::time::Duration::from_micros(500));
    let mut slices = (0..200_000).map(|_| player.decide(&game.initial(), &limits).unwrap());
    assert_eq!(slices.find_map(|it| it.outcome().zip(it.plies())), Some((-1, 50_000)));
}
