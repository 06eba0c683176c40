//! Solves Korf's 100 fifteen-puzzles optimally on one core, beside the `slidy` crate.
//!
//! Neither side's tables are timed. Set `STATEWALK_TABLES` to a directory to keep ours.

#[allow(dead_code)]
#[path = "../../common/data.rs"]
mod data;
#[allow(dead_code)]
#[path = "../../common/duel.rs"]
mod duel;

use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver as _;
use statewalk::puzzles::npuzzle::{Board, Goal, Size, Solver, Tables};
use statewalk::{IdaStar, Limits};

fn ours(board: &Board, tables: &Tables) -> u64 {
    let mut solver =
        Solver::with_tables(board, Goal::BlankFirst, tables, IdaStar::new()).expect("a 4x4 board");
    solver.solve_within(&Limits::new()).expect("no limits").expect("a solvable board").len() as u64
}

/// The same puzzle for the goal with the blank last, which is the only one that `slidy` knows.
fn turned(board: &Board) -> Puzzle {
    let tiles: Vec<_> =
        board.tiles().iter().rev().map(|tile| ((16 - tile) % 16).to_string()).collect();
    let rows: Vec<_> = tiles.chunks(4).map(|row| row.join(" ")).collect();
    rows.join("/").parse().expect("a puzzle")
}

fn main() {
    let options = duel::Options::from_args();
    let mut instances = data::instances("korf100.tsv");
    if instances.is_empty() {
        return;
    }
    if options.is_smoke_test() {
        instances.retain(|instance| instance.optimal <= 42);
    }
    let (size, limits) = (Size::new(4, 4).expect("a size"), Limits::new());
    let tables = match std::env::var_os("STATEWALK_TABLES") {
        _ if options.is_smoke_test() => Tables::build(size, &limits, |_| {}),
        Some(directory) => Tables::open(directory, size, &limits, |_| {}),
        None => Tables::build_largest(size, &limits, |_| {}),
    };
    let (tables, mut peer) = (tables.expect("tables"), Solver4x4Stm::default());
    let boards: Vec<Board> =
        instances.iter().map(|it| it.tiles.parse().expect("a board")).collect();
    let puzzles: Vec<_> = boards.iter().map(turned).collect();
    let published: Vec<u64> = instances.iter().map(|it| it.optimal.into()).collect();
    assert_eq!(boards.iter().map(|board| ours(board, &tables)).collect::<Vec<_>>(), published);

    let times = options.duel(
        || boards.iter().map(|board| ours(board, &tables)).collect::<Vec<_>>(),
        || puzzles.iter().map(|puzzle| peer.solve(puzzle).expect("a solution").len_stm()).collect(),
    );
    println!("{}", duel::heading("slidy"));
    println!("{}", duel::row(&format!("korf100, {tables} tables"), times));
}
