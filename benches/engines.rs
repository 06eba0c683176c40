//! The engines, the visited sets and the heuristics, side by side on sliding tiles.

mod common;

use criterion::{BenchmarkId, Criterion};
use statewalk::puzzles::npuzzle::{Board, Goal, Heuristic, NPuzzle, Size};
use statewalk::{Algorithm, Bfs, Engine, ErrorKind, Limits, Visited};

fn scrambled(side: usize, moves: usize) -> NPuzzle {
    let size = Size::new(side, side).expect("a size");
    let board = Board::scrambled(size, Goal::BlankLast, moves, 1);
    NPuzzle::new(&board, Goal::BlankLast).expect("a solvable board")
}

fn engines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("engines");
    for moves in [12, 100] {
        let puzzle = scrambled(3, moves);
        for engine in Algorithm::ALL {
            let id = BenchmarkId::new(engine.to_string(), format!("3x3-scramble-{moves}"));
            group.bench_function(id, |b| b.iter(|| engine.solve(&puzzle).expect("a solution")));
        }
    }
}

/// The same states in the same order, so that only the visited set differs.
fn visited_sets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("visited");
    let puzzle = scrambled(4, 1000);
    for expansions in [10, 100, 1_000, 10_000] {
        let limits = Limits::new().expansions(expansions);
        for (name, visited) in [("list", Visited::List), ("hash", Visited::Hash)] {
            let engine = Bfs::new().visited(visited);
            group.bench_function(BenchmarkId::new(name, expansions), |b| {
                b.iter(|| {
                    let stop = engine.solve_within(&puzzle, &limits).expect_err("a far goal");
                    assert_eq!(stop.kind(), ErrorKind::ExpansionLimit);
                });
            });
        }
    }
}

fn heuristics(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("heuristics");
    for (name, heuristic) in
        [("manhattan", Heuristic::Manhattan), ("conflict", Heuristic::LinearConflict)]
    {
        let puzzle = scrambled(4, 50).with_heuristic(heuristic);
        for engine in [Algorithm::AStar, Algorithm::IdaStar] {
            let id = BenchmarkId::new(engine.to_string(), name);
            group.bench_function(id, |b| b.iter(|| engine.solve(&puzzle).expect("a solution")));
        }
    }
}

#[cfg(feature = "parallel")]
fn threads(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("threads");
    let puzzle = scrambled(4, 80);
    for threads in [1, 2] {
        let engine = statewalk::ParallelIdaStar::new().threads(threads);
        let id = BenchmarkId::new("ida", threads);
        group.bench_function(id, |b| b.iter(|| engine.solve(&puzzle).expect("a solution")));
    }
}

fn main() {
    common::settings::run(&[
        engines,
        visited_sets,
        heuristics,
        #[cfg(feature = "parallel")]
        threads,
    ]);
}
