//! Propagation: sweeps over all nine digits at once, with no branch inside a sweep.
//!
//! A triad is the three cells that a box shares with a line. Within a band, a digit takes one triad
//! in each row and each box: a permutation of a 3×3 matrix. Dropping the triads that are in no such
//! permutation, across and down, covers locked candidates and clears a placed digit's box and
//! column. That leaves only rows to be searched for singles.
//!
//! Nothing here is a closure, which would not be compiled with its caller's vector instructions.

use super::board::{ALL, BAND, Board};
use super::lanes::Lanes;

const ROW: u32 = 0o777;
const ROW_STARTS: u32 = 0o001_001_001;
const ROW_ENDS: u32 = ROW_STARTS << 8;
const TRIAD_STARTS: u32 = 0o111_111_111;

/// Digits in pairs.
pub(super) type Digits<V> = [V; 5];

#[inline(always)]
pub(super) fn load<V: Lanes>(boards: &[Board; 10]) -> Digits<V> {
    let mut digits = [V::splat(0); 5];
    for (vector, pair) in digits.iter_mut().zip(boards.as_chunks().0) {
        *vector = V::load(*pair);
    }
    digits
}

/// The cells with several digits, and those with just two.
#[inline(always)]
pub(super) fn open_cells<V: Lanes>(digits: &Digits<V>) -> (Board, Board) {
    let [mut once, mut twice, mut thrice] = [V::splat(0); 3];
    for &vector in digits {
        thrice = thrice.or(twice.and(vector));
        twice = twice.or(once.and(vector));
        once = once.or(vector);
    }
    let thrice = thrice.or(twice.and(once.swap_boards()));
    let open = twice.or(twice.swap_boards()).or(once.and(once.swap_boards()));
    (open.store()[0], open.without(thrice.or(thrice.swap_boards())).store()[0])
}

/// Writes what is left of `digits` to `boards`. At a contradiction it only returns `false`.
#[inline(always)]
pub(super) fn propagate<V: Lanes>(mut digits: Digits<V>, boards: &mut [Board; 10]) -> bool {
    let (once, twice) = tally(&digits);
    let mut singles = once.without(twice);
    loop {
        for vector in &mut digits {
            let naked = vector.and(singles);
            *vector = vector.without(rows_of(naked)).or(naked);
        }
        let [a, b, c, d, e] = &mut digits;
        match_across([a, b, c]);
        match_across([d, e]);
        match_down([a, b, c]);
        match_down([d, e]);
        let placed = claim_row_singles(&mut digits);
        let (once, twice) = tally(&digits);
        // An empty cell, two digits that need one cell, or two cells of a row that need one digit.
        let broken =
            V::load([ALL; 2]).without(once).or(placed.and(twice)).or(singles.without(placed));
        if !broken.or(empty_bands(&digits)).is_zero() {
            return false;
        }
        let before = std::mem::replace(&mut singles, once.without(twice));
        // A sweep that settles no cell is seldom followed by one that does.
        if singles.xor(before).is_zero() {
            break;
        }
    }
    for (vector, pair) in digits.iter().zip(boards.as_chunks_mut().0) {
        *pair = vector.store();
    }
    true
}

/// The cells with at least one digit, and with at least two.
#[inline(always)]
fn tally<V: Lanes>(&[a, b, c, d, e]: &Digits<V>) -> (V, V) {
    let (left, right) = (a.or(b), c.or(d));
    let twice = a.and(b).or(c.and(d)).or(left.and(right)).or(left.or(right).and(e));
    let once = left.or(right).or(e);
    let other = once.swap_boards();
    (once.or(other), twice.or(twice.swap_boards()).or(once.and(other)))
}

/// Not zero if some digit has no place in some band.
#[inline(always)]
fn empty_bands<V: Lanes>(&[a, b, c, d, e]: &Digits<V>) -> V {
    let least = a.min(b).min(c.min(d)).min(e.or(V::load([[0; 4], ALL])));
    least.sub(V::splat(1)).and(V::load([[!BAND, !BAND, !BAND, 0]; 2]))
}

/// Every row that has one of `cells`.
#[inline(always)]
fn rows_of<V: Lanes>(cells: V) -> V {
    let low = ROW_ENDS - ROW_STARTS;
    fill_rows(cells.mask(low).add(V::splat(low)).or(cells))
}

/// Every row whose last cell is in `cells`.
#[inline(always)]
fn fill_rows<V: Lanes>(cells: V) -> V {
    let ends = cells.mask(ROW_ENDS);
    ends.shl(1).sub(ends.shr(8))
}

/// Where a row has one place for a digit, clears the other digits from it. Returns those cells.
#[inline(always)]
fn claim_row_singles<V: Lanes>(digits: &mut Digits<V>) -> V {
    let (mut own, mut placed) = (*digits, V::splat(0));
    for vector in &mut own {
        // An empty row borrows from the next, but then the state has no solution to lose.
        let extra = vector.and(vector.sub(V::splat(ROW_STARTS)));
        *vector = vector.without(fill_rows(extra.shr(1).add(V::splat(ROW_ENDS - ROW_STARTS))));
        placed = placed.or(*vector);
    }
    placed = placed.or(placed.swap_boards());
    for (vector, own) in digits.iter_mut().zip(own) {
        *vector = vector.without(placed).or(own);
    }
    placed
}

/// Matches rows with boxes. A triad needs one bit of its three, so three vectors share the work.
#[inline(always)]
fn match_across<V: Lanes, const N: usize>(mut vectors: [&mut V; N]) {
    let mut triads = V::splat(0);
    for (at, cells) in vectors.iter().enumerate() {
        let held = cells.or(cells.shr(1)).or(cells.shr(2)).mask(TRIAD_STARTS);
        triads = triads.or(held.shl(at as u32));
    }
    let (next, last) = rotations(triads, 3, ROW_STARTS * 7);
    let possible = next_row(next.and(next_row(last)).or(last.and(next_row(next))));
    for (at, cells) in vectors.iter_mut().enumerate() {
        let starts = possible.shr(at as u32).mask(TRIAD_STARTS);
        **cells = cells.and(starts.shl(3).sub(starts));
    }
}

/// Matches columns with boxes. A band's columns need nine bits, so three vectors share the work.
#[inline(always)]
fn match_down<V: Lanes, const N: usize>(mut vectors: [&mut V; N]) {
    let mut triads = V::splat(0);
    for (at, cells) in vectors.iter().enumerate() {
        triads = triads.or(cells.or(cells.shr(9)).or(cells.shr(18)).mask(ROW).shl(9 * at as u32));
    }
    let (next, last) = rotations(triads, 1, TRIAD_STARTS);
    let possible = next.and(last.next_band()).or(last.and(next.next_band())).next_band();
    for (at, cells) in vectors.iter_mut().enumerate() {
        let columns = possible.shr(9 * at as u32).mask(ROW);
        **cells = cells.and(columns.or(columns.shl(9)).or(columns.shl(18)));
    }
}

/// Rotates each group of three fields by one field, and by two. `first` masks the first fields.
#[inline(always)]
fn rotations<V: Lanes>(bits: V, width: u32, first: u32) -> (V, V) {
    let third = first << (2 * width);
    (
        bits.shr(width).mask(BAND & !third).or(bits.shl(2 * width).mask(third)),
        bits.shr(2 * width).mask(first).or(bits.shl(width).mask(BAND & !first)),
    )
}

/// Gives each row the bits of the next. `bits` must be clean, but the result has litter above the
/// band.
#[inline(always)]
fn next_row<V: Lanes>(bits: V) -> V {
    bits.shr(9).or(bits.shl(18))
}
