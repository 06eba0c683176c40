//! Solves and makes sudokus: `cargo run --release --example sudoku -- --help`.

mod animate;
#[path = "../common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Parser, ValueEnum};
use statewalk::puzzles::sudoku::{Backtracking, Candidates, Grid, Size, Sudoku, read_grids};
use statewalk::{Dfs, Engine, Limits, Problem, Search};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::input::read_text;
use common::progress::run_in_slices;
use common::report::{Report, Reporter, Status};

const INPUT_LIMIT: ByteSize = ByteSize::mib(256);

/// Solves sudokus of 4x4, 9x9 or 16x16, and says whether each solution is the only one.
/// Given no file, it makes a puzzle and solves that.
///
/// Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// Puzzles, one a line or as grids, with . 0 or _ for a blank; - is standard input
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

/// A puzzle and the line that it starts on.
type Task = (Option<usize>, Result<Grid, String>);

fn tasks(args: &Args) -> Vec<Task> {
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
            return (0..count).try_for_each(|offset| out.report(generate(&args, offset)));
        }
        let tasks = tasks(&args);
        let is_alone = tasks.len() == 1;
        if let [(_, Ok(grid))] = &tasks[..] {
            out.say(format_args!("{grid}\n"))?;
        }
        let threads = args.threads.for_each_of(tasks.len());
        if !args.animate {
            let answer = |_, task: &Task| answer(task, &args, is_alone, threads);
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
    let (started, seed) = (std::time::Instant::now(), args.seed.wrapping_add(offset));
    let puzzle = Grid::generate(args.size, seed).to_line();
    Report::new(Status::Solved, started.elapsed(), &puzzle)
        .field("puzzle", puzzle)
        .field("seed", seed)
}

/// Solves one puzzle. With `draws`, solutions are drawn as grids.
fn answer((line, grid): &Task, args: &Args, draws: bool, threads: usize) -> Report {
    let report = match grid {
        Err(cause) => Report::invalid(cause),
        Ok(grid) => match (grid.clash(), args.solver) {
            (Some(clash), _) => unsolvable(args, Duration::ZERO, clash),
            (_, Some(Solver::Naive)) => {
                solve(Backtracking::new(grid), Grid::clone, args, draws, threads)
            }
            _ => solve(Sudoku::new(grid), Candidates::grid, args, draws, threads),
        },
    };
    report.line(*line)
}

fn unsolvable(args: &Args, elapsed: Duration, cause: impl std::fmt::Display) -> Report {
    let report = Report::failure(Status::Unsolvable, elapsed, cause);
    if args.count { report.field("count", 0) } else { report }
}

fn solve<P: Problem<State: Send, Action: Send> + Sync>(
    problem: P,
    grid_of: fn(&P::State) -> Grid,
    args: &Args,
    draws: bool,
    threads: usize,
) -> Report {
    match threads {
        #[cfg(feature = "parallel")]
        0 | 2.. => {
            let engine = statewalk::ParallelDfs::new().threads(threads);
            list(engine.search(problem), grid_of, args, draws)
        }
        _ => list(Dfs::new().search(problem), grid_of, args, draws),
    }
}

fn list<P: Problem, E: Engine<P>>(
    mut search: Search<P, E>,
    grid_of: fn(&P::State) -> Grid,
    args: &Args,
    draws: bool,
) -> Report {
    let shown = args.list.unwrap_or(1) as usize;
    let mut found = Vec::new();
    let no_time = Limits::new().time(Duration::ZERO);
    // One solution more than is shown tells whether those are all.
    let outcome = run_in_slices(&args.search, "sudoku", |limits| {
        while found.len() <= shown {
            // Time counts from each call, and a long list is many short ones.
            let is_late =
                args.search.time_limit.is_some_and(|limit| search.stats().elapsed >= limit);
            let limits = if is_late { &no_time } else { limits };
            let Some(solution) = search.next_solution(limits)? else { break };
            found.push(grid_of(solution.goal()));
        }
        if args.count { search.count_solutions(limits) } else { Ok(found.len() as u64) }
    });
    let stats = search.stats();
    found.truncate(shown);
    let report = match outcome {
        Ok(0) => return unsolvable(args, stats.elapsed, "the givens allow no solution"),
        Ok(count) => {
            let verdict = match count {
                1 => "the only solution".to_owned(),
                _ if args.count || count <= shown as u64 => format!("{count} solutions"),
                _ => format!("at least {count} solutions"),
            };
            let text = match &found[..] {
                [grid] if draws => format!("{verdict}\n{grid}"),
                [grid] => format!("{} {verdict}", grid.to_line()),
                _ => found.iter().fold(verdict, |text, grid| text + "\n" + &grid.to_line()),
            };
            let report =
                Report::new(Status::Solved, stats.elapsed, text).field("unique", count == 1);
            if args.count { report.field("count", count) } else { report }
        }
        Err(mut stop) => {
            stop.message += &format!(", with {} solutions found", stats.solutions);
            stop.into_report(stats.elapsed).field("found", stats.solutions)
        }
    };
    let mut report = report.field("expanded", stats.expanded);
    if let Some(first) = found.first() {
        report = report.field("solution", first.to_line());
    }
    if args.list.is_some() {
        report = report.field("solutions", found.iter().map(Grid::to_line).collect::<Vec<_>>());
    }
    report
}
