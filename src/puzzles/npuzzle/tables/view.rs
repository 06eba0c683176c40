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

/// The tile in `cell` goes into the blank. Unless it `changes_row`, it passes no other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slide {
    pub(super) cell: u8,
    pub(super) changes_row: bool,
}

/// One view of up to four children, and the entry that has changed in each.
///
/// The fields lie apart because a view that is written in halves and read whole stalls the
/// processor.
#[derive(Default)]
pub(super) struct Children {
    groups: [u64; 4],
    columns: [u64; 4],
    changed_group: [u8; 4],
    index: [u32; 4],
}

impl View {
    /// Returns the view of `tiles`, and its costs with a byte for each group.
    #[inline]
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
}

impl Children {
    /// Makes child `at`, and starts loading its entry.
    /// `board` has a bit for each cell.
    #[inline(always)]
    pub(super) fn slide(
        &mut self,
        at: usize,
        parent: View,
        Slide { cell, changes_row }: Slide,
        board: u32,
        tables: &[Table],
    ) {
        let (View { groups, columns }, blank) = (parent, parent.blank());
        let bits = groups >> cell & BOTH_HALVES;
        let group = (bits | bits >> 31) as usize % 4;
        let table = &tables[group];
        let matches = groups ^ COMPLEMENTS[group];
        let others = (matches & matches >> 32) as u32 & board & !(1 << blank);
        let old = (columns >> (16 * group)) as u16;
        let new = match changes_row {
            true => table.ranking.shift(Shift::of_move(others, cell, blank), old),
            false => old,
        };
        let ends = 1 << cell | 1 << blank;
        let index = table.ranking.index(others ^ ends, new);
        table.costs.prefetch(index);
        self.groups[at] = groups ^ (bits * u64::from(ends)) ^ u64::from(blank ^ cell) << MOST_CELLS;
        self.columns[at] = columns ^ u64::from(old ^ new) << (16 * group);
        (self.changed_group[at], self.index[at]) = (group as u8, index as u32);
    }

    #[inline(always)]
    pub(super) fn view(&self, at: usize) -> View {
        View { groups: self.groups[at], columns: self.columns[at] }
    }

    /// A child's costs, from those of its parent.
    #[inline(always)]
    pub(super) fn costs(&self, at: usize, before: u32, tables: &[Table]) -> u32 {
        let group = usize::from(self.changed_group[at]);
        let cost = tables[group].costs.as_bytes()[self.index[at] as usize];
        before & !(0xFF << (8 * group)) | u32::from(cost) << (8 * group)
    }
}

/// Adds up a view's costs. A sum past 255 wraps to less, and so is still a lower bound.
#[inline(always)]
pub(super) fn total(costs: u32) -> u32 {
    costs.wrapping_mul(0x0101_0101) >> 24
}
