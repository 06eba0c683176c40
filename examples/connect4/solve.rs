//! `--solve`: the exact score of each position in a file.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use bytesize::ByteSize;
use statewalk::Limits;
use statewalk::game::{AlphaBeta, Game, Player, Strategy};

use crate::common::args::SearchArgs;
use crate::common::input;
use crate::common::progress::with_spinner;
use crate::common::report::{Report, Reporter, Status};
use crate::positions::{self, FIX, Position};
use crate::rules::{CELLS, ConnectFour};

const INPUT_LIMIT: ByteSize = ByteSize::mib(64);

pub fn solve_file(path: &Path, args: &SearchArgs, reporter: &mut Reporter) -> io::Result<()> {
    let text = match input::read_text(path, INPUT_LIMIT) {
        Ok(text) => text,
        Err(cause) => return reporter.report(Report::invalid(cause)),
    };
    let (titles, lines) = match positions::lines(&text) {
        Ok(parts) => parts,
        Err(cause) => return reporter.report(Report::invalid(cause)),
    };
    let has_header = titles.last().is_some_and(|(_, title)| positions::is_header(title));
    for (number, title) in titles {
        writeln!(
            io::stderr(),
            "line {number}: skipping the title \"{:.60}\"",
            title.escape_debug().to_string()
        )?;
    }
    if lines.is_empty() {
        return reporter.report(Report::invalid(format!("{} has no positions", input::name(path))));
    }
    reporter.start_batch(lines.len());
    lines.into_iter().try_for_each(|(number, line)| {
        let solve = |position| with_spinner("solving", || solve(&position, &args.limits()));
        let position = positions::read(line, has_header);
        reporter.report(position.map_or_else(Report::invalid, solve).line(number))
    })
}

fn solve(Position { board, doubtful_score }: &Position, limits: &Limits) -> Report {
    let started = Instant::now();
    let decision = match AlphaBeta::new(ConnectFour).proof_first().decide(board, limits) {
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
    if let Some(stated) = doubtful_score.filter(|&stated| stated != score) {
        let cause = format!("{stated} follows the position and is not its score, {score}: {FIX}");
        return Report::invalid(cause);
    }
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
