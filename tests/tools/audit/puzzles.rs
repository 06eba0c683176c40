use statewalk::Limits;
use statewalk::game::{Game, Player};
use statewalk::heuristic::{Fault, audit};
use statewalk::puzzles::cryptarithm::{Cryptarithm, Naive, Smart};
use statewalk::puzzles::knapsack::{Item, Knapsack, Packing};
use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, NPuzzle, TablePuzzle, Tables, Wide};
use statewalk::puzzles::sudoku::{Backtracking, Grid, Sudoku};
use statewalk::puzzles::tictactoe::{QuickestLine, TicTacToe};

fn some() -> Limits {
    Limits::new().expansions(3000)
}

#[test]
fn sliding_tiles_are_clean_and_conflicts_inform_better() {
    for size in ["3x2", "2x4", "4x4", "5x5"] {
        for goal in [Goal::BlankFirst, Goal::BlankLast] {
            let board = Board::scrambled(size.parse().unwrap(), goal, 3, 1);
            let shares = [Heuristic::Manhattan, Heuristic::LinearConflict].map(|heuristic| {
                let wide =
                    NPuzzle::<Wide<32>>::new(&board, goal).unwrap().with_heuristic(heuristic);
                let report = audit(wide, &some());
                report.assert_clean();
                assert_eq!(report.is_complete(), size == "3x2");
                if size != "5x5" {
                    let packed: NPuzzle = NPuzzle::new(&board, goal).unwrap();
                    audit(packed.with_heuristic(heuristic), &some()).assert_clean();
                }
                report.informedness().unwrap()
            });
            assert!(shares[0] < shares[1] && shares[1] < 1.0, "{size}: {shares:?}");
        }
    }
}

#[test]
fn pattern_tables_are_sound_but_inconsistent() {
    for (size, memory, goal) in
        [("3x3", 200_000, Goal::BlankLast), ("4x2", 20_000, Goal::BlankFirst)]
    {
        let size = size.parse().unwrap();
        let tables = Tables::build(size, &Limits::new().memory(memory), |_| {}).unwrap();
        let puzzle = TablePuzzle::new(&Board::random(size, goal, 1), goal, &tables).unwrap();
        let report = audit(puzzle, &Limits::new());
        report.assert_sound();
        assert!(report.is_complete());
        assert_eq!(crate::audit::faults(&report), [Fault::Inconsistent]);
    }
}

#[test]
fn sudoku_is_clean() {
    for cells in [16, 81, 256] {
        let grid: Grid = ".".repeat(cells).parse().unwrap();
        let limits = Limits::new().expansions(if cells == 16 { 5000 } else { 300 });
        let (deducing, plain) =
            (audit(Sudoku::new(&grid), &limits), audit(Backtracking::new(&grid), &limits));
        deducing.assert_clean();
        plain.assert_clean();
        assert_eq!(deducing.is_complete() && plain.is_complete(), cells == 16);
    }
}

#[test]
fn cryptarithms_are_clean() {
    for equation in ["TO + GO = OUT", "SEND + MORE = MONEY", "AB * C = DE"] {
        let puzzle: Cryptarithm = equation.parse().unwrap();
        audit(Smart::new(&puzzle), &some()).assert_clean();
        audit(Naive::new(&puzzle), &some()).assert_clean();
    }
}

#[test]
fn the_quickest_line_of_tictactoe_is_clean() {
    let game = TicTacToe::default();
    for winner in [None, Some(Player::First), Some(Player::Second)] {
        let report = audit(QuickestLine::new(&game, game.initial(), winner), &Limits::new());
        report.assert_clean();
        assert_eq!((report.is_complete(), report.stats().stored), (true, 5478));
    }
}

#[test]
fn the_knapsack_is_sound() {
    let mut random = fastrand::Rng::with_seed(1);
    // An offset of either sign calls up the bound on the number of items.
    for offset in [-9, 0, 10].repeat(30) {
        let spread = random.u64(1..15);
        let weights: Vec<u64> = (0..12).map(|_| random.u64(10..60)).collect();
        let items = weights.iter().map(|&weight| Item {
            value: weight.saturating_add_signed(offset) + random.u64(..spread),
            weight,
        });
        let packing = Packing::new(&Knapsack::new(items, weights.iter().sum::<u64>() / 2).unwrap());
        let report = audit(&packing, &Limits::new());
        report.assert_sound();
        assert!(report.is_complete());
    }
}
