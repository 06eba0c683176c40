//! An anytime optimiser with a solver's log: the travelling salesman with time windows.

#[path = "../common/mod.rs"]
mod common;
mod instance;
mod read;
mod route;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{io, iter};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::{Engine, ParallelAnytimeBeam};

use common::args::SearchArgs;
use common::batch::ThreadArgs;
use common::input;
use common::progress::{run_in_slices_since, with_spinner};
use common::report::{Report, Reporter, SPINNERS, Status, exact};
use instance::Instance;
use route::{Route, Time};

/// Finds the tour of least travel time that reaches each place within its window. At a limit,
/// prints the best tour so far and a lower bound.
#[derive(Parser)]
struct Args {
    /// The number of places (up to 1,024), their matrix of travel times, and the earliest and latest
    /// arrival at each; or - for standard input [default: 36 sample places]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
}

const MOST_WORDS: usize = read::MOST_PLACES / 64;

/// The best tour's cost, if there is one, and the lower bound.
type Bounds = (Option<u128>, u128);

fn main() -> ExitCode {
    let args = Args::parse();
    Reporter::run(args.search.json, |out| match read(args.file.as_deref()) {
        Ok(instance) => {
            match (instance.windows.len(), instance.largest_sum() < Some(u64::MAX.into())) {
                (..=64, true) => answer::<1, u64>(&instance, &args, out),
                (..=256, true) => answer::<4, u64>(&instance, &args, out),
                (_, true) => answer::<MOST_WORDS, u64>(&instance, &args, out),
                (..=128, false) => answer::<2, u128>(&instance, &args, out),
                (_, false) => answer::<MOST_WORDS, u128>(&instance, &args, out),
            }
        }
        Err(cause) => out.report(Report::invalid(cause)),
    })
}

fn read(file: Option<&Path>) -> Result<Instance, String> {
    match file {
        Some(path) => read::parse(&input::read_text(path, ByteSize::mib(64))?),
        None => read::parse(include_str!("sample.txt")),
    }
}

fn answer<const WORDS: usize, T: Time>(
    instance: &Instance,
    args: &Args,
    out: &mut Reporter,
) -> io::Result<()> {
    let started = Instant::now();
    let go_on = || args.search.time_limit.is_none_or(|limit| started.elapsed() < limit);
    let Some(route) = with_spinner("preparing", || Route::<WORDS, T>::new(instance, go_on)) else {
        let cause = "the time limit was reached before the search began";
        return out
            .report(Report::failure(Status::Limit, started.elapsed(), cause).field("bound", 0));
    };
    let engine = ParallelAnytimeBeam::new().threads(args.threads.for_each_of(1));
    let mut search = engine.with_dominance().search(route);

    out.say(format_args!("{:>9} {:>12} {:>12} {:>7}", "seconds", "cost", "bound", "gap"))?;
    let mut logged: Bounds = (None, 0);
    let outcome = loop {
        let mut printed = Ok(());
        let next = run_in_slices_since(started, &args.search, "tsptw", |limits| {
            let next = search.next_solution(limits);
            let bound = search.lower_bound().unwrap_or(T::ZERO);
            let bounds = (search.best().map(|best| best.cost().into()), bound.into());
            if bound < T::MAX && std::mem::replace(&mut logged, bounds) != bounds {
                printed =
                    SPINNERS.suspend(|| out.say(log_line(instance, started.elapsed(), bounds)));
            }
            if printed.is_ok() { next } else { Ok(None) }
        });
        printed?;
        if !matches!(next, Ok(Some(_))) {
            break next;
        }
    };

    let (elapsed, bound) = (started.elapsed(), exact(instance.show(logged.1)));
    let mut report = match outcome {
        Ok(_) if search.best().is_none() => {
            Report::failure(Status::Unsolvable, elapsed, "no tour meets every window")
        }
        Ok(_) => Report::new(Status::Solved, elapsed, "no tour is cheaper").field("bound", bound),
        Err(stopped) => stopped.into_report(elapsed).field("bound", bound),
    };
    if let Some(best) = search.best() {
        let visits = best.actions().iter().copied().filter(|&place| place != 0);
        let (tour, cost): (Vec<usize>, _) =
            (iter::once(0).chain(visits).collect(), instance.show(best.cost().into()));
        let places: Vec<String> = tour.iter().map(usize::to_string).collect();
        out.say(format_args!("tour (places from 0): {}\ncost: {cost}", places.join(" ")))?;
        report = report.field("cost", exact(cost)).field("tour", tour);
    }
    out.report(report)
}

fn log_line(instance: &Instance, elapsed: Duration, (cost, bound): Bounds) -> String {
    let gap = |cost: u128| {
        format!("{:.2}%", 100.0 * cost.saturating_sub(bound) as f64 / cost.max(1) as f64)
    };
    let (gap, cost) =
        cost.map_or(("-".into(), "-".into()), |cost| (gap(cost), instance.show(cost)));
    format!("{:>9.3} {cost:>12} {:>12} {gap:>7}", elapsed.as_secs_f64(), instance.show(bound))
}
