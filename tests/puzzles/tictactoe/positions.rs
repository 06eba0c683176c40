//! Sizes, parsing, the rules and the search problem.

use proptest::prelude::*;
use statewalk::game::{Game, Player};
use statewalk::puzzles::tictactoe::{BoardError, QuickestLine, TicTacToe};
use statewalk::{AStar, Bfs, Dfs, Engine, Limits, Visited};

use crate::support::strategies::check;
use crate::tictactoe::reference;

#[test]
fn exactly_the_reachable_positions_parse() {
    for (width, height, k) in [(3, 3, 3), (3, 3, 2), (4, 2, 3), (1, 7, 2), (2, 2, 1)] {
        let game = TicTacToe::new(width, height, k).unwrap();
        let reachable = reference::solve_all(width, height, k);
        let cells = (width * height) as u32;
        for code in 0..3_usize.pow(cells) {
            let text: String =
                (0..cells).map(|at| ['.', 'X', 'O'][code / 3_usize.pow(at) % 3]).collect();
            let parsed = game.parse(&text);
            assert_eq!(parsed.is_ok(), reachable.contains_key(&text), "{text}: {parsed:?}");
            if let Ok(board) = parsed {
                assert_eq!(board.to_string(), text);
                assert_eq!(game.outcome(&board), reference::outcome(&text, width, k));
            }
        }
    }
}

#[test]
fn random_games_on_any_board_follow_the_rules() {
    let sizes = (1..=64_usize).prop_flat_map(|a| (Just(a), 1..=64 / a, any::<bool>(), 0..64_usize));
    check((sizes, any::<u64>()), |((a, b, is_turned, k), seed)| {
        let (width, height) = if is_turned { (b, a) } else { (a, b) };
        let k = 1 + k % a.max(b);
        let game = TicTacToe::new(width, height, k).unwrap();
        let (mut board, mut random) = (game.initial(), fastrand::Rng::with_seed(seed));
        loop {
            let text = board.to_string();
            assert_eq!(game.outcome(&board), reference::outcome(&text, width, k));
            assert_eq!(game.parse(&format!("{board:#}")), Ok(board));
            let mut cells = Vec::new();
            game.actions(&board, &mut cells);
            let Some(cell) = random.choice(cells.clone()) else { break };
            cells.sort_unstable();
            assert!(cells.into_iter().eq(text.match_indices('.').map(|(cell, _)| cell)));
            board = game.apply(&board, &cell);
        }
        assert_eq!(game.winning_cells(&board).len() >= k, game.outcome(&board).unwrap() != 0);
    });
}

#[test]
fn a_position_may_be_written_in_many_ways() {
    for text in [
        "xo--x----",
        "X0_ _X_ ___",
        "XO./.X./...",
        "\u{feff}X O .\r\n\r\n. X .\r\n. . .\r\n",
        "X,O,\n,X,\n,,",
        "X;O;;;X;;;;",
        "X\tO\t\n\tX\t\n\t\t",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
        "X|O| \n-----\n |X| \n-----\n | | ",
        "|X|O| |\n| |X| |\n| | | |",
        "XO-\n-X-\n---",
        r#"["X", "O", "", "", "X", "", "", "", ""]"#,
    ] {
        let board = TicTacToe::default().parse(text).map(|board| board.to_string());
        assert_eq!(board.as_deref(), Ok("XO..X...."), "{text:?}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    use BoardError::*;
    for (text, cause) in [
        ("", CellCount { found: 0, expected: 9 }),
        ("XO........", CellCount { found: 10, expected: 9 }),
        ("XO\n.X..\n...", RowLength { row: 1, found: 2, expected: 3 }),
        ("XO.\n.Z.\n...", Symbol { symbol: 'Z', line: 2, column: 2 }),
        ("XX.......", MarkCounts { x: 2, o: 0 }),
        ("O........", MarkCounts { x: 0, o: 1 }),
        ("XXXOOO...", TwoWinners),
        ("XXXOO.O..", PlayAfterWin { winner: Player::First }),
        ("OOOXX.XX.", PlayAfterWin { winner: Player::Second }),
    ] {
        assert_eq!(TicTacToe::default().parse(text), Err(cause), "{text:?}");
    }
    for (width, height) in [(0, 3), (13, 5), (usize::MAX, 2)] {
        assert_eq!(TicTacToe::new(width, height, 1), Err(BoardError::Size { width, height }));
    }
    for k in [0, 5] {
        assert_eq!(TicTacToe::new(4, 3, k), Err(BoardError::WinLength { k, longest: 4 }));
    }
}

#[test]
fn wins_come_first_then_blocks_then_the_centre() {
    let (game, mut cells) = (TicTacToe::default(), Vec::new());
    game.actions(&game.parse("XX. ... O.O").unwrap(), &mut cells);
    assert_eq!(cells, [2, 7, 4, 3, 5]);
}

#[test]
fn the_guess_counts_open_lines_for_x() {
    let game = TicTacToe::default();
    let guess = |text: &str| game.evaluate(&game.parse(text).unwrap());
    assert_eq!([guess("........."), guess("....X...."), guess(".X..O....")], [0, 16, -8]);
}

#[test]
fn the_engines_count_the_well_known_numbers_of_games() {
    let game = TicTacToe::default();
    let counts = [Some(Player::First), Some(Player::Second), None].map(|winner| {
        let problem = QuickestLine::new(&game, game.initial(), winner);
        Dfs::new().visited(Visited::None).search(problem).count_solutions(&Limits::new()).unwrap()
    });
    assert_eq!(counts, [131_184, 77_904, 46_080]);
}

#[test]
fn the_heuristic_keeps_the_quickest_line() {
    let game = TicTacToe::default();
    for text in reference::solve_all(3, 3, 3).keys() {
        for winner in [Some(Player::First), Some(Player::Second), None] {
            let problem = QuickestLine::new(&game, game.parse(text).unwrap(), winner);
            let [informed, blind] = [AStar::new().solve(&problem), Bfs::new().solve(&problem)]
                .map(|found| found.map(|line| line.cost()).map_err(|error| error.kind()));
            assert_eq!(informed, blind, "{text} {winner:?}");
        }
    }
}

#[test]
fn full_width_marks_and_bare_carriage_returns_are_read() {
    let board = TicTacToe::default().parse("Ｘ，Ｏ，\r，Ｘ，\r，，");
    assert_eq!(board.unwrap().to_string(), "XO..X....");
}
