//! Solves and makes sudokus: `cargo run --release --example sudoku -- --help`.

mod animate;
#[path = "../common/mod.rs"]
mod common;
mod solve;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::{Parser, ValueEnum};
use statewalk::puzzles::sudoku::{Entry, Grid, Size, read_grids};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::input::read_text_up_to;
use common::report::{Report, Reporter, Status};

const INPUT_LIMIT: ByteSize = ByteSize::gib(1);
const MAX_LINES: usize = 4_000_000;

/// Solves sudokus of 4x4, 9x9 or 16x16, and says whether each solution is the only one.
/// Given no file, it makes a puzzle and solves that.
///
/// Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// Puzzles, one a line or as grids, with . 0 or _ for a blank; - is standard input (up to 1 GiB and 4,000,000 lines)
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

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| {
        if let Some(count) = args.generate {
            out.start_batch(count.try_into().unwrap_or(usize::MAX));
            return (0..count).try_for_each(|offset| out.report(generate(&args, offset)));
        }
        let text = match &args.file {
            Some(path) => read_text_up_to(path, INPUT_LIMIT, MAX_LINES),
            None => match new_puzzle(&args, args.seed) {
                Ok(puzzle) => Ok(puzzle),
                Err(report) => return out.report(report),
            },
        };
        match text.map(|text| read_grids(&text)) {
            Ok(entries) => answer_all(&entries, &args, out),
            Err(cause) => out.report(Report::invalid(cause)),
        }
    })
}

fn answer_all(entries: &[Entry], args: &Args, out: &mut Reporter) -> io::Result<()> {
    if let [Entry { grid: Ok(grid), .. }] = entries {
        out.say(format_args!("{grid}\n"))?;
    }
    let threads = args.threads.for_each_of(entries.len());
    let answer = |entry: &Entry| {
        let solve = |grid| solve::answer(grid, args, entries.len() == 1, threads);
        let report = entry.grid.as_ref().map_or_else(Report::invalid, solve);
        report.line(args.file.is_some().then_some(entry.line))
    };
    if !args.animate {
        return args.threads.report_all(entries, out, |_, entry| answer(entry));
    }
    entries.iter().try_for_each(|entry| {
        if let Ok(grid) = &entry.grid {
            animate::show(grid, args.solver != Some(Solver::Smart), args.search.time_limit);
        }
        out.report(answer(entry))
    })
}

fn generate(args: &Args, offset: u64) -> Report {
    let (started, seed) = (Instant::now(), args.seed.wrapping_add(offset));
    let solved = |puzzle: String| {
        Report::new(Status::Solved, started.elapsed(), &puzzle).field("puzzle", puzzle)
    };
    new_puzzle(args, seed).map_or_else(|report| report, solved).field("seed", seed)
}

fn new_puzzle(args: &Args, seed: u64) -> Result<String, Report> {
    let started = Instant::now();
    let grid = Grid::generate_within(args.size, seed, &args.search.limits());
    grid.map(|grid| grid.to_line()).map_err(|kind| {
        Report::failure(Status::Limit, started.elapsed(), format!("{kind} while making the puzzle"))
    })
}
