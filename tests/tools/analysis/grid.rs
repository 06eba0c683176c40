//! The grid router against a plain Dijkstra, on maps that change.

use std::collections::{BinaryHeap, HashMap};
use std::error::Error;
use std::f64::consts::SQRT_2;

use statewalk::grid::{Cell, Grid, GridError, Moves, Route, Router, Walk};
use statewalk::{AStar, Engine, ErrorKind, Limits};

use crate::support::strategies::check;

fn step_cost(grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
    let is_open = [from, to, (from.0, to.1), (to.0, from.1)].iter().all(|&it| grid.get(it) != 0);
    let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1), grid.moves()) {
        (0, 1, _) | (1, 0, _) => 1.0,
        (1, 1, Moves::Eight) => SQRT_2,
        _ => return None,
    };
    is_open.then(|| length * f64::from(grid.get(to)))
}

fn dijkstra(grid: &Grid, from: Cell) -> HashMap<Cell, f64> {
    let (mut costs, mut open) = (HashMap::new(), BinaryHeap::from([(!0, from)]));
    while let Some((key, cell)) = open.pop() {
        if costs.contains_key(&cell) {
            continue;
        }
        let cost = f64::from_bits(!key);
        costs.insert(cell, cost);
        for next in (0..9).map(|n| (cell.0 + n % 3 - 1, cell.1 + n / 3 - 1)) {
            open.extend(step_cost(grid, cell, next).map(|step| (!(cost + step).to_bits(), next)));
        }
    }
    costs
}

/// Clips the line to each wall's square, whose edges count.
fn touches_wall(grid: &Grid, a: Cell, b: Cell) -> bool {
    let cells = (a.0.min(b.0)..=a.0.max(b.0))
        .flat_map(|x| (a.1.min(b.1)..=a.1.max(b.1)).map(move |y| (x, y)));
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    cells
        .filter(|&cell| grid.get(cell) == 0)
        .any(|(x, y)| 2 * ((x - a.0) * dy - (y - a.1) * dx).abs() <= dx.abs() + dy.abs())
}

#[track_caller]
fn assert_route(grid: &Grid, route: &Route, from: Cell, to: Cell, least: f64) {
    let cells: Vec<Cell> = route.cells().collect();
    assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
    let walked: f64 = cells.windows(2).map(|it| step_cost(grid, it[0], it[1]).unwrap()).sum();
    assert!(
        (walked - least).abs() < 1e-9 && (route.cost() - least).abs() < 1e-9,
        "{route:?} {least}"
    );
    let turns = cells
        .windows(3)
        .filter(|it| (it[0].0 + it[2].0, it[0].1 + it[2].1) != (2 * it[1].0, 2 * it[1].1));
    let corners = [from].into_iter().chain(turns.map(|it| it[1])).chain((from != to).then_some(to));
    assert_eq!(route.corners(), corners.collect::<Vec<_>>());
    let line = route.smoothed(grid);
    assert_eq!((line[0], line[line.len() - 1]), (from, to));
    assert!(line.windows(2).all(|it| !touches_wall(grid, it[0], it[1])), "{line:?}");
}

fn random_map(seed: u64, width: u32, height: u32, edits: usize) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let moves = if rng.u8(..3) == 0 { Moves::Four } else { Moves::Eight };
    let (walls, least) =
        (rng.choice([0, 2, 10, 25, 40]).unwrap(), rng.choice([1, 1, 3, 246]).unwrap());
    let spread = rng.choice([0, 0, 0, 1, 9]).unwrap();
    let cost =
        |rng: &mut fastrand::Rng| if rng.u8(..100) < walls { 0 } else { least + rng.u8(..=spread) };
    let any_cell = |rng: &mut fastrand::Rng| (rng.i32(0..width as i32), rng.i32(0..height as i32));
    let mut grid = Grid::from_fn(width, height, moves, |_| cost(&mut rng)).unwrap();
    let mut router = Router::new();
    for round in 0..edits {
        if round == 1 && seed.is_multiple_of(2) {
            grid.prepare(&Limits::new()).unwrap();
        }
        for _ in 0..rng.u8(..4) {
            let new = if rng.bool() { 0 } else { cost(&mut rng) };
            grid.set(any_cell(&mut rng), new).unwrap();
        }
        let from = any_cell(&mut rng);
        if grid.get(from) == 0 {
            continue;
        }
        let costs = dijkstra(&grid, from);
        for _ in 0..12 {
            let to = any_cell(&mut rng);
            let limits =
                if rng.bool() { Limits::new() } else { Limits::new().expansions(rng.u64(1..9)) };
            let outcome = std::iter::repeat_with(|| router.route(&grid, from, to, &limits))
                .find(|outcome| !outcome.as_ref().is_err_and(|stop| stop.kind().is_limit()));
            match (outcome.unwrap(), costs.get(&to)) {
                (Ok(route), Some(&least)) => assert_route(&grid, &route, from, to, least),
                (Err(none), None) => {
                    assert_eq!((none.kind(), none.stats().expanded), (ErrorKind::NoSolution, 0))
                }
                other => panic!("{from:?} to {to:?}: {other:?}"),
            }
        }
        let to = (rng.i32(-5..width as i32 + 5), rng.i32(-5..height as i32 + 5));
        let squared = |cell: &Cell| (cell.0 - to.0).pow(2) + (cell.1 - to.1).pow(2);
        let nearest = grid.nearest_reachable(from, to).unwrap();
        assert!(
            costs.contains_key(&nearest)
                && Some(squared(&nearest)) == costs.keys().map(squared).min()
        );
    }
}

#[test]
fn every_route_is_a_cheapest_one_on_small_maps_that_change() {
    check((0..u64::MAX, 1..14_u32, 1..14_u32), |(seed, width, height)| {
        random_map(seed, width, height, 6)
    });
}

#[test]
fn rows_and_columns_of_any_number_of_words() {
    for (seed, long) in (0..).zip([61, 62, 63, 64, 65, 126, 127, 128, 129, 130].repeat(2)) {
        random_map(seed, long, 3 + seed as u32 % 4, 3);
        random_map(seed + 100, 3 + seed as u32 % 4, long, 3);
    }
}

#[test]
fn a_flow_field_and_a_walk_agree_with_the_oracle_on_weighted_terrain() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grid = Grid::from_fn(9, 8, Moves::Eight, |(x, y)| rng.u8(u8::from(x == y)..6)).unwrap();
    let (goals, mut field) = ([(0, 0), (6, 6)], grid.flow_field([(0, 0), (6, 6)]).unwrap());
    while field.advance(&Limits::new().expansions(7)).is_err() {}
    assert_eq!(field.cost(&(-3, 99)), None);
    for from in (0..72).map(|n| (n % 9, n / 9)).filter(|&cell| grid.get(cell) != 0) {
        let costs = dijkstra(&grid, from);
        let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
        let walk = AStar::new().solve(Walk::new(&grid, from, goals).unwrap());
        let onward = |&next| step_cost(&grid, from, next).unwrap() + field.cost(&next).unwrap();
        let followed = field.next_step(&from).map(onward).or(field.cost(&from));
        for cost in [field.cost(&from), followed, walk.ok().map(|path| path.cost())] {
            assert!((cost.unwrap_or(-1.0) - least.unwrap_or(-1.0)).abs() < 1e-9, "{from:?}");
        }
    }
}

fn hills() -> Grid {
    Grid::from_fn(40, 40, Moves::Eight, |(x, y)| {
        if x == 20 && y < 39 { 0 } else { 2 + ((x / 5 + y / 3) % 7) as u8 }
    })
    .unwrap()
}

#[test]
fn a_stopped_query_goes_on_only_on_the_same_map() {
    let (mut grid, mut router, slice) = (hills(), Router::new(), Limits::new().expansions(300));
    let whole = router.route(&grid, (0, 0), (39, 0), &Limits::new()).unwrap();
    let mut work =
        |grid: &Grid| router.route(grid, (0, 0), (39, 0), &slice).unwrap_err().stats().expanded;
    assert_eq!([work(&grid), work(&grid), work(&hills()), work(&grid)], [300, 600, 300, 300]);
    grid.set((0, 39), 9).unwrap();
    assert_eq!(work(&grid), 300);
    grid.set((20, 0), 1).unwrap();
    let through_door = router.route(&grid, (0, 0), (39, 0), &Limits::new()).unwrap();
    assert_route(&grid, &through_door, (0, 0), (39, 0), dijkstra(&grid, (0, 0))[&(39, 0)]);
    assert!(through_door.cost() < whole.cost());
}

#[test]
fn landmarks_serve_while_no_cell_is_cheaper() {
    let work = |grid: &Grid| {
        Router::new().route(grid, (0, 0), (39, 0), &Limits::new()).unwrap().stats().expanded
    };
    let mut grid = hills();
    assert_eq!(
        grid.prepare(&Limits::new().expansions(9)).unwrap_err().kind(),
        ErrorKind::ExpansionLimit
    );
    let unprepared = work(&grid);
    grid.prepare(&Limits::new()).unwrap();
    grid.set((30, 1), 0).unwrap();
    assert!(grid.is_prepared() && work(&grid) * 3 < unprepared);
    grid.set((20, 0), 9).unwrap();
    assert!(!grid.is_prepared());
    grid.set((20, 0), 0).unwrap();
    assert!(grid.is_prepared());
    std::thread::scope(|scope| {
        let other = scope.spawn(|| work(&grid));
        assert_eq!(work(&grid), other.join().unwrap());
    });
}

#[test]
fn open_ground_takes_a_few_jumps_and_one_line() {
    let grid = Grid::from_fn(300, 300, Moves::Eight, |_| 1).unwrap();
    let route = Router::new().route(&grid, (3, 5), (290, 100), &Limits::new()).unwrap();
    assert!(route.stats().expanded <= 3);
    assert_eq!(route.smoothed(&grid), [(3, 5), (290, 100)]);
}

#[test]
fn errors_name_their_cause() {
    let mut grid = hills();
    for (from, to, cause, words) in [
        ((20, 0), (0, 0), GridError::StartInWall((20, 0)), "in a wall"),
        ((-1, 0), (0, 0), GridError::OffMap((-1, 0)), "off the map"),
        ((0, 0), (i32::MAX, i32::MIN), GridError::OffMap((i32::MAX, i32::MIN)), "off the map"),
    ] {
        let error = Router::new().route(&grid, from, to, &Limits::new()).unwrap_err();
        assert_eq!(error.source().unwrap().downcast_ref(), Some(&cause));
        assert!(format!("{error:#}").contains(words));
    }
    assert_eq!(grid.nearest_reachable((0, 0), (i32::MAX, i32::MIN)), Ok((39, 0)));
    assert_eq!(grid.set((40, 0), 1), Err(GridError::OffMap((40, 0))));
    for (width, height) in [(u32::MAX, u32::MAX), (u32::MAX, 0), (16_385, 16_384)] {
        let error = Grid::from_fn(width, height, Moves::Four, |_| unreachable!()).unwrap_err();
        assert!(error.to_string().contains("too large"));
    }
    Grid::from_fn(0, 0, Moves::Four, |_| 1).unwrap().prepare(&Limits::new()).unwrap();
}
