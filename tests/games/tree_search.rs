//! What `Mcts` never misses, what it proves, and its settings.

use statewalk::game::{Game, Mcts, Player, Strategy};
use statewalk::puzzles::tictactoe::{Board, TicTacToe};
use statewalk::{ErrorKind, Limits};

use crate::othello::Othello;

/// So many in a row, with moves in cell order.
struct Gomoku {
    rules: TicTacToe,
    /// A cell and its prior. The others have 1.
    prior: Option<(usize, f32)>,
    policy: Option<usize>,
}

fn gomoku() -> Gomoku {
    Gomoku { rules: TicTacToe::new(8, 8, 5).unwrap(), prior: None, policy: None }
}

impl Game for Gomoku {
    type State = Board;
    type Action = usize;

    fn initial(&self) -> Board {
        self.rules.initial()
    }
    fn to_move(&self, board: &Board) -> Player {
        self.rules.to_move(board)
    }
    fn actions(&self, board: &Board, out: &mut Vec<usize>) {
        self.rules.actions(board, out);
        out.sort_unstable();
    }
    fn apply(&self, board: &Board, cell: &usize) -> Board {
        self.rules.apply(board, cell)
    }
    fn outcome(&self, board: &Board) -> Option<i32> {
        self.rules.outcome(board)
    }
    fn evaluate(&self, board: &Board) -> i32 {
        self.rules.evaluate(board)
    }
    fn max_margin(&self) -> u32 {
        1
    }
    fn priors(&self, _: &Board, cells: &[usize], out: &mut Vec<f32>) {
        if let Some((special, prior)) = self.prior {
            out.extend(cells.iter().map(|&cell| if cell == special { prior } else { 1.0 }));
        }
    }
    fn playout_choice(&self, _: &Board, _: &[usize], _: u32) -> Option<usize> {
        self.policy
    }
}

fn after<G: Game>(game: &G, moves: &[G::Action]) -> G::State {
    moves.iter().fold(game.initial(), |state, action| game.apply(&state, action))
}

#[test]
fn it_never_misses_a_win_in_one_or_the_only_block() {
    let (game, moves) = (gomoku(), [56, 0, 57, 10, 58, 21, 59, 7]);
    for (seed, playouts) in (0..20).zip([0, 1, 30, 1000].into_iter().cycle()) {
        let decide = |moves| {
            Mcts::new(&game)
                .seed(seed)
                .decide(&after(&game, moves), &Limits::new().expansions(playouts))
                .unwrap()
        };
        assert_eq!(decide(&moves[..7]).action(), Some(&60));
        let win = decide(&moves);
        assert_eq!(
            (win.action(), win.outcome(), win.plies(), win.stats().expanded),
            (Some(&60), Some(1), Some(1), 0)
        );
    }
}

#[test]
fn it_proves_tic_tac_toe_as_the_reference_does() {
    let game = TicTacToe::default();
    for (text, outcome) in [("X.. .O. ..X", 0), ("XO. ... ...", 1), ("XX. OO. X..", -1)] {
        let decision = Mcts::new(&game).decide(&game.parse(text).unwrap(), &Limits::new()).unwrap();
        assert_eq!(decision.outcome(), Some(outcome), "{text}");
        assert!(decision.stats().expanded < 10_000);
    }
}

#[test]
fn visits_follow_priors_exploration_and_the_evaluation() {
    let most_visited = |mut player: Mcts<Gomoku>| {
        let decision = player.decide(&gomoku().initial(), &Limits::new().expansions(500)).unwrap();
        assert_eq!(
            (decision.visits().len(), decision.visits().iter().map(|it| it.1).sum::<u64>()),
            (64, 500)
        );
        decision.visits().iter().copied().find(|(cell, _)| Some(cell) == decision.action()).unwrap()
    };
    assert_eq!(
        most_visited(Mcts::new(Gomoku { prior: Some((63, 1000.0)), ..gomoku() }).exploration(10.0))
            .0,
        63
    );
    assert!(most_visited(Mcts::new(gomoku()).exploration(100.0)).1 <= 9);
    assert!(most_visited(Mcts::new(gomoku()).exploration(0.0)).1 > 20);
    assert!(
        [27, 28, 35, 36]
            .contains(&most_visited(Mcts::new(gomoku()).cut_off(0, 100).exploration(0.1)).0)
    );
}

#[test]
fn playouts_follow_the_policy_and_a_bad_one_is_an_error() {
    let decide = |policy, seed| {
        Mcts::new(Gomoku { policy, ..gomoku() })
            .seed(seed)
            .decide(&gomoku().initial(), &Limits::new().expansions(99))
    };
    let moves_made = |policy, seed| decide(policy, seed).unwrap().stats().generated;
    assert_eq!(moves_made(Some(0), 1), moves_made(Some(0), 2));
    assert_ne!(moves_made(None, 1), moves_made(None, 2));
    assert_eq!(decide(Some(64), 0).unwrap_err().kind(), ErrorKind::Problem);
}

#[test]
fn a_kept_tree_counts_its_earlier_playouts_and_threads_share_theirs() {
    let limits = Limits::new().expansions(1000);
    let mut players: Vec<Box<dyn Strategy<Othello>>> =
        vec![Box::new(Mcts::new(Othello).keep_tree())];
    #[cfg(feature = "parallel")]
    players.push(Box::new(Mcts::new(Othello).threads(3)));
    for mut player in players {
        let mut visits_after = |moves: &[u8]| {
            let decision = player.decide(&after(&Othello, moves), &limits).unwrap();
            assert_eq!(decision.stats().expanded, 1000);
            (decision.visits().iter().map(|it| it.1).sum::<u64>(), decision.line().to_vec())
        };
        let (fresh, line) = visits_after(&[]);
        assert!(fresh == 1000 && visits_after(&line[..2]).0 > 1020);
        assert_eq!(visits_after(&[]).0, 1000);
    }
}

#[test]
fn a_low_prior_does_not_hide_the_only_winning_move() {
    for (seed, prior) in (0..12).zip([0.01, 1e-30, 0.0].into_iter().cycle()) {
        let game = Gomoku { rules: TicTacToe::default(), prior: Some((3, prior)), policy: None };
        let board = game.rules.parse("X.O..X..O").unwrap();
        let mut players: Vec<Box<dyn Strategy<&Gomoku>>> =
            vec![Box::new(Mcts::new(&game).seed(seed))];
        #[cfg(feature = "parallel")]
        players.push(Box::new(Mcts::new(&game).seed(seed).threads(2)));
        for mut player in players {
            let decision = player.decide(&board, &Limits::new().expansions(100_000)).unwrap();
            assert_eq!((decision.action(), decision.outcome()), (Some(&3), Some(1)));
            assert!(decision.stats().expanded < 500, "{decision:?}");
        }
    }
}

#[test]
fn a_prior_of_zero_gets_ever_more_playouts_beside_moves_that_stay_open() {
    let game = Gomoku { prior: Some((0, 0.0)), ..gomoku() };
    for (playouts, least) in [(600, 1), (4700, 3)] {
        let mut player = Mcts::new(&game).cut_off(0, 1_000_000);
        let decision = player.decide(&game.initial(), &Limits::new().expansions(playouts)).unwrap();
        assert!((least..10).contains(&decision.visits()[0].1), "{decision:?}");
    }
}

#[test]
fn playouts_go_to_open_moves_until_all_of_tic_tac_toe_is_proved() {
    let game = TicTacToe::default();
    let mut player = Mcts::new(&game);
    let decision = player.decide(&game.initial(), &Limits::new().expansions(200_000)).unwrap();
    assert_eq!(decision.outcome(), Some(0));
}

#[test]
fn it_blocks_an_open_three_at_the_default_budget() {
    let game = gomoku();
    let board = after(&game, &[26, 0, 27, 63, 28]);
    for seed in 0..6 {
        let decision = Mcts::new(&game).seed(seed).decide(&board, &Limits::new()).unwrap();
        assert!(matches!(decision.action(), Some(25 | 29)), "seed {seed}: {decision:?}");
    }
}

#[test]
fn settings_come_in_any_order_and_each_move_has_its_mean_result() {
    let game = TicTacToe::default();
    let board = game.parse("XX. OO. X..").unwrap();
    let mut player = Mcts::new(&game).keep_tree().exploration(1.0).seed(3).cut_off(9, 0);
    assert!(
        player.decide(&board, &Limits::new()).unwrap().mean_results().contains(&(5, Some(1.0)))
    );

    let decision = player.decide(&game.initial(), &Limits::new().expansions(2000)).unwrap();
    let mean = |cell| decision.mean_results().iter().find(|it| it.0 == cell).unwrap().1.unwrap();
    assert!(mean(4) > mean(1) && mean(4) < 1.0);
    assert!(
        decision.visits().iter().map(|it| it.0).eq(decision.mean_results().iter().map(|it| it.0))
    );
}
