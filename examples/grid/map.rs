//! A Moving AI map. No step leads between land and water, so each is a grid of its own.

use statewalk::grid::{Cell, Grid, GridError, Moves};
use statewalk::{Limits, SearchError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Land,
    Water,
    Blocked,
}

pub struct Map {
    pub width: u16,
    pub height: u16,
    land: Grid,
    water: Option<Grid>,
}

impl Map {
    /// `terrain` lists the cells row by row.
    pub fn new(width: u16, height: u16, terrain: &[Terrain]) -> Result<Self, GridError> {
        let grid = |kind: Terrain| {
            Grid::from_fn(width.into(), height.into(), Moves::Eight, |(x, y)| {
                u8::from(terrain[y as usize * usize::from(width) + x as usize] == kind)
            })
        };
        let water = terrain.contains(&Terrain::Water).then(|| grid(Terrain::Water)).transpose()?;
        Ok(Self { width, height, land: grid(Terrain::Land)?, water })
    }

    /// All that lies outside the map is blocked.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        match (self.land.get(cell), self.grid_at(cell).get(cell)) {
            (0, 0) => Terrain::Blocked,
            (0, _) => Terrain::Water,
            _ => Terrain::Land,
        }
    }

    /// The grid in which `cell` is open, unless it is blocked.
    pub fn grid_at(&self, cell: Cell) -> &Grid {
        self.water.as_ref().filter(|water| water.get(cell) != 0).unwrap_or(&self.land)
    }

    /// The limits hold for each grid.
    pub fn prepare(&mut self, limits: &Limits) -> Result<(), SearchError> {
        self.land.prepare(limits)?;
        self.water.iter_mut().try_for_each(|water| water.prepare(limits))
    }
}
