//! One digit in one cell, and what follows at once from taking or refusing it.

use super::super::step::Verdict;
use super::board::Board;
use super::lanes::Lanes;
use super::sweep::{Digits, load};

/// For each bit of a board, the row, column and box of its cell.
pub(super) static NEIGHBOURS: [Board; 128] = {
    let mut table = [[0; 4]; 128];
    let mut cell = 0;
    while cell < 81 {
        let (band, row, column) = (cell / 27, cell % 27 / 9, cell % 9);
        let down = 0o001_001_001 << column;
        let mut board = [down, down, down, 0];
        board[band] |= 0o777 << (9 * row) | 0o007_007_007 << (column / 3 * 3);
        table[32 * band + cell % 27] = board;
        cell += 1;
    }
    table
};

/// Each bit of a board alone.
static BITS: [Board; 128] = {
    let mut table = [[0; 4]; 128];
    let mut bit = 0;
    while bit < 128 {
        table[bit][bit / 32] = 1 << (bit % 32);
        bit += 1;
    }
    table
};

/// For each digit, all ones in its board and zeros in the others.
static SELECTORS: [[Board; 10]; 9] = {
    let mut table = [[[0; 4]; 10]; 9];
    let mut digit = 0;
    while digit < 9 {
        table[digit][digit] = [u32::MAX; 4];
        digit += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The cell's bit in a board.
    pub(super) bit: usize,
    /// From 0.
    pub(super) digit: usize,
}

impl Candidate {
    /// Clears the digit from the cell's neighbours and the other digits from the cell.
    #[inline(always)]
    pub(super) fn place<V: Lanes>(self, mut digits: Digits<V>) -> Digits<V> {
        let (cell, around) = (V::load([BITS[self.bit]; 2]), V::load([NEIGHBOURS[self.bit]; 2]));
        for (vector, own) in digits.iter_mut().zip(load::<V>(&SELECTORS[self.digit])) {
            *vector = vector.without(cell.xor(around.and(own)));
        }
        digits
    }

    #[inline(always)]
    pub(super) fn exclude<V: Lanes>(self, mut digits: Digits<V>) -> Digits<V> {
        for (vector, own) in digits.iter_mut().zip(load::<V>(&SELECTORS[self.digit])) {
            *vector = vector.without(V::load([BITS[self.bit]; 2]).and(own));
        }
        digits
    }
}

impl From<Candidate> for Verdict {
    #[inline]
    fn from(Candidate { bit, digit }: Candidate) -> Self {
        Self::Guess { cell: (bit / 32 * 27 + bit % 32) as u8, digit: digit as u8 + 1 }
    }
}
