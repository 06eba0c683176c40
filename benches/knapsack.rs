//! The knapsack under the engines that suit it, and the solver on large instances.

#[path = "../tests/puzzles/knapsack/classes.rs"]
mod classes;
mod common;

use criterion::{BenchmarkId, Criterion};
use statewalk::puzzles::knapsack::{Knapsack, Packing, Selection, Solver, read_knapsacks};
use statewalk::{AStar, Beam, BranchAndBound, Engine, Limits};

use classes::{CLASSES, generate};

fn by_solver(knapsack: &Knapsack) -> Selection {
    Solver::new(knapsack).solve_within(&Limits::new()).expect("no limit")
}

fn by_engine(engine: impl Engine<Packing>, knapsack: &Knapsack) -> u64 {
    engine.solve(Packing::new(knapsack)).expect("a solution").cost()
}

fn engines(criterion: &mut Criterion) {
    type Solve = fn(&Knapsack) -> u64;
    let engines: [(&str, Solve); 5] = [
        ("astar", |knapsack| by_engine(AStar::new(), knapsack)),
        ("astar-dominance", |knapsack| by_engine(AStar::new().with_dominance(), knapsack)),
        ("depth-first", |knapsack| by_engine(BranchAndBound::new(), knapsack)),
        ("depth-first-dominance", |knapsack| {
            by_engine(BranchAndBound::new().with_dominance(), knapsack)
        }),
        ("breadth-first-dominance", |knapsack| {
            by_engine(Beam::new(usize::MAX).improving().with_dominance(), knapsack)
        }),
    ];
    let mut group = criterion.benchmark_group("knapsack-engines");
    for class in ["uncorrelated", "weak"] {
        let knapsack = generate(class, 200, 100_000, 50, 1);
        let left_out = by_engine(AStar::new(), &knapsack);
        for (name, solve) in engines {
            let id = BenchmarkId::new(name, class);
            group.bench_function(id, |b| b.iter(|| assert_eq!(solve(&knapsack), left_out)));
        }
    }
}

fn generated(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("knapsack-10000");
    for class in CLASSES {
        let knapsack = generate(class, 10_000, 1000, 1, 1);
        group.bench_function(class, |b| b.iter(|| by_solver(&knapsack)));
    }
}

fn published(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("knapsack-pisinger");
    for (class, optimum) in [(1, 563_647), (2, 90_204), (3, 146_919)] {
        let name = format!("knapPI_{class}_10000_1000_1");
        let Some(text) = common::data::read(&format!("knapsack/instances/{name}")) else {
            continue;
        };
        let listing = read_knapsacks(&text, None).remove(0).listing.expect("a knapsack");
        group.bench_function(name, |b| {
            b.iter(|| assert_eq!(by_solver(listing.knapsack()).value(), optimum));
        });
    }
}

fn main() {
    common::settings::run(&[engines, generated, published]);
}
