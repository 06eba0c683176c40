//! Solves Rubik's cube: `cargo run --release --example cube -- --help`.

#[path = "../common/mod.rs"]
mod common;
mod coordinates;
mod facelets;
mod net;
mod notation;
mod pasted;
mod problem;
mod read;
mod solve;
mod tables;
mod turn;
mod two_phase;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::heuristic::TableError;

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::input::{Task, read_text};
use common::progress::with_bar;
use common::report::{Report, Reporter, Status};
use coordinates::MoveTables;
use read::Start;
use solve::Solver;
use tables::Tables;
use two_phase::TwoPhase;

const DEMO: &str = "R U2 F' L D B2 R' U F2 D' L2 B U'";

/// Solves Rubik's cube in at most 23 face turns, and in the fewest where a proof is near.
///
/// Exit status: 0 solved, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// On each line a scramble such as R U2 F', or 54 facelets in URFDLB order; or - for standard input [default: a sample]
    file: Option<PathBuf>,

    /// Keep the pattern databases here (70 MB), so that only the first run builds them
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// Go on until the answer is proved shortest. 14 turns take seconds, and each more 13 times as long
    #[arg(long)]
    optimal: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let tasks = read_cubes(&args);
    Reporter::run(args.search.json, |out| {
        if let [(_, Ok(start))] = &tasks[..] {
            if let Start::Scramble(turns) = start {
                out.say(format_args!("{}\n", turn::write(turns)))?;
            }
            out.say(format_args!(
                "{}\n",
                net::draw(&start.stickers(), io::stdout().is_terminal())
            ))?;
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
                (Ok(start), Some(Ok((tables, two_phase)))) => {
                    let (wants_proof, args) = (args.optimal, &args.search);
                    Solver { tables, two_phase, threads, wants_proof, args }.solve(start)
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
        return vec![(None, notation::parse(DEMO).map(Start::Scramble))];
    };
    let text = match read_text(path, ByteSize::mib(16)) {
        Ok(text) => text,
        Err(cause) => return vec![(None, Err(cause))],
    };
    let tasks = read::cubes(&text);
    if tasks.is_empty() { vec![(None, Err("the input has no scramble".to_owned()))] } else { tasks }
}

/// The tables may take the time of all the scrambles that they serve.
fn open_tables(args: &Args, scrambles: usize) -> Result<(Tables, TwoPhase), (Status, String)> {
    let SearchArgs { time_limit, memory_limit, .. } = args.search;
    let too_large = |needed: usize| {
        let needed = ByteSize(needed as u64);
        (
            Status::Limit,
            format!("the tables need {needed} or more, over the limit of {memory_limit}"),
        )
    };
    if args.search.memory_bytes() < Tables::BYTES + TwoPhase::BYTES {
        return Err(too_large(Tables::BYTES + TwoPhase::BYTES));
    }
    let time = time_limit.map_or(Duration::MAX, |each| each.saturating_mul(scrambles as u32));
    let (started, directory) = (Instant::now(), args.tables.as_deref());
    let open = |progress: &dyn Fn(f64)| {
        let spare = args.search.memory_bytes() - MoveTables::BYTES;
        let tables =
            Tables::open(directory, &args.search.limits().time(time).memory(spare), progress)?;
        let rest = args.search.limits().time(time.saturating_sub(started.elapsed()));
        let limits = rest.memory(args.search.memory_bytes() - Tables::BYTES);
        TwoPhase::open(&tables.moves, directory, &limits).map(|two_phase| (tables, two_phase))
    };
    with_bar("preparing the tables", open).map_err(|error| match error {
        TableError::TooLarge { needed, .. } => too_large(needed + MoveTables::BYTES),
        TableError::Stopped(kind) => (Status::Limit, format!("{kind} while building the tables")),
        error => (Status::Invalid, error.to_string()),
    })
}
