//! A Moving AI map, and the steps that each of its cells allows.

/// A column and a row, from 0 at the top left.
pub type Cell = (u16, u16);

/// The four straight steps, then the four diagonal ones.
pub const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// No step leads from one kind to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Land,
    Water,
    Blocked,
}

pub struct Map {
    pub width: u16,
    pub height: u16,
    terrain: Vec<Terrain>,
    /// For each cell, a bit for each of `STEPS` that it allows.
    exits: Vec<u8>,
}

impl Map {
    /// `terrain` lists the cells row by row.
    pub fn new(width: u16, height: u16, terrain: Vec<Terrain>) -> Self {
        let mut map = Self { width, height, terrain, exits: Vec::new() };
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        map.exits = cells.map(|cell| map.find_exits(cell)).collect();
        map
    }

    #[inline]
    pub fn position(&self, (x, y): Cell) -> usize {
        usize::from(y) * usize::from(self.width) + usize::from(x)
    }

    /// All that lies outside the map is blocked.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        let is_inside = cell.0 < self.width && cell.1 < self.height;
        if is_inside { self.terrain[self.position(cell)] } else { Terrain::Blocked }
    }

    #[inline]
    pub fn exits(&self, cell: Cell) -> u8 {
        self.exits[self.position(cell)]
    }

    fn find_exits(&self, cell: Cell) -> u8 {
        let here = self.terrain(cell);
        let is_open = |step| here != Terrain::Blocked && self.terrain(moved(cell, step)) == here;
        let cuts_no_corner = |(dx, dy)| is_open((dx, dy)) && is_open((dx, 0)) && is_open((0, dy));
        STEPS.iter().rfold(0, |exits, &step| exits << 1 | u8::from(cuts_no_corner(step)))
    }
}

/// A step off the top or the left wraps round to a cell outside any map.
#[inline]
pub fn moved((x, y): Cell, (dx, dy): (i16, i16)) -> Cell {
    (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
}
