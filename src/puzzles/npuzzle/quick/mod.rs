//! A solution that need not be shortest: the tiles go home two at a time, and then stay there.

mod stage;

use std::ops::Range;

use super::flip::Flip;
use super::{Board, BoardError, Goal, Move};
use crate::{AStar, Budget, Engine, Limits, SearchError, Stats};
use stage::{LAST_CELLS, Stage};

/// Returns moves to the goal and the work done, in a fraction of a second on any board. The moves
/// are `None`, with no search, if the board is unsolvable.
///
/// Rows and columns are filled in turn, with one A* search for every two tiles. The solution is
/// shortest only on boards of up to nine cells and on those of one row or column.
///
/// ```
/// use statewalk::Limits;
/// use statewalk::puzzles::npuzzle::{Board, Goal, solve_quickly};
///
/// let board = Board::random("10x10".parse()?, Goal::BlankLast, 7);
/// let (moves, _stats) = solve_quickly(&board, Goal::BlankLast, &Limits::new())?;
/// let end = moves.expect("solvable").iter().try_fold(board, |board, &step| board.apply(step));
/// assert_eq!(end, Some(Board::solved("10x10".parse()?, Goal::BlankLast)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A limit or a cancel. The limits, and the error's stats, cover all the searches together.
#[inline]
pub fn solve_quickly(
    board: &Board,
    goal: Goal,
    limits: &Limits,
) -> Result<(Option<Vec<Move>>, Stats), SearchError> {
    solve_quickly_between(board, &Board::solved(board.size(), goal), limits)
}

/// [`solve_quickly`] with the goal as a board.
///
/// # Errors
///
/// As [`solve_quickly`]. A goal of another size is
/// [`ErrorKind::Problem`](crate::ErrorKind::Problem), with [`BoardError::GoalSize`] as its source.
#[inline]
pub fn solve_quickly_between(
    board: &Board,
    goal: &Board,
    limits: &Limits,
) -> Result<(Option<Vec<Move>>, Stats), SearchError> {
    match board.check_reaches(goal) {
        Err(BoardError::Unreachable) => return Ok((None, Stats::default())),
        checked => checked.map_err(SearchError::problem)?,
    }
    let clock = Budget::new(limits);
    let mut board = *board;
    let mut is_fixed = vec![false; board.size().cells()];
    let mut moves = Vec::new();
    let mut total = Stats::default();
    for cells in plan(goal) {
        let stage = Stage::new(&board, goal, &cells, &is_fixed);
        let found = AStar::new().solve_within(stage, &limits.after(total));
        add(&mut total, found.as_ref().map_or_else(SearchError::stats, |path| path.stats()));
        total.elapsed = clock.stats().elapsed;
        let path = found.map_err(|stop| stop.with_stats(total))?;
        for &step in path.actions() {
            board = board.apply(step).expect("a stage moves within the board");
            // A stage may begin by undoing the end of the one before.
            if moves.pop_if(|last: &mut Move| *last == step.opposite()).is_none() {
                moves.push(step);
            }
        }
        cells.iter().for_each(|&cell| is_fixed[cell] = true);
    }
    total.solutions = 1;
    Ok((Some(moves), total))
}

/// The cells that each stage fills. The last stage, and no other, has the blank's.
#[inline]
fn plan(goal: &Board) -> Vec<Vec<usize>> {
    let (size, flip) = (goal.size(), Flip::new(goal));
    if size.is_line() {
        return vec![vec![goal.blank()]];
    }
    // Rows and columns count from the corner that is nearest to where the blank ends.
    let cell = |row: usize, column: usize| flip.cell(row * size.width() + column);
    let home = flip.cell(goal.blank());
    let mut stages = Vec::new();
    let (mut rows, mut columns) = (0..size.height(), 0..size.width());
    while rows.len() * columns.len() > LAST_CELLS {
        // Taking the shorter edge keeps the rest near square, so tiles have less far to go.
        let edge: Vec<usize> = if rows.len() >= columns.len() {
            let row = take_far_end(&mut rows, home / size.width());
            columns.clone().rev().map(|column| cell(row, column)).collect()
        } else {
            let column = take_far_end(&mut columns, home % size.width());
            rows.clone().rev().map(|row| cell(row, column)).collect()
        };
        // The last tile of an edge cannot get in once its neighbour is fixed, so tiles go in pairs
        // and an odd one goes first. Threes save 3% of the moves but take far longer on long
        // boards.
        stages.extend(edge.rchunks(2).rev().map(<[usize]>::to_vec));
    }
    let rest = rows.flat_map(|row| columns.clone().map(move |column| cell(row, column)));
    stages.push(rest.collect());
    stages
}

/// Removes the first or the last of `lines`, whichever is farther from `kept`.
#[inline]
fn take_far_end(lines: &mut Range<usize>, kept: usize) -> usize {
    let end = if kept - lines.start < lines.end - kept { lines.next_back() } else { lines.next() };
    end.expect("the kept line is among them")
}

/// A stage frees its states before the next begins, so memory does not add up.
#[inline]
fn add(total: &mut Stats, stage: Stats) {
    total.expanded += stage.expanded;
    total.generated += stage.generated;
    total.stored = total.stored.max(stage.stored);
    total.peak_bytes = total.peak_bytes.max(stage.peak_bytes);
}
