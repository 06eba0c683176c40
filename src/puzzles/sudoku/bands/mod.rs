//! 9×9 candidates as bitboards. A band is three rows: 27 bits, row by row, for each digit.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod board;
mod candidate;
mod choose;
mod deduce;
mod lanes;
mod sweep;

use super::step::Verdict;
use super::{Grid, Size};
use board::{ALL, Board};
use deduce::deduce_with;

/// Where each digit may go. An empty tenth board pads them to five vectors.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bands([Board; 10]);

/// Byte `i` of entry `n` is bit `i` of `n`.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};

impl Bands {
    pub(super) const EMPTY: Self = Self([[0; 4]; 10]);

    #[inline]
    pub(super) fn new(grid: &Grid) -> Self {
        // Plane `i` has the cells whose digit has bit `i`. A product gathers that bit from 8 cells.
        let mut planes = [[0; 4]; 4];
        for band in 0..3 {
            for (at, cells) in grid.cells[27 * band..][..32].as_chunks().0.iter().enumerate() {
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let bytes = u64::from_le_bytes(*cells) >> bit & 0x0101_0101_0101_0101;
                    plane[band] |=
                        ((bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << (8 * at);
                }
            }
        }
        let holding = |digit: usize, band: usize| {
            let agrees = |bit: usize| planes[bit][band] ^ (digit as u32 >> bit & 1).wrapping_sub(1);
            ALL[band] & agrees(0) & agrees(1) & agrees(2) & agrees(3)
        };
        let mut boards = [[0; 4]; 10];
        for (digit, board) in (1..=9).zip(&mut boards) {
            *board = std::array::from_fn(|band| holding(0, band) | holding(digit, band));
        }
        Self(boards)
    }

    #[inline]
    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::empty(Size::Nine);
        for band in 0..3 {
            let (mut once, mut twice, mut planes) = (0, 0, [0; 4]);
            for (digit, board) in (1..10).zip(&self.0) {
                twice |= once & board[band];
                once |= board[band];
                for (bit, plane) in planes.iter_mut().enumerate() {
                    *plane |= board[band] * (digit >> bit & 1);
                }
            }
            for (at, cells) in
                grid.cells[27 * band..][..32].as_chunks_mut().0.iter_mut().enumerate()
            {
                let spread =
                    |bit: usize| SPREAD[((planes[bit] & !twice) >> (8 * at) & 255) as usize] << bit;
                *cells = (spread(0) | spread(1) | spread(2) | spread(3)).to_le_bytes();
            }
        }
        grid
    }

    /// Removes the candidates that the rules exclude, and says what to do next. At a guess, `self`
    /// becomes the state in which it holds and `otherwise` the other, both propagated.
    #[inline]
    pub(super) fn deduce(&mut self, is_propagated: bool, otherwise: &mut Self) -> Verdict {
        #[cfg(target_arch = "x86_64")]
        if let Some(verdict) = avx2::deduce(&mut self.0, is_propagated, &mut otherwise.0) {
            return verdict;
        }
        out_of_line(|| self.deduce_portably(is_propagated, otherwise))
    }

    #[inline(always)]
    fn deduce_portably(&mut self, is_propagated: bool, otherwise: &mut Self) -> Verdict {
        deduce_with::<lanes::Portable>(&mut self.0, is_propagated, &mut otherwise.0)
    }
}

/// Like `#[inline(never)]`, but compiled only in the programs that use it.
#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_path_agrees_at_every_node() {
        for seed in 0..20 {
            let mut grid = Grid::generate(Size::Nine, seed);
            grid.cells[..4].fill(0);
            assert_eq!(Bands::new(&grid).grid(), grid);
            let (mut stack, mut solutions) = (vec![(Bands::new(&grid), false)], 0);
            while let Some((bands, is_propagated)) = stack.pop() {
                let [mut best, mut portable] = [(); 2].map(|()| [bands.clone(), Bands::EMPTY]);
                let ([a, b], [c, d]) = (&mut best, &mut portable);
                let verdict = a.deduce(is_propagated, b);
                assert_eq!(verdict, c.deduce_portably(is_propagated, d));
                assert_eq!(best, portable);
                solutions += u64::from(verdict == Verdict::Solved);
                if let Verdict::Guess { .. } = verdict {
                    stack.extend(portable.map(|bands| (bands, true)));
                }
            }
            assert_eq!(solutions, grid.count_solutions());
        }
    }
}
