//! Solves Rubik's cube in the fewest face turns: `cargo run --release --example cube -- --help`.

#[path = "../common/mod.rs"]
mod common;
mod coordinates;
mod facelets;
mod net;
mod problem;
mod read;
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
use common::input::{Task, read_text};
use common::progress::{run_in_slices, with_bar};
use common::report::{Report, Reporter, Status};
use coordinates::MoveTables;
use problem::Rubik;
use read::Start;
use tables::Tables;

const DEMO: &str = "R U2 F' L D B2 R' U F2 D' L2 B U'";

/// Solves Rubik's cube in the fewest face turns, by IDA* with pattern databases.
///
/// Up to 14 turns take seconds, and each further turn about 13 times as long.
/// Exit status: 0 solved, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// On each line a scramble such as R U2 F', or 54 facelets in URFDLB order; or - for standard input [default: a sample]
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
    let tasks = read_cubes(&args);
    Reporter::run(args.search.json, |out| {
        let in_colour = io::stdout().is_terminal();
        match &tasks[..] {
            [(_, Ok(Start::Scramble(turns)))] => {
                out.say(format_args!(
                    "{}\n\n{}\n",
                    turn::write(turns),
                    net::draw(turns, in_colour)
                ))?;
            }
            [(_, Ok(Start::Facelets(stickers, _)))] => {
                out.say(format_args!("{}\n", net::draw_stickers(stickers, in_colour)))?;
            }
            _ => {}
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
                (Ok(Start::Scramble(turns)), Some(Ok(tables))) => {
                    solve(Rubik::new(tables, turns), threads, &args.search)
                }
                (Ok(Start::Facelets(_, cube)), Some(Ok(tables))) => {
                    solve(Rubik::from_cube(tables, *cube), threads, &args.search)
                }
                (_, Some(Err((status, cause)))) => Report::failure(*status, Duration::ZERO, cause),
                (Ok(_), None) => unreachable!("a scramble has the tables opened"),
            };
            report.line(*line)
        })
    })
}

fn read_cubes(args: &Args) -> Vec<Task<Start>> {
    let Some(path) = &args.file else {
        return vec![(None, turn::parse(DEMO).map(Start::Scramble))];
    };
    let text = match read_text(path, ByteSize::mib(16)) {
        Ok(text) => text,
        Err(cause) => return vec![(None, Err(cause))],
    };
    let tasks = read::cubes(&text);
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
            let solution = solution.expect("impossible cubes are refused");
            let (moves, length) = (turn::write(solution.actions()), solution.actions().len());
            let elapsed = started.elapsed();
            let text = format!("{length} turns in {elapsed:.1?}: {moves}");
            Report::new(Status::Solved, elapsed, text).field("moves", moves).field("length", length)
        }
        Err(stopped) => stopped.into_report(started.elapsed()),
    }
}
