//! Which tiles share a table. Tiles are numbered for the goal with the blank first.

use super::super::Size;
use super::combinatorics::{choose, factorial};

/// What a search state has room for.
pub(super) const MOST_GROUPS: usize = 4;
/// A column must fit 16 bits.
pub(super) const MOST_TILES: usize = 8;

/// Every tile once, in groups of rising numbers. The largest group is first.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Partition {
    pub(super) size: Size,
    pub(super) groups: Vec<Vec<u8>>,
}

impl Partition {
    /// The choices for `size`, from the largest tables to the smallest.
    #[inline]
    pub(super) fn all(size: Size) -> Vec<Self> {
        let tiles = size.cells() - 1;
        let limits = (tiles.div_ceil(MOST_GROUPS)..=MOST_TILES).rev();
        let mut all: Vec<_> = limits.map(|most| Self::with_groups_up_to(size, most)).collect();
        all.dedup();
        all
    }

    /// Tiles whose homes are close get in each other's way most, so groups are compact.
    #[inline]
    fn with_groups_up_to(size: Size, most: usize) -> Self {
        let known: &[&[u8]] = match (size.width(), size.height(), most) {
            (4, 4, 7) => &[&[1, 2, 3, 4, 5, 6, 7], &[9, 10, 11, 13, 14, 15], &[8, 12]],
            (4, 4, 6) => &[&[4, 5, 8, 9, 12, 13], &[6, 7, 10, 11, 14, 15], &[1, 2, 3]],
            (4, 4, 5) => &[&[1, 2, 3, 6, 7], &[4, 5, 8, 9, 12], &[10, 11, 13, 14, 15]],
            (4, 4, 4) => &[&[2, 3, 6, 7], &[8, 9, 12, 13], &[10, 11, 14, 15], &[1, 4, 5]],
            // Korf and Felner's.
            (5, 5, _) => &[
                &[1, 2, 5, 6, 7, 12],
                &[3, 4, 8, 9, 13, 14],
                &[10, 11, 15, 16, 20, 21],
                &[17, 18, 19, 22, 23, 24],
            ],
            _ => return Self::in_bands(size, most),
        };
        Self { size, groups: known.iter().map(|group| group.to_vec()).collect() }
    }

    /// Cuts the board across its longer side into groups of nearly equal size.
    #[inline]
    fn in_bands(size: Size, most: usize) -> Self {
        let mut tiles: Vec<u8> = (1..size.cells() as u8).collect();
        if size.width() > size.height() {
            tiles.sort_by_key(|&tile| usize::from(tile) % size.width());
        }
        let take = |left: usize| {
            let mut group = tiles.split_off(tiles.len() - tiles.len().div_ceil(left));
            group.sort_unstable();
            group
        };
        Self { size, groups: (1..=(size.cells() - 1).div_ceil(most)).rev().map(take).collect() }
    }

    #[inline]
    pub(super) fn entries(&self, group: &[u8]) -> usize {
        choose(self.size.cells(), group.len()).saturating_mul(factorial(group.len()))
    }

    /// The memory of the finished tables.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.groups.iter().map(|group| self.entries(group)).fold(0, usize::saturating_add)
    }

    /// Enough memory to build them: the largest table's sets of bits and its graph come on top.
    #[inline]
    pub(super) fn bytes_to_build(&self) -> usize {
        let (cells, tiles) = (self.size.cells(), self.groups[0].len());
        // The blank has more regions, on average, the more crowded or narrow the board is.
        let is_narrow = self.size.width().min(self.size.height()) == 2;
        let regions = 2 + usize::from(is_narrow) + usize::from(2 * tiles >= cells - 2);
        let per_row = regions * (3 * factorial(tiles) / 8 + 100) + 100 * tiles;
        self.bytes().saturating_add(choose(cells, tiles).saturating_mul(per_row))
    }

    /// What a group's file says it was built for. A change to the ranking needs a new label.
    #[inline]
    pub(super) fn label(&self, group: &[u8]) -> String {
        let tiles: Vec<_> = group.iter().map(u8::to_string).collect();
        format!("npuzzle-{}-tiles-{}", self.size, tiles.join("-"))
    }
}
