//! Numbers the placements of a few tiles: a row for the cells, a column for the tiles' order.

use super::combinatorics::{HALF, SETS, choose, factorial};
use super::shift::{Shift, Shifter};

/// The rank of a low half among those with as many cells.
static LOW_RANKS: [u16; SETS] = {
    let (mut ranks, mut seen, mut set) = ([0; SETS], [0; HALF as usize + 1], 0);
    while set < SETS {
        ranks[set] = seen[set.count_ones() as usize];
        seen[set.count_ones() as usize] += 1;
        set += 1;
    }
    ranks
};

/// Rows rise with the set of cells read as a binary number. Columns are in dictionary order.
pub(super) struct Ranking {
    columns: usize,
    /// By high half: the row of the first set that has it.
    first_rows: Box<[u32; SETS]>,
    shifter: Shifter,
}

impl Ranking {
    /// For up to 8 tiles on a board of this width.
    #[inline]
    pub(super) fn new(tiles: usize, width: usize) -> Self {
        let (mut first_rows, mut row) = (Box::new([0; SETS]), 0);
        for (high, first) in first_rows.iter_mut().enumerate() {
            *first = row;
            let low_cells = tiles.checked_sub(high.count_ones() as usize);
            row += low_cells.map_or(0, |count| choose(HALF as usize, count) as u32);
        }
        Self { columns: factorial(tiles), first_rows, shifter: Shifter::new(tiles, width) }
    }

    pub(super) fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub(super) fn row(&self, cells: u32) -> usize {
        let cells = cells as usize;
        self.first_rows[(cells >> HALF) % SETS] as usize + usize::from(LOW_RANKS[cells % SETS])
    }

    #[inline(always)]
    pub(super) fn index(&self, cells: u32, column: u16) -> usize {
        self.row(cells) * self.columns + usize::from(column)
    }

    #[inline(always)]
    pub(super) fn shift(&self, shift: Shift, column: u16) -> u16 {
        self.shifter.apply(shift, column)
    }
}

/// The column of these tiles, listed cell by cell.
#[inline]
pub(super) fn column(order: &[u8]) -> u16 {
    order.iter().enumerate().fold(0, |rank, (place, tile)| {
        let lower_after = order[place..].iter().filter(|&later| later < tile).count();
        rank * (order.len() - place) + lower_after
    }) as u16
}
