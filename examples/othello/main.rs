//! Othello: `AlphaBeta` on a clock, with an evaluation, telling its depth, estimate and line.

#[path = "../common/mod.rs"]
mod common;
mod rules;
mod screen;
mod text;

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
    /// Games to go on from (up to 64 MiB), or - for standard input: on each line the moves so far, such as f5 d6 c3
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
    let lines = (1..).zip(games.lines().map(input::without_comment));
    let mut lines = lines.filter(|(_, line)| line.contains(char::is_alphanumeric)).peekable();
    if lines.peek().is_none() {
        return out.report(Report::invalid(format!("{} has no games", input::name(path))));
    }
    let limits = args.limits_or(Duration::from_secs(1));
    lines.try_for_each(|(number, line)| {
        let mut think = |board| with_spinner("thinking", || computer.decide(&board, &limits));
        let decision = text::read_game(line)
            .and_then(|board| think(board).map_err(|error| format!("{error:#}")));
        let report = decision.map_or_else(Report::invalid, |decision| {
            let line: Vec<String> = decision.line().iter().copied().map(text::name).collect();
            Report::new(Status::Solved, decision.stats().elapsed, text::thoughts(&decision))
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
