//! Othello: `AlphaBeta` on a clock, with an evaluation, telling its depth, estimate and line.

mod board_text;
#[path = "../common/mod.rs"]
mod common;
mod read;
mod rules;
mod screen;
mod text;
mod transcript;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::game::{AlphaBeta, Game, Strategy};

use common::args::SearchArgs;
use common::input;
use common::progress::with_spinner;
use common::report::{Report, Reporter, Status};
use common::terminal::Terminal;
use rules::Othello;

/// Plays Othello against you, or finds the best move in games so far.
///
/// --time-limit is for each move, and is one second unless given. Without a terminal the computer
/// plays itself.
#[derive(Parser)]
struct Args {
    /// Games to go on from (up to 64 MiB), or - for standard input: the moves so far, such as f5 d6 c3, or boards
    file: Option<PathBuf>,

    /// Threads to think on; 0 means all cores
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u8,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let computer = AlphaBeta::new(Othello).late_move_reductions();
    #[cfg(feature = "parallel")]
    let computer = computer.threads(args.threads.into());
    Reporter::run(args.search.json, |out| match &args.file {
        Some(file) => advise(file, computer, &args.search, out),
        None if Terminal::is_available() && !args.search.json => {
            screen::play(computer, &args.search)
        }
        None => play_itself(computer, &args.search, out),
    })
}

fn advise(
    path: &Path,
    mut computer: AlphaBeta<Othello>,
    args: &SearchArgs,
    out: &mut Reporter,
) -> io::Result<()> {
    let games = match input::read_text(path, ByteSize::mib(64)) {
        Ok(games) => games,
        Err(cause) => return out.report(Report::invalid(cause)),
    };
    let positions = read::positions(&games);
    if positions.is_empty() {
        return out.report(Report::invalid(format!("{} has no games", input::name(path))));
    }
    let limits = args.limits_or(Duration::from_secs(1));
    positions.into_iter().try_for_each(|(number, board)| {
        let decision = board.and_then(|board| {
            let decision = with_spinner("thinking", || computer.decide(&board, &limits));
            Ok((text::colour(Othello.to_move(&board)), decision.map_err(|it| format!("{it:#}"))?))
        });
        let report = decision.map_or_else(Report::invalid, |(mover, decision)| {
            let mover = decision.action().map(|_| mover);
            let turn = mover.map_or(String::new(), |mover| format!("{mover} to move, "));
            let line: Vec<String> = decision.line().iter().copied().map(text::name).collect();
            Report::new(Status::Solved, decision.stats().elapsed, turn + &text::thoughts(&decision))
                .field("to_move", mover.map(str::to_lowercase))
                .field("move", line.first().cloned())
                .field("depth", decision.depth())
                .field("estimate", decision.estimate().filter(|_| decision.outcome().is_none()))
                .field("outcome", decision.outcome())
                .field("moves", line)
        });
        out.report(report.line(number))
    })
}

fn play_itself(
    mut computer: AlphaBeta<Othello>,
    args: &SearchArgs,
    out: &mut Reporter,
) -> io::Result<()> {
    let (started, limits) = (Instant::now(), args.limits_or(Duration::from_millis(20)));
    let (mut board, mut moves) = (Othello.initial(), Vec::new());
    while Othello.outcome(&board).is_none() {
        let decision = computer.decide(&board, &limits).map_err(io::Error::other)?;
        out.say(format_args!(
            "{}: {}",
            text::colour(Othello.to_move(&board)),
            text::thoughts(&decision)
        ))?;
        let &square = decision.action().expect("the game is not over");
        board = Othello.apply(&board, &square);
        moves.push(text::name(square));
    }
    out.say(text::picture(&board, |_, mark| format!(" {mark}")).join("\n"))?;
    let report = Report::new(Status::Solved, started.elapsed(), text::standing(&board));
    out.report(report.field("moves", moves).field("outcome", Othello.outcome(&board)))
}
