//! Any board as the goal, checked against a breadth-first search from that goal.

use std::collections::{HashMap, VecDeque};
use std::error::Error;

use statewalk::puzzles::npuzzle::{
    Board, BoardError, Goal, Heuristic, Move, NPuzzle, Packed, Size, Solver, TablePuzzle, Tables,
    solve_quickly_between,
};
use statewalk::{AStar, IdaStar, Limits, Problem};

/// Any arrangement at all, with the blank in the given cell.
fn shuffled(size: Size, blank: usize, seed: u64) -> Board {
    let mut tiles: Vec<u8> = (1..size.cells() as u8).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut tiles);
    tiles.insert(blank, 0);
    Board::new(size, &tiles).unwrap()
}

/// A goal for each place of the blank.
fn goals(size: &str) -> impl Iterator<Item = Board> + use<> {
    let size: Size = size.parse().unwrap();
    (0..size.cells()).map(move |blank| shuffled(size, blank, blank as u64))
}

fn distances(goal: &Board) -> HashMap<Board, usize> {
    let mut found = HashMap::from([(*goal, 0)]);
    let mut queue = VecDeque::from([(*goal, 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|towards| board.apply(towards)) {
            found.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    found
}

fn replay(board: &Board, goal: &Board, moves: Option<Vec<Move>>) -> Option<usize> {
    let moves = moves?;
    let end = moves.iter().try_fold(*board, |board, &towards| board.apply(towards));
    assert_eq!(end.as_ref(), Some(goal), "from\n{board}");
    Some(moves.len())
}

fn length(board: &Board, goal: &Board, solver: Result<Solver, BoardError>) -> Option<usize> {
    replay(board, goal, solver.unwrap().solve_within(&Limits::new()).unwrap())
}

fn quick_length(board: &Board, goal: &Board) -> Option<usize> {
    let found = solve_quickly_between(board, goal, &Limits::new().expansions(1_500_000));
    replay(board, goal, found.unwrap().0)
}

#[test]
fn the_textbook_board_takes_five_moves() {
    let board = "2 8 3 / 1 6 4 / 7 0 5".parse().unwrap();
    let goal = "1 2 3 / 8 0 4 / 7 6 5".parse().unwrap();
    let solver = Solver::between(&board, &goal, Heuristic::default(), IdaStar::new());
    assert_eq!(length(&board, &goal, solver), Some(5));
}

#[test]
fn every_solver_agrees_with_breadth_first_search() {
    for name in ["1x1", "4x1", "1x4", "2x2", "3x2", "2x4", "3x3"] {
        let size: Size = name.parse().unwrap();
        // The memory limit splits the tiles of 3x3 between two tables.
        let tables = Tables::build(size, &Limits::new().memory(200_000), |_| {});
        assert_eq!(tables.is_ok(), Tables::supports(size));
        for goal in goals(name) {
            let distances = distances(&goal);
            let any = (0..12).map(|seed| shuffled(size, seed % size.cells(), 99 + seed as u64));
            let made = [Board::random_from(&goal, 1), Board::scrambled_from(&goal, 7, 1)];
            assert!(distances.contains_key(&made[0]) && distances[&made[1]] <= 7);
            for board in any.chain(made).chain([goal]) {
                let (board, goal, fewest) = (&board, &goal, distances.get(&board).copied());
                assert_eq!(board.can_reach(goal), fewest.is_some());
                assert_eq!(quick_length(board, goal), fewest);
                let mut solvers = Vec::from(
                    [Heuristic::Manhattan, Heuristic::LinearConflict]
                        .map(|heuristic| Solver::between(board, goal, heuristic, IdaStar::new())),
                );
                if let Ok(tables) = &tables {
                    solvers.push(Solver::between_with_tables(board, goal, tables, IdaStar::new()));
                    solvers.push(Solver::between_with_tables(board, goal, tables, AStar::new()));
                }
                for solver in solvers {
                    assert_eq!(length(board, goal, solver), fewest, "{board}\nto\n{goal}");
                }
            }
        }
    }
}

#[test]
fn one_table_is_exact_for_a_corner_and_never_overestimates() {
    let tables = Tables::build("3x2".parse().unwrap(), &Limits::new(), |_| {}).unwrap();
    for (goal, from_corner) in goals("3x2").zip([0, 1, 0, 0, 1, 0]) {
        for (board, distance) in distances(&goal) {
            let puzzle = TablePuzzle::between(&board, &goal, &tables).unwrap();
            let estimate = puzzle.heuristic(&puzzle.initial()) as usize;
            assert!((estimate..=estimate + 2 * from_corner).contains(&distance), "{board}");
        }
    }
}

#[test]
fn tables_serve_every_blank_of_larger_boards() {
    for name in ["4x4", "5x3"] {
        let limits = Limits::new().memory(5 << 20);
        let tables = Tables::build(name.parse().unwrap(), &limits, |_| {}).unwrap();
        for goal in goals(name) {
            let board = Board::scrambled_from(&goal, 26, 3);
            let plain = Solver::between(&board, &goal, Heuristic::Manhattan, IdaStar::new());
            let guided = Solver::between_with_tables(&board, &goal, &tables, IdaStar::new());
            assert_eq!(length(&board, &goal, guided), length(&board, &goal, plain));
        }
    }
}

#[test]
fn quick_solves_large_boards_wherever_the_blank_ends() {
    let small = ["2x7", "7x2", "4x3", "3x5", "4x4", "5x5", "20x1"].into_iter().flat_map(goals);
    let large = ["12x12", "2x72", "48x3"].into_iter().flat_map(|size| goals(size).skip(70).take(1));
    for (seed, goal) in (0..).zip(small.chain(large)) {
        assert!(quick_length(&Board::random_from(&goal, seed), &goal).is_some());
    }
}

#[test]
fn a_goal_out_of_reach_is_named() {
    let board = Board::solved("3x2".parse().unwrap(), Goal::BlankLast);
    let tables = Tables::build(board.size(), &Limits::new(), |_| {}).unwrap();
    let tall = Board::solved("2x3".parse().unwrap(), Goal::BlankLast);
    let wrong = BoardError::GoalSize { board: board.size(), goal: tall.size() };
    let swapped = "2 1 3 / 4 5 0".parse().unwrap();
    for (goal, error) in [(&swapped, &BoardError::Unreachable), (&tall, &wrong)] {
        assert!(!board.can_reach(goal));
        assert_eq!(&NPuzzle::<Packed>::between(&board, goal).unwrap_err(), error);
        assert_eq!(&TablePuzzle::between(&board, goal, &tables).unwrap_err(), error);
    }
    let solver = Solver::between(&board, &tall, Heuristic::Manhattan, IdaStar::new());
    assert_eq!(solver.unwrap_err(), wrong);
    let stop = solve_quickly_between(&board, &tall, &Limits::new()).unwrap_err();
    assert_eq!(stop.source().and_then(|cause| cause.downcast_ref()), Some(&wrong));
}
