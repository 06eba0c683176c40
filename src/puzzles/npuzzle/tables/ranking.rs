//! Numbers the placements of a few tiles: a row for the cells, a column for the tiles' order.
//!
//! A move along a row keeps the order. A move across rows takes one tile past a few others.

/// A set of cells is looked up in two halves of this many bits.
const HALF: u32 = 13;
const SETS: usize = 1 << HALF;

static ONES: [u8; SETS] = {
    let (mut ones, mut set) = ([0; SETS], 0);
    while set < SETS {
        ones[set] = set.count_ones() as u8;
        set += 1;
    }
    ones
};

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

    pub(super) fn keeps_order(self) -> bool {
        self.from == self.to
    }
}

/// Rows rise with the set of cells read as a binary number. Columns are in dictionary order.
pub(super) struct Ranking {
    tiles: usize,
    columns: usize,
    /// By high half: the row of the first set that has it.
    first_rows: Box<[u32; SETS]>,
    /// By a shift's `from`, then its `to`, then the column before it.
    shifted: Vec<u16>,
}

impl Ranking {
    /// For up to 8 tiles.
    pub(super) fn new(tiles: usize) -> Self {
        let (mut first_rows, mut row) = (Box::new([0; SETS]), 0);
        for (high, first) in first_rows.iter_mut().enumerate() {
            *first = row;
            let low_cells = tiles.checked_sub(high.count_ones() as usize);
            row += low_cells.map_or(0, |count| choose(HALF as usize, count) as u32);
        }
        let columns = factorial(tiles);
        let swaps: Vec<_> = (1..tiles).map(|place| swapped(tiles, place - 1)).collect();
        let mut shifted = Vec::with_capacity(tiles * tiles * columns);
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            let start = shifted.len();
            shifted.extend(0..columns as u16);
            for place in (from..to).chain((to..from).rev()) {
                shifted[start..].iter_mut().for_each(|it| *it = swaps[place][usize::from(*it)]);
            }
        }
        Self { tiles, columns, first_rows, shifted }
    }

    /// The memory that [`new`](Self::new) takes.
    pub(super) fn bytes(tiles: usize) -> usize {
        size_of::<[u32; SETS]>() + tiles * tiles * factorial(tiles) * size_of::<u16>()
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

    #[inline]
    pub(super) fn map(&self, shift: Shift) -> &[u16] {
        &self.shifted[self.map_start(shift)..][..self.columns]
    }

    #[inline(always)]
    pub(super) fn shift(&self, shift: Shift, column: u16) -> u16 {
        self.shifted[self.map_start(shift) + usize::from(column)]
    }

    #[inline(always)]
    fn map_start(&self, shift: Shift) -> usize {
        (usize::from(shift.from) * self.tiles + usize::from(shift.to)) * self.columns
    }
}

/// The column of these tiles, listed cell by cell.
pub(super) fn column(order: &[u8]) -> u16 {
    order.iter().enumerate().fold(0, |rank, (place, tile)| {
        let lower_after = order[place..].iter().filter(|&later| later < tile).count();
        rank * (order.len() - place) + lower_after
    }) as u16
}

/// By column, the column after the tiles at `place` and `place + 1` swap. Each digit of a column
/// counts the lower tiles after a place, so only two digits change.
fn swapped(tiles: usize, place: usize) -> Vec<u16> {
    let (left, unit) = (tiles - place, factorial(tiles - place - 2));
    let swap = |column: usize| {
        let (first, second) = (column / unit / (left - 1) % left, column / unit % (left - 1));
        let new = if first > second { (second, first - 1) } else { (second + 1, first) };
        column + (new.0 * (left - 1) + new.1) * unit - (first * (left - 1) + second) * unit
    };
    (0..factorial(tiles)).map(|column| swap(column) as u16).collect()
}

pub(super) fn factorial(count: usize) -> usize {
    (1..=count).product()
}

pub(super) fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}
