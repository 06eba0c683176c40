//! Rubik's cube against loops written by hand: filling the corners' table on one thread, and IDA*
//! over the same tables.

// The example has more than this needs.
#![allow(dead_code)]

mod common;
#[path = "../examples/cube/coordinates.rs"]
mod coordinates;
#[path = "../examples/cube/facelets.rs"]
mod facelets;
#[path = "../examples/cube/net.rs"]
mod net;
#[path = "../examples/cube/problem.rs"]
mod problem;
#[path = "../examples/cube/tables.rs"]
mod tables;
#[path = "../examples/cube/turn.rs"]
mod turn;

use std::path::Path;

use statewalk::heuristic::TableBuilder;
use statewalk::{Engine, IdaStar, Limits, Problem};

use common::duel::{Options, heading, row};
use coordinates::{CORNER_STATES, MoveTables};
use problem::{Cube, Rubik};
use tables::Tables;
use turn::{TURNS, Turn};

/// Sweeps the table once for each depth. The answer is the sum of its entries.
fn sweep_by_hand(moves: &MoveTables) -> u64 {
    let mut table = vec![u8::MAX; CORNER_STATES];
    table[0] = 0;
    let (mut depth, mut filled) = (0, 1);
    while filled < CORNER_STATES {
        for corners in 0..CORNER_STATES {
            if table[corners] == depth {
                for next in moves.turn_corners(corners as u32) {
                    if table[next as usize] == u8::MAX {
                        table[next as usize] = depth + 1;
                        filled += 1;
                    }
                }
            }
        }
        depth += 1;
    }
    table.into_iter().map(u64::from).sum()
}

fn sweep_with_builder(moves: &MoveTables) -> u64 {
    let turns = |&corners: &u32| moves.turn_corners(corners).into_iter().map(|next| (next, 1));
    let mut builder = TableBuilder::new(&Limits::new());
    let table = builder.build_from_fn(CORNER_STATES, [0], turns, |&it| it as usize, |_| {});
    table.expect("no limit").as_bytes().iter().copied().map(u64::from).sum()
}

/// Recursion, with the same staged lookups as the example.
fn reaches_goal(rubik: &Rubik<'_>, tables: &Tables, cube: Cube, turns: &[Turn], left: u32) -> bool {
    if left == 0 {
        return cube == Cube::default();
    }
    let corners = tables.moves.turn_corners(cube.corners);
    turns.iter().for_each(|turn| tables.corners.prefetch(corners[turn.index()] as usize));
    cube.edges.into_iter().for_each(|edges| tables.moves.prefetch_edges(edges));
    let (mut passed, mut count) = ([(Turn::default(), Cube::default()); TURNS], 0);
    for &turn in turns {
        let corners = corners[turn.index()];
        if tables.corners.get(corners as usize) < left {
            let edges = std::array::from_fn(|view| {
                tables.moves.turn_edges(cube.edges[view], rubik.seen_as[view][turn.index()])
            });
            edges.into_iter().for_each(|edges| tables.edges.prefetch(edges as usize));
            passed[count] = (turn, Cube { corners, edges });
            count += 1;
        }
    }
    passed[..count].iter().any(|&(turn, next)| {
        next.edges.iter().all(|&edges| tables.edges.get(edges as usize) < left)
            && reaches_goal(rubik, tables, next, &rubik.followers[turn.face()], left - 1)
    })
}

fn solve_by_hand(rubik: &Rubik<'_>, tables: &Tables) -> u32 {
    let turns: Vec<_> = Turn::all().collect();
    (0..)
        .find(|&bound| reaches_goal(rubik, tables, rubik.initial(), &turns, bound))
        .expect("a cube")
}

fn scramble(length: usize, random: &mut fastrand::Rng) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    while turns.len() < length {
        let turn = Turn::all().nth(random.usize(..TURNS));
        turns.extend(turn.filter(|turn| turns.last().is_none_or(|&last| turn.may_follow(last))));
    }
    turns
}

fn main() {
    let options = Options::from_args();
    println!("{}", heading("by hand"));
    // The smoke test fills this table below.
    if options.selects("cube/corner-table") && !options.is_smoke_test() {
        let moves = MoveTables::new();
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
        let ours = || one_thread.install(|| sweep_with_builder(&moves));
        println!("{}", row("cube/corner-table", options.duel(ours, || sweep_by_hand(&moves))));
    }
    let rows = if options.is_smoke_test() { &[(9, 2)][..] } else { &[(12, 40), (13, 10), (14, 4)] };
    let tables = std::cell::LazyCell::new(|| {
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
        Tables::open(Some(directory), &Limits::new(), |_| {}).expect("the tables")
    });
    for &(length, count) in rows {
        let name = format!("cube/{length}-turns");
        if options.selects(&name) {
            let mut random = fastrand::Rng::with_seed(length as u64);
            let mut cube = || facelets::cube(&net::scrambled(&scramble(length, &mut random)));
            let cubes: Vec<_> = (0..count).map(|_| Rubik::new(&tables, cube())).collect();
            let solve = |rubik| IdaStar::new().solve(rubik).expect("a cube").cost();
            let ours = || cubes.iter().map(solve).collect::<Vec<_>>();
            let by_hand = || cubes.iter().map(|rubik| solve_by_hand(rubik, &tables)).collect();
            println!("{}", row(&name, options.duel(ours, by_hand)));
        }
    }
}
