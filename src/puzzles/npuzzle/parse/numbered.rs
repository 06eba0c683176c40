//! Boards as Korf published them: one a line, with a number first, the optimal length last, or
//! both.

use std::collections::BTreeMap;

use super::super::Size;
use super::row::Row;

/// The cells of a board, and how many numbers stand before and after them.
type Layout = (usize, usize, usize);

/// Drops those numbers, if more lines are boards in one such layout than in any other or in none.
#[inline]
pub(super) fn strip_numbers(rows: &mut [Row], size: Option<Size>) {
    let mut votes: BTreeMap<Option<Layout>, usize> = BTreeMap::new();
    for row in rows.iter().filter(|row| row.numbers.len() >= 9) {
        let mut vote = |layout| *votes.entry(layout).or_default() += 1;
        // A number first may happen to be the next tile, so that the line is a longer board too.
        if is_permutation(&row.numbers) {
            vote(None);
        }
        for (before, after) in [(1, 0), (0, 1), (1, 1)] {
            let tiles = &row.numbers[before..row.numbers.len() - after];
            let cells = tiles.len();
            let fits = size.map_or(cells.isqrt().pow(2) == cells, |size| size.cells() == cells);
            if fits && is_permutation(tiles) {
                vote(Some((cells, before, after)));
            }
        }
    }
    let most = votes.values().copied().max().unwrap_or(0);
    let winners: Vec<_> = votes.into_iter().filter(|vote| vote.1 == most).collect();
    let [(Some((cells, before, after)), _)] = winners[..] else { return };
    // One small board with a number too many is more likely a slip, and wide rows make a grid.
    if cells < 16 && (most < 2 || most * 2 <= rows.len()) {
        return;
    }
    for row in rows.iter_mut().filter(|row| row.numbers.len() == before + cells + after) {
        row.numbers.truncate(before + cells);
        row.numbers.drain(..before);
        row.stands_alone = true;
    }
}

#[inline]
fn is_permutation(numbers: &[u32]) -> bool {
    let mut is_seen = [false; Size::MAX_CELLS];
    let Some(is_seen) = is_seen.get_mut(..numbers.len()) else { return false };
    numbers
        .iter()
        .all(|&tile| is_seen.get_mut(tile as usize).is_some_and(|it| !std::mem::replace(it, true)))
}
