//! The `grid` example's problem on statewalk and on `pathfinding`, over the Moving AI scenarios.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../examples/grid/map.rs"]
mod map;
#[path = "../../examples/grid/map_file.rs"]
mod map_file;
mod peer;
#[path = "../../examples/grid/route.rs"]
mod route;
#[path = "../../examples/grid/scenario.rs"]
mod scenario;

use statewalk::{AStar, Engine};

use common::data;
use common::duel::{Options, heading, row};
use route::Route;
use scenario::Query;

/// Each map, and how many of its queries run, spread evenly from the shortest to the longest.
const MAPS: [(&str, usize); 4] =
    [("Berlin_0_256", 310), ("brc202d", 100), ("random512-10-0", 100), ("maze512-32-0", 20)];

#[inline(never)]
fn ours(route: &Route) -> f64 {
    AStar::new().solve(route).expect("a path").cost()
}

fn race(options: &Options, name: &str, queries: &[&Query]) {
    let check = |solve: fn(&Route) -> f64| {
        for query in queries {
            assert!(query.agrees_with(solve(&query.route)), "{name}: not {}", query.stated);
        }
    };
    if options.selects(name) {
        println!("{}", row(name, options.duel(|| check(ours), || check(peer::astar))));
    }
}

fn main() {
    const SHORT: f64 = 50.0;
    let options = Options::from_args();
    println!("{}", heading("pathfinding"));
    for (name, count) in MAPS {
        let read = |ending| data::read(&format!("grid/{name}.{ending}"));
        let Some((map, scenario)) = read("map").zip(read("map.scen")) else { continue };
        let map = map_file::parse(&map).expect("a map");
        let queries: Vec<Query> =
            scenario::parse(&scenario, &map).map(|(_, query)| query.expect("a query")).collect();
        let (count, repeats) = if options.is_smoke_test() { (2, 1) } else { (count, 10) };
        let spread: Vec<&Query> = queries.iter().step_by(queries.len().div_ceil(count)).collect();
        race(&options, &format!("all/{name}"), &spread);
        let short: Vec<&Query> = queries.iter().filter(|query| query.stated < SHORT).collect();
        race(&options, &format!("short/{name}"), &short.repeat(repeats));
    }
}
