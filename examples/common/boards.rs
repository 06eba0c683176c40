//! Where the sliding-tile examples get their boards.

use std::path::PathBuf;

use bytesize::ByteSize;
use clap::error::ErrorKind;
use statewalk::puzzles::npuzzle::{Board, BoardError, Goal, Size, read_boards};

use super::input::{self, Task};

const INPUT_LIMIT: ByteSize = ByteSize::mib(16);

/// The goals that `--goal` takes by name.
pub const NAMED_GOALS: [(&str, Goal); 2] = [("first", Goal::BlankFirst), ("last", Goal::BlankLast)];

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

    /// Columns and rows, up to 144 cells [default: the goal's, or as written, or 4x4 for a board made here]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// first or last, for where the blank ends, or a board such as "1 2 3 / 8 0 4 / 7 6 5"
    #[arg(long, value_name = "GOAL", default_value = "last")]
    goal: String,
}

/// The name of a goal that has one.
pub fn name_of(goal: &Board) -> Option<(&'static str, Goal)> {
    NAMED_GOALS.into_iter().find(|&(_, named)| *goal == Board::solved(goal.size(), named))
}

impl BoardArgs {
    /// A bad goal ends the program as any bad flag does. Clap cannot read it, as it needs `--size`.
    pub fn goal(&self) -> Goal {
        let text = self.goal.trim();
        if let Some((_, goal)) = NAMED_GOALS.iter().find(|it| it.0.eq_ignore_ascii_case(text)) {
            return *goal;
        }
        let cause = match &parse(text, self.size)[..] {
            [(_, Ok(board))] => return Goal::Board(*board),
            [(_, Err(cause)), ..] if text.contains(|it: char| it.is_ascii_digit()) => cause.clone(),
            _ => "write first, last or one board".to_owned(),
        };
        let message = format!("invalid value for '--goal <GOAL>': {cause}\n");
        clap::Error::raw(ErrorKind::InvalidValue, message).exit()
    }

    /// The size of every board, if the flags tell it.
    pub fn size(&self, goal: Goal) -> Option<Size> {
        match goal {
            Goal::Board(goal) => Some(goal.size()),
            _ => self.size,
        }
    }

    /// The boards that the user asked for, or `None` if the example is to choose.
    pub fn tasks(&self, goal: Goal) -> Option<Vec<Task<Board>>> {
        if let Some(path) = &self.file {
            return Some(match input::read_text(path, INPUT_LIMIT) {
                Ok(text) => self.read(&text, &input::name(path), goal),
                Err(message) => vec![(None, Err(message))],
            });
        }
        if let Some(text) = &self.board {
            return Some(self.read(text, "--board", goal));
        }
        let board = match self.scramble {
            Some(moves) => self.scrambled(goal, moves as usize),
            None if self.random => Board::random(self.size_to_make(), goal, self.seed),
            None => return None,
        };
        Some(vec![(None, Ok(board))])
    }

    pub fn scrambled(&self, goal: Goal, moves: usize) -> Board {
        Board::scrambled(self.size_to_make(), goal, moves, self.seed)
    }

    fn size_to_make(&self) -> Size {
        self.size.unwrap_or_else(|| known_size(4, 4))
    }

    fn read(&self, text: &str, source: &str, goal: Goal) -> Vec<Task<Board>> {
        let size = self.size(goal);
        let tasks = parse_explaining(text, size, |error| match error {
            // No --size was given, so the message must say where the size is from.
            BoardError::WrongSize { found, expected } if self.size.is_none() => {
                BoardError::GoalSize { board: found, goal: expected }.to_string()
            }
            BoardError::TooFew { size: goal, .. } | BoardError::TooMany { size: goal, .. }
                if size != self.size =>
            {
                format!("the goal is {goal}, and {error}")
            }
            _ => explain(error),
        });
        if tasks.is_empty() {
            return vec![(None, Err(format!("there is no board in {source}")))];
        }
        tasks
    }
}

pub fn parse(text: &str, size: Option<Size>) -> Vec<Task<Board>> {
    parse_explaining(text, size, explain)
}

fn explain(error: BoardError) -> String {
    match error {
        BoardError::UnknownSize { .. } => format!("{error}; use --size WxH"),
        _ => error.to_string(),
    }
}

fn parse_explaining(
    text: &str,
    size: Option<Size>,
    explain: impl Fn(BoardError) -> String,
) -> Vec<Task<Board>> {
    let entries = read_boards(text, size).into_iter();
    entries.map(|entry| (Some(entry.line), entry.board.map_err(&explain))).collect()
}

pub fn known_size(width: usize, height: usize) -> Size {
    Size::new(width, height).expect("a size within the limit")
}
