//! A solution that need not be shortest: the tiles go home two at a time, and then stay there.

mod stage;

use std::time::Instant;

use super::{Board, Goal, Move, Size};
use crate::{AStar, Engine, Limits, SearchError, Stats};
use stage::Stage;

/// A corner of this many cells is finished in one search, in the fewest moves.
const LAST_CELLS: usize = 9;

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
pub fn solve_quickly(
    board: &Board,
    goal: Goal,
    limits: &Limits,
) -> Result<(Option<Vec<Move>>, Stats), SearchError> {
    if !board.is_solvable(goal) {
        return Ok((None, Stats::default()));
    }
    let began = Instant::now();
    let solved = Board::solved(board.size(), goal);
    let mut board = board.clone();
    let mut is_fixed = vec![false; board.size().cells()];
    let mut moves = Vec::new();
    let mut total = Stats::default();
    for cells in plan(board.size(), goal) {
        let stage = Stage::new(&board, &solved, &cells, &is_fixed);
        let found = AStar::new().solve_within(stage, &limits.after(total));
        add(&mut total, found.as_ref().map_or_else(SearchError::stats, |path| path.stats()));
        total.elapsed = began.elapsed();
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
fn plan(size: Size, goal: Goal) -> Vec<Vec<usize>> {
    // Rows and columns count from the corner where the blank ends.
    let cell = |row: usize, column: usize| match goal {
        Goal::BlankFirst => row * size.width() + column,
        Goal::BlankLast => size.cells() - 1 - (row * size.width() + column),
    };
    if size.is_line() {
        return vec![vec![cell(0, 0)]];
    }
    let mut stages = Vec::new();
    let (mut width, mut height) = (size.width(), size.height());
    while width * height > LAST_CELLS {
        // Taking the shorter edge keeps the rest near square, so tiles have less far to go.
        let edge: Vec<usize> = if height >= width {
            height -= 1;
            (0..width).rev().map(|column| cell(height, column)).collect()
        } else {
            width -= 1;
            (0..height).rev().map(|row| cell(row, width)).collect()
        };
        // The last tile of an edge cannot get in once its neighbour is fixed, so tiles go in pairs
        // and an odd one goes first. Threes save 3% of the moves but take far longer on long boards.
        stages.extend(edge.rchunks(2).rev().map(<[usize]>::to_vec));
    }
    stages.push((0..width * height).map(|at| cell(at / width, at % width)).collect());
    stages
}

/// A stage frees its states before the next begins, so memory does not add up.
fn add(total: &mut Stats, stage: Stats) {
    total.expanded += stage.expanded;
    total.generated += stage.generated;
    total.stored = total.stored.max(stage.stored);
    total.peak_bytes = total.peak_bytes.max(stage.peak_bytes);
}
