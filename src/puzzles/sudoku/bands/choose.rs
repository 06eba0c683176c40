//! Picks the choice that leaves the least to search.

use std::array::from_fn;

use super::super::Size;
use super::super::units::can_be_filled;
use super::board::Board;
use super::candidate::{Candidate, NEIGHBOURS};

/// With more cells open, a search can be lost for long in a grid that has no solution.
const SPARSE: u32 = 60;

/// Either `first` holds or it does not, and then `second` does, if there is one.
pub(super) struct Choice {
    pub(super) first: Candidate,
    pub(super) second: Option<Candidate>,
}

/// Takes the cell of two digits whose digits strike the most candidates around it, above all from
/// other such `pairs`, which they settle. Returns `None` if it sees that there is no solution.
#[inline(always)]
pub(super) fn choose(boards: &[Board; 10], open: Board, pairs: Board) -> Option<Choice> {
    let (open, pairs) = (join(open), join(pairs));
    if open.count_ones() > SPARSE && !is_fillable(boards) {
        return None;
    }
    if pairs == 0 {
        return Some(choose_without_pairs(boards, open));
    }
    let (mut left, mut best) = (pairs, 0);
    while left != 0 {
        let bit = left.trailing_zeros() as usize % 128;
        left &= left - 1;
        let set = digits_at(boards, bit);
        let (low, high) = (set.trailing_zeros(), (set & (set - 1)).trailing_zeros());
        let score =
            reach(boards[low as usize], bit, pairs) * reach(boards[high as usize], bit, pairs);
        best = best.max(score << 16 | (bit as u32) << 8 | high << 4 | low);
    }
    let (bit, best) = (best as usize >> 8 & 127, best as usize);
    let second = Some(Candidate { bit, digit: best >> 4 & 15 });
    Some(Choice { first: Candidate { bit, digit: best & 15 }, second })
}

#[inline(always)]
fn join(board: Board) -> u128 {
    let half = |at: usize| u128::from(u64::from(board[at]) | u64::from(board[at + 1]) << 32);
    half(0) | half(2) << 64
}

#[inline(always)]
fn digits_at(boards: &[Board; 10], bit: usize) -> u32 {
    let (band, mut set) = (bit / 32 % 4, 0);
    for (digit, board) in (0..9).zip(boards) {
        set |= (board[band] & 1 << (bit % 32)).rotate_left(digit);
    }
    set.rotate_right(bit as u32 % 32)
}

#[inline(always)]
fn reach(board: Board, bit: usize, pairs: u128) -> u32 {
    let struck = join(board) & join(NEIGHBOURS[bit]);
    struck.count_ones() + 3 * (struck & pairs).count_ones()
}

/// Takes the digit of two places in a row that strikes the most, else the cell of fewest digits.
#[inline(always)]
fn choose_without_pairs(boards: &[Board; 10], open: u128) -> Choice {
    let mut best = None;
    for (digit, &board) in (0..9).zip(boards) {
        for start in [0, 9, 18, 32, 41, 50, 64, 73, 82] {
            let row = board[start / 32] >> (start % 32) & 0o777;
            if row.count_ones() == 2 {
                let (first, second) =
                    (start + row.trailing_zeros() as usize, start + row.ilog2() as usize);
                let score = reach(board, first, 0) * reach(board, second, 0);
                best = best.max(Some((score, first, second, digit)));
            }
        }
    }
    let Some((_, first, second, digit)) = best else { return tightest_cell(boards, open) };
    Choice {
        first: Candidate { bit: first, digit },
        second: Some(Candidate { bit: second, digit }),
    }
}

#[cold]
#[inline]
fn tightest_cell(boards: &[Board; 10], open: u128) -> Choice {
    let bits = (0..96).filter(|bit| open >> bit & 1 == 1);
    let bit = bits.min_by_key(|&bit| digits_at(boards, bit).count_ones()).expect("an open cell");
    let digit = digits_at(boards, bit).trailing_zeros() as usize;
    Choice { first: Candidate { bit, digit }, second: None }
}

#[cold]
#[inline]
fn is_fillable(boards: &[Board; 10]) -> bool {
    let sets: [u16; 81] = from_fn(|cell| digits_at(boards, cell / 27 * 32 + cell % 27) as u16);
    can_be_filled(Size::Nine, &sets)
}
