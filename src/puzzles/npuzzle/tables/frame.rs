//! Puts boards in the terms of the tables, which are built for the goal with the blank first.
//!
//! The board is flipped so that the goal's blank is near the top left. That blank is then moved
//! into the corner, and each tile is named after the cell where this leaves it.

use super::super::flip::Flip;
use super::super::{Board, Move};

pub(super) struct Frame {
    pub(super) flip: Flip,
    /// The moves between the goal and that of the tables. An estimate is too high by no more.
    pub(super) detour: u32,
    /// By tile.
    names: Vec<u8>,
}

impl Frame {
    #[inline]
    pub(super) fn new(goal: &Board) -> Self {
        let flip = Flip::new(goal);
        let (mut cornered, mut detour) = (*goal, 0);
        for towards in [Move::Left, Move::Up] {
            while let Some(next) = cornered.apply(flip.direction(towards)) {
                (cornered, detour) = (next, detour + 1);
            }
        }
        let names = cornered.cells_by_tile().into_iter().map(|cell| flip.cell(cell) as u8);
        Self { flip, detour, names: names.collect() }
    }

    #[inline]
    pub(super) fn tiles(&self, board: &Board) -> Vec<u8> {
        let name = |cell| self.names[usize::from(board.tiles()[self.flip.cell(cell)])];
        (0..board.size().cells()).map(name).collect()
    }
}
