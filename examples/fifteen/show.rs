//! What there is to see with no terminal: a board and its solution.

use std::io;
use std::time::Duration;

use indicatif::ProgressBar;
use statewalk::puzzles::npuzzle::{Board, Move};

use crate::background::Background;
use crate::common::args::SearchArgs;
use crate::common::report::{Report, Reporter, Status};
use crate::plan::Purpose;

pub fn show(board: &Board, args: &SearchArgs, out: &mut Reporter) -> io::Result<()> {
    out.say(format_args!("{board}\n"))?;
    let mut task = Background::new(board.size(), args).think(board, Purpose::Solve);
    let spinner = ProgressBar::new_spinner();
    let plan = loop {
        match task.result_within(Duration::from_millis(100)) {
            Some(plan) => break plan,
            None => spinner.set_message(task.progress().to_string()),
        }
    };
    spinner.finish_and_clear();
    let report = match plan {
        Ok(plan) => {
            let moves: String = plan.moves.iter().map(Move::to_string).collect();
            let text =
                format!("{plan}\nThe blank goes: {moves}\n\nRun this in a terminal to play.");
            Report::new(Status::Solved, plan.stats.elapsed, text)
                .field("moves", moves)
                .field("length", plan.moves.len())
                .field("shortest", plan.is_shortest)
        }
        Err(stop) => Report::failure(Status::Limit, stop.stats().elapsed, stop.kind()),
    };
    out.report(report.field("tiles", board.tiles()))
}
