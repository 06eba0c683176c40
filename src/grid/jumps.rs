//! Jump point search (Harabor and Grastien, 2011), over rows of bits.
//!
//! Where all open cells cost the same, most routes have equally cheap twins. Only the twin that
//! moves diagonally as early as it can is followed; with four moves it moves vertically first. Such
//! a route leaves a straight line only just past the end of a wall. Those places are the jump
//! points, and nothing between them is stored.

use std::hint::select_unpredictable;

use super::geometry::{Cell, DIRECTIONS, Direction, Moves, direction, moved, steps_between};
use super::terrain::Terrain;

/// For each straight direction, a bit for each cell at which a scan stops: a wall or a jump point.
/// The bits are laid out so that the scan always runs upwards.
#[derive(Clone)]
pub(super) struct Stops([Vec<u64>; 4]);

/// Which of [`Stops`] serves a straight direction, and the bit of `cell` there.
#[inline(always)]
fn place(terrain: &Terrain, (x, y): Cell, (dx, dy): Direction) -> (usize, usize) {
    let by_columns = (x + 1) as usize * (terrain.height as usize + 2) + (y + 1) as usize;
    let forwards = select_unpredictable(dy == 0, terrain.index((x, y)), by_columns);
    let bit = select_unpredictable(dx + dy > 0, forwards, terrain.costs.len() - 1 - forwards);
    (usize::from(dy != 0) + 2 * usize::from(dx + dy < 0), bit)
}

/// Tells whether a wall on that `side` has just ended, for a unit that comes to `cell`.
#[inline(always)]
fn is_forced(terrain: &Terrain, cell: Cell, heading: Direction, side: Direction) -> bool {
    let beside = moved(cell, side, 1);
    terrain.is_open(beside) & !terrain.is_open(moved(beside, heading, -1))
}

impl Stops {
    #[inline]
    pub(super) fn new(terrain: &Terrain) -> Self {
        let mut stops =
            Self(std::array::from_fn(|_| vec![u64::MAX; terrain.costs.len().div_ceil(64)]));
        for y in 0..terrain.height {
            for x in 0..terrain.width {
                stops.update(terrain, (x, y));
            }
        }
        stops
    }

    /// Follows the opening or closing of `cell`.
    #[inline]
    pub(super) fn update_around(&mut self, terrain: &Terrain, cell: Cell) {
        let around = DIRECTIONS.iter().map(|&step| moved(cell, step, 1)).chain([cell]);
        around.filter(|&cell| terrain.contains(cell)).for_each(|cell| self.update(terrain, cell));
    }

    #[inline]
    fn update(&mut self, terrain: &Terrain, cell: Cell) {
        for &(dx, dy) in &DIRECTIONS[..4] {
            let stops = !terrain.is_open(cell)
                | is_forced(terrain, cell, (dx, dy), (dy, dx))
                | is_forced(terrain, cell, (dx, dy), (-dy, -dx));
            let (which, bit) = place(terrain, cell, (dx, dy));
            let word = &mut self.0[which][bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(stops) << (bit % 64);
        }
    }
}

/// The bit of a direction among a cell's exits.
#[inline(always)]
fn exit((dx, dy): Direction) -> u8 {
    const BITS: [u8; 16] = [64, 8, 128, 0, 4, 0, 1, 0, 32, 2, 16, 0, 0, 0, 0, 0];
    BITS[(4 * dy + dx + 5) as usize % 16]
}

/// This many ends are gathered before they are visited.
const BATCH: usize = 16;

/// Finds the jumps out of one cell, and shows `visit` where each ends.
///
/// Whether a scan ends in a wall cannot be predicted, so ends are gathered without a branch.
pub(super) struct Jumper<'a, F> {
    terrain: &'a Terrain,
    stops: &'a Stops,
    goal: Cell,
    visit: F,
    ends: [Cell; BATCH],
    count: usize,
}

impl<'a, F: FnMut(Cell)> Jumper<'a, F> {
    #[inline(always)]
    pub(super) fn new(terrain: &'a Terrain, stops: &'a Stops, goal: Cell, visit: F) -> Self {
        Self { terrain, stops, goal, visit, ends: [(0, 0); BATCH], count: 0 }
    }

    #[inline(always)]
    pub(super) fn jump_from(&mut self, cell: Cell, parent: Option<Cell>) {
        let exits = self.terrain.exits(cell);
        let wanted = exits & parent.map_or(u8::MAX, |parent| self.onward(cell, parent, exits));
        let (mut scans, mut sweeps) = match self.terrain.moves {
            Moves::Four => (wanted & 0b0101, wanted & 0b1010),
            Moves::Eight => (wanted & 0xF, wanted & 0xF0),
        };
        while scans != 0 {
            self.scan(cell, DIRECTIONS[scans.trailing_zeros() as usize]);
            scans &= scans - 1;
        }
        while sweeps != 0 {
            self.sweep(cell, DIRECTIONS[sweeps.trailing_zeros() as usize]);
            sweeps &= sweeps - 1;
        }
        self.flush();
    }

    /// The directions in which a route from `parent` may go on.
    #[inline(always)]
    fn onward(&self, cell: Cell, parent: Cell, exits: u8) -> u8 {
        let bend = self.terrain.moves.bend(parent, cell);
        if bend == cell {
            let (dx, dy) = direction(parent, cell);
            let beside = if dx == 0 { exit((1, 0)) | exit((-1, 0)) } else { exit((dx, 0)) };
            return beside | exit((0, dy)) | exit((dx, dy));
        }
        let (dx, dy) = direction(bend, cell);
        let turn = |(x, y): Direction| {
            let is_forced = exits & exit((x - dx, y - dy)) == 0;
            u8::from(is_forced) * (exit((x, y)) | exit((x + dx, y + dy)))
        };
        exit((dx, dy)) | turn((dy, dx)) | turn((-dy, -dx))
    }

    #[inline(always)]
    fn gather(&mut self, end: Cell, is_wanted: bool) {
        self.ends[self.count % BATCH] = end;
        self.count += usize::from(is_wanted);
    }

    #[inline]
    fn flush(&mut self) {
        let count = std::mem::take(&mut self.count);
        self.ends[..count].iter().for_each(|&end| (self.visit)(end));
    }

    /// Runs straight on to the goal or a jump point. A line that ends at a wall leads nowhere.
    #[inline(always)]
    fn scan(&mut self, cell: Cell, heading: Direction) {
        let (which, bit) = place(self.terrain, cell, heading);
        let (words, mut next) = (&self.stops.0[which], bit + 1);
        let mut word = words[next / 64] >> (next % 64);
        while word == 0 {
            next = (next / 64 + 1) * 64;
            word = words[next / 64];
        }
        let steps = next + word.trailing_zeros() as usize - bit;
        let to_goal = place(self.terrain, self.goal, heading).1.wrapping_sub(bit);
        let end = moved(cell, heading, steps.min(to_goal) as i32);
        self.gather(end, self.terrain.is_open(end));
    }

    /// Moves diagonally, or with four moves vertically, and scans the two lines that branch off at
    /// each cell. The first step is known to be open.
    ///
    /// It stops to leave the rest to A* where it would pass the goal, and soon if it leads away. A
    /// short query on open ground would otherwise sweep the whole map.
    #[inline(always)]
    fn sweep(&mut self, mut cell: Cell, (dx, dy): Direction) {
        let (across, down) = ((self.goal.0 - cell.0) * dx, (self.goal.1 - cell.1) * dy);
        let towards = if dx == 0 { down } else { across.min(down) };
        let mut left = if towards > 0 { towards } else { 2 + steps_between(cell, self.goal) / 4 };
        loop {
            if self.count > BATCH - 2 {
                self.flush();
            }
            (cell, left) = (moved(cell, (dx, dy), 1), left - 1);
            if left == 0 {
                return self.gather(cell, true);
            } else if dx == 0 {
                self.scan(cell, (1, 0));
                self.scan(cell, (-1, 0));
            } else {
                self.scan(cell, (dx, 0));
                self.scan(cell, (0, dy));
            }
            if self.terrain.exits(cell) & exit((dx, dy)) == 0 {
                return;
            }
        }
    }
}
