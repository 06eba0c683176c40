//! What each cell costs, and the steps that follow from that.

use super::error::GridError;
use super::geometry::{Cell, DIRECTIONS, MOST_CELLS, Moves, moved};

#[derive(Clone)]
pub(super) struct Terrain {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) moves: Moves,
    /// Row by row, inside a border of walls, so that no step needs a check of its own.
    pub(super) costs: Vec<u8>,
    /// For each cell, a bit for each of [`DIRECTIONS`] in which eight moves can leave it.
    exits: Vec<u8>,
    /// How many cells have each cost.
    counts: Box<[u32; 256]>,
    /// The lowest and the highest cost of an open cell.
    pub(super) least: u8,
    greatest: u8,
}

impl Terrain {
    #[inline]
    pub(super) fn new(
        width: u32,
        height: u32,
        moves: Moves,
        mut cost: impl FnMut(Cell) -> u8,
    ) -> Result<Self, GridError> {
        if u64::from(width.max(1)) * u64::from(height.max(1)) > MOST_CELLS {
            return Err(GridError::TooLarge { width, height });
        }
        let costs = vec![0; (width as usize + 2) * (height as usize + 2)];
        let (width, height, counts) = (width as i32, height as i32, Box::new([0; 256]));
        let exits = costs.clone();
        let mut terrain =
            Self { width, height, moves, costs, exits, counts, least: 1, greatest: 1 };
        for y in 0..height {
            for x in 0..width {
                let (index, cost) = (terrain.index((x, y)), cost((x, y)));
                terrain.costs[index] = cost;
                terrain.counts[usize::from(cost)] += 1;
            }
        }
        for y in 0..height {
            (0..width).for_each(|x| terrain.find_exits((x, y)));
        }
        terrain.find_extremes();
        Ok(terrain)
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.width as usize + 2
    }

    /// For a cell of the map or its border.
    #[inline]
    pub(super) fn index(&self, (x, y): Cell) -> usize {
        (y + 1) as usize * self.stride() + (x + 1) as usize
    }

    /// For a cell of the map or its border.
    #[inline]
    pub(super) fn cost(&self, cell: Cell) -> u8 {
        self.costs[self.index(cell)]
    }

    /// For a cell of the map or its border.
    #[inline]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.cost(cell) != 0
    }

    #[inline]
    pub(super) fn contains(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    #[inline]
    pub(super) fn check(&self, cell: Cell) -> Result<(), GridError> {
        if self.contains(cell) { Ok(()) } else { Err(GridError::OffMap(cell)) }
    }

    #[inline]
    pub(super) fn check_start(&self, cell: Cell) -> Result<(), GridError> {
        self.check(cell)?;
        if self.is_open(cell) { Ok(()) } else { Err(GridError::StartInWall(cell)) }
    }

    #[inline]
    pub(super) fn is_uniform(&self) -> bool {
        self.least == self.greatest
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, cost: u8) {
        let index = self.index(cell);
        let old = std::mem::replace(&mut self.costs[index], cost);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cost)] += 1;
        if self.counts[usize::from(old)] == 0 || self.counts[usize::from(cost)] == 1 {
            self.find_extremes();
        }
        if (old == 0) == (cost == 0) {
            return;
        }
        for step in DIRECTIONS {
            if self.contains(moved(cell, step, 1)) {
                self.find_exits(moved(cell, step, 1));
            }
        }
    }

    #[inline]
    fn find_exits(&mut self, cell: Cell) {
        let is_open = |&step| u8::from(self.is_open(moved(cell, step, 1)));
        let open = DIRECTIONS.iter().map(is_open).rfold(0, |bits, bit| bits << 1 | bit);
        let (straight, index) = (open & 0xF, self.index(cell));
        let corners = straight & (straight >> 1 | straight << 3);
        self.exits[index] = open & (corners << 4 | 0xF);
    }

    #[inline(always)]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.exits[self.index(cell)]
    }

    #[inline]
    fn find_extremes(&mut self) {
        let mut in_use = (1..=u8::MAX).filter(|&cost| self.counts[usize::from(cost)] > 0);
        let least = in_use.next().unwrap_or(1);
        (self.least, self.greatest) = (least, in_use.next_back().unwrap_or(least));
    }

    /// Shows `visit` each neighbour that is a step from `cell`, with its cost and whether the step
    /// is diagonal. `wanted` has a bit for each of [`DIRECTIONS`].
    #[inline(always)]
    pub(super) fn neighbours(&self, cell: Cell, wanted: u8, mut visit: impl FnMut(Cell, u8, bool)) {
        let mut steps =
            wanted & self.exits(cell) & if self.moves == Moves::Eight { 0xFF } else { 0xF };
        while steps != 0 {
            let number = steps.trailing_zeros() as usize;
            steps &= steps - 1;
            let next = moved(cell, DIRECTIONS[number], 1);
            visit(next, self.cost(next), number >= 4);
        }
    }
}
