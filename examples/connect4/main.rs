//! Connect Four, written on the public `Game` trait and solved by `AlphaBeta`.

#[path = "../common/mod.rs"]
mod common;
mod rules;
mod solve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::args::SearchArgs;
use common::report::Reporter;

/// Solves Connect Four positions
#[derive(Parser)]
struct Args {
    /// Score the positions in FILE, or - for standard input: on each line the columns played, 1 to 7
    #[arg(long, value_name = "FILE")]
    solve: PathBuf,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |reporter| {
        solve::solve_file(&args.solve, &args.search, reporter)
    })
}
