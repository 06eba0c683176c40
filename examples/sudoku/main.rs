//! Solves and makes sudokus: `cargo run --release --example sudoku -- --help`.

mod animate;
#[path = "../common/mod.rs"]
mod common;
mod solve;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::{Parser, ValueEnum};
use statewalk::puzzles::sudoku::{Grid, Size, read_grids};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::input::{Task, read_text};
use common::report::{Report, Reporter, Status};
use solve::answer;

const INPUT_LIMIT: ByteSize = ByteSize::mib(256);

/// Solves sudokus of 4x4, 9x9 or 16x16, and says whether each solution is the only one.
/// Given no file, it makes a puzzle and solves that.
///
/// Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// Puzzles, one a line or as grids, with . 0 or _ for a blank; - is standard input (up to 256 MiB)
    #[arg(conflicts_with_all = ["generate", "seed", "size"])]
    file: Option<PathBuf>,

    /// Count all solutions
    #[arg(long)]
    count: bool,

    /// List up to N solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    list: Option<u32>,

    /// Show the search trying and undoing digits, if standard error is a terminal
    #[arg(long)]
    animate: bool,

    /// How to search [default: smart, but --animate shows naive]
    #[arg(long, value_enum)]
    solver: Option<Solver>,

    /// Print N new puzzles with one solution each, and do not solve them
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "list", "animate", "solver"])]
    generate: Option<u64>,

    /// Seed of the first new puzzle
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Side of a new puzzle: 4, 9 or 16
    #[arg(long, value_name = "SIDE", default_value = "9", value_parser = size)]
    size: Size,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Solver {
    /// Deduce all that can be deduced before each guess
    Smart,
    /// Plain backtracking
    Naive,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let side = text.split_once('x').filter(|(w, h)| w == h).map_or(text, |(side, _)| side);
    side.parse().ok().and_then(Size::from_side).ok_or("expected 4, 9 or 16")
}

fn tasks(args: &Args) -> Vec<Task<Grid>> {
    match args.file.as_ref().map(|path| read_text(path, INPUT_LIMIT)) {
        None => vec![(None, Ok(Grid::generate(args.size, args.seed)))],
        Some(Err(cause)) => vec![(None, Err(cause))],
        Some(Ok(text)) => (read_grids(&text).into_iter())
            .map(|entry| (Some(entry.line), entry.grid.map_err(|error| error.to_string())))
            .collect(),
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| {
        if let Some(count) = args.generate {
            out.start_batch(count.try_into().unwrap_or(usize::MAX));
            return (0..count).try_for_each(|offset| out.report(generate(&args, offset)));
        }
        let tasks = tasks(&args);
        let is_alone = tasks.len() == 1;
        if let [(_, Ok(grid))] = &tasks[..] {
            out.say(format_args!("{grid}\n"))?;
        }
        let threads = args.threads.for_each_of(tasks.len());
        if !args.animate {
            let answer = |_, task: &Task<Grid>| answer(task, &args, is_alone, threads);
            return args.threads.report_all(&tasks, out, answer);
        }
        tasks.iter().try_for_each(|task| {
            if let Ok(grid) = &task.1 {
                animate::show(grid, args.solver != Some(Solver::Smart), args.search.time_limit);
            }
            out.report(answer(task, &args, is_alone, threads))
        })
    })
}

fn generate(args: &Args, offset: u64) -> Report {
    let (started, seed) = (Instant::now(), args.seed.wrapping_add(offset));
    let puzzle = Grid::generate(args.size, seed).to_line();
    Report::new(Status::Solved, started.elapsed(), &puzzle)
        .field("puzzle", puzzle)
        .field("seed", seed)
}
