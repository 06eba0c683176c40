//! Connect Four, written on the public `Game` trait and solved by `AlphaBeta`.

#[path = "../common/mod.rs"]
mod common;
mod play;
mod positions;
mod rules;
mod solve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::args::SearchArgs;
use common::report::Reporter;
use common::terminal::Terminal;

/// Plays Connect Four against you, or solves positions.
///
/// In play, --time-limit is for each move and is one second unless given. Without a terminal the
/// computer plays itself.
#[derive(Parser)]
struct Args {
    /// Score the positions in FILE (up to 64 MiB), or - for standard input: on each line the columns played, 1 to 7
    #[arg(long, value_name = "FILE")]
    solve: Option<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |reporter| match &args.solve {
        Some(file) => solve::solve_file(file, &args.search, reporter),
        None if Terminal::is_available() && !args.search.json => play::against_human(&args.search),
        None => play::against_itself(&args.search, reporter),
    })
}
