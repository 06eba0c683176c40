//! `IdaStar` on the bundled puzzle against a loop written by hand for the 15-puzzle, both with
//! Manhattan distance, on the easier half of Korf's 100 boards.

mod common;

use std::time::Duration;

use statewalk::puzzles::npuzzle::{Goal, Heuristic, NPuzzle};
use statewalk::{Engine, IdaStar};

use common::data::{self, Instance};
use common::duel::{Options, heading, row};

/// A recursive search that moves one board in place and updates its distance by table.
struct ByHand {
    tiles: [u8; 16],
    /// By cell, in the order of the bundled puzzle's moves so that both search the same tree.
    neighbours: [([u8; 4], usize); 16],
    /// By tile, then by cell.
    distance: [[u8; 16]; 16],
}

impl ByHand {
    fn solve(board: u64) -> u32 {
        let tiles: [u8; 16] = std::array::from_fn(|cell| (board >> (4 * cell) & 15) as u8);
        let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        let neighbours = std::array::from_fn(|cell| {
            let around = [cell.wrapping_sub(4), cell + 4, cell.wrapping_sub(1), cell + 1];
            let (mut cells, mut count) = ([0; 4], 0);
            for next in around.into_iter().filter(|&next| next < 16 && apart(cell, next) == 1) {
                cells[count] = next as u8;
                count += 1;
            }
            (cells, count)
        });
        let distance = std::array::from_fn(|tile| std::array::from_fn(|cell| apart(tile, cell)));
        let placed = (0..16).filter(|&cell| tiles[cell] != 0);
        let estimate = placed.map(|cell| u32::from(apart(tiles[cell].into(), cell))).sum();
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a blank");
        let mut search = Self { tiles, neighbours, distance };
        let mut bounds = (estimate..).step_by(2);
        bounds.find(|&bound| search.reaches_goal(blank, 16, estimate, bound)).expect("a solution")
    }

    fn reaches_goal(&mut self, blank: usize, back: usize, estimate: u32, moves: u32) -> bool {
        if estimate == 0 {
            return true;
        }
        let (cells, count) = self.neighbours[blank & 15];
        for cell in cells.into_iter().take(count).map(|cell| usize::from(cell & 15)) {
            if cell == back {
                continue;
            }
            let tile = self.tiles[cell];
            let distance = &self.distance[usize::from(tile & 15)];
            let estimate = estimate + u32::from(distance[blank & 15]) - u32::from(distance[cell]);
            if estimate < moves {
                self.tiles[blank & 15] = tile;
                if self.reaches_goal(cell, blank, estimate, moves - 1) {
                    return true;
                }
                self.tiles[cell] = tile;
            }
        }
        false
    }
}

fn with_engine(board: &Instance) -> u32 {
    let tiles = board.tiles.parse().expect("a board");
    let puzzle: NPuzzle = NPuzzle::new(&tiles, Goal::BlankFirst).expect("a solvable board");
    let solution = IdaStar::new().solve(puzzle.with_heuristic(Heuristic::Manhattan));
    let length = solution.expect("a solution").cost();
    assert_eq!(length, board.optimal, "board {}", board.id);
    length
}

/// The boards on which this search generates the fewest states, fewest first.
const EASIEST: [u32; 50] = [
    94, 55, 12, 79, 42, 47, 97, 9, 85, 19, 93, 48, 74, 30, 31, 86, 73, 95, 71, 28, 58, 57, 61, 90,
    78, 23, 5, 2, 45, 96, 39, 65, 16, 81, 34, 46, 13, 20, 38, 77, 50, 80, 6, 18, 51, 75, 24, 8, 43,
    29,
];

fn main() {
    let options = Options::from_args();
    let ids = &EASIEST[..if options.is_smoke_test() { 2 } else { EASIEST.len() }];
    let name = format!("ida/korf-easiest-{}", ids.len());
    let mut boards =
        if options.selects(&name) { data::instances("korf100.tsv") } else { Vec::new() };
    boards.retain(|board| ids.contains(&board.id));
    if boards.is_empty() {
        return;
    }
    let mut total = (Duration::ZERO, Duration::ZERO);
    for board in &boards {
        let (ours, by_hand) = options.duel(|| with_engine(board), || ByHand::solve(board.packed()));
        total = (total.0 + ours, total.1 + by_hand);
    }
    println!("{}\n{}", heading("by hand"), row(&name, total));
}
