//! The maps of the races, each with its queries: four public ones, and some that are generated.

use fastrand::Rng;
use statewalk::grid::{Cell, Grid, Moves};

use super::{data, map_file, scenario};

/// Each map, and how many queries of all lengths run on it.
pub const PUBLIC: [(&str, usize); 4] =
    [("Berlin_0_256", 310), ("brc202d", 150), ("random512-10-0", 150), ("maze512-32-0", 40)];
pub const GENERATED: [(&str, usize); 4] =
    [("caves", 100), ("noise-20", 100), ("noise-35", 60), ("hills", 40)];

/// A short query costs less than this.
const SHORT: f64 = 50.0;

#[derive(Clone, Copy)]
pub struct Query {
    pub from: Cell,
    pub to: Cell,
    /// The least cost with eight moves, if it is published.
    pub stated: Option<f64>,
}

pub struct Case {
    /// With eight moves, and not prepared.
    pub grid: Grid,
    pub all: Vec<Query>,
    /// Only the public maps have these.
    pub short: Vec<Query>,
}

/// Returns `None` for a public map that is skipped. A smoke test gets little work.
pub fn load(name: &str, count: usize, is_smoke_test: bool) -> Option<Case> {
    let (side, count) = if is_smoke_test { (48, 2) } else { (512, count) };
    let mut random = Rng::with_seed(1);
    let grid = match name {
        "caves" => caves(side, &mut random),
        "noise-20" => noise(side, 20, &mut random),
        "noise-35" => noise(side, 35, &mut random),
        "hills" => hills(side, &mut random),
        _ => return public(name, count),
    };
    let mut cell = || (random.i32(0..side as i32), random.i32(0..side as i32));
    let pairs = std::iter::repeat_with(|| Query { from: cell(), to: cell(), stated: None });
    let all = pairs.filter(|query| grid.is_reachable(query.from, query.to)).take(count).collect();
    Some(Case { grid, all, short: Vec::new() })
}

/// A scenario goes from the shortest query to the longest, and `count` are spread evenly over it.
fn public(name: &str, count: usize) -> Option<Case> {
    let read = |ending| data::read(&format!("grid/{name}.{ending}"));
    let map = map_file::parse(&read("map")?).expect("a map");
    let queries: Vec<Query> = scenario::parse(&read("map.scen")?, &map)
        .map(|(_, query)| query.expect("a query"))
        .map(|query| Query { from: query.start, to: query.goal, stated: Some(query.stated) })
        .collect();
    let stride = queries.len().div_ceil(count);
    let all = queries.iter().copied().skip(stride / 2).step_by(stride).collect();
    let short = queries.iter().copied().filter(|query| query.stated < Some(SHORT)).collect();
    Some(Case { grid: map.grid_at(queries[0].from).clone(), all, short })
}

fn square(side: u32, cost: impl FnMut(Cell) -> u8) -> Grid {
    Grid::from_fn(side, side, Moves::Eight, cost).expect("a small map")
}

fn noise(side: u32, percent_blocked: u32, random: &mut Rng) -> Grid {
    square(side, |_| u8::from(random.u32(..100) >= percent_blocked))
}

/// The usual cellular automaton: four times, each cell becomes what most of its 3×3 block are.
fn caves(side: u32, random: &mut Rng) -> Grid {
    (0..4).fold(noise(side, 45, random), |before, _| {
        square(side, |(x, y)| {
            let open: u8 = (0..9).map(|at| before.get((x + at % 3 - 1, y + at / 3 - 1))).sum();
            u8::from(open >= 5)
        })
    })
}

/// Costs from 1 to 9 and no walls: random heights every 32 cells, with slopes between them.
fn hills(side: u32, random: &mut Rng) -> Grid {
    const SPACING: i32 = 32;
    let posts = side as i32 / SPACING + 2;
    let heights: Vec<i32> = (0..posts * posts).map(|_| random.i32(1..=9)).collect();
    let between = |low: i32, high: i32, at: i32| low * SPACING + (high - low) * (at % SPACING);
    square(side, |(x, y)| {
        let along = |row: i32| {
            let left = (row * posts + x / SPACING) as usize;
            between(heights[left], heights[left + 1], x)
        };
        let height = between(along(y / SPACING), along(y / SPACING + 1), y);
        ((height + SPACING * SPACING / 2) / (SPACING * SPACING)) as u8
    })
}
