//! Counting a cryptarithm's solutions: naive against smart, and smart on what naive cannot finish.

mod common;

use criterion::{BenchmarkId, Criterion};
use statewalk::puzzles::cryptarithm::{Cryptarithm, Naive, Smart};
use statewalk::{Dfs, Engine, Limits, Problem};

fn count(problem: impl Problem) -> u64 {
    Dfs::new().search(problem).count_solutions(&Limits::new()).expect("a count")
}

/// Choosing the order of the letters is timed too.
fn solvers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cryptarithm");
    for (text, base, solutions) in [
        ("SEND+MORE=MONEY", 10, 1),
        ("TWO*TWO=SQUARE", 10, 3),
        ("A^B*C^A=ABCA", 10, 1),
        ("SEND+MORE=MONEY", 16, 28),
    ] {
        let puzzle = Cryptarithm::with_base(text, base).expect("a puzzle");
        let id = |solver| BenchmarkId::new(solver, format!("{text} base {base}"));
        group.bench_function(id("smart"), |b| {
            b.iter(|| assert_eq!(count(Smart::new(&puzzle)), solutions));
        });
        if base == 10 {
            group.bench_function(id("naive"), |b| {
                b.iter(|| assert_eq!(count(Naive::new(&puzzle)), solutions));
            });
        }
    }
}

fn main() {
    common::settings::run(&[solvers]);
}
