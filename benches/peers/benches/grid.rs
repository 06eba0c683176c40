//! The grid router against the jump point search of `grid_pathfinding`.
//!
//! With four moves both solve the same problem. With eight the peer cuts corners, and has no
//! setting against it, so its routes are held to A* under its own rules.

#[allow(dead_code)]
#[path = "../../common/data.rs"]
mod data;
#[allow(dead_code)]
#[path = "../../common/duel.rs"]
mod duel;
#[allow(dead_code)]
#[path = "../../../examples/grid/map.rs"]
mod map;
#[path = "../../../examples/grid/map_file.rs"]
mod map_file;
#[allow(dead_code)]
#[path = "../../grid/maps.rs"]
mod maps;
#[allow(dead_code)]
#[path = "../../../examples/grid/scenario.rs"]
mod scenario;

use std::f64::consts::SQRT_2;
use std::hint::black_box;

use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use statewalk::grid::{Cell, Grid, Moves, Router};
use statewalk::{AStar, Engine, Limits, Problem, Successors, Workspace};

use duel::Options;
use maps::{GENERATED, PUBLIC, Query};

/// A query by single steps, with the router's rules or the peer's.
struct Reference<'a> {
    grid: &'a Grid,
    query: &'a Query,
    cuts_corners: bool,
}

impl Reference<'_> {
    fn step(&self, (x, y): Cell, to: Cell) -> Option<f64> {
        let is_open = |cell| self.grid.get(cell) != 0;
        let may_go_diagonally = self.grid.moves() == Moves::Eight
            && (self.cuts_corners || is_open((x, to.1)) && is_open((to.0, y)));
        match (x.abs_diff(to.0), y.abs_diff(to.1)) {
            (0, 1) | (1, 0) if is_open(to) => Some(1.0),
            (1, 1) if is_open(to) && may_go_diagonally => Some(SQRT_2),
            _ => None,
        }
    }

    /// Panics unless `cells` are a route. The margin allows for the peer's diagonal of 99/70.
    fn is_cheapest(&self, workspace: &mut Workspace<Cell, f64>, cells: &[Cell]) -> bool {
        assert_eq!((cells[0], cells[cells.len() - 1]), (self.query.from, self.query.to));
        let cost: f64 = cells.windows(2).map(|it| self.step(it[0], it[1]).expect("a step")).sum();
        let least = AStar::new().solve_in(workspace, self, &Limits::new()).expect("a route").cost();
        cost <= least * (1.0 + 6e-5)
    }
}

impl Problem for Reference<'_> {
    type State = Cell;
    type Action = ();
    type Cost = f64;

    fn initial(&self) -> Cell {
        self.query.from
    }

    fn successors(&self, &(x, y): &Cell, out: &mut impl Successors<Self>) {
        for next in (0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1)) {
            if let Some(cost) = self.step((x, y), next) {
                out.push((), next, cost);
            }
        }
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.query.to
    }

    fn heuristic(&self, &(x, y): &Cell) -> f64 {
        f64::from(x.abs_diff(self.query.to.0).max(y.abs_diff(self.query.to.1)))
    }

    fn state_index(&self, &(x, y): &Cell) -> Option<usize> {
        Some(y as usize * self.grid.width() as usize + x as usize)
    }
}

fn peer_grid(grid: &Grid, improved_pruning: bool) -> PathingGrid {
    let mut peer = PathingGrid::new(grid.width() as usize, grid.height() as usize, false);
    peer.allow_diagonal_move = grid.moves() == Moves::Eight;
    peer.improved_pruning = improved_pruning;
    for y in 0..grid.height() as i32 {
        for x in 0..grid.width() as i32 {
            peer.set(x, y, grid.get((x, y)) == 0);
        }
    }
    peer.initialize();
    peer.generate_components();
    peer
}

fn ours(router: &mut Router, grid: &Grid, query: &Query) -> Vec<Cell> {
    router.route(grid, query.from, query.to, &Limits::new()).expect("a route").cells().collect()
}

fn theirs(grid: &PathingGrid, query: &Query) -> Option<Vec<Point>> {
    let [from, to] = [query.from, query.to].map(|(x, y)| Point::new(x, y));
    grid.get_path_single_goal(from, to, false)
}

fn race(options: &Options, name: &str, [plain, prepared]: [&Grid; 2], queries: &[Query]) {
    let peers = [true, false].map(|improved_pruning| peer_grid(plain, improved_pruning));
    let mut router = Router::new();
    let all = |solve: &mut dyn FnMut(&Query) -> usize| {
        black_box(queries.iter().map(solve).sum::<usize>());
    };
    let time_ours = |grid| {
        let mut router = Router::new();
        move || all(&mut |query| black_box(ours(&mut router, grid, query)).len())
    };
    let time_theirs =
        |peer| move || all(&mut |query| black_box(theirs(peer, query)).iter().count());
    let [unprepared, with_landmarks, improved, basic] = options.fastest([
        &mut time_ours(plain),
        &mut time_ours(prepared),
        &mut time_theirs(&peers[0]),
        &mut time_theirs(&peers[1]),
    ]);
    let (peer, peer_time) =
        if improved < basic { (&peers[0], improved) } else { (&peers[1], basic) };

    let (mut workspace, mut misses) = (Workspace::new(), 0);
    for query in queries {
        let reference = |cuts_corners| Reference { grid: plain, query, cuts_corners };
        let cells = ours(&mut router, plain, query);
        assert!(reference(false).is_cheapest(&mut workspace, &cells));
        // Cheapest routes have the same number of straight steps, and of diagonal ones.
        assert_eq!(ours(&mut router, prepared, query).len(), cells.len());
        let cells =
            theirs(peer, query).map(|path| Vec::from_iter(path.iter().map(|it| (it.x, it.y))));
        misses +=
            usize::from(!cells.is_some_and(|it| reference(true).is_cheapest(&mut workspace, &it)));
    }
    let count = queries.len() as u32;
    println!(
        "{} {:>8.2}x {misses:>6} of {count}",
        duel::row(name, (unprepared / count, peer_time / count)),
        peer_time.div_duration_f64(with_landmarks),
    );
}

fn main() {
    let options = Options::from_args();
    println!("{}  prepared  its routes that are not cheapest", duel::heading("peer"));
    // The peer has no weighted terrain.
    for (map, count) in PUBLIC.into_iter().chain(GENERATED).filter(|&(map, _)| map != "hills") {
        let Some(case) = maps::load(map, count, options.is_smoke_test()) else { continue };
        for (moves, label) in [(Moves::Eight, "eight"), (Moves::Four, "four")] {
            let rows = [("all", &case.all), ("short", &case.short)]
                .map(|(length, queries)| (format!("{label}/{length}/{map}"), queries));
            let (width, height) = (case.grid.width(), case.grid.height());
            let plain =
                Grid::from_fn(width, height, moves, |cell| case.grid.get(cell)).expect("a map");
            let mut prepared = plain.clone();
            for (name, queries) in
                rows.iter().filter(|row| options.selects(&row.0) && !row.1.is_empty())
            {
                if !prepared.is_prepared() {
                    prepared.prepare(&Limits::new()).expect("no limit");
                }
                race(&options, name, [&plain, &prepared], queries);
            }
        }
    }
}
