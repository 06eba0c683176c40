//! `--solve`: the exact score of each position in a file.

use std::io;
use std::path::Path;
use std::time::Instant;

use bytesize::ByteSize;
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Player, Strategy};

use crate::common::args::SearchArgs;
use crate::common::input;
use crate::common::report::{Report, Reporter, Status};
use crate::rules::{Board, CELLS, ConnectFour};

const INPUT_LIMIT: ByteSize = ByteSize::mib(64);

pub fn solve_file(path: &Path, args: &SearchArgs, reporter: &mut Reporter) -> io::Result<()> {
    let text = match input::read_text(path, INPUT_LIMIT) {
        Ok(text) => text.replace("\r\n", "\n"),
        Err(cause) => return reporter.report(Report::invalid(cause)),
    };
    let limits = args.limits();
    let mut lines = (1..)
        .zip(text.split(['\n', '\r']).map(str::trim))
        .filter(|(_, line)| !line.starts_with('#') && !line.chars().all(is_separator))
        .peekable();
    let is_title = |line: &str| first_field(line).chars().all(char::is_alphabetic);
    if let Some((number, title)) = lines.next_if(|(_, line)| is_title(line)) {
        eprintln!("line {number}: skipping the title {:?}", first_field(title));
    }
    if lines.peek().is_none() {
        return reporter.report(Report::invalid(format!("{} has no positions", input::name(path))));
    }
    lines.try_for_each(|(number, line)| {
        let report = read(line).map_or_else(Report::invalid, |board| solve(&board, &limits));
        reporter.report(report.line(number))
    })
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;\"".contains(letter)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

fn first_field(line: &str) -> &str {
    fields(line).next().unwrap_or_default()
}

/// What follows the moves is ignored, so `4 4 5` must not pass for the one move `4`.
fn read(line: &str) -> Result<Board, String> {
    let is_move = |field: &&str| matches!(field.as_bytes(), [b'1'..=b'7']);
    if fields(line).take_while(is_move).count() > 2 {
        return Err("write the columns with nothing between them, as in 4453".to_owned());
    }
    first_field(line).parse()
}

fn solve(board: &Board, limits: &Limits) -> Report {
    let started = Instant::now();
    let decision = match AlphaBeta::new(ConnectFour).decide(board, limits) {
        Ok(decision) => decision,
        Err(error) => return Report::invalid(error),
    };
    let elapsed = started.elapsed();
    let Some((outcome, plies)) = decision.outcome().zip(decision.plies()) else {
        return Report::failure(Status::Limit, elapsed, "not solved within the limits");
    };
    let gain = if ConnectFour.to_move(board) == Player::First { outcome } else { -outcome };
    // The stones that the winner holds just before playing the last one.
    let score = gain * ((CELLS + 2 - board.stones() - plies) / 2) as i32;
    let column = decision.action().map(|column| column + 1);
    let verdict = ["a loss", "a draw", "a win"][(gain + 1) as usize];
    let text = match column {
        Some(column) => format!("score {score}, column {column}: {verdict} at ply {plies}"),
        None => format!("score {score}: the game is over"),
    };
    Report::new(Status::Solved, elapsed, text)
        .field("score", score)
        .field("column", column)
        .field("plies", plies)
        .field("expanded", decision.stats().expanded)
}
