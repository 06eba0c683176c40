//! `AlphaBeta` against `Minimax` and a recursive oracle, and on games too long to recurse on.

use statewalk::game::{AlphaBeta, Decision, Game, Minimax, Player, Strategy};
use statewalk::{ErrorKind, Limits};

use crate::graph_game::{SPOTS, Spot, games};
use crate::support::strategies::check;

/// As the oracle gives it: any drawn line will do.
fn value<A>(decision: &Decision<A>) -> Option<(i32, u32)> {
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
