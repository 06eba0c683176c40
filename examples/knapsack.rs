//! Solves 0/1 knapsacks: `cargo run --release --example knapsack -- --help`.

mod common;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::puzzles::knapsack::{Decimal, Listing, Solver, read_knapsacks};

use common::args::SearchArgs;
use common::input::read_text;
use common::progress::{Stopped, run_in_slices_since};
use common::report::{Report, Reporter, Status, exact};

const INPUT_LIMIT: ByteSize = ByteSize::mib(64);
/// What the reader holds for each line, and how much of that no limit refuses.
const LINE_BYTES: usize = 72;
const FREE_BYTES: usize = 16 << 20;

const DEMO: &str = "\
capacity,8
name,value,weight
tent,9,3.5
stove,5,1.2
sleeping bag,8,1.8
camera,4,0.9
chair,3,2.4
food,10,3
kayak,20,17
";

/// Chooses the items of most value that fit a capacity. Given no file, it packs a rucksack.
///
/// Items are numbered from 0. At a limit it gives the best found and a bound on the optimum.
/// Exit status: 0 solved, 2 bad input, 3 a limit was reached.
#[derive(Parser)]
struct Args {
    /// `n capacity` and n lines of `value weight`; CSV with a header that names value and weight;
    /// or a file of the kplib, Jooken or Pisinger collections. Up to 64 MiB; - is standard input
    file: Option<PathBuf>,

    /// The capacity, in place of the file's
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    capacity: Option<Decimal>,

    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let Args { file, capacity, search } = Args::parse();
    Reporter::run(search.json, |out| {
        let text = match file.map(|file| read_text(&file, INPUT_LIMIT)) {
            Some(Ok(text)) => text,
            Some(Err(cause)) => return out.report(Report::invalid(cause)),
            None => out.say(DEMO).map(|()| DEMO.to_owned())?,
        };
        if text.len() + text.lines().count() * LINE_BYTES > search.memory_bytes().max(FREE_BYTES) {
            return out.report(
                Stopped::no_memory(&search, "reading the file").into_report(Duration::ZERO),
            );
        }
        let mut began_reading = Some(Instant::now());
        let entries = read_knapsacks(&text, capacity);
        drop(text);
        out.start_batch(entries.len());
        let is_batch = entries.len() > 1;
        entries.into_iter().try_for_each(|entry| {
            out.report(match entry.listing {
                Ok(listing) => {
                    let started = began_reading.take().unwrap_or_else(Instant::now);
                    solve(&listing, &search, started).line(is_batch.then_some(entry.line))
                }
                Err(error) => Report::invalid(&error).line(entry.line),
            })
        })
    })
}

/// The time limit runs from `limited_since`.
fn solve(listing: &Listing, args: &SearchArgs, limited_since: Instant) -> Report {
    let started = Instant::now();
    let Ok(mut solver) = Solver::new_within(listing.knapsack(), &args.limits_since(limited_since))
    else {
        return Stopped::no_memory(args, "sorting the items").into_report(started.elapsed());
    };
    let outcome =
        run_in_slices_since(limited_since, args, "packing", |limits| solver.solve_within(limits));
    let elapsed = started.elapsed();

    let best = solver.best();
    let (value, weight) = (listing.value(best.value()), listing.weight(best.weight()));
    let capacity = listing.weight(listing.knapsack().capacity());
    let text = format!("value {value}, weight {weight} of {capacity}, items {:?}", best.items());
    let report = match outcome {
        Ok(_) => Report::new(Status::Solved, elapsed, format!("optimal: {text}")),
        Err(stopped) => {
            let (bound, cause) = (listing.value(solver.bound()), stopped.message);
            let text =
                format!("limit: {cause}\nthe optimum is at most {bound}; best found: {text}");
            Report::new(Status::Limit, elapsed, text)
                .field("error", cause)
                .field("bound", exact(bound))
        }
    };
    report
        .field("value", exact(value))
        .field("weight", exact(weight))
        .field("items", best.items())
        .field("expanded", solver.stats().expanded)
}
