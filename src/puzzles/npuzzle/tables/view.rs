//! A board in the terms of its tables, so that a move updates one index in constant time.

use super::ranking::column;
use super::shift::Shift;
use super::{MOST_CELLS, Table, Tables};

/// One bit in each half of [`View::groups`].
const BOTH_HALVES: u64 = 1 | 1 << 32;
/// By group: what turns both bits of its cells to ones.
const COMPLEMENTS: [u64; 4] = [u64::MAX, u64::MAX << 32, u64::MAX >> 32, 0];

/// A position, exactly: which cells each group holds, and in which order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct View {
    /// Each cell's group, with the low bit in the low half and the high bit in the high half. The
    /// blank counts as group 0, and its cell stands above the board in the low half.
    groups: u64,
    /// Sixteen bits for each group.
    columns: u64,
}

/// A view after a move, and the one entry that has changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Moved {
    pub(super) view: View,
    pub(super) group: usize,
    pub(super) index: usize,
}

impl View {
    /// Returns the view of `tiles`, and its costs with a byte for each group.
    pub(super) fn new(tiles: &[u8], tables: &Tables) -> (Self, u32) {
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        let (mut view, mut costs) = (Self { groups: (blank as u64) << MOST_CELLS, columns: 0 }, 0);
        for (group, (members, table)) in
            tables.partition.groups.iter().zip(&*tables.tables).enumerate()
        {
            let placed = (0..).zip(tiles).filter(|(_, tile)| members.contains(tile));
            let (cells, order): (Vec<u8>, Vec<u8>) = placed.unzip();
            let (cells, column) = (cells.iter().map(|cell| 1 << cell).sum(), column(&order));
            view.groups |= u64::from(cells) * (!COMPLEMENTS[group] & BOTH_HALVES);
            view.columns |= u64::from(column) << (16 * group);
            costs |= u32::from(table.costs.as_bytes()[table.ranking.index(cells, column)])
                << (8 * group);
        }
        (view, costs)
    }

    #[inline(always)]
    pub(super) fn blank(self) -> u8 {
        (self.groups as u32 >> MOST_CELLS) as u8
    }

    /// Slides the tile in `cell` into the blank. `board` has a bit
    /// for each cell. Unless the tile `changes_row`, it passes no other.
    #[inline(always)]
    pub(super) fn slide(self, cell: u8, changes_row: bool, board: u32, tables: &[Table]) -> Moved {
        let blank = self.blank();
        let bits = self.groups >> cell & BOTH_HALVES;
        let group = (bits | bits >> 31) as usize % 4;
        let table = &tables[group];
        let matches = self.groups ^ COMPLEMENTS[group];
        let others = (matches & matches >> 32) as u32 & board & !(1 << blank);
        let old = (self.columns >> (16 * group)) as u16;
        let new = match changes_row {
            true => table.ranking.shift(Shift::of_move(others, cell, blank), old),
            false => old,
        };
        let ends = 1 << cell | 1 << blank;
        let index = table.ranking.index(others ^ ends, new);
        let view = Self {
            groups: self.groups ^ (bits * u64::from(ends)) ^ u64::from(blank ^ cell) << MOST_CELLS,
            columns: self.columns ^ u64::from(old ^ new) << (16 * group),
        };
        Moved { view, group, index }
    }
}

impl Moved {
    #[inline(always)]
    pub(super) fn prefetch(&self, tables: &[Table]) {
        tables[self.group].costs.prefetch(self.index);
    }

    /// The costs after the move, from those before it.
    #[inline(always)]
    pub(super) fn costs(&self, before: u32, tables: &[Table]) -> u32 {
        let cost = tables[self.group].costs.as_bytes()[self.index];
        before & !(0xFF << (8 * self.group)) | u32::from(cost) << (8 * self.group)
    }
}

/// Adds up a view's costs. A sum past 255 wraps to less, and so is still a lower bound.
#[inline(always)]
pub(super) fn total(costs: u32) -> u32 {
    costs.wrapping_mul(0x0101_0101) >> 24
}
