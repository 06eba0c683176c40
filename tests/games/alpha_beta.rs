//! `AlphaBeta` against `Minimax` and a recursive oracle, and on games too long to recurse on.

use statewalk::game::{AlphaBeta, Decision, Game, Minimax, Player, Strategy};
use statewalk::{ErrorKind, Limits};

use crate::graph_game::{SPOTS, Spot, games};
use crate::support::strategies::check;

/// As the oracle gives it: any drawn line will do.
pub fn value<A>(decision: &Decision<A>) -> Option<(i32, u32)> {
    let (outcome, plies) = decision.outcome().zip(decision.plies())?;
    Some((outcome, if outcome == 0 { 0 } else { plies }))
}

#[test]
fn values_and_moves_are_exact_with_a_reused_table() {
    check(games(), |game| {
        let settings = [Limits::new(), Limits::new().expansions(u64::MAX)];
        for (bytes, limits) in [0, 100, 1 << 20].into_iter().zip(settings.iter().cycle().skip(1)) {
            for limits in [limits, &settings[0]] {
                let mut player = AlphaBeta::new(&game).table_bytes(bytes);
                for spot in (0..SPOTS).chain(0..SPOTS) {
                    let expected = game.value(spot, &mut Vec::new());
                    let decision = player.decide(&Spot(spot), limits).unwrap();
                    assert_eq!(value(&decision), Some(expected));
                    if let Some(&to) = decision.action() {
                        assert_eq!(game.value_of_move(to, &mut vec![spot]), expected);
                    }
                }
            }
        }
        let reference = Minimax::new(&game).decide(&Spot(0), &Limits::new()).unwrap();
        assert_eq!(value(&reference), Some(game.value(0, &mut Vec::new())));
    });
}

#[test]
fn every_move_and_the_principal_line_have_the_oracles_value() {
    check(games(), |game| {
        let mut player = AlphaBeta::new(&game);
        for spot in 0..SPOTS {
            for decision in player.action_values(&Spot(spot), &Limits::new()).unwrap() {
                let expected = game.value_of_move(*decision.action().unwrap(), &mut vec![spot]);
                assert_eq!(value(&decision), Some(expected));
            }
            let mut line = vec![spot];
            line.extend(player.principal_line(&Spot(spot), &Limits::new()).unwrap());
            let last = line.pop().unwrap();
            let outcome = game.outcome(&Spot(last)).or(line.contains(&last).then_some(0)).unwrap();
            let plies = if outcome == 0 { 0 } else { line.len() as u32 };
            assert_eq!((outcome, plies), game.value(spot, &mut Vec::new()));
        }
    });
}

#[test]
fn a_limit_gives_a_legal_move_and_no_false_proof() {
    check((games(), 0..5_u32, 0..40_u64, 0..6000_usize), |(game, depth, count, bytes)| {
        let mut player = AlphaBeta::new(&game).max_depth(depth);
        for spot in (0..SPOTS).filter(|&spot| game.outcome(&Spot(spot)).is_none()) {
            let (mut legal, expected) = (Vec::new(), game.value(spot, &mut Vec::new()));
            game.actions(&Spot(spot), &mut legal);
            for limits in [Limits::new().expansions(count), Limits::new()] {
                let decision = player.decide(&Spot(spot), &limits.memory(bytes)).unwrap();
                assert!(legal.contains(decision.action().unwrap()));
                assert!(value(&decision).is_none_or(|value| value == expected));
                assert!(decision.stats().peak_bytes <= bytes);
            }
        }
    });
}

/// Each turn a player steps on or resigns. `None` at the end leaves the game without actions.
struct Corridor {
    length: u32,
    end: Option<i32>,
    margin: u32,
}

impl Game for Corridor {
    type State = (u32, bool);
    type Action = bool;

    fn initial(&self) -> (u32, bool) {
        (0, false)
    }

    fn to_move(&self, &(steps, _): &(u32, bool)) -> Player {
        if steps % 2 == 0 { Player::First } else { Player::Second }
    }

    fn actions(&self, &(steps, _): &(u32, bool), out: &mut Vec<bool>) {
        out.extend([true, false].into_iter().filter(|_| steps < self.length));
    }

    fn apply(&self, &(steps, _): &(u32, bool), resigns: &bool) -> (u32, bool) {
        (steps + 1, *resigns)
    }

    fn outcome(&self, &(steps, resigned): &(u32, bool)) -> Option<i32> {
        let winner = if steps % 2 == 0 { 1 } else { -1 };
        if resigned { Some(winner) } else { self.end.filter(|_| steps == self.length) }
    }

    fn max_margin(&self) -> u32 {
        self.margin
    }
}

#[test]
fn a_long_game_takes_linear_work_and_little_stack() {
    const LENGTH: u32 = 100_000;
    let solve = || {
        for (end, margin) in [(0, 1), (0, u32::MAX), (1, 1), (1, u32::MAX)] {
            let game = Corridor { length: LENGTH, end: Some(end), margin };
            let limits = Limits::new().expansions(200 * u64::from(LENGTH));
            let decision = AlphaBeta::new(game).decide(&(0, false), &limits).unwrap();
            assert_eq!((decision.outcome(), decision.plies()), (Some(end), Some(LENGTH)));
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(solve).unwrap().join().unwrap();
}

#[test]
fn a_game_too_long_for_the_limit_still_gets_a_sensible_move() {
    let game = Corridor { length: u32::MAX, end: Some(0), margin: u32::MAX };
    for limits in [Limits::new().expansions(1000), Limits::new().memory(1 << 16)] {
        let decision = AlphaBeta::new(&game).decide(&(0, false), &limits).unwrap();
        assert_eq!((decision.action(), decision.outcome()), (Some(&false), None));
    }
    let line = AlphaBeta::new(&game).max_depth(5).principal_line(&(0, false), &Limits::new());
    assert_eq!(line.unwrap(), [false; 5]);
}

#[test]
fn a_position_without_actions_is_an_error() {
    let mut player = AlphaBeta::new(Corridor { length: 3, end: None, margin: 1 });
    assert_eq!(player.decide(&(0, false), &Limits::new()).unwrap_err().kind(), ErrorKind::Problem);
}

/// Eight moves at every turn, and no end. A position is its depth and the moves that led to it.
struct Thicket;

impl Game for Thicket {
    type State = (u32, u64);
    type Action = u64;

    fn initial(&self) -> (u32, u64) {
        (0, 0)
    }

    /// Whoever plays a 0 or a 1 moves again.
    fn to_move(&self, &(depth, moves): &(u32, u64)) -> Player {
        let changes = (0..depth).filter(|ply| moves >> (3 * ply) & 7 > 1).count();
        if changes % 2 == 0 { Player::First } else { Player::Second }
    }

    fn actions(&self, _: &(u32, u64), out: &mut Vec<u64>) {
        out.extend(0..8);
    }

    fn apply(&self, &(depth, moves): &(u32, u64), action: &u64) -> (u32, u64) {
        (depth + 1, moves << 3 | action)
    }

    fn outcome(&self, _: &(u32, u64)) -> Option<i32> {
        None
    }

    fn evaluate(&self, &(_, moves): &(u32, u64)) -> i32 {
        (moves.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as i32 % 100
    }
}

impl Thicket {
    fn value(&self, state: (u32, u64), depth: u32) -> i32 {
        if depth == 0 {
            return self.evaluate(&state);
        }
        let values = (0..8).map(|action| self.value(self.apply(&state, &action), depth - 1));
        if self.to_move(&state) == Player::First { values.max() } else { values.min() }.unwrap()
    }
}

#[test]
fn estimates_under_a_depth_limit_are_those_of_plain_minimax() {
    for (state, depth) in [(0, 0), (1, 5)].into_iter().flat_map(|it| [1, 2, 4].map(|d| (it, d))) {
        let mut player = AlphaBeta::new(Thicket).max_depth(depth);
        let decision = player.decide(&state, &Limits::new()).unwrap();
        assert_eq!(decision.estimate(), Some(Thicket.value(state, depth)));
        let values = player.action_values(&state, &Limits::new()).unwrap();
        let expected = (0..8).map(|it| Some(Thicket.value(Thicket.apply(&state, &it), depth - 1)));
        assert!(values.iter().map(Decision::estimate).eq(expected), "{values:?}");
        assert_eq!(values[0].stats().stored > 0, depth > 1);
    }
    let unsearched = AlphaBeta::new(Thicket).decide(&(0, 0), &Limits::new().expansions(0));
    assert_eq!(unsearched.unwrap().estimate(), None);
}

#[test]
fn a_proved_outcome_is_an_estimate_beyond_any_guess() {
    for (end, estimate) in [(1, i32::MAX), (0, 0), (-1, i32::MIN)] {
        let game = Corridor { length: 2, end: Some(end), margin: 1 };
        let decision = AlphaBeta::new(game).decide(&(0, false), &Limits::new()).unwrap();
        assert_eq!((decision.outcome(), decision.estimate()), (Some(end), Some(estimate)));
    }
}

#[test]
fn moves_are_not_all_tried_for_an_ending_where_none_ever_comes() {
    let decision = AlphaBeta::new(Thicket).max_depth(6).decide(&(0, 0), &Limits::new());
    let stats = decision.unwrap().stats();
    assert!(stats.generated < 8 * stats.expanded, "{stats}");
}
