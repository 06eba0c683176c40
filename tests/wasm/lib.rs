//! What `run.mjs` calls.

use std::time::Duration;

use statewalk::analysis::{Recording, distances};
use statewalk::game::{AlphaBeta, Game, Mcts, Minimax, MonteCarlo, Retrograde, Strategy};
use statewalk::puzzles::{cryptarithm, knapsack, npuzzle, sudoku, tictactoe};
use statewalk::*;

fn eight_puzzle(board: &str) -> npuzzle::NPuzzle {
    npuzzle::NPuzzle::new(&board.parse().unwrap(), npuzzle::Goal::BlankLast).unwrap()
}

#[unsafe(no_mangle)]
extern "C" fn engines() {
    let puzzle = eight_puzzle("8 1 3  4 0 2  7 6 5");
    for engine in [
        AStar::new().boxed(),
        IdaStar::new().table_bytes(1 << 16).boxed(),
        Bfs::new().boxed(),
        Bidirectional::least_cost().boxed(),
        ParallelIdaStar::new().boxed(),
        AnytimeBeam::new().boxed(),
        ParallelAnytimeBeam::new().threads(2).boxed(),
        BranchAndBound::new().max_cost(14).boxed(),
        Beam::new(1000).boxed(),
        Dfs::new().max_depth(14).boxed(),
        ParallelDfs::new().threads(2).max_depth(14).boxed(),
    ] {
        let solution = engine.solve(&puzzle).unwrap();
        assert_eq!((solution.cost(), solution.stats().elapsed), (14, Duration::ZERO));
    }
    assert!(Greedy::new().solve(&puzzle).unwrap().cost() >= 14);
    assert_eq!(distances(&puzzle, &Limits::new()).unwrap().iter().len(), 181_440);
    assert!(
        Recording::new(&AStar::new(), &puzzle, &Limits::new())
            .tree(|_| "")
            .to_svg()
            .contains("cost 14")
    );
    assert_eq!(compat::bfs(&1, |&n| [n * 2], |&n| n == 4), Some(vec![1, 2, 4]));
}

#[unsafe(no_mangle)]
extern "C" fn strategies() {
    let game = tictactoe::TicTacToe::default();
    let players: [Box<dyn Strategy<&tictactoe::TicTacToe>>; 7] = [
        Box::new(AlphaBeta::new(&game)),
        Box::new(AlphaBeta::new(&game).threads(2)),
        Box::new(Minimax::new(&game)),
        Box::new(Retrograde::new(&game)),
        Box::new(Mcts::new(&game)),
        Box::new(Mcts::new(&game).threads(2)),
        Box::new(MonteCarlo::new(&game)),
    ];
    for mut player in players {
        let decision = player
            .decide(&game.parse("X.. O.. X.O").unwrap(), &Limits::new().expansions(9000))
            .unwrap();
        assert_eq!(decision.action(), Some(&2));
    }
    let large = tictactoe::TicTacToe::new(7, 7, 5).unwrap();
    assert!(
        AlphaBeta::new(&large)
            .threads(2)
            .max_depth(5)
            .decide(&large.initial(), &Limits::new())
            .is_ok()
    );
}

#[unsafe(no_mangle)]
extern "C" fn puzzles() {
    let (limits, board) =
        (Limits::new(), "8 6 7 / 2 5 4 / 3 _ 1".parse::<npuzzle::Board>().unwrap());
    let tables = npuzzle::Tables::build(board.size(), &limits, |_| {}).unwrap();
    let mut solver =
        npuzzle::Solver::with_tables(&board, npuzzle::Goal::BlankLast, &tables, IdaStar::new())
            .unwrap();
    assert_eq!(solver.solve_within(&limits).unwrap().unwrap().len(), 31);
    assert!(npuzzle::solve_quickly(&board, npuzzle::Goal::BlankLast, &limits).unwrap().0.is_some());

    let empty: sudoku::Grid = ".".repeat(81).parse().unwrap();
    assert!(
        Dfs::new().solve(sudoku::Sudoku::new(&empty)).is_ok() && empty.unique_solution().is_none()
    );

    let sum: cryptarithm::Cryptarithm = "SEND + MORE = MONEY".parse().unwrap();
    assert_eq!(
        sum.substitute(Dfs::new().solve(cryptarithm::Smart::new(&sum)).unwrap().goal()),
        "9567 + 1085 = 10652"
    );

    let items =
        [(9, 6), (5, 4), (5, 4), (20, 9)].map(|(value, weight)| knapsack::Item { value, weight });
    assert_eq!(
        knapsack::Solver::new(&knapsack::Knapsack::new(items, 8).unwrap())
            .solve_within(&limits)
            .unwrap()
            .value(),
        10
    );
}

#[unsafe(no_mangle)]
extern "C" fn no_clock() {
    let (limits, game) =
        (Limits::new().time(Duration::from_secs(1)), tictactoe::TicTacToe::default());
    assert_eq!(
        AStar::new().solve_within(eight_puzzle("8 1 3  4 0 2  7 6 5"), &limits).unwrap_err().kind(),
        ErrorKind::NoClock
    );
    assert_eq!(
        AlphaBeta::new(&game).decide(&game.initial(), &limits).unwrap_err().kind(),
        ErrorKind::NoClock
    );
}
