use super::{Board, Move, Size, Tiles};

/// A lower bound on the moves left. None of them counts the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The rows and columns between each tile and its home, summed.
    Manhattan,
    /// Manhattan distance, plus two moves for each tile that must leave its home row or column
    /// to let others pass. It costs more for a state and leaves far fewer states to search.
    #[default]
    LinearConflict,
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    row: u8,
    column: u8,
}

/// The tables from which both heuristics are read.
#[derive(Clone, Debug)]
pub(super) struct Estimator<T: Tiles> {
    size: Size,
    /// By tile, then by cell. Zero for the blank.
    distance: T::Table<T::Table<u8>>,
    /// By cell.
    place: T::Table<Place>,
    /// By tile. The blank's home is in no row or column.
    home: T::Table<Place>,
    /// By move: how it changes the blank's cell.
    offsets: [isize; 4],
}

impl<T: Tiles> Estimator<T> {
    pub(super) fn new(goal: &Board) -> Self {
        let (size, homes) = (goal.size(), goal.cells_by_tile());
        let mut place = T::table(Place::default());
        for cell in 0..size.cells() {
            place[cell] =
                Place { row: (cell / size.width()) as u8, column: (cell % size.width()) as u8 };
        }
        let mut home = T::table(Place { row: u8::MAX, column: u8::MAX });
        let mut distance = T::table(T::table(0));
        for tile in 1..size.cells() {
            let Place { row, column } = place[homes[tile]];
            home[tile] = Place { row, column };
            for cell in 0..size.cells() {
                distance[tile][cell] =
                    place[cell].row.abs_diff(row) + place[cell].column.abs_diff(column);
            }
        }
        let width = size.width() as isize;
        Self { size, distance, place, home, offsets: [-width, width, -1, 1] }
    }

    pub(super) fn estimate(&self, heuristic: Heuristic, state: &T) -> u32 {
        let manhattan: u32 = (0..self.size.cells())
            .map(|cell| u32::from(self.distance[state.tile(cell)][cell]))
            .sum();
        match heuristic {
            Heuristic::Manhattan => manhattan,
            Heuristic::LinearConflict => {
                let rows = (0..self.size.height() as u8).map(|row| self.row_detours(state, row));
                let columns =
                    (0..self.size.width() as u8).map(|column| self.column_detours(state, column));
                manhattan + rows.chain(columns).sum::<u32>()
            }
        }
    }

    /// The next cell in a direction. A move and its estimate both ask here, so that the compiler
    /// finds the tile once.
    #[inline(always)]
    pub(super) fn beside(&self, cell: usize, towards: Move) -> usize {
        cell.wrapping_add_signed(self.offsets[towards as usize]) % T::CAPACITY
    }

    /// The estimate of `state`, from that of the `parent` one move before it.
    #[inline(always)]
    pub(super) fn update(
        &self,
        heuristic: Heuristic,
        parent: &T,
        estimate: u32,
        towards: Move,
        state: &T,
    ) -> u32 {
        let to = parent.blank();
        let from = self.beside(to, towards);
        let tile = parent.tile(from);
        let distance = &self.distance[tile];
        let estimate = estimate + u32::from(distance[to]) - u32::from(distance[from]);
        match heuristic {
            Heuristic::Manhattan => estimate,
            Heuristic::LinearConflict => {
                let change = self.detour_change(*parent, towards, *state, tile);
                estimate.wrapping_add_signed(change)
            }
        }
    }

    /// A slide keeps the order of the tiles along it. Across it, only the moved tile's home line
    /// can change, and only if the tile enters or leaves that line.
    #[inline(never)] // Inlined, it would crowd the registers of the Manhattan path.
    fn detour_change(&self, parent: T, towards: Move, state: T, tile: usize) -> i32 {
        let (from, to) = (self.place[state.blank()], self.place[parent.blank()]);
        let Place { row, column } = self.home[tile];
        match towards {
            Move::Up | Move::Down if row == from.row || row == to.row => {
                self.row_detours(&state, row) as i32 - self.row_detours(&parent, row) as i32
            }
            Move::Left | Move::Right if column == from.column || column == to.column => {
                self.column_detours(&state, column) as i32
                    - self.column_detours(&parent, column) as i32
            }
            _ => 0,
        }
    }

    #[inline]
    fn row_detours(&self, state: &T, row: u8) -> u32 {
        let width = self.size.width();
        detours((0..width).map(|column| {
            let home = self.home[state.tile(usize::from(row) * width + column)];
            bit_if(home.row == row, home.column)
        }))
    }

    #[inline]
    fn column_detours(&self, state: &T, column: u8) -> u32 {
        let width = self.size.width();
        detours((0..self.size.height()).map(|row| {
            let home = self.home[state.tile(row * width + usize::from(column))];
            bit_if(home.column == column, home.row)
        }))
    }
}

/// A home past the 64th cell of a line is left out, which can only lower the estimate.
#[inline]
fn bit_if(belongs: bool, position: u8) -> u64 {
    u64::from(belongs).unbounded_shl(position.into())
}

/// Two moves for each tile of a line outside a longest run of rising homes. Counting pairs in
/// conflict would overestimate, since one tile stepping aside can settle several.
///
/// Each home is one bit, or zero for a tile that belongs to another line.
#[inline]
fn detours(homes: impl Iterator<Item = u64>) -> u32 {
    // Patience sorting, with the top of each pile as a bit. A tile that starts no pile does
    // not lengthen the run.
    let mut tops = 0_u64;
    let mut moves = 0;
    for home in homes {
        let higher = tops & home.wrapping_neg();
        let covered = higher & higher.wrapping_neg();
        tops ^= covered | home;
        moves += 2 * u32::from(covered != 0);
    }
    moves
}
