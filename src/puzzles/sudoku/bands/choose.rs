//! Picks the guess that leaves the least to search.

use std::array::from_fn;

use super::super::units::can_be_filled;
use super::{ALL, Board, Size, Verdict};

/// With fewer cells settled, a search can be lost for long in a grid that has no solution.
const SPARSE: u32 = 21;

/// Each cell alone.
pub(super) static CELLS: [Board; 81] = {
    let mut table = [[0; 4]; 81];
    let mut cell = 0;
    while cell < 81 {
        table[cell][cell / 27] = 1 << (cell % 27);
        cell += 1;
    }
    table
};

/// For each bit of a board, the row, column and box of its cell.
static NEIGHBOURS: [u128; 128] = {
    let mut table = [0; 128];
    let mut cell = 0;
    while cell < 81 {
        let (band, row, column) = (cell / 27, cell % 27 / 9, cell % 9);
        let in_band: u128 = 0o777 << (9 * row) | 0o007_007_007 << (column / 3 * 3);
        let down: u128 = (0o001_001_001 << column) * (1 | 1 << 32 | 1 << 64);
        table[32 * band + cell % 27] = in_band << (32 * band) | down;
        cell += 1;
    }
    table
};

#[inline(always)]
fn join(board: Board) -> u128 {
    u128::from(board[0]) | u128::from(board[1]) << 32 | u128::from(board[2]) << 64
}

#[inline(always)]
fn digits_at(boards: &[Board; 10], bit: usize) -> u32 {
    let (band, mut set) = (bit / 32 % 4, 0);
    for board in boards[..9].iter().rev() {
        set = set * 2 + u32::from(board[band] & 1 << (bit % 32) != 0);
    }
    set
}

fn verdict(bit: usize, digit_index: u32) -> Verdict {
    Verdict::Guess { cell: (bit / 32 * 27 + bit % 32) as u8, digit: digit_index as u8 + 1 }
}

/// Takes the cell of two digits whose digits strike the most candidates around it, above all from
/// other such cells, which they settle.
#[inline(always)]
pub(super) fn guess(boards: &[Board; 10], settled: Board) -> Verdict {
    if join(settled).count_ones() < SPARSE && !is_fillable(boards) {
        return Verdict::Impossible;
    }
    let (mut once, mut twice, mut thrice) = ([0; 4], [0; 4], [0; 4]);
    for board in &boards[..9] {
        for band in 0..4 {
            thrice[band] |= twice[band] & board[band];
            twice[band] |= once[band] & board[band];
            once[band] |= board[band];
        }
    }
    let pairs = join(twice) & !join(thrice);
    if pairs == 0 {
        return guess_without_pairs(boards, join(ALL) & !join(settled));
    }
    let (mut left, mut best) = (pairs, 0);
    while left != 0 {
        let bit = left.trailing_zeros() as usize % 128;
        left &= left - 1;
        let set = digits_at(boards, bit);
        let low = join(boards[set.trailing_zeros() as usize]) & NEIGHBOURS[bit];
        let high = join(boards[(set & (set - 1)).trailing_zeros() as usize]) & NEIGHBOURS[bit];
        let score = reach(low, pairs) * reach(high, pairs);
        best = best.max(score << 16 | (bit as u32) << 8 | set.trailing_zeros());
    }
    verdict((best >> 8 & 255) as usize, best & 255)
}

#[inline(always)]
fn reach(struck: u128, pairs: u128) -> u32 {
    struck.count_ones() + (struck & pairs).count_ones()
}

/// Takes the digit of two places in a row that strikes the most, else the cell of fewest digits.
#[inline(always)]
fn guess_without_pairs(boards: &[Board; 10], open: u128) -> Verdict {
    let mut best = None;
    for (digit, &board) in (0..9).zip(boards) {
        for start in [0, 9, 18, 32, 41, 50, 64, 73, 82] {
            let row = board[start / 32] >> (start % 32) & 0o777;
            if row.count_ones() == 2 {
                let (first, second) =
                    (start + row.trailing_zeros() as usize, start + row.ilog2() as usize);
                let score = (join(board) & NEIGHBOURS[first]).count_ones()
                    * (join(board) & NEIGHBOURS[second]).count_ones();
                best = best.max(Some((score, first, digit)));
            }
        }
    }
    match best {
        Some((_, bit, digit)) => verdict(bit, digit),
        None => tightest_cell(boards, open),
    }
}

#[cold]
fn tightest_cell(boards: &[Board; 10], open: u128) -> Verdict {
    let bits = (0..96).filter(|bit| open >> bit & 1 == 1);
    let bit = bits.min_by_key(|&bit| digits_at(boards, bit).count_ones()).expect("an open cell");
    verdict(bit, digits_at(boards, bit).trailing_zeros())
}

#[cold]
fn is_fillable(boards: &[Board; 10]) -> bool {
    let sets: [u16; 81] = from_fn(|cell| digits_at(boards, cell / 27 * 32 + cell % 27) as u16);
    can_be_filled(Size::Nine, &sets)
}
