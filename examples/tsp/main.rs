//! An optimiser with a strong heuristic and a head start: the travelling salesman's shortest tour.

mod bound;
#[path = "../common/mod.rs"]
mod common;
mod distances;
mod first_tour;
mod metric;
mod salesman;
mod ties;
mod tsplib;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::{AnytimeBeam, Engine, ErrorKind, Solution};

use bound::MAX_CITIES;
use common::args::SearchArgs;
use common::input;
use common::progress::{Stopped, run_in_slices_since, with_spinner};
use common::report::{Report, Reporter, Status};
use distances::Distances;
use salesman::Salesman;
use tsplib::Instance;

/// Finds the shortest closed tour through all cities. At a limit, prints the best tour so far
/// and a lower bound.
#[derive(Parser)]
struct Args {
    /// A TSPLIB file of up to 5,000 cities and 64 MiB, or - for standard input [default: 30 sample cities]
    file: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| {
        match read(args.file.as_deref(), args.search.memory_bytes()) {
            Ok(Some(instance)) => answer(&instance, &args.search, out),
            Ok(None) => out.report(
                Stopped::no_memory(&args.search, "the distances").into_report(Duration::ZERO),
            ),
            Err(cause) => out.report(Report::invalid(cause)),
        }
    })
}

fn read(file: Option<&Path>, memory: usize) -> Result<Option<Instance>, String> {
    // A small table is let pass, so that there is a first tour to show at any limit.
    let memory = memory.max(1 << 20);
    match file {
        Some(path) => tsplib::parse(&input::read_text(path, ByteSize::mib(64))?, memory),
        None => tsplib::parse(include_str!("sample.tsp"), memory),
    }
}

fn answer(instance: &Instance, args: &SearchArgs, out: &mut Reporter) -> io::Result<()> {
    let Instance { distances, map } = instance;
    let started = Instant::now();
    let go_on = || args.time_limit.is_none_or(|limit| started.elapsed() < limit);
    let mut tour = with_spinner("finding a first tour", || first_tour::find(distances, &go_on));
    let (bound, outcome) = shorten(distances, &mut tour, args, started);
    if let Some(map) = map {
        ties::uncross(&mut tour, distances, map, &go_on);
    }
    let report = match outcome {
        Ok(()) => Report::new(Status::Solved, started.elapsed(), "no tour is shorter"),
        Err(stopped) => stopped.into_report(started.elapsed()),
    };
    let length = distances.around(&tour);
    let cities: Vec<String> = tour.iter().map(usize::to_string).collect();
    out.say(format_args!("tour (cities from 0): {}\nlength: {length}", cities.join(" ")))?;
    if bound < length {
        out.say(format_args!("bound: {bound}"))?;
    }
    out.report(report.field("length", length).field("bound", bound).field("tour", tour))
}

/// Replaces `tour` with the shortest that the search finds, and returns a lower bound. `Ok` is a
/// proof that none is shorter.
fn shorten(
    distances: &Distances,
    tour: &mut Vec<usize>,
    args: &SearchArgs,
    started: Instant,
) -> (i64, Result<(), Stopped>) {
    if distances.cities() > MAX_CITIES {
        let message = format!("a tour is proved shortest only up to {MAX_CITIES} cities");
        return (
            distances.nearest_neighbour_bound(),
            Err(Stopped { kind: ErrorKind::Pruned, message }),
        );
    }
    let salesman = Salesman::new(distances, distances.around(tour));
    let known = Solution::from_actions(&salesman, tour[1..].iter().copied().chain([0]));
    let mut search = AnytimeBeam::new().search(&salesman);
    known.and_then(|known| search.offer_solution(known)).expect("the first tour is a tour");
    let outcome = run_in_slices_since(started, args, "tsp", |limits| search.optimize(limits));
    if let Some(best) = search.best() {
        *tour = best.actions().to_vec();
        tour.rotate_right(1);
    }
    (search.lower_bound().unwrap_or(0), outcome.map(drop))
}
