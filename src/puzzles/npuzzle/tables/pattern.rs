//! The smaller puzzle behind one table: only some tiles are told apart, and only their moves count.

use super::super::{Move, Size};
use super::combinatorics::choose;
use super::ranking::Ranking;
use super::shift::{SHIFTS, Shift};
use crate::heuristic::{Abstraction, Factored};
use crate::{Problem, Reversible, Successors};

/// Sets of cells, one bit each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    tiles: u32,
    /// Where the blank can go without moving a tile of the pattern.
    region: u32,
}

pub(super) struct Pattern<'a> {
    size: Size,
    homes: u32,
    rows: usize,
    ranking: &'a Ranking,
    column_maps: [Vec<u16>; SHIFTS],
    board: u32,
    left_edge: u32,
}

impl<'a> Pattern<'a> {
    /// The goal has the blank first, so each tile's number is its home.
    #[inline]
    pub(super) fn new(size: Size, tiles: &[u8], ranking: &'a Ranking) -> Self {
        let homes = tiles.iter().map(|tile| 1 << tile).sum();
        let left_edge = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        let rows = choose(size.cells(), tiles.len());
        let columns = 0..ranking.columns() as u16;
        let column_maps =
            Shift::all().map(|shift| columns.clone().map(|it| ranking.shift(shift, it)).collect());
        Self { size, homes, rows, ranking, column_maps, board: (1 << size.cells()) - 1, left_edge }
    }

    /// The cells one move from `cells`.
    #[inline]
    fn step(&self, cells: u32, towards: Move) -> u32 {
        self.board
            & match towards {
                Move::Up => cells >> self.size.width(),
                Move::Down => cells << self.size.width(),
                Move::Left => (cells & !self.left_edge) >> 1,
                Move::Right => (cells << 1) & !self.left_edge,
            }
    }

    #[inline]
    fn placement(&self, tiles: u32, blank: u8) -> Placement {
        let mut region = 1 << blank;
        loop {
            let grown = Move::ALL.iter().fold(region, |all, &way| all | self.step(region, way));
            if grown & !tiles == region {
                return Placement { tiles, region };
            }
            region = grown & !tiles;
        }
    }
}

impl Problem for Pattern<'_> {
    type State = Placement;
    type Action = Shift;
    type Cost = u32;

    fn initial(&self) -> Placement {
        self.placement(self.homes, 0)
    }

    fn is_goal(&self, state: &Placement) -> bool {
        *state == self.initial()
    }

    fn successors(&self, state: &Placement, out: &mut impl Successors<Self>) {
        for towards in Move::ALL {
            let mut movable = self.step(state.region, towards) & state.tiles;
            while movable != 0 {
                let cell = movable.trailing_zeros() as u8;
                let target = self.step(1 << cell, towards.opposite());
                let shift = Shift::of_move(state.tiles, cell, target.trailing_zeros() as u8);
                out.push(shift, self.placement(state.tiles ^ 1 << cell ^ target, cell), 1);
                movable &= movable - 1;
            }
        }
    }
}

impl Abstraction for Pattern<'_> {
    fn entries(&self) -> usize {
        self.rows
    }

    fn index(&self, state: &Placement) -> usize {
        self.ranking.row(state.tiles)
    }
}

impl Reversible for Pattern<'_> {
    fn goals(&self) -> Vec<Placement> {
        vec![self.initial()]
    }

    fn predecessors(&self, state: &Placement, out: &mut impl Successors<Self>) {
        self.successors(state, out);
    }
}

impl Factored for Pattern<'_> {
    fn columns(&self) -> usize {
        self.ranking.columns()
    }

    #[inline]
    fn column_map(&self, shift: &Shift) -> Option<&[u16]> {
        (!shift.keeps_order()).then(|| &*self.column_maps[shift.number()])
    }
}
