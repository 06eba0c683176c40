//! How the sliding-tile examples solve one board, and report it.

use std::time::{Duration, Instant};

use indicatif::HumanCount;
use statewalk::puzzles::npuzzle::{Board, BoardError, Move, Solver, solve_quickly_between};
use statewalk::{ErrorKind, Stats};

use super::args::SearchArgs;
use super::boards::{NAMED_GOALS, name_of};
use super::progress::{Stopped, run_in_slices};
use super::report::{Report, Status};

/// One engine's run on one board.
pub struct Run {
    pub outcome: Result<Vec<Move>, Stopped>,
    pub stats: Stats,
    pub elapsed: Duration,
}

impl Run {
    /// Of the memory limit, `held` bytes are already taken by tables.
    pub fn new(
        board: &Board,
        goal: &Board,
        args: &SearchArgs,
        held: usize,
        label: &str,
        solver: impl FnOnce() -> Result<Solver, BoardError>,
    ) -> Self {
        let started = Instant::now();
        let mut solver = solver().expect("a goal and tables of the board's size");
        let spare = args.memory_bytes().saturating_sub(held);
        let outcome =
            run_in_slices(args, label, |limits| solver.solve_within(&limits.clone().memory(spare)));
        Self::ended(board, goal, outcome, solver.stats(), started)
    }

    pub fn quick(board: &Board, goal: &Board, args: &SearchArgs) -> Self {
        let started = Instant::now();
        let (outcome, stats) = match solve_quickly_between(board, goal, &args.limits()) {
            Ok((moves, stats)) => (Ok(moves), stats),
            Err(stop) => {
                (Err(Stopped { kind: stop.kind(), message: stop.to_string() }), stop.stats())
            }
        };
        Self::ended(board, goal, outcome, stats, started)
    }

    fn ended(
        board: &Board,
        goal: &Board,
        outcome: Result<Option<Vec<Move>>, Stopped>,
        stats: Stats,
        started: Instant,
    ) -> Self {
        let elapsed = started.elapsed();
        let unsolvable =
            || Stopped { kind: ErrorKind::NoSolution, message: why_unsolvable(board, goal) };
        let outcome = outcome.and_then(|moves| moves.ok_or_else(unsolvable));
        Self { outcome, stats, elapsed }
    }

    pub fn into_report(self) -> Report {
        let Self { outcome, stats, elapsed } = self;
        let report = match outcome {
            Ok(moves) => solved(&moves, stats, elapsed, str::to_owned),
            Err(stopped) => stopped.into_report(elapsed),
        };
        report.field("expanded", stats.expanded).field("generated", stats.generated)
    }
}

/// The report of a solution. `frame` may put more text around its summary.
pub fn solved(
    moves: &[Move],
    stats: Stats,
    elapsed: Duration,
    frame: impl FnOnce(&str) -> String,
) -> Report {
    let (length, expanded) = (moves.len(), HumanCount(stats.expanded));
    let moves: String = moves.iter().map(Move::to_string).collect();
    let unit = if length == 1 { "move" } else { "moves" };
    let summary = format!("{length} {unit} ({expanded} expanded, {elapsed:.1?}) {moves}");
    Report::new(Status::Solved, elapsed, frame(summary.trim_end()))
        .field("moves", moves)
        .field("length", length)
}

/// The report of a board that parity rules out.
pub fn unsolvable(board: &Board, goal: &Board) -> Report {
    Report::failure(Status::Unsolvable, Duration::ZERO, why_unsolvable(board, goal))
}

/// Published boards use both named goals, so the likeliest cause is the wrong `--goal`.
fn why_unsolvable(board: &Board, goal: &Board) -> String {
    let Some((_, goal)) = name_of(goal) else { return BoardError::Unreachable.to_string() };
    let cause = BoardError::Unsolvable { goal };
    match NAMED_GOALS.into_iter().find(|&(_, other)| board.is_solvable(other)) {
        Some((name, _)) => format!("{cause}; it can be solved with --goal {name}"),
        None => cause.to_string(),
    }
}
