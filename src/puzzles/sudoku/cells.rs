//! Candidates as a set of digits for each cell, for grids of any size.

use super::step::Verdict;
use super::units::can_be_filled;
use super::{Grid, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cells {
    /// Bit 0 stands for the digit 1.
    digits: [u16; 256],
    size: Size,
}

impl Cells {
    #[inline]
    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let digits = grid.cells.map(|digit| match digit {
            0 => size.all_digits(),
            _ => 1 << (digit - 1),
        });
        Self { digits, size }
    }

    #[inline]
    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.size);
        let only =
            |set: u16| if set.is_power_of_two() { set.trailing_zeros() as u8 + 1 } else { 0 };
        grid.cells = self.digits.map(only);
        grid
    }

    pub(super) fn place(&mut self, cell: u8, digit: u8) {
        self.digits[usize::from(cell)] = 1 << (digit - 1);
    }

    pub(super) fn exclude(&mut self, cell: u8, digit: u8) {
        self.digits[usize::from(cell)] &= !(1 << (digit - 1));
    }

    #[inline]
    pub(super) fn deduce(&mut self) -> Verdict {
        loop {
            let before = self.digits;
            if !self.size.units().all(|unit| self.settle_singles(unit)) {
                return Verdict::Impossible;
            }
            if self.digits == before {
                self.lock_candidates(Size::ROWS);
                self.lock_candidates(Size::COLUMNS);
            }
            if self.digits == before {
                let is_possible = can_be_filled(self.size, &self.digits);
                return if is_possible { self.choose() } else { Verdict::Impossible };
            }
        }
    }

    /// Applies naked and hidden singles, and tells whether the unit is still possible.
    #[inline]
    fn settle_singles(&mut self, unit: &[u8]) -> bool {
        let (mut once, mut twice, mut placed, mut clashes) = (0, 0, 0, 0);
        for &cell in unit {
            let set = self.digits[usize::from(cell)];
            let single = if set.is_power_of_two() { set } else { 0 };
            twice |= once & set;
            once |= set;
            clashes |= placed & single;
            placed |= single;
        }
        for &cell in unit {
            let set = &mut self.digits[usize::from(cell)];
            let left = if set.is_power_of_two() { *set } else { *set & !placed };
            *set = if left & !twice == 0 { left } else { left & !twice };
        }
        clashes == 0 && once == self.size.all_digits()
    }

    /// A digit that a line has only in one box leaves the rest of that box, and the reverse.
    #[inline]
    fn lock_candidates(&mut self, kind: usize) {
        let (size, n) = (self.size, self.size.box_side());
        for band in 0..n {
            let segment =
                |line: usize, part: usize| &size.unit(kind, band * n + line)[part * n..][..n];
            let crossings = || (0..n).flat_map(|line| (0..n).map(move |part| (line, part)));
            let mut held = [[0; 4]; 4];
            for (line, part) in crossings() {
                held[line][part] = self.union(segment(line, part));
            }
            let mut barred = [[0; 4]; 4];
            for (line, part) in crossings() {
                let others = |own: usize| (0..n).filter(move |&other| other != own);
                let in_line = others(part).fold(0, |set, other| set | held[line][other]);
                let in_box = others(line).fold(0, |set, other| set | held[other][part]);
                others(line).for_each(|other| barred[other][part] |= held[line][part] & !in_line);
                others(part).for_each(|other| barred[line][other] |= held[line][part] & !in_box);
            }
            for (line, part) in crossings() {
                for &cell in segment(line, part) {
                    self.digits[usize::from(cell)] &= !barred[line][part];
                }
            }
        }
    }

    #[inline]
    fn union(&self, cells: &[u8]) -> u16 {
        cells.iter().fold(0, |set, &cell| set | self.digits[usize::from(cell)])
    }

    /// Takes a cell of two digits, else a digit of two places, else the cell of fewest digits.
    #[inline]
    fn choose(&self) -> Verdict {
        let count = |cell: usize| self.digits[cell].count_ones();
        let open = || (0..self.size.cell_count()).filter(|&cell| count(cell) > 1);
        let Some(tightest) = open().min_by_key(|&cell| count(cell)) else { return Verdict::Solved };
        let reach = |&cell: &usize| -> u32 {
            let shared = |other: usize| (self.digits[other] & self.digits[cell]).count_ones();
            self.size.neighbours(cell).map(|other| 64 * shared(other) / count(other).pow(2)).sum()
        };
        let pair = open().filter(|&cell| count(cell) == 2).max_by_key(reach);
        let (cell, set) = (pair.map(|cell| (cell, self.digits[cell])))
            .or_else(|| self.size.units().find_map(|unit| self.digit_of_two_places(unit)))
            .unwrap_or((tightest, self.digits[tightest]));
        Verdict::Guess { cell: cell as u8, digit: set.trailing_zeros() as u8 + 1 }
    }

    #[inline]
    fn digit_of_two_places(&self, unit: &[u8]) -> Option<(usize, u16)> {
        let sets = || unit.iter().map(|&cell| (usize::from(cell), self.digits[usize::from(cell)]));
        let (_, twice, thrice) = sets().fold((0, 0, 0), |(once, twice, thrice), (_, set)| {
            (once | set, twice | once & set, thrice | twice & set)
        });
        sets().map(|(cell, set)| (cell, set & twice & !thrice)).find(|&(_, set)| set != 0)
    }
}
