//! Rows, columns and boxes.

use super::Size;

/// The cells of each row, then of each column, then of each box.
type Table = [[[u8; 16]; 16]; 3];

static TABLES: [Table; 3] = [table(2), table(3), table(4)];

#[inline]
const fn table(box_side: usize) -> Table {
    let side = box_side * box_side;
    let mut table = [[[0; 16]; 16]; 3];
    let mut cell = 0;
    while cell < side * side {
        let (row, column) = (cell / side, cell % side);
        let in_box = row % box_side * box_side + column % box_side;
        table[0][row][column] = cell as u8;
        table[1][column][row] = cell as u8;
        table[2][row / box_side * box_side + column / box_side][in_box] = cell as u8;
        cell += 1;
    }
    table
}

impl Size {
    pub(super) const ROWS: usize = 0;
    pub(super) const COLUMNS: usize = 1;
    pub(super) const BOXES: usize = 2;

    pub(super) fn unit(self, kind: usize, index: usize) -> &'static [u8] {
        &TABLES[self.box_side() - 2][kind][index][..self.side()]
    }

    #[inline]
    pub(super) fn units(self) -> impl Iterator<Item = &'static [u8]> {
        (0..3).flat_map(move |kind| (0..self.side()).map(move |index| self.unit(kind, index)))
    }

    /// The cells of the row, column and box of `cell`, with repeats and `cell` itself.
    #[inline]
    pub(super) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column, box_side) = (cell / self.side(), cell % self.side(), self.box_side());
        let square = row / box_side * box_side + column / box_side;
        let units = [(Self::ROWS, row), (Self::COLUMNS, column), (Self::BOXES, square)];
        units.into_iter().flat_map(move |(kind, at)| self.unit(kind, at)).map(|&cell| cell.into())
    }
}

/// Tells whether each unit, taken alone, can give its cells different digits.
///
/// Three digits with two cells between them escape every rule about singles, and on a sparse grid
/// a search could try millions of fillings elsewhere before it came to them.
#[inline]
pub(super) fn can_be_filled(size: Size, candidates: &[u16]) -> bool {
    size.units().all(|unit| {
        let mut matching = Matching { candidates, holders: [0; 16], taken: 0, tried: 0 };
        unit.iter().all(|&cell| {
            matching.tried = 0;
            matching.augment(cell)
        })
    })
}

/// Kuhn's bipartite matching of cells to digits.
struct Matching<'a> {
    candidates: &'a [u16],
    holders: [u8; 16],
    taken: u16,
    tried: u16,
}

impl Matching<'_> {
    #[inline]
    fn augment(&mut self, cell: u8) -> bool {
        loop {
            let open = self.candidates[usize::from(cell)] & !self.tried;
            if open == 0 {
                return false;
            }
            let free = open & !self.taken;
            let digit = if free == 0 { open } else { free }.trailing_zeros() as usize;
            self.tried |= 1 << digit;
            if free != 0 || self.augment(self.holders[digit]) {
                self.taken |= 1 << digit;
                self.holders[digit] = cell;
                return true;
            }
        }
    }
}
