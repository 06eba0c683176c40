//! The quick solver, checked by replaying its moves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, Size, Solver, solve_quickly};
use statewalk::{ErrorKind, IdaStar, Limits, Stats};

const GOALS: [Goal; 2] = [Goal::BlankFirst, Goal::BlankLast];

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

/// Replays the solution, and returns its length. The limit stands in for one on time.
fn solve(board: &Board, goal: Goal) -> (usize, Stats) {
    let found = solve_quickly(board, goal, &Limits::new().expansions(1_500_000));
    let (moves, stats) = found.unwrap_or_else(|error| panic!("{error}\n{board}"));
    let moves = moves.expect("solvable");
    let end = moves.iter().try_fold(*board, |board, &step| board.apply(step));
    assert_eq!(end, Some(Board::solved(board.size(), goal)), "\n{board}");
    assert!(moves.windows(2).all(|pair| pair[0] != pair[1].opposite()));
    (moves.len(), stats)
}

fn shortest(board: &Board, goal: Goal) -> usize {
    let mut solver = Solver::new(board, goal, Heuristic::LinearConflict, IdaStar::new());
    solver.solve_within(&Limits::new()).unwrap().unwrap().len()
}

#[test]
fn solves_every_shape_up_to_ten_by_ten() {
    for (width, height) in (1..=10).flat_map(|width| (1..=10).map(move |height| (width, height))) {
        for (seed, goal) in (0..).zip(GOALS) {
            solve(&Board::random(size(width, height), goal, seed), goal);
        }
    }
}

#[test]
fn solves_the_largest_boards() {
    let shapes = [(12, 12), (2, 72), (72, 2), (48, 3), (4, 36), (1, 144), (144, 1)];
    for (seed, (width, height)) in shapes.into_iter().enumerate() {
        let goal = GOALS[seed % 2];
        solve(&Board::random(size(width, height), goal, seed as u64), goal);
    }
}

#[test]
fn is_shortest_on_small_boards_and_lines() {
    for (width, height) in [(2, 2), (3, 2), (2, 4), (3, 3), (1, 12), (20, 1)] {
        for (seed, goal) in (0..10).zip(GOALS.into_iter().cycle()) {
            let board = Board::random(size(width, height), goal, seed);
            assert_eq!(solve(&board, goal).0, shortest(&board, goal), "\n{board}");
        }
    }
}

#[test]
fn solutions_are_reasonably_short() {
    let goal = Goal::BlankLast;
    let length = |side, seed| solve(&Board::random(size(side, side), goal, seed), goal).0;
    // The shortest solutions of random 4×4 boards average 53 moves.
    assert!((0..50).map(|seed| length(4, seed)).sum::<usize>() < 50 * 2 * 53);
    assert!(length(10, 0) < 2_500);
    assert_eq!(solve(&Board::solved(size(10, 10), goal), goal).0, 0);
}

#[test]
fn an_unsolvable_board_takes_no_search() {
    for (size, goal) in [(size(10, 10), Goal::BlankLast), (size(1, 5), Goal::BlankFirst)] {
        let mut tiles = Board::solved(size, goal).tiles().to_vec();
        tiles.swap(1, 2);
        let board = Board::new(size, &tiles).unwrap();
        let found = solve_quickly(&board, goal, &Limits::new().expansions(0));
        assert_eq!(found.unwrap(), (None, Stats::default()));
    }
}

#[test]
fn limits_cover_all_stages_together() {
    let goal = Goal::BlankLast;
    let board = Board::random(size(8, 8), goal, 3);
    let (_, whole) = solve(&board, goal);
    let within = |limits: Limits| solve_quickly(&board, goal, &limits);
    assert!(within(Limits::new().expansions(whole.expanded).memory(whole.peak_bytes)).is_ok());

    let stop = within(Limits::new().expansions(whole.expanded - 1)).unwrap_err();
    assert_eq!(stop.kind(), ErrorKind::ExpansionLimit);
    assert_eq!(stop.stats().expanded, whole.expanded - 1);

    let kind = |limits: Limits| within(limits).unwrap_err().kind();
    assert_eq!(kind(Limits::new().time(Duration::ZERO)), ErrorKind::TimeLimit);
    assert_eq!(kind(Limits::new().memory(100)), ErrorKind::MemoryLimit);
    assert_eq!(kind(Limits::new().cancel(Arc::new(AtomicBool::new(true)))), ErrorKind::Cancelled);
}
