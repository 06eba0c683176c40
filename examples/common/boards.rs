//! Where the sliding-tile examples get their boards, and how they solve one.

use std::path::PathBuf;
use std::time::Instant;

use bytesize::ByteSize;
use clap::ValueEnum;
use statewalk::puzzles::npuzzle::{
    Board, BoardError, Goal, Move, Size, Solver, read_boards, solve_quickly,
};
use statewalk::{ErrorKind, Stats};

use super::args::SearchArgs;
use super::input;
use super::progress::{Stopped, run_in_slices};
use super::report::{Report, Status};

const INPUT_LIMIT: ByteSize = ByteSize::mib(16);

#[derive(clap::Args, Debug)]
pub struct BoardArgs {
    /// Boards, one a line or as grids, with 0 or _ for the blank; - is standard input (up to 16 MiB)
    #[arg(group = "source")]
    file: Option<PathBuf>,

    /// Take this board, such as "8 6 7 2 5 4 3 0 1"
    #[arg(long, value_name = "TILES", group = "source")]
    board: Option<String>,

    /// Make a board by N random moves from the goal
    #[arg(long, value_name = "N", group = "source", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    scramble: Option<u32>,

    /// Draw a board uniformly from all solvable ones
    #[arg(long, group = "source")]
    random: bool,

    /// The seed for boards that are made here
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,

    /// Columns and rows, up to 144 cells [default: as written, or 4x4 for a board made here]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    /// Where the blank is in the goal
    #[arg(long, value_enum, ignore_case = true, default_value = "last")]
    goal: GoalName,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum GoalName {
    First,
    Last,
}

/// A board to solve, or what is wrong with it, and its line if it was read from text.
pub type Task = (Option<usize>, Result<Board, String>);

impl BoardArgs {
    pub fn goal(&self) -> Goal {
        match self.goal {
            GoalName::First => Goal::BlankFirst,
            GoalName::Last => Goal::BlankLast,
        }
    }

    /// The boards that the user asked for, or `None` if the example is to choose.
    pub fn tasks(&self) -> Option<Vec<Task>> {
        if let Some(path) = &self.file {
            return Some(match input::read_text(path, INPUT_LIMIT) {
                Ok(text) => self.read(&text, &input::name(path)),
                Err(message) => vec![(None, Err(message))],
            });
        }
        if let Some(text) = &self.board {
            return Some(self.read(text, "--board"));
        }
        let board = match self.scramble {
            Some(moves) => self.scrambled(moves as usize),
            None if self.random => Board::random(self.size_to_make(), self.goal(), self.seed),
            None => return None,
        };
        Some(vec![(None, Ok(board))])
    }

    pub fn scrambled(&self, moves: usize) -> Board {
        Board::scrambled(self.size_to_make(), self.goal(), moves, self.seed)
    }

    fn size_to_make(&self) -> Size {
        self.size.unwrap_or_else(|| known_size(4, 4))
    }

    fn read(&self, text: &str, source: &str) -> Vec<Task> {
        let entries = read_boards(text, self.size);
        if entries.is_empty() {
            return vec![(None, Err(format!("there is no board in {source}")))];
        }
        let explain = |error| match error {
            BoardError::UnknownSize { .. } => format!("{error}; use --size WxH"),
            _ => error.to_string(),
        };
        entries.into_iter().map(|entry| (Some(entry.line), entry.board.map_err(explain))).collect()
    }
}

pub fn known_size(width: usize, height: usize) -> Size {
    Size::new(width, height).expect("a size within the limit")
}

/// One engine's run on one board.
pub struct Run {
    pub outcome: Result<Vec<Move>, Stopped>,
    pub stats: Stats,
    pub elapsed: std::time::Duration,
}

impl Run {
    /// Of the memory limit, `held` bytes are already taken by tables.
    pub fn new(
        board: &Board,
        goal: Goal,
        args: &SearchArgs,
        held: usize,
        label: &str,
        solver: impl FnOnce() -> Solver,
    ) -> Self {
        let started = Instant::now();
        let mut solver = solver();
        let spare = args.memory_bytes().saturating_sub(held);
        let outcome =
            run_in_slices(args, label, |limits| solver.solve_within(&limits.clone().memory(spare)));
        Self::ended(board, goal, outcome, solver.stats(), started)
    }

    pub fn quick(board: &Board, goal: Goal, args: &SearchArgs) -> Self {
        let started = Instant::now();
        let (outcome, stats) = match solve_quickly(board, goal, &args.limits()) {
            Ok((moves, stats)) => (Ok(moves), stats),
            Err(stop) => {
                (Err(Stopped { kind: stop.kind(), message: stop.to_string() }), stop.stats())
            }
        };
        Self::ended(board, goal, outcome, stats, started)
    }

    fn ended(
        board: &Board,
        goal: Goal,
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
            Ok(moves) => {
                let (length, expanded) = (moves.len(), indicatif::HumanCount(stats.expanded));
                let moves: String = moves.iter().map(Move::to_string).collect();
                let unit = if length == 1 { "move" } else { "moves" };
                let text = format!("{length} {unit} ({expanded} expanded, {elapsed:.1?}) {moves}");
                Report::new(Status::Solved, elapsed, text.trim_end())
                    .field("moves", moves)
                    .field("length", length)
            }
            Err(stopped) => stopped.into_report(elapsed),
        };
        report.field("expanded", stats.expanded).field("generated", stats.generated)
    }
}

/// Published boards use both goals, so the likeliest cause is the wrong `--goal`.
pub fn why_unsolvable(board: &Board, goal: Goal) -> String {
    let (other, flag) = match goal {
        Goal::BlankFirst => (Goal::BlankLast, "last"),
        Goal::BlankLast => (Goal::BlankFirst, "first"),
    };
    let cause = BoardError::Unsolvable { goal };
    if board.is_solvable(other) {
        format!("{cause}; it can be solved with --goal {flag}")
    } else {
        cause.to_string()
    }
}
