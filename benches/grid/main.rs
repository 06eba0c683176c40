//! The `grid` example's problem on statewalk and on `pathfinding`, over the Moving AI scenarios.

#[path = "../common/mod.rs"]
mod common;
mod integer_route;
#[path = "../../examples/grid/map.rs"]
mod map;
#[path = "../../examples/grid/map_file.rs"]
mod map_file;
mod peer;
#[path = "../../examples/grid/route.rs"]
mod route;
#[path = "../../examples/grid/scenario.rs"]
mod scenario;

use ordered_float::OrderedFloat;
use statewalk::{AStar, Engine, Limits, Problem, Workspace};

use common::data;
use common::duel::{Options, heading, row};
use integer_route::{IntegerRoute, STRAIGHT};
use map::Cell;
use scenario::Query;

/// Each map, and how many of its queries run, spread evenly from the shortest to the longest.
const MAPS: [(&str, usize); 4] =
    [("Berlin_0_256", 310), ("brc202d", 100), ("random512-10-0", 100), ("maze512-32-0", 20)];

#[inline(never)]
fn ours<P: Problem<State = Cell>>(workspace: &mut Workspace<Cell, P::Cost>, route: &P) -> P::Cost {
    AStar::new().solve_in(workspace, route, &Limits::new()).expect("a path").cost()
}

/// Sums of floats depend on the path, so each side is held to the scenario and not to the other.
fn race_floats(options: &Options, name: &str, queries: &[&Query]) {
    let check = |solve: &mut dyn FnMut(&Query) -> f64| {
        for query in queries {
            assert!(query.agrees_with(solve(query)), "{name}: not {}", query.stated);
        }
    };
    let statewalk = || {
        let mut workspace = Workspace::new();
        check(&mut |query| ours(&mut workspace, &query.route));
    };
    let peer = || check(&mut |query| peer::astar::<_, OrderedFloat<f64>>(&query.route).0);
    println!("{}", row(name, options.duel(statewalk, peer)));
}

/// The sides must agree exactly, and be as near the scenario as the rounded diagonal allows.
fn race_integers(options: &Options, name: &str, queries: &[&Query]) {
    let costs = |solve: &mut dyn FnMut(&IntegerRoute) -> u32| -> Vec<u32> {
        let checked_cost = |query: &&Query| {
            let cost = solve(&IntegerRoute(query.route));
            let error = f64::from(cost) / f64::from(STRAIGHT) - query.stated;
            assert!(error.abs() <= 1e-4 * query.stated, "{name}: not {}", query.stated);
            cost
        };
        queries.iter().map(checked_cost).collect()
    };
    let statewalk = || {
        let mut workspace = Workspace::new();
        costs(&mut |route| ours(&mut workspace, route))
    };
    let peer = || costs(&mut |route| peer::astar(route));
    println!("{}", row(name, options.duel(statewalk, peer)));
}

fn race(options: &Options, name: &str, queries: &[&Query]) {
    let (floats, integers) = (format!("f64/{name}"), format!("u32/{name}"));
    if options.selects(&floats) {
        race_floats(options, &floats, queries);
    }
    if options.selects(&integers) {
        race_integers(options, &integers, queries);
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
