//! Jump point search (Harabor and Grastien, 2011), over rows of bits.
//!
//! Where all open cells cost the same, most routes have equally cheap twins. Only the twin that
//! moves diagonally as early as it can is followed; with four moves it moves vertically first. Such
//! a route leaves a straight line only just past the end of a wall. Those places are the jump
//! points, and nothing between them is stored.

use super::geometry::{Cell, DIRECTIONS, Direction, Moves, direction, moved, steps_between};
use super::terrain::Terrain;

/// For each straight direction, a bit for each cell at which a scan stops: a wall or a jump point.
/// The bits are laid out so that the scan always runs upwards.
#[derive(Clone)]
pub(super) struct Stops([Vec<u64>; 4]);

/// Which of [`Stops`] serves a straight direction, and the bit of `cell` there.
#[inline(always)]
fn place(terrain: &Terrain, (x, y): Cell, (dx, dy): Direction) -> (usize, usize) {
    let (axis, forwards) = match dy {
        0 => (0, terrain.index((x, y))),
        _ => (1, (x + 1) as usize * (terrain.height as usize + 2) + (y + 1) as usize),
    };
    if dx + dy > 0 { (axis, forwards) } else { (axis + 2, terrain.costs.len() - 1 - forwards) }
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

/// Finds the jumps out of one cell, and shows `visit` where each ends.
pub(super) struct Jumper<'a, F> {
    pub(super) terrain: &'a Terrain,
    pub(super) stops: &'a Stops,
    pub(super) goal: Cell,
    pub(super) visit: F,
}

impl<F: FnMut(Cell)> Jumper<'_, F> {
    #[inline]
    pub(super) fn start_at(&mut self, cell: Cell) {
        let (scans, sweeps): (&[Direction], &[Direction]) = match self.terrain.moves {
            Moves::Four => (&[(1, 0), (-1, 0)], &[(0, 1), (0, -1)]),
            Moves::Eight => DIRECTIONS.split_at(4),
        };
        scans.iter().for_each(|&heading| self.scan(cell, heading));
        sweeps.iter().for_each(|&heading| self.sweep(cell, heading));
    }

    #[inline]
    pub(super) fn go_on(&mut self, cell: Cell, parent: Cell) {
        let moves = self.terrain.moves;
        let bend = moves.bend(parent, cell);
        if bend == cell {
            let heading = direction(parent, cell);
            self.scan_beside(cell, heading);
            return self.sweep(cell, heading);
        }
        let (dx, dy) = direction(bend, cell);
        self.scan(cell, (dx, dy));
        for side in [(dy, dx), (-dy, -dx)] {
            if is_forced(self.terrain, cell, (dx, dy), side) {
                if moves == Moves::Eight {
                    self.scan(cell, side);
                }
                self.sweep(
                    cell,
                    if moves == Moves::Eight { (dx + side.0, dy + side.1) } else { side },
                );
            }
        }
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
        if self.terrain.is_open(end) {
            (self.visit)(end);
        }
    }

    /// Scans the two lines that branch off a sweep.
    #[inline(always)]
    fn scan_beside(&mut self, cell: Cell, (dx, dy): Direction) {
        if dx == 0 {
            self.scan(cell, (1, 0));
            self.scan(cell, (-1, 0));
        } else {
            self.scan(cell, (dx, 0));
            self.scan(cell, (0, dy));
        }
    }

    /// Moves diagonally, or with four moves vertically, and scans from each cell on the way.
    ///
    /// It stops to leave the rest to A* where it would pass the goal, and soon if it leads away. A
    /// short query on open ground would otherwise sweep the whole map.
    #[inline]
    fn sweep(&mut self, mut cell: Cell, (dx, dy): Direction) {
        let (across, down) = ((self.goal.0 - cell.0) * dx, (self.goal.1 - cell.1) * dy);
        let towards = if dx == 0 { down } else { across.min(down) };
        let mut left = if towards > 0 { towards } else { 2 + steps_between(cell, self.goal) / 4 };
        loop {
            let (next, terrain) = (moved(cell, (dx, dy), 1), self.terrain);
            if !(terrain.is_open(next)
                & terrain.is_open((next.0, cell.1))
                & terrain.is_open((cell.0, next.1)))
            {
                return;
            }
            (cell, left) = (next, left - 1);
            if left == 0 {
                return (self.visit)(cell);
            }
            self.scan_beside(cell, (dx, dy));
        }
    }
}
