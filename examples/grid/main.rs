//! The grid router and flow fields: shortest paths on the maps of the Moving AI benchmarks.

mod answer;
#[path = "../common/mod.rs"]
mod common;
mod map;
mod map_file;
mod picture;
mod scenario;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Parser;
use statewalk::grid::Router;

use answer::{Answer, Found};
use common::args::SearchArgs;
use common::input;
use common::progress::{Stopped, with_spinner};
use common::report::{Report, Reporter, Status};
use map::Map;
use scenario::Query;

const LARGEST_FILE: ByteSize = ByteSize::mib(64);

/// Finds shortest paths on a grid, with eight moves and no cutting of corners.
#[derive(Parser)]
struct Args {
    /// A Moving AI map of up to 64 MiB, or - for standard input [default: a sample, which is drawn]
    #[arg(requires = "scenario")]
    map: Option<PathBuf>,
    /// Its queries, as a Moving AI scenario of up to 64 MiB, or - for standard input
    scenario: Option<PathBuf>,
    /// Answer only the query on this line of the scenario
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Search in slices of this length, as a game would in each frame, and count the frames
    #[arg(long, value_name = "MILLISECONDS", value_parser = frame, allow_negative_numbers = true)]
    frame: Option<Duration>,
    /// Build landmarks first, which makes long routes faster
    #[arg(long, conflicts_with = "flow")]
    prepare: bool,
    /// In place of a route, make a flow field towards each query's goal and follow it from the start
    #[arg(long)]
    flow: bool,
    /// Draw the path of each query, with its corners or over the flow field
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// Shrink a drawing to at most this many characters across
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    columns: u16,
    #[command(flatten)]
    search: SearchArgs,
}

/// A frame too short for one expansion would never get anywhere.
fn frame(text: &str) -> Result<Duration, &'static str> {
    let milliseconds = text.trim().parse().ok().filter(|&milliseconds: &f64| milliseconds >= 0.1);
    milliseconds
        .and_then(|milliseconds| Duration::try_from_secs_f64(milliseconds / 1000.0).ok())
        .ok_or("expected a number of milliseconds from 0.1 up, such as 2")
}

fn main() -> ExitCode {
    let mut args = Args::parse();
    args.draw |= args.map.is_none() && !args.search.json;
    Reporter::run(args.search.json, |out| match read(&args) {
        Ok((map, scenario)) => answer_all(map, &scenario, &args, out),
        Err(cause) => out.report(Report::invalid(cause)),
    })
}

fn read(args: &Args) -> Result<(Map, String), String> {
    let Some((map, scenario)) = args.map.as_deref().zip(args.scenario.as_deref()) else {
        let map = map_file::parse(include_str!("sample.map"))?;
        return Ok((map, include_str!("sample.map.scen").to_owned()));
    };
    if map == Path::new("-") && scenario == map {
        return Err("only one of the map and the scenario can be standard input".into());
    }
    let parsed = map_file::parse(&input::read_text(map, LARGEST_FILE)?);
    let map = parsed.map_err(|cause| format!("{}: {cause}", input::name(map)))?;
    Ok((map, input::read_text(scenario, LARGEST_FILE)?))
}

fn answer_all(mut map: Map, scenario: &str, args: &Args, out: &mut Reporter) -> io::Result<()> {
    let is_wanted = |(line, _): &(usize, _)| args.line.is_none_or(|only| only == *line);
    let count = scenario::parse(scenario, &map).filter(is_wanted).count();
    if count == 0 {
        let place = args.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        return out.report(Report::invalid(format!("the scenario has no query{place}")));
    }
    if args.prepare {
        let started = Instant::now();
        if let Err(error) = with_spinner("landmarks", || map.prepare(&args.search.limits())) {
            let message = format!("cannot prepare the map: {error:#}");
            return out
                .report(Stopped { kind: error.kind(), message }.into_report(started.elapsed()));
        }
        out.say(format!("prepared in {:.1?}", started.elapsed()))?;
    }
    out.start_batch(count);
    // The queries share its memory.
    let mut router = Router::new();
    for (line, query) in scenario::parse(scenario, &map).filter(is_wanted) {
        let report = match query {
            Err(cause) => Report::invalid(cause),
            Ok(query) => {
                let (answer, picture) = answer_one(&mut router, &map, &query, args);
                picture.map_or(Ok(()), |picture| out.say(picture))?;
                report(&query, answer)
            }
        };
        out.report(report.line(line))?;
    }
    Ok(())
}

/// Returns a picture too, if one is wanted and no limit was reached.
fn answer_one(
    router: &mut Router,
    map: &Map,
    query: &Query,
    args: &Args,
) -> (Answer, Option<String>) {
    let ends = (query.start, query.goal);
    let (answer, field) = if args.flow {
        let (answer, field) =
            answer::by_flow_field(map.grid_at(query.goal), ends, args.frame, &args.search);
        (answer, Some(field))
    } else {
        (answer::by_router(router, map.grid_at(query.start), ends, args.frame, &args.search), None)
    };
    let picture = answer.outcome.as_ref().ok().filter(|_| args.draw).map(|path| match &field {
        Some(field) => picture::flow_field(map, ends, path.as_ref(), field, args.columns),
        None => picture::route(map, ends, path.as_ref(), args.columns),
    });
    (answer, picture)
}

fn report(query: &Query, Answer { outcome, expanded, elapsed, frames }: Answer) -> Report {
    let ends = format!("from {:?} to {:?}", query.start, query.goal);
    let in_frames = match frames {
        None => String::new(),
        Some(1) => ", 1 frame".to_owned(),
        Some(frames) => format!(", {frames} frames"),
    };
    let report = match outcome {
        Ok(Some(Found { cost, .. })) => {
            let mut text =
                format!("cost {cost:.5} {ends}, {expanded} expanded in {elapsed:.1?}{in_frames}");
            if !query.agrees_with(cost) {
                text += &format!("; the scenario says {}", query.stated);
            }
            let report = Report::new(Status::Solved, elapsed, text).field("cost", cost);
            report.field("matches", query.agrees_with(cost))
        }
        Ok(None) => {
            Report::failure(Status::Unsolvable, elapsed, format!("no path {ends}{in_frames}"))
        }
        Err(stopped) => stopped.into_report(elapsed),
    };
    let report = report.field("expanded", expanded);
    if let Some(frames) = frames { report.field("frames", frames) } else { report }
}
