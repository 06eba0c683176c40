//! The grid router against `pathfinding`'s A* with the octile distance.
//!
//! A filter picks rows by a part of their name, such as `all/`, `short/` or `hills`. The filter
//! `floats` instead times the peer with `u32` costs against the peer with floats.

mod chart;
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../../examples/grid/map.rs"]
mod map;
#[path = "../../examples/grid/map_file.rs"]
mod map_file;
mod maps;
mod peer;
#[allow(dead_code)]
#[path = "../../examples/grid/scenario.rs"]
mod scenario;

use std::hint::black_box;
use std::time::Duration;

use ordered_float::OrderedFloat;
use statewalk::grid::{Grid, Router};
use statewalk::{Limits, Workspace};

use chart::Speeds;
use common::data;
use common::duel::{Options, geometric_mean, timed};
use maps::{Case, GENERATED, PUBLIC, Query};
use peer::Exits;

/// Names the file in which to draw the chart.
const CHART: &str = "STATEWALK_CHART";

/// Two are equal if they are as near as the peer's rounded diagonal allows.
#[derive(Debug)]
struct Cost(f64);

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        (self.0 - other.0).abs() <= 6e-5 * self.0
    }
}

fn costs(queries: &[Query], solve: impl FnMut(&Query) -> f64) -> Vec<Cost> {
    queries.iter().map(solve).map(Cost).collect()
}

#[inline(never)]
fn route(router: &mut Router, grid: &Grid, query: &Query) -> f64 {
    let route = router.route(grid, query.from, query.to, &Limits::new()).expect("a route");
    black_box(route.cells().collect::<Vec<_>>());
    let stated = query.stated.unwrap_or(route.cost());
    assert!((route.cost() - stated).abs() <= 1e-5 * stated, "{route:?} does not cost {stated}");
    route.cost()
}

/// Prints a row but for its end.
fn race(options: &Options, name: &str, [plain, prepared]: [&Grid; 2], queries: &[Query]) -> Speeds {
    let (exits, mut workspace) = (Exits::new(plain), Workspace::new());
    let (mut router, mut prepared_router) = (Router::new(), Router::new());
    let times = options.fastest([
        &mut || costs(queries, |query| exits.on_pathfinding::<u32>(query)),
        &mut || costs(queries, |query| exits.on_statewalk(&mut workspace, query)),
        &mut || costs(queries, |query| route(&mut router, plain, query)),
        &mut || costs(queries, |query| route(&mut prepared_router, prepared, query)),
    ]);
    let [peer, same_code, router, prepared] = times;
    let speeds = [router, prepared, same_code].map(|time| peer.div_duration_f64(time));
    let each = |time: Duration| format!("{:>10.1?}", time / queries.len() as u32);
    print!("{name:<22}{}{}", [peer, router, prepared].map(each).concat(), columns(speeds));
    speeds
}

fn columns(speeds: Speeds) -> String {
    speeds.map(|speed| format!("{speed:>9.1}x")).concat()
}

/// Returns the name and the speeds of each row that the filter picks.
fn race_on(options: &Options, map: &str, count: usize) -> Vec<(String, Speeds)> {
    let names = ["all", "short"].map(|length| format!("{length}/{map}"));
    let is_wanted = names.iter().any(|name| options.selects(name));
    let case = is_wanted.then(|| maps::load(map, count, options.is_smoke_test())).flatten();
    let Some(Case { grid, all, short }) = case else { return Vec::new() };
    let short = short.repeat(if options.is_smoke_test() { 1 } else { 20 });
    let (mut prepared, mut rows) = (None, Vec::new());
    for (name, queries) in names.into_iter().zip([all, short]) {
        if options.selects(&name) && !queries.is_empty() {
            let (prepared, time) = prepared.get_or_insert_with(|| prepare(options, &grid));
            let speeds = race(options, &name, [&grid, prepared], &queries);
            println!("{time:>12.1?}");
            rows.push((name, speeds));
        }
    }
    rows
}

/// A smoke test leaves large maps as they are, since they take seconds without optimisation.
fn prepare(options: &Options, grid: &Grid) -> (Grid, Duration) {
    let mut grid = grid.clone();
    if options.is_smoke_test() && grid.width() > 100 {
        return (grid, Duration::ZERO);
    }
    let ((), time) = timed(|| grid.prepare(&Limits::new()).expect("no limit"));
    (grid, time)
}

fn compare_cost_types(options: &Options) {
    for (map, count) in PUBLIC.into_iter().chain(GENERATED) {
        let Some(case) = maps::load(map, count / 4, options.is_smoke_test()) else { continue };
        let exits = Exits::new(&case.grid);
        let (whole, floats) = options.duel(
            || costs(&case.all, |query| exits.on_pathfinding::<u32>(query)),
            || costs(&case.all, |query| exits.on_pathfinding::<OrderedFloat<f64>>(query)),
        );
        println!("{map:<22}u32 is {:.2}x as fast as floats", floats.div_duration_f64(whole));
    }
}

fn main() {
    let options = Options::from_args();
    if options.selects("floats") && !options.selects("") {
        return compare_cost_types(&options);
    }
    let titles = ["peer", "router", "prepared", "router", "prepared", "same code"];
    println!("The peer is pathfinding's A*, with u32 costs of 70 and 99.");
    println!("{:22}{:>30}{:>30}", "", "time for each route", "speed against the peer");
    println!("{:22}{}  to prepare", "", titles.map(|title| format!("{title:>10}")).concat());
    let run = |maps: [(&str, usize); 4]| -> Vec<(String, Speeds)> {
        maps.into_iter().flat_map(|(map, count)| race_on(&options, map, count)).collect()
    };
    let public = run(PUBLIC);
    let mut rows = [public.clone(), run(GENERATED)].concat();
    for length in ["all", "short"] {
        let chosen: Vec<_> = public.iter().filter(|row| row.0.starts_with(length)).collect();
        if chosen.len() == PUBLIC.len() {
            let means = [0, 1, 2].map(|side| geometric_mean(chosen.iter().map(|row| row.1[side])));
            println!(
                "{:<52}{}",
                format!("{length}/ geometric mean of the public maps"),
                columns(means)
            );
            rows.push((format!("{length}/mean"), means));
        }
    }
    if let Some(path) = std::env::var_os(CHART).filter(|_| !options.is_smoke_test()) {
        std::fs::write(path, chart::to_svg(&rows).expect("text")).expect("a file for the chart");
    }
}
