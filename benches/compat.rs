//! Each function of `statewalk::compat` beside its namesake, on weighted grids from nine cells up.

#[allow(dead_code)]
#[path = "common/duel.rs"]
mod duel;

use std::hint::black_box;

type Cell = (u16, u16);

#[derive(Clone, Copy)]
struct Grid {
    side: u16,
}

impl Grid {
    fn cost(self, (x, y): Cell) -> u32 {
        1 + ((u32::from(x) << 16 | u32::from(y))
            .wrapping_mul(0x9E37_79B9)
            .rotate_left(13)
            .wrapping_mul(0x85EB_CA6B)
            >> 16)
            % 9
    }

    fn next(self, &(x, y): &Cell) -> impl Iterator<Item = Cell> + use<> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(move |cell| cell.0.max(cell.1) < self.side)
    }

    fn steps(self, cell: &Cell) -> impl Iterator<Item = (Cell, u32)> + use<> {
        self.next(cell).map(move |next| (next, self.cost(next)))
    }

    fn steps_back(self, &cell: &Cell) -> impl Iterator<Item = (Cell, u32)> + use<> {
        self.next(&cell).map(move |before| (before, self.cost(cell)))
    }
}

fn main() {
    let options = duel::Options::from_args();
    let sides: &[u16] = if options.is_smoke_test() { &[3] } else { &[3, 5, 20, 300] };
    println!(
        "{:<24}{}",
        "speed on grids of side",
        sides.iter().map(|side| format!("{side:>8}")).collect::<String>()
    );
    // Rows whose time explodes stop at `$most` cells a side.
    macro_rules! row {
        ($function:ident, $most:expr, |$grid:ident, $end:ident| ($($argument:expr),*) $($digest:tt)*) => {
            if options.selects(stringify!($function)) {
                let speeds = sides.iter().filter(|&&side| side <= $most).map(|&side| {
                    let repeats = if options.is_smoke_test() { 1 } else { 1 + 100_000 / u32::from(side).pow(2) / if $most < 300 { 20 } else { 1 } };
                    let setting = || black_box((Grid { side }, (side - 1, side - 1)));
                    let (ours, theirs) = options.duel(
                        || (0..repeats).map(|_| setting()).map(|($grid, $end)| statewalk::compat::$function($($argument),*) $($digest)*).fold(None, |_, it| Some(black_box(it))),
                        || (0..repeats).map(|_| setting()).map(|($grid, $end)| pathfinding::prelude::$function($($argument),*) $($digest)*).fold(None, |_, it| Some(black_box(it))),
                    );
                    format!("{:>7.2}x", theirs.div_duration_f64(ours))
                });
                println!("{:<24}{}", stringify!($function), speeds.collect::<String>());
            }
        };
    }
    let (start, to) =
        ((0, 0), |end: Cell| move |cell: &Cell| u32::from(end.0 - cell.0 + end.1 - cell.1));
    row!(astar, 300, |grid, end| (&start, |it| grid.steps(it), to(end), |it| *it == end));
    // The largest grid has gigabytes of cheapest paths.
    row!(astar_bag, 300, |grid, end| (&start, |it| grid.steps(it), to(end), |it| *it == end)
        .map(|it| it.0.take(100).last()));
    row!(bfs, 300, |grid, end| (&start, |it| grid.next(it), |it| *it == end));
    row!(bfs_bidirectional, 300, |grid, end| (
        &start,
        &end,
        |it| grid.next(it),
        |it| grid.next(it)
    ));
    row!(bfs_loop, 300, |grid, _end| (&start, |&(x, y)| [
        ((x + 1) % grid.side, (y + 1) % grid.side),
        ((x + 1) % grid.side, y)
    ]));
    row!(bfs_reach, 300, |grid, _end| (start, |it| grid.next(it)).count());
    row!(count_paths, 20, |grid, end| (
        start,
        |&it| grid.next(&it).filter(move |&next| next > it),
        |it| *it == end
    ));
    row!(dfs, 300, |grid, end| (start, |it| grid.next(it), |it| *it == (0, end.1)));
    row!(dfs_reach, 300, |grid, _end| (start, |it| grid.next(it)).count());
    row!(dijkstra, 300, |grid, end| (&start, |it| grid.steps(it), |it| *it == end));
    row!(dijkstra_all, 300, |grid, _end| (&start, |it| grid.steps(it)).len());
    row!(dijkstra_bidirectional, 300, |grid, end| (
        &start,
        &end,
        |it| grid.steps(it),
        |it| grid.steps_back(it)
    ));
    row!(dijkstra_reach, 300, |grid, _end| (&start, |it| grid.steps(it))
        .map(|it| it.total_cost)
        .max());
    row!(fringe, 300, |grid, end| (&start, |it| grid.steps(it), to(end), |it| *it == end));
    row!(idastar, 5, |grid, end| (&start, |it| grid.steps(it), to(end), |it| *it == end));
    row!(iddfs, 5, |grid, end| (start, |it| grid.next(it), |it| *it == end));
    row!(yen, 20, |grid, end| (&start, |it| grid.steps(it), |it| *it == end, 5));
}
