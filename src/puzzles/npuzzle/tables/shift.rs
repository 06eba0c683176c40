//! How a move changes the order of a group's tiles, and so its column.
//!
//! Each digit of a column counts the lower tiles after one place. A move across rows takes one
//! tile past a few others, which changes only the digits of those places.

use super::combinatorics::{HALF, SETS, factorial};
use super::partition::MOST_TILES;

static ONES: [u8; SETS] = {
    let (mut ones, mut set) = ([0; SETS], 0);
    while set < SETS {
        ones[set] = set.count_ones() as u8;
        set += 1;
    }
    ones
};

pub(super) const SHIFTS: usize = MOST_TILES * MOST_TILES;

/// The tile at place `from` in the order goes to place `to`, and those between close up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    from: u8,
    to: u8,
}

impl Shift {
    /// The shift when the tile in `cell`, one of `cells`, goes to the free cell `target`.
    #[inline(always)]
    pub(super) fn of_move(cells: u32, cell: u8, target: u8) -> Self {
        // Baseline x86-64 has no instruction that counts bits.
        let before = |cell: u8| {
            let below = (cells & ((1 << cell) - 1)) as usize;
            ONES[below % SETS] + ONES[(below >> HALF) % SETS]
        };
        Self { from: before(cell), to: before(target) - u8::from(cell < target) }
    }

    /// A number below [`SHIFTS`].
    #[inline(always)]
    pub(super) fn number(self) -> usize {
        (usize::from(self.from) * MOST_TILES + usize::from(self.to)) % SHIFTS
    }

    /// Every shift, by number.
    #[inline]
    pub(super) fn all() -> [Self; SHIFTS] {
        std::array::from_fn(|it| Self {
            from: (it / MOST_TILES) as u8,
            to: (it % MOST_TILES) as u8,
        })
    }

    pub(super) fn keeps_order(self) -> bool {
        self.from == self.to
    }
}

/// Picks the digits that a shift changes out of a column, with two multiplications.
#[derive(Clone, Copy, Default)]
struct Window {
    /// Makes the digits from the first changed one on a 32-bit fraction.
    scale: u32,
    /// How many values the changed digits have.
    values: u32,
    first_change: u32,
}

/// Tables that are small enough to stay in the first-level cache.
pub(super) struct Shifter {
    windows: [Window; SHIFTS],
    /// What to add to a column, wrapping, for each value of each window.
    changes: Vec<u16>,
}

impl Shifter {
    /// For shifts by less than `width` places.
    #[inline]
    pub(super) fn new(tiles: usize, width: usize) -> Self {
        let mut changes = vec![0];
        let windows = Shift::all().map(|shift| {
            let (from, to) = (usize::from(shift.from), usize::from(shift.to));
            if from == to || from.max(to) >= tiles || from.abs_diff(to) >= width {
                return Window::default();
            }
            let (period, unit) =
                (factorial(tiles - from.min(to)), factorial(tiles - 1 - from.max(to)));
            let first_change = changes.len() as u32;
            changes.extend((0..period).step_by(unit).map(|column| {
                let places = (from..to).chain((to..from).rev());
                places.fold(column, |it, place| swap(it, tiles - place)).wrapping_sub(column) as u16
            }));
            // Rounding up is exact as long as a column times the period is below 2^32.
            let scale = (1_u64 << 32).div_ceil(period as u64) as u32;
            Window { scale, values: (period / unit) as u32, first_change }
        });
        Self { windows, changes }
    }

    #[inline(always)]
    pub(super) fn apply(&self, shift: Shift, column: u16) -> u16 {
        let Window { scale, values, first_change } = self.windows[shift.number()];
        let value = (u64::from(scale.wrapping_mul(column.into())) * u64::from(values)) >> 32;
        column.wrapping_add(self.changes[first_change as usize + value as usize])
    }
}

/// The column after the first two of the last `left` tiles change places.
#[inline]
fn swap(column: usize, left: usize) -> usize {
    let unit = factorial(left - 2);
    let (first, second) = (column / unit / (left - 1) % left, column / unit % (left - 1));
    let new = if first > second { (second, first - 1) } else { (second + 1, first) };
    column + (new.0 * (left - 1) + new.1) * unit - (first * (left - 1) + second) * unit
}
