//! The Fifteen puzzle, at any size, to play in the terminal.

mod background;
#[path = "../common/mod.rs"]
mod common;
mod game;
mod plan;
mod play;
mod screen;
mod show;
mod table_cache;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Parser;
use statewalk::puzzles::npuzzle::{Board, BoardError, Goal, Size};

use common::args::SearchArgs;
use common::boards::{self, known_size};
use common::input;
use common::report::{Report, Reporter, Status};
use common::terminal::Terminal;

const GOAL: Goal = Goal::BlankLast;
const INPUT_LIMIT: ByteSize = ByteSize::mib(1);

/// Plays the sliding-tile puzzle in the terminal, with hints and a solver.
///
/// Arrows slide a tile, u undoes, h hints, s solves, n shuffles, r restarts, + and - change the
/// size, i inverts the arrows and q quits. With no terminal, or with --json, it prints a solution.
///
/// The time limit is how long to look for a shortest solution before taking a quick one
/// (default 5 seconds, and 1 for a hint).
#[derive(Parser)]
struct Args {
    /// Start from the board in this file, with 0 or _ for the blank; - is standard input (up to 1 MiB)
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// Start from this board, such as "8 6 7 2 5 4 3 0 1"
    #[arg(long, value_name = "TILES", group = "source")]
    board: Option<String>,
    /// Columns and rows, up to 144 cells [default: as written, or 4x4]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Shuffle by N random moves, for an easier game [default: any solvable board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    scramble: Option<u32>,
    /// The seed of the shuffles [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    /// The board that the user gave, if any.
    fn given_board(&self) -> Result<Option<Board>, String> {
        let text = match (&self.file, &self.board) {
            (Some(path), _) => input::read_text(path, INPUT_LIMIT)?,
            (None, Some(text)) => text.clone(),
            (None, None) => return Ok(None),
        };
        let mut boards = Vec::new();
        for (line, board) in boards::parse(&text, self.size) {
            boards.push(board.map_err(|cause| format!("line {}: {cause}", line.unwrap_or(1)))?);
        }
        match boards.len() {
            1 => Ok(boards.pop()),
            count => Err(format!("a game needs one board, and there are {count}")),
        }
    }
}

/// Deals one shuffled board after another.
struct Dealer {
    seed: u64,
    scramble: Option<u32>,
}

impl Dealer {
    fn deal(&mut self, size: Size) -> Board {
        let solved = Board::solved(size, GOAL);
        // Some walks can only end where they began, such as 12 moves on 2×2, so retries go further.
        let mut tries = (0..100).map(|retry| {
            let seed = self.seed;
            self.seed = seed.wrapping_add(1);
            match self.scramble {
                Some(moves) => Board::scrambled(size, GOAL, moves as usize + retry, seed),
                None => Board::random(size, GOAL, seed),
            }
        });
        tries.find(|board| *board != solved).unwrap_or(solved)
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut dealer = Dealer { seed, scramble: args.scramble };
    Reporter::run(args.search.json, |out| {
        let size = args.size.unwrap_or_else(|| known_size(4, 4));
        let board = match args.given_board() {
            Ok(board) => board.unwrap_or_else(|| dealer.deal(size)),
            Err(cause) => return out.report(Report::invalid(cause)),
        };
        if !board.is_solvable(GOAL) {
            let cause = BoardError::Unsolvable { goal: GOAL };
            out.report(Report::failure(Status::Unsolvable, Duration::ZERO, cause))
        } else if Terminal::is_available() && !args.search.json {
            play::play(board, dealer, &args.search)
        } else {
            show::show(&board, &args.search, out)
        }
    })
}
