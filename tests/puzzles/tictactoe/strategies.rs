//! The strategies' answers.

use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Mcts, Minimax, Player, Strategy};
use statewalk::puzzles::tictactoe::{Board, TicTacToe};

use crate::data;
use crate::tictactoe::reference::{Answer, solve_all};

fn assert_exact(game: &TicTacToe, strategy: &mut impl Strategy<TicTacToe>) {
    for (text, answer) in solve_all(game.width(), game.height(), game.k()) {
        let decision = strategy.decide(&game.parse(&text).unwrap(), &Limits::new()).unwrap();
        let proved = (decision.outcome(), decision.plies());
        assert_eq!(proved, (Some(answer.value), Some(answer.plies)), "{text}");
        let is_best = |cell: &usize| answer.best.contains(cell);
        assert!(decision.action().map_or(answer.best.is_empty(), is_best), "{text}");
    }
}

#[test]
fn the_exact_strategies_agree_with_the_reference_everywhere() {
    for (width, height, k) in [(3, 3, 3), (4, 2, 3), (3, 3, 2)] {
        let game = TicTacToe::new(width, height, k).unwrap();
        assert_exact(&game, &mut Minimax::new(game.clone()));
        assert_exact(&game, &mut AlphaBeta::new(game.clone()));
        assert_exact(&game, &mut AlphaBeta::new(game.clone()).table_bytes(0));
    }
}

/// Here the bounds and forced moves have more to get wrong than on 3×3.
#[test]
fn alpha_beta_agrees_with_the_reference_on_twelve_cells() {
    let game = TicTacToe::new(4, 3, 3).unwrap();
    assert_exact(&game, &mut AlphaBeta::new(game.clone()));
}

/// With the first test, this holds both strategies to the table.
#[test]
fn the_reference_agrees_with_the_table_of_values() {
    let answers = solve_all(3, 3, 3);
    assert_eq!(answers.len(), 5478);
    let Some(table) = data::read("tictactoe/values.tsv") else { return };
    assert_eq!(table.lines().skip(1).count(), 5478);
    for row in table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let best = row[4].split(',').filter_map(|cell| cell.parse().ok()).collect();
        let (value, plies) = (row[2].parse().unwrap(), row[3].parse().unwrap());
        assert_eq!(answers[row[0]], Answer { value, plies, best }, "{}", row[0]);
    }
}

#[test]
fn alpha_beta_solves_larger_boards() {
    let mut rows = vec![[3, 3, 3, 0, 9], [4, 3, 3, 1, 7], [4, 4, 3, 1, 5], [4, 4, 4, 0, 16]];
    if let Some(table) = data::read("tictactoe/mnk.tsv") {
        let numbers = |row: &str| row.split('\t').flat_map(str::parse).collect::<Vec<usize>>();
        rows = table.lines().skip(1).take(5).map(|row| numbers(row).try_into().unwrap()).collect();
    }
    for [width, height, k, value, plies] in rows {
        let game = TicTacToe::new(width, height, k).unwrap();
        let decision = AlphaBeta::new(&game).decide(&game.initial(), &Limits::new()).unwrap();
        let expected = (Some(value as i32), Some(plies as u32));
        assert_eq!((decision.outcome(), decision.plies()), expected, "{width},{height},{k}");
    }
}

#[test]
fn the_loser_delays_and_a_full_board_can_be_won() {
    let game = TicTacToe::default();
    let choice = |strategy: &mut dyn Strategy<&TicTacToe>, text: &str| {
        strategy.decide(&game.parse(text).unwrap(), &Limits::new()).unwrap().action().copied()
    };
    for (text, cell) in [("XO..X....", 8), ("X...O.X..", 3)] {
        assert_eq!(choice(&mut Minimax::new(&game), text), Some(cell));
        assert_eq!(choice(&mut AlphaBeta::new(&game), text), Some(cell));
    }
    for seed in 0..5 {
        assert_eq!(choice(&mut Mcts::new(&game).seed(seed), "X...O.X.."), Some(3));
    }
    assert_eq!(game.outcome(&game.apply(&game.parse("XOXOXOOX.").unwrap(), &8)), Some(1));
}

#[test]
fn perfect_play_never_loses() {
    let game = TicTacToe::default();
    for (side, loss) in [(Player::First, -1), (Player::Second, 1)] {
        let mut strategy = AlphaBeta::new(&game);
        let mut open: Vec<Board> = vec![game.initial()];
        while let Some(board) = open.pop() {
            assert_ne!(game.outcome(&board), Some(loss), "{board}");
            let mut cells = Vec::new();
            if game.to_move(&board) == side {
                cells.extend(strategy.decide(&board, &Limits::new()).unwrap().action());
            } else {
                game.actions(&board, &mut cells);
            }
            open.extend(cells.iter().map(|cell| game.apply(&board, cell)));
        }
    }
}
