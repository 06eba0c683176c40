//! The problem of bringing a few tiles home, where all other tiles look alike.

use crate::puzzles::npuzzle::{Board, Move, Size};
use crate::{Problem, Successors};

/// A corner of this many cells is finished in one search, in the fewest moves.
pub(super) const LAST_CELLS: usize = 9;

/// The cell of the blank, then that of each tile of the stage.
type Places = [u8; LAST_CELLS];

// The blank needs five moves to take a lone tile one cell straight on, and six diagonally. Counting
// four leaves A* room to find that two tiles travel cheaper together; with three, the search on a
// long board explodes.
const STRAIGHT_STEP: u32 = 4;
const DIAGONAL_STEP: u32 = 6;

pub(super) struct Stage {
    size: Size,
    /// For each cell, its row and column.
    coordinates: Vec<(u8, u8)>,
    is_fixed: Vec<bool>,
    start: Places,
    homes: Places,
    /// How many of the places are in use.
    count: usize,
    /// Only in the last stage does it matter where the blank ends.
    is_last: bool,
}

impl Stage {
    /// The stage that makes `cells` of `board` look as in `solved`, and moves no fixed cell.
    #[inline]
    pub(super) fn new(board: &Board, solved: &Board, cells: &[usize], is_fixed: &[bool]) -> Self {
        let size = board.size();
        let tiles = cells.iter().map(|&cell| solved.tiles()[cell]).filter(|&tile| tile != 0);
        let tiles: Vec<u8> = std::iter::once(0).chain(tiles).collect();
        let places = |board: &Board| {
            let mut places = Places::default();
            for (place, tile) in places.iter_mut().zip(&tiles) {
                *place = board.tiles().iter().take_while(|&other| other != tile).count() as u8;
            }
            places
        };
        let coordinates = |cell: usize| ((cell / size.width()) as u8, (cell % size.width()) as u8);
        Self {
            size,
            coordinates: (0..size.cells()).map(coordinates).collect(),
            is_fixed: is_fixed.to_vec(),
            start: places(board),
            homes: places(solved),
            count: tiles.len(),
            is_last: cells.contains(&solved.blank()),
        }
    }

    /// The rows and the columns between two cells.
    #[inline]
    fn gaps(&self, from: u8, to: u8) -> (u32, u32) {
        let (from, to) = (self.coordinates[usize::from(from)], self.coordinates[usize::from(to)]);
        (from.0.abs_diff(to.0).into(), from.1.abs_diff(to.1).into())
    }

    #[inline]
    fn distance(&self, from: u8, to: u8) -> u32 {
        let (rows, columns) = self.gaps(from, to);
        rows + columns
    }

    /// The cell and the home of each tile that is not yet there.
    #[inline]
    fn strays(&self, places: &Places) -> impl Iterator<Item = (u8, u8)> {
        let pairs = places[1..self.count].iter().zip(&self.homes[1..]);
        pairs.map(|(&cell, &home)| (cell, home)).filter(|(cell, home)| cell != home)
    }
}

impl Problem for Stage {
    type State = Places;
    type Action = Move;
    type Cost = u32;

    fn initial(&self) -> Places {
        self.start
    }

    fn successors(&self, places: &Places, out: &mut impl Successors<Self>) {
        let blank = places[0];
        for towards in Move::ALL {
            let next = self.size.neighbour(blank.into(), towards);
            let Some(next) = next.filter(|&cell| !self.is_fixed[cell]) else { continue };
            let mut after = *places;
            if let Some(tile) = after[1..self.count].iter_mut().find(|cell| **cell == next as u8) {
                *tile = blank;
            }
            after[0] = next as u8;
            out.push(towards, after, 1);
        }
    }

    #[inline]
    fn is_goal(&self, places: &Places) -> bool {
        self.strays(places).next().is_none() && (!self.is_last || places[0] == self.homes[0])
    }

    /// It may overestimate, except in the last stage.
    #[inline]
    fn heuristic(&self, places: &Places) -> u32 {
        if self.is_last {
            return self.strays(places).map(|(cell, home)| self.distance(cell, home)).sum();
        }
        let haul = self.strays(places).map(|(cell, home)| {
            let (rows, columns) = self.gaps(cell, home);
            STRAIGHT_STEP * rows.abs_diff(columns) + DIAGONAL_STEP * rows.min(columns)
        });
        let walk = self.strays(places).map(|(cell, _)| self.distance(places[0], cell));
        haul.sum::<u32>() + walk.max().unwrap_or(0)
    }
}
