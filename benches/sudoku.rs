//! Sudoku: deduction against plain backtracking, each engine that suits it, and public sets.

mod common;

use criterion::{Criterion, Throughput};
use statewalk::puzzles::sudoku::{Backtracking, Grid, Size, Sudoku, read_grids};
use statewalk::{Algorithm, Dfs, Engine};

fn solvers(criterion: &mut Criterion) {
    let grid = Grid::generate(Size::Nine, 1);
    let mut group = criterion.benchmark_group("sudoku");
    group.bench_function("naive/dfs", |bencher| {
        bencher.iter(|| Dfs::new().solve(Backtracking::new(&grid)).expect("a solution"));
    });
    for name in ["dfs", "bfs", "ida"] {
        let engine: Algorithm = name.parse().expect("an engine");
        group.bench_function(format!("smart/{name}"), |bencher| {
            bencher.iter(|| engine.solve(Sudoku::new(&grid)).expect("a solution"));
        });
    }
    group.bench_function("generate", |bencher| bencher.iter(|| Grid::generate(Size::Nine, 1)));
}

fn sets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sudoku/unique");
    for set in ["easy", "clue17", "top1465", "hardest1106", "hardest11plus", "sizes/16x16-hard"] {
        let Some(text) = common::data::read(&format!("sudoku/{set}.txt")) else { continue };
        let entries = read_grids(&text).into_iter().take(375);
        let grids: Vec<Grid> = entries.map(|entry| entry.grid.expect("a puzzle")).collect();
        group.throughput(Throughput::Elements(grids.len() as u64));
        group.bench_function(set, |bencher| {
            bencher.iter(|| assert!(grids.iter().all(|grid| grid.unique_solution().is_some())));
        });
    }
}

fn main() {
    common::settings::run(&[solvers, sets]);
}
