//! `decide_after`, `Retrograde` and the rule for repetitions, against the recursive oracle.

use proptest::collection::vec;
use statewalk::Limits;
use statewalk::game::{
    AlphaBeta, Game, Mcts, Minimax, Player, Repetition, Retrograde, Strategy, play, play_with,
};

use crate::alpha_beta::value;
use crate::graph_game::{GraphGame, SPOTS, Spot, games};
use crate::support::strategies::check;

/// The oracle's value of a position that is to be decided, even if `history` holds it.
fn expected(game: &GraphGame, spot: usize, history: &[usize]) -> (i32, u32) {
    game.value(spot, &mut history.iter().copied().filter(|&earlier| earlier != spot).collect())
}

#[test]
fn the_exact_strategies_draw_at_the_history_whatever_they_were_asked_before() {
    check((games(), vec((0..SPOTS, vec(0..SPOTS, 0..3)), 12)), |(game, questions)| {
        let alpha_beta = || AlphaBeta::new(&game);
        let mut players: Vec<Box<dyn Strategy<&GraphGame>>> = vec![
            Box::new(alpha_beta()),
            Box::new(alpha_beta().variety(3).late_move_reductions()),
            Box::new(Minimax::new(&game)),
            Box::new(Retrograde::new(&game)),
        ];
        #[cfg(feature = "parallel")]
        players.push(Box::new(alpha_beta().threads(2)));
        for (round, (spot, history)) in questions.into_iter().enumerate() {
            let limits =
                if round % 3 == 0 { Limits::new() } else { Limits::new().expansions(u64::MAX) };
            let spots: Vec<_> = history.iter().copied().map(Spot).collect();
            let expected = expected(&game, spot, &history);
            for player in &mut players {
                let decision = player.decide_after(&spots, &Spot(spot), &limits).unwrap();
                assert_eq!(value(&decision), Some(expected));
                assert_eq!(decision.plies(), Some(decision.line().len() as u32));
                if let Some(&to) = decision.action() {
                    assert_eq!(
                        game.value_of_move(to, &mut [&history[..], &[spot]].concat()),
                        expected
                    );
                    assert_eq!(
                        game.outcome(&Spot(*decision.line().last().unwrap())).unwrap_or(0),
                        expected.0
                    );
                }
            }
        }
    });
}

#[test]
fn what_tree_search_proves_is_true_also_with_a_kept_tree() {
    check((games(), vec((0..SPOTS, vec(0..SPOTS, 0..2)), 12)), |(game, questions)| {
        let mut player = Mcts::new(&game).keep_tree();
        for (spot, history) in questions {
            let spots: Vec<_> = history.iter().copied().map(Spot).collect();
            let decision =
                player.decide_after(&spots, &Spot(spot), &Limits::new().expansions(60)).unwrap();
            let (outcome, plies) = expected(&game, spot, &history);
            assert!(decision.outcome().is_none_or(|proved| proved == outcome));
            assert!(decision.plies().is_none_or(|proved| proved == plies));
        }
    });
}

#[test]
fn retrograde_goes_on_after_a_limit_and_keeps_to_it() {
    check((games(), 0..4000_usize), |(game, bytes)| {
        let mut player = Retrograde::new(&game);
        let cramped = player.decide(&Spot(0), &Limits::new().memory(bytes)).unwrap();
        assert!(cramped.stats().peak_bytes <= bytes);
        let mut slices =
            (0..=SPOTS).map(|_| player.decide(&Spot(0), &Limits::new().expansions(1)).unwrap());
        assert_eq!(slices.find_map(|decision| value(&decision)), Some(expected(&game, 0, &[])));
    });
}

/// Cops and a robber take turns to stay or step on a square grid. Each cop's step is a ply.
struct Chase {
    side: u8,
    cops: usize,
}

impl Game for Chase {
    /// The cells of the robber and the cops, and which of them moves.
    type State = (Vec<u8>, usize);
    type Action = u8;

    fn initial(&self) -> Self::State {
        ([vec![self.side * self.side - 1], vec![0; self.cops]].concat(), 1)
    }

    fn to_move(&self, (_, mover): &Self::State) -> Player {
        if *mover == 0 { Player::Second } else { Player::First }
    }

    fn actions(&self, (cells, mover): &Self::State, out: &mut Vec<u8>) {
        let (from, side) = (cells[*mover], self.side);
        out.extend((0..side * side).filter(|to| {
            (to / side).abs_diff(from / side) + (to % side).abs_diff(from % side) <= 1
        }));
    }

    fn apply(&self, (cells, mover): &Self::State, to: &u8) -> Self::State {
        let mut cells = cells.clone();
        cells[*mover] = *to;
        (cells, (mover + 1) % (self.cops + 1))
    }

    fn outcome(&self, (cells, _): &Self::State) -> Option<i32> {
        cells[1..].contains(&cells[0]).then_some(1)
    }

    fn max_margin(&self) -> u32 {
        1
    }

    fn heap_bytes(&self, (cells, _): &Self::State) -> usize {
        cells.len() << 10
    }
}

/// The cop number of a grid is two (Neufeld and Nowakowski, 1998).
#[test]
fn one_cop_never_catches_the_robber_on_a_grid_and_two_do() {
    for (side, cops, positions) in [(6, 1, 2592), (4, 2, 3 * 4096)] {
        let game = Chase { side, cops };
        let (mut first, mut second) = (Retrograde::new(&game), Retrograde::new(&game));
        let decision = first.decide(&game.initial(), &Limits::new()).unwrap();
        assert_eq!(decision.outcome(), Some(cops as i32 - 1));
        assert!(
            decision.stats().expanded <= positions && decision.stats().stored > positions * 9 / 10
        );
        let played = play(&game, &game.initial(), &mut first, &mut second, &Limits::new()).unwrap();
        assert_eq!(Some(played.outcome()), decision.outcome());
    }
}

#[test]
fn alpha_beta_solves_chases_as_retrograde_does() {
    for (side, cops) in [(4, 1), (5, 1), (3, 2), (4, 2)] {
        let (game, limits) = (Chase { side, cops }, Limits::new().expansions(2_000_000));
        let (start, mut reference) = (game.initial(), Retrograde::new(&game));
        let expected = value(&reference.decide(&start, &limits).unwrap());
        for mut player in [AlphaBeta::new(&game), AlphaBeta::new(&game).variety(1).proof_first()] {
            assert_eq!(value(&player.decide(&start, &limits).unwrap()), expected);
        }
        for decision in AlphaBeta::new(&game).action_values(&start, &limits).unwrap() {
            let next = game.apply(&start, decision.action().unwrap());
            let after = reference.decide_after(std::slice::from_ref(&start), &next, &limits);
            assert_eq!(decision.outcome(), after.unwrap().outcome());
        }
    }
}

#[test]
fn what_states_own_counts_towards_the_memory_limit() {
    let (game, limit) = (Chase { side: 6, cops: 1 }, 200 << 10);
    let players: [Box<dyn Strategy<&Chase>>; 4] = [
        Box::new(Retrograde::new(&game)),
        Box::new(AlphaBeta::new(&game)),
        Box::new(Minimax::new(&game)),
        Box::new(Mcts::new(&game)),
    ];
    for mut player in players {
        let stats = player
            .decide(&game.initial(), &Limits::new().memory(limit).expansions(5000))
            .unwrap()
            .stats();
        assert!((10 << 10..=limit).contains(&stats.peak_bytes), "{stats}");
    }
    let stats = AlphaBeta::new(&game)
        .table_bytes(limit)
        .max_depth(12)
        .decide(&game.initial(), &Limits::new())
        .unwrap()
        .stats();
    assert!((20..=100).contains(&stats.stored), "{stats}");
}

#[test]
fn a_match_is_drawn_at_the_second_or_the_third_occurrence() {
    struct Stay;
    impl Strategy<Chase> for Stay {
        fn decide(
            &mut self,
            (cells, mover): &(Vec<u8>, usize),
            _: &Limits,
        ) -> Result<statewalk::game::Decision<u8>, statewalk::SearchError> {
            Ok(statewalk::game::Decision::new(cells[*mover]))
        }
    }
    let game = Chase { side: 3, cops: 1 };
    for (rule, plies) in [(Repetition::Twofold, 2), (Repetition::Threefold, 4)] {
        let played =
            play_with(&game, &game.initial(), &mut Stay, &mut Stay, &Limits::new(), rule).unwrap();
        assert_eq!((played.actions().len(), played.outcome()), (plies, 0));
    }
}
