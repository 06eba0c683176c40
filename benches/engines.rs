//! The engines side by side on sliding tiles, and a list against a hash set of visited states.

mod common;

use std::hint::black_box;
use std::time::Duration;

use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, NPuzzle, Size};
use statewalk::{Algorithm, Bfs, Engine, ErrorKind, Limits, Visited};

use common::duel::{Options, timed};

fn scrambled(side: usize, moves: usize) -> NPuzzle {
    let size = Size::new(side, side).expect("a size");
    let board = Board::scrambled(size, Goal::BlankLast, moves, 1);
    NPuzzle::new(&board, Goal::BlankLast).expect("a solvable board")
}

/// Returns the answer of `work`, and its median time over half a second of runs.
fn measure<T>(options: &Options, work: impl Fn() -> T) -> (T, Duration) {
    let (answer, mut total) = timed(&work);
    let mut times = vec![total];
    while !options.is_smoke_test() && total < Duration::from_millis(500) {
        times.push(timed(|| drop(black_box(work()))).1);
        total += times[times.len() - 1];
    }
    times.sort_unstable();
    (answer, times[times.len() / 2])
}

fn heading(title: &str) {
    println!("\n{title}\n{:<22}{:>10}{:>12}{:>8}", "", "time", "expanded", "moves");
}

fn row(options: &Options, name: &str, engine: impl for<'a> Engine<&'a NPuzzle>, puzzle: &NPuzzle) {
    let (solution, time) = measure(options, || engine.solve(puzzle).expect("a solution"));
    println!("{name:<22}{time:>10.1?}{:>12}{:>8}", solution.stats().expanded, solution.cost());
}

fn engines(options: &Options) {
    for moves in [12, 100] {
        heading(&format!("The engines, on a 3x3 board scrambled by {moves} moves"));
        for &engine in Algorithm::ALL {
            row(options, &engine.to_string(), engine, &scrambled(3, moves));
        }
    }
}

/// The same states in the same order, so that only the visited set differs.
fn visited_sets(options: &Options) {
    println!("\nList against hash set, for BFS on a 4x4 board");
    println!("{:>10}{:>12}{:>12}{:>14}", "expansions", "list", "hash", "list / hash");
    let (puzzle, sizes) = (scrambled(4, 1000), if options.is_smoke_test() { 2 } else { 4 });
    for expansions in [10, 100, 1_000, 10_000].into_iter().take(sizes) {
        let limits = Limits::new().expansions(expansions);
        let [list, hash] = [Visited::List, Visited::Hash].map(|visited| {
            let search = || Bfs::new().visited(visited).solve_within(&puzzle, &limits);
            let (outcome, time) = measure(options, search);
            assert_eq!(outcome.expect_err("a far goal").kind(), ErrorKind::ExpansionLimit);
            time
        });
        println!(
            "{expansions:>10}{list:>12.1?}{hash:>12.1?}{:>13.1}x",
            list.div_duration_f64(hash)
        );
    }
}

fn heuristics(options: &Options) {
    heading("The heuristics, on a 4x4 board scrambled by 50 moves");
    for (name, heuristic) in
        [("manhattan", Heuristic::Manhattan), ("conflict", Heuristic::LinearConflict)]
    {
        let puzzle = scrambled(4, 50).with_heuristic(heuristic);
        for engine in [Algorithm::AStar, Algorithm::IdaStar] {
            row(options, &format!("{engine}, {name}"), engine, &puzzle);
        }
    }
}

#[cfg(feature = "parallel")]
fn threads(options: &Options) {
    heading("IDA* on threads, on a 4x4 board scrambled by 80 moves");
    for threads in [1, 2] {
        let engine = statewalk::ParallelIdaStar::new().threads(threads);
        row(options, &format!("threads({threads})"), engine, &scrambled(4, 80));
    }
}

fn main() {
    let options = Options::from_args();
    let tables = [
        ("engines", engines as fn(&Options)),
        ("visited", visited_sets),
        ("heuristics", heuristics),
        #[cfg(feature = "parallel")]
        ("threads", threads),
    ];
    tables.into_iter().filter(|table| options.selects(table.0)).for_each(|table| table.1(&options));
    println!(
        "\nThe long races run by name, as `cargo bench --bench race`: see docs/performance.md.\n"
    );
}
