//! Solves Rubik's cube in the fewest face turns: `cargo run --release --example cube -- --help`.

#[path = "../common/mod.rs"]
mod common;
mod coordinates;
mod net;
mod problem;
mod tables;
mod turn;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::heuristic::TableError;
use statewalk::{Engine, IdaStar};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::input::{Task, read_text, without_comment};
use common::progress::{run_in_slices, with_bar};
use common::report::{Report, Reporter, Status};
use coordinates::MoveTables;
use problem::Rubik;
use tables::Tables;
use turn::Turn;

const DEMO: &str = "R U2 F' L D B2 R' U F2 D' L2 B U'";

/// Solves Rubik's cube in the fewest face turns, by IDA* with pattern databases.
///
/// Up to 14 turns take seconds, and each further turn about 13 times as long.
/// Exit status: 0 solved, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// A scramble on each line, such as R U2 F', or - for standard input [default: a sample]
    file: Option<PathBuf>,

    /// Keep the pattern databases here (65 MB), so that only the first run builds them
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let tasks = read_scrambles(&args);
    Reporter::run(args.search.json, |out| {
        if let [(_, Ok(scramble))] = &tasks[..] {
            let net = net::draw(scramble, io::stdout().is_terminal());
            out.say(format_args!("{}\n\n{net}\n", turn::write(scramble)))?;
        }
        let scrambles = tasks.iter().filter(|(_, scramble)| scramble.is_ok()).count();
        if let Some(directory) = args.tables.as_ref().filter(|_| scrambles > 0) {
            std::fs::create_dir_all(directory)?;
        }
        let tables = (scrambles > 0).then(|| open_tables(&args, scrambles));
        let threads = args.threads.for_each_of(tasks.len());
        args.threads.report_all(&tasks, out, |_, (line, scramble)| {
            let report = match (scramble, &tables) {
                (Err(cause), _) => Report::invalid(cause),
                (Ok(scramble), Some(Ok(tables))) => {
                    solve(Rubik::new(tables, scramble), threads, &args.search)
                }
                (_, Some(Err((status, cause)))) => Report::failure(*status, Duration::ZERO, cause),
                (Ok(_), None) => unreachable!("a scramble has the tables opened"),
            };
            report.line(*line)
        })
    })
}

fn read_scrambles(args: &Args) -> Vec<Task<Vec<Turn>>> {
    let Some(path) = &args.file else { return vec![(None, turn::parse(DEMO))] };
    let text = match read_text(path, ByteSize::mib(16)) {
        Ok(text) => text,
        Err(cause) => return vec![(None, Err(cause))],
    };
    let tasks: Vec<_> = (1..)
        .zip(text.lines())
        .map(|(number, line)| (Some(number), turn::parse(without_comment(line))))
        .filter(|(_, scramble)| !scramble.as_ref().is_ok_and(Vec::is_empty))
        .collect();
    if tasks.is_empty() { vec![(None, Err("the input has no scramble".to_owned()))] } else { tasks }
}

/// The tables may take the time of all the scrambles that they serve.
fn open_tables(args: &Args, scrambles: usize) -> Result<Tables, (Status, String)> {
    let SearchArgs { time_limit, memory_limit, .. } = args.search;
    let too_large = |needed: usize| {
        let needed = ByteSize(needed as u64);
        (
            Status::Limit,
            format!("the tables need {needed} or more, over the limit of {memory_limit}"),
        )
    };
    if args.search.memory_bytes() < Tables::BYTES {
        return Err(too_large(Tables::BYTES));
    }
    let time = time_limit.map_or(Duration::MAX, |each| each.saturating_mul(scrambles as u32));
    let limits =
        args.search.limits().time(time).memory(args.search.memory_bytes() - MoveTables::BYTES);
    let open = |progress: &dyn Fn(f64)| Tables::open(args.tables.as_deref(), &limits, progress);
    with_bar("preparing the tables", open).map_err(|error| match error {
        TableError::TooLarge { needed, .. } => too_large(needed + MoveTables::BYTES),
        TableError::Stopped(kind) => (Status::Limit, format!("{kind} while building the tables")),
        error => (Status::Invalid, error.to_string()),
    })
}

fn solve(rubik: Rubik<'_>, threads: usize, args: &SearchArgs) -> Report {
    match threads {
        #[cfg(feature = "parallel")]
        0 | 2.. => solve_with(statewalk::ParallelIdaStar::new().threads(threads), rubik, args),
        _ => solve_with(IdaStar::new(), rubik, args),
    }
}

fn solve_with<'a>(engine: impl Engine<Rubik<'a>>, rubik: Rubik<'a>, args: &SearchArgs) -> Report {
    let (started, mut search) = (Instant::now(), engine.search(rubik));
    match run_in_slices(args, "solving", |limits| search.next_solution(limits)) {
        Ok(solution) => {
            let solution = solution.expect("every scramble can be undone");
            let (moves, length) = (turn::write(solution.actions()), solution.actions().len());
            let elapsed = started.elapsed();
            let text = format!("{length} turns in {elapsed:.1?}: {moves}");
            Report::new(Status::Solved, elapsed, text).field("moves", moves).field("length", length)
        }
        Err(stopped) => stopped.into_report(started.elapsed()),
    }
}
