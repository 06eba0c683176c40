//! Where the sliding-tile examples get their boards.

use std::path::PathBuf;

use bytesize::ByteSize;
use clap::ValueEnum;
use statewalk::puzzles::npuzzle::{Board, BoardError, Goal, Size, read_boards};

use super::input::{self, Task};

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

impl BoardArgs {
    pub fn goal(&self) -> Goal {
        match self.goal {
            GoalName::First => Goal::BlankFirst,
            GoalName::Last => Goal::BlankLast,
        }
    }

    /// The boards that the user asked for, or `None` if the example is to choose.
    pub fn tasks(&self) -> Option<Vec<Task<Board>>> {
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

    fn read(&self, text: &str, source: &str) -> Vec<Task<Board>> {
        let tasks = parse(text, self.size);
        if tasks.is_empty() {
            return vec![(None, Err(format!("there is no board in {source}")))];
        }
        tasks
    }
}

pub fn parse(text: &str, size: Option<Size>) -> Vec<Task<Board>> {
    let explain = |error| match error {
        BoardError::UnknownSize { .. } => format!("{error}; use --size WxH"),
        _ => error.to_string(),
    };
    let entries = read_boards(text, size).into_iter();
    entries.map(|entry| (Some(entry.line), entry.board.map_err(explain))).collect()
}

pub fn known_size(width: usize, height: usize) -> Size {
    Size::new(width, height).expect("a size within the limit")
}
