//! A position, as two bitboards.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use crate::game::Player;

/// A bitboard has a bit for each cell.
pub(super) const MAX_CELLS: usize = u64::BITS as usize;

/// A position that play can reach. It belongs to the [`TicTacToe`](super::TicTacToe) that made it.
///
/// `{}` prints it on one line, as `XO..X....`, and `{:#}` as a grid. Both parse back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    /// The marks of the side to move, a bit to a cell.
    pub(super) mover: u64,
    /// The marks of the side that has just moved.
    pub(super) waiter: u64,
    pub(super) marks: u8,
    /// The last move made a line.
    pub(super) is_won: bool,
    pub(super) width: u8,
    pub(super) cells: u8,
}

impl Board {
    /// Returns whose mark is in `cell`. It is `None` for a cell that is empty or off the board.
    #[must_use]
    #[inline]
    pub fn get(&self, cell: usize) -> Option<Player> {
        [Player::First, Player::Second]
            .into_iter()
            .find(|&player| cell < self.cells.into() && self.marks_of(player) >> cell & 1 == 1)
    }

    #[inline]
    pub(super) fn turn(&self) -> Player {
        if self.marks & 1 == 0 { Player::First } else { Player::Second }
    }

    #[inline]
    pub(super) fn marks_of(&self, player: Player) -> u64 {
        if player == self.turn() { self.mover } else { self.waiter }
    }

    /// The plies until `player` has made `marks` more marks, if the board lasts that long.
    #[inline]
    pub(super) fn plies_to_fill(&self, marks: u32, player: Player) -> Option<u32> {
        let plies = (2 * marks).saturating_sub((self.turn() == player).into());
        (plies <= (self.cells - self.marks).into()).then_some(plies)
    }

    #[inline]
    pub(super) fn empty_cells(&self) -> u64 {
        !(self.mover | self.waiter) & u64::MAX >> (64 - self.cells)
    }
}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The other fields follow from these two.
        hasher.write_u64(self.mover);
        hasher.write_u64(self.waiter);
    }
}

impl fmt::Display for Board {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in 0..self.cells {
            if out.alternate() && cell > 0 {
                out.write_char(if cell % self.width == 0 { '\n' } else { ' ' })?;
            }
            out.write_char(self.get(cell.into()).map_or('.', letter))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Board({self})")
    }
}

#[inline]
pub(super) fn letter(player: Player) -> char {
    match player {
        Player::First => 'X',
        Player::Second => 'O',
    }
}

/// The cells of a bitboard, in ascending order.
#[inline]
pub(super) fn cells_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(cell)
    })
}
