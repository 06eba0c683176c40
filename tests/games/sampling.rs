//! `MonteCarlo`, `Mcts`, and matches between strategies.

use std::sync::Arc;
use std::time::Duration;

use statewalk::game::{
    AlphaBeta, Decision, Game, Mcts, Minimax, MonteCarlo, Player, Retrograde, Strategy, play,
};
use statewalk::{ErrorKind, Limits, SearchError};

/// Each position is its mover and its moves, or an outcome.
#[derive(Clone)]
struct Table(Vec<Result<(Player, Vec<usize>), i32>>);

impl Game for Table {
    type State = usize;
    type Action = usize;

    fn initial(&self) -> usize {
        0
    }
    fn to_move(&self, state: &usize) -> Player {
        self.0[*state].as_ref().map_or(Player::First, |turn| turn.0)
    }
    fn actions(&self, state: &usize, out: &mut Vec<usize>) {
        out.extend(self.0[*state].iter().flat_map(|turn| &turn.1));
    }
    fn apply(&self, _: &usize, next: &usize) -> usize {
        *next
    }
    fn outcome(&self, state: &usize) -> Option<i32> {
        self.0[*state].as_ref().err().copied()
    }
}

/// A game without cycles, in which turns often repeat.
fn random_game(seed: u64) -> Table {
    let mut random = fastrand::Rng::with_seed(seed);
    let position = |at: usize| {
        let mover = if random.bool() { Player::First } else { Player::Second };
        let moves = (0..3).map(|_| random.usize(at + 1..at + 6).min(19)).collect();
        if at < 14 { Ok((mover, moves)) } else { Err([i32::MIN, i32::MAX][random.usize(..2)]) }
    };
    Table((0..20).map(position).collect())
}

fn samplers(game: &Table, seed: u64) -> [Box<dyn Strategy<Table>>; 2] {
    [
        Box::new(MonteCarlo::new(game.clone()).seed(seed)),
        Box::new(Mcts::new(game.clone()).seed(seed)),
    ]
}

#[test]
fn tree_search_keeps_the_value_of_small_games() {
    for seed in 0..100 {
        let game = random_game(seed);
        let value = |state| Minimax::new(&game).decide(state, &Limits::new()).unwrap().outcome();
        let decision = Mcts::new(&game).seed(seed).decide(&0, &Limits::new()).unwrap();
        assert_eq!(value(decision.action().unwrap()), value(&0), "seed {seed}");
    }
}

#[test]
fn a_repetition_is_a_draw_which_beats_a_loss_and_not_a_win() {
    for (exit, best) in [(1, 2), (-1, 1)] {
        let game =
            Table(vec![Ok((Player::Second, vec![1, 2])), Err(exit), Ok((Player::First, vec![0]))]);
        for mut strategy in samplers(&game, 0) {
            assert_eq!(strategy.decide(&0, &Limits::new()).unwrap().action(), Some(&best));
        }
    }
}

#[test]
fn a_playout_is_one_expansion_and_a_limit_is_no_error() {
    let game = random_game(1);
    for (limits, playouts) in [
        (Limits::new(), 10_000),
        (Limits::new().memory(1 << 30), 10_000),
        (Limits::new().expansions(12_345), 12_345),
        (Limits::new().expansions(0), 0),
        (Limits::new().time(Duration::ZERO), 0),
        (Limits::new().memory(0), 0),
        (Limits::new().cancel(Arc::new(true.into())), 0),
    ] {
        for mut strategy in samplers(&game, 0) {
            let decision = strategy.decide(&0, &limits).unwrap();
            assert!(game.0[0].as_ref().unwrap().1.contains(decision.action().unwrap()));
            assert_eq!((decision.stats().expanded, decision.outcome()), (playouts, None));
        }
    }
}

#[test]
fn the_seed_decides_the_playouts() {
    let moves_made = |seed| {
        let decide =
            |mut it: Box<dyn Strategy<Table>>| it.decide(&0, &Limits::new().expansions(30));
        samplers(&random_game(2), seed).map(|it| decide(it).unwrap().stats().generated)
    };
    assert_eq!(moves_made(7), moves_made(7));
    for strategy in 0..2 {
        assert!((0..9).any(|seed| moves_made(seed)[strategy] != moves_made(7)[strategy]));
    }
}

#[test]
fn a_finished_game_has_no_move_and_a_stuck_one_is_an_error() {
    let game = Table(vec![Ok((Player::First, vec![1])), Ok((Player::Second, vec![])), Err(-3)]);
    for mut strategy in samplers(&game, 0) {
        let over = strategy.decide(&2, &Limits::new()).unwrap();
        assert_eq!((over.action(), over.outcome(), over.plies()), (None, Some(-3), Some(0)));
        for stuck in [0, 1] {
            assert_eq!(
                strategy.decide(&stuck, &Limits::new()).unwrap_err().kind(),
                ErrorKind::Problem
            );
        }
    }
}

struct Always(usize);

impl Strategy<Table> for Always {
    fn decide(&mut self, _: &usize, _: &Limits) -> Result<Decision<usize>, SearchError> {
        Ok(Decision::new(self.0))
    }
}

#[test]
fn a_match_of_perfect_players_ends_as_predicted() {
    for game in (0..20).map(random_game) {
        let (mut first, mut second) = (Minimax::new(&game), Minimax::new(game.clone()));
        let predicted = first.decide(&0, &Limits::new()).unwrap();
        let played = play(&game, &0, &mut first, &mut second, &Limits::new()).unwrap();
        assert_eq!(Some(played.outcome()), predicted.outcome());
        assert_eq!(Some(played.actions().len() as u32), predicted.plies());
    }
}

#[test]
fn a_match_ends_at_a_repetition_and_refuses_an_illegal_move() {
    let game = Table(vec![Ok((Player::First, vec![1])), Ok((Player::Second, vec![0]))]);
    let played = play(&game, &0, &mut Always(1), &mut Always(0), &Limits::new()).unwrap();
    assert_eq!((played.actions(), played.outcome()), (&[1, 0][..], 0));
    let error = play(&game, &0, &mut Always(1), &mut Always(1), &Limits::new()).unwrap_err();
    assert_eq!(format!("{error:#}"), "the problem failed: Second chose no legal move at move 2");
}

/// `First` may end the game in a draw, or go on for ever at a fixed evaluation.
struct Offer(i32);

impl Game for Offer {
    /// The moves so far, or `None` after the draw.
    type State = Option<u64>;
    type Action = bool;

    fn initial(&self) -> Option<u64> {
        Some(0)
    }
    fn to_move(&self, _: &Option<u64>) -> Player {
        Player::First
    }
    fn actions(&self, state: &Option<u64>, out: &mut Vec<bool>) {
        out.extend((*state == Some(0)).then_some(true).into_iter().chain([false]));
    }
    fn apply(&self, state: &Option<u64>, draws: &bool) -> Option<u64> {
        state.filter(|_| !draws).map(|moves| moves + 1)
    }
    fn outcome(&self, state: &Option<u64>) -> Option<i32> {
        state.is_none().then_some(0)
    }
    fn evaluate(&self, _: &Option<u64>) -> i32 {
        self.0
    }
}

#[test]
fn a_proved_draw_gets_no_playouts_and_is_taken_unless_an_open_move_does_better() {
    for (evaluation, draws) in [(-1, true), (1, false)] {
        let mut player = Mcts::new(Offer(evaluation)).cut_off(0, 10);
        let decision = player.decide(&Some(0), &Limits::new().expansions(50)).unwrap();
        assert_eq!(decision.action(), Some(&draws));
        assert_eq!(decision.visits(), [(true, 0), (false, 50)]);
    }
}

#[test]
fn an_endless_playout_is_judged_by_the_evaluation_after_65_536_moves() {
    for (evaluation, draws) in [(-1, true), (1, false)] {
        let mut player = MonteCarlo::new(Offer(evaluation));
        let decision = player.decide(&Some(0), &Limits::new().expansions(2)).unwrap();
        assert_eq!((decision.action(), decision.stats().generated), (Some(&draws), 2 + 65_536));
    }
}

#[test]
fn on_a_clock_tree_search_returns_an_only_move_or_a_certain_win_at_once() {
    let limits = Limits::new().time(Duration::from_secs(3600)).expansions(1000);
    let only = Mcts::new(Offer(1)).cut_off(0, 10).decide(&Some(1), &limits).unwrap();
    let game = Table(vec![Ok((Player::First, vec![0, 1])), Err(1)]);
    let win = Mcts::new(game).decide(&0, &limits).unwrap();
    assert_eq!((only.stats().expanded, win.stats().expanded, win.action()), (0, 0, Some(&1)));
}

#[test]
fn every_strategy_has_a_legal_move_at_once_and_reports_a_stuck_game() {
    let stuck = Table(vec![Ok((Player::First, vec![1])), Ok((Player::Second, vec![]))]);
    let all = |game: &Table| {
        let mut all = Vec::from(samplers(game, 0));
        all.push(Box::new(AlphaBeta::new(game.clone())));
        all.push(Box::new(Minimax::new(game.clone())));
        all.push(Box::new(Retrograde::new(game.clone())));
        #[cfg(feature = "parallel")]
        all.push(Box::new(Mcts::new(game.clone()).threads(2)));
        all
    };
    let game = random_game(1);
    for limits in [Limits::new().time(Duration::ZERO), Limits::new().cancel(Arc::new(true.into()))]
    {
        for mut strategy in all(&game) {
            let decision = strategy.decide(&0, &limits).unwrap();
            assert!(game.0[0].as_ref().unwrap().1.contains(decision.action().unwrap()));
            assert_eq!(decision.stats().expanded, 0);
        }
    }
    for mut strategy in all(&stuck) {
        assert_eq!(strategy.decide(&0, &Limits::new()).unwrap_err().kind(), ErrorKind::Problem);
    }
}
