//! A* with float costs: shortest paths on the grid maps of the Moving AI benchmarks.

#[path = "../common/mod.rs"]
mod common;
mod map;
mod map_file;
mod picture;
mod route;
mod scenario;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use bytesize::ByteSize;
use clap::Parser;
use statewalk::{AStar, Engine, Problem};

use common::args::SearchArgs;
use common::input;
use common::progress::run_in_slices_since;
use common::report::{Report, Reporter, Status};
use map::{Cell, Map};
use picture::{LEGEND, Watched};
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
    /// Draw the explored cells and the path of each query
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// Shrink a drawing to at most this many characters across
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    columns: u16,
    #[command(flatten)]
    search: SearchArgs,
}

fn main() -> ExitCode {
    let mut args = Args::parse();
    args.draw |= args.map.is_none() && !args.search.json;
    Reporter::run(args.search.json, |out| match read(&args) {
        Ok((map, scenario)) => answer_all(&map, &scenario, &args, out),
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

fn answer_all(map: &Map, scenario: &str, args: &Args, out: &mut Reporter) -> io::Result<()> {
    let queries = || {
        scenario::parse(scenario, map)
            .filter(|(line, _)| args.line.is_none_or(|only| only == *line))
    };
    let count = queries().count();
    if count == 0 {
        let place = args.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        return out.report(Report::invalid(format!("the scenario has no query{place}")));
    }
    out.start_batch(count);
    for (line, query) in queries() {
        let report = match query {
            Err(cause) => Report::invalid(cause),
            Ok(query) if args.draw => {
                let watched = Watched::new(query.route);
                let (report, path) = answer(&watched, &query, &args.search);
                out.say(format_args!("{}\n{LEGEND}", watched.draw(&path, args.columns)))?;
                report
            }
            Ok(query) => answer(query.route, &query, &args.search).0,
        };
        out.report(report.line(line))?;
    }
    Ok(())
}

/// Returns the report and the path, which is empty if none was found.
fn answer(
    problem: impl Problem<State = Cell, Cost = f64>,
    query: &Query,
    args: &SearchArgs,
) -> (Report, Vec<Cell>) {
    const BEFORE_SPINNER: u64 = 1 << 20;
    let started = Instant::now();
    let mut search = AStar::new().search(problem);
    // Most queries take about a millisecond, and should not pay for watching the clock.
    let outcome = search.next_solution(&args.limits().expansions(BEFORE_SPINNER)).or_else(|_| {
        run_in_slices_since(started, args, "grid", |slice| search.next_solution(slice))
    });
    let (elapsed, expanded) = (started.elapsed(), search.stats().expanded);
    let ends = format!("from {:?} to {:?}", query.route.start, query.route.goal);
    let (report, path) = match outcome {
        Ok(Some(solution)) => {
            let cost = solution.cost();
            let mut text = format!("cost {cost:.5} {ends}, {expanded} expanded in {elapsed:.1?}");
            if !query.agrees_with(cost) {
                text += &format!("; the scenario says {}", query.stated);
            }
            let report = Report::new(Status::Solved, elapsed, text).field("cost", cost);
            (report.field("matches", query.agrees_with(cost)), solution.into_states())
        }
        Ok(None) => {
            (Report::failure(Status::Unsolvable, elapsed, format!("no path {ends}")), Vec::new())
        }
        Err(stopped) => (stopped.into_report(elapsed), Vec::new()),
    };
    (report.field("expanded", expanded), path)
}
