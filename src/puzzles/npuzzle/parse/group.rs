//! Decides which rows belong to one board.
//!
//! Layout cannot tell: four rows of four are one 4×4 board or four 2×2 ones, and an empty line
//! may fall inside a grid. So each run of rows gets a penalty for how far it is from a good
//! board, and the split with the least total wins. That also keeps a bad board in one piece.

use super::super::Size;
use super::row::Row;

/// For a run that is no valid board.
const BAD_BOARD: usize = 8;
/// For each tile that is missing, surplus or out of line.
const FAULT: usize = 2;
/// For a shape other than the size given or, without one, a square.
const ODD_SHAPE: usize = 8;
/// For each empty or ruled line within a run.
const GAP: usize = 3;
/// A grid of the usual shape with at most one row's worth of wrong tiles has no more faults than
/// this. Otherwise a row typed twice would be cut off, and the rest solved as a smaller board.
const ONE_ROW_FAULTS: usize = 4;

/// Above the largest board, so that a grid that is too large is still one error.
const MAX_RUN_CELLS: usize = 1024;
/// A run with more repeats and words than this is not extended.
const MAX_SURPLUS: usize = 24;

#[inline]
pub(super) fn into_boards(rows: &[Row], size: Option<Size>) -> Vec<&[Row]> {
    // For each row: the least penalty of all rows from it on, and its board's height in that split.
    let mut best = vec![(0, 0); rows.len() + 1];
    for start in (0..rows.len()).rev() {
        let mut run = Run::new(&rows[start]);
        let alone = if rows[start].is_text() { BAD_BOARD } else { run.penalty(size) };
        best[start] = (alone + best[start + 1].0, 1);
        for row in &rows[start + 1..] {
            if rows[start].stands_alone || row.stands_alone || !run.has_room_for(row) {
                break;
            }
            run.extend(row);
            best[start] =
                best[start].min((run.penalty(size) + best[start + run.height].0, run.height));
        }
    }
    let mut boards = Vec::new();
    let mut start = 0;
    while start < rows.len() {
        let end = start + best[start].1;
        boards.push(&rows[start..end]);
        start = end;
    }
    boards
}

/// The width of a grid, even if one row is ragged.
#[inline]
pub(super) fn mean_width(rows: &[Row]) -> usize {
    rounded_ratio(rows.iter().map(|row| row.numbers.len()).sum(), rows.len())
}

fn rounded_ratio(total: usize, count: usize) -> usize {
    (total + count / 2) / count
}

/// The side of the square board that has `count` cells, give or take one.
#[inline]
pub(super) fn nearby_side(count: usize) -> Option<usize> {
    let side = (count + 1).isqrt();
    (side > 1 && count <= side * side + 1).then_some(side)
}

/// A tally of consecutive rows.
#[derive(Default)]
struct Run {
    seen: [u64; MAX_RUN_CELLS / 64],
    numbers: usize,
    surplus: usize,
    height: usize,
    narrowest: usize,
    widest: usize,
    gaps: usize,
}

impl Run {
    #[inline]
    fn new(row: &Row) -> Self {
        let mut run = Self { narrowest: usize::MAX, ..Self::default() };
        run.extend(row);
        run
    }

    #[inline]
    fn has_room_for(&self, row: &Row) -> bool {
        self.height < Size::MAX_CELLS
            && self.surplus <= MAX_SURPLUS
            && self.numbers + row.numbers.len() <= MAX_RUN_CELLS
    }

    #[inline]
    fn extend(&mut self, row: &Row) {
        for &number in &row.numbers {
            let bit = 1 << (number % 64);
            match self.seen.get_mut(number as usize / 64) {
                Some(word) if *word & bit == 0 => *word |= bit,
                _ => self.surplus += 1,
            }
        }
        self.gaps += usize::from(row.follows_gap && self.height > 0);
        self.height += 1;
        self.numbers += row.numbers.len();
        self.narrowest = self.narrowest.min(row.numbers.len());
        self.widest = self.widest.max(row.numbers.len());
    }

    #[inline]
    fn penalty(&self, size: Option<Size>) -> usize {
        let (width, height) = self.shape(size);
        let is_usual = match size {
            Some(size) => (width, height) == (size.width(), size.height()),
            None => width == height && width > 1,
        };
        let cells = width * height;
        let good = self.distinct_below(cells);
        let mut faults = (cells - good) + (self.numbers - good) + (self.widest - self.narrowest);
        if is_usual && self.height > 2 && self.widest == self.narrowest && good + width >= cells {
            faults = faults.min(ONE_ROW_FAULTS);
        }
        let lacks_shape = !is_usual && (width == 1 || height == 1);
        BAD_BOARD * usize::from(faults > 0 || lacks_shape)
            + FAULT * faults
            + ODD_SHAPE * usize::from(!is_usual)
            + GAP * self.gaps
    }

    /// The width and height that the writer most likely meant.
    #[inline]
    fn shape(&self, size: Option<Size>) -> (usize, usize) {
        let is_list = self.height == 1 || self.widest == 1;
        match (size, nearby_side(self.numbers)) {
            (Some(size), _) if is_list && self.numbers == size.cells() => {
                (size.width(), size.height())
            }
            (_, Some(side)) if self.height == 1 => (side, side),
            _ => (rounded_ratio(self.numbers, self.height), self.height),
        }
    }

    #[inline]
    fn distinct_below(&self, limit: usize) -> usize {
        let words = self.seen.iter().zip((0..limit).step_by(64));
        let counts =
            words.map(|(word, first)| (word << (first + 64).saturating_sub(limit)).count_ones());
        counts.sum::<u32>() as usize
    }
}
