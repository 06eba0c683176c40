//! A map with its tables, which an edit keeps true.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::error::GridError;
use super::geometry::{Cell, Moves};
use super::jumps::Stops;
use super::query::Query;
use super::regions::Regions;
use super::terrain::Terrain;
use crate::heuristic::Landmarks;
use crate::{Limits, SearchError};

const LANDMARKS: usize = 16;

/// A map of square cells, each a wall or open at a cost from 1 to 255.
///
/// A step costs its length times the cost of the cell that it enters. Outside the map is wall. Any
/// number of [`Router`](super::Router)s on any threads can share one grid.
#[derive(Clone)]
pub struct Grid {
    pub(super) terrain: Terrain,
    pub(super) stops: Stops,
    /// An edit that may split or join regions leaves them for the next query to find.
    regions: OnceLock<Regions>,
    prepared: Option<Prepared>,
    /// Grids with the same version are the same.
    pub(super) version: u64,
}

#[derive(Clone)]
struct Prepared {
    landmarks: Arc<Landmarks<Cell, u64>>,
    /// The costs that they were built for, and how many cells are cheaper now.
    costs: Vec<u8>,
    fallen: usize,
}

fn new_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Relaxed)
}

impl Grid {
    /// Makes a map by asking for the `cost` of each cell, row by row. A cost of 0 is a wall.
    ///
    /// # Errors
    ///
    /// [`GridError::TooLarge`] beyond 2²⁸ cells.
    pub fn from_fn(
        width: u32,
        height: u32,
        moves: Moves,
        cost: impl FnMut(Cell) -> u8,
    ) -> Result<Self, GridError> {
        let terrain = Terrain::new(width, height, moves, cost)?;
        let (stops, regions) = (Stops::new(&terrain), Regions::new(&terrain).into());
        Ok(Self { terrain, stops, regions, prepared: None, version: new_version() })
    }

    /// Returns the number of columns.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.terrain.width as u32
    }

    /// Returns the number of rows.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.terrain.height as u32
    }

    /// Returns the steps that a unit can take.
    #[must_use]
    pub fn moves(&self) -> Moves {
        self.terrain.moves
    }

    /// Returns the cost of `cell`. It is 0 in a wall and outside the map.
    #[must_use]
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        if self.terrain.contains(cell) { self.terrain.cost(cell) } else { 0 }
    }

    /// Changes the cost of `cell`, in constant time. Every later route is a cheapest one on the
    /// map as it is then.
    ///
    /// If a wall may have split or joined two regions, the next query makes one pass over the map.
    ///
    /// # Errors
    ///
    /// [`GridError::OffMap`].
    #[inline]
    pub fn set(&mut self, cell: Cell, cost: u8) -> Result<(), GridError> {
        self.terrain.check(cell)?;
        let old = self.terrain.cost(cell);
        if old == cost {
            return Ok(());
        }
        self.terrain.set(cell, cost);
        self.version = new_version();
        if old == 0 || cost == 0 {
            self.stops.update_around(&self.terrain, cell);
            if self.regions.get_mut().is_some_and(|regions| !regions.update(&self.terrain, cell)) {
                self.regions.take();
            }
        }
        if let Some(Prepared { costs, fallen, .. }) = &mut self.prepared {
            let then = costs[self.terrain.index(cell)];
            let has_fallen = |now: u8| usize::from(now != 0 && (then == 0 || now < then));
            *fallen = *fallen + has_fallen(cost) - has_fallen(old);
        }
        Ok(())
    }

    /// Builds 16 [`Landmarks`] for the largest region, which make long routes several times as
    /// fast. It takes a few dozen searches of that region.
    ///
    /// They stay in use while costs only rise and walls only close. While any cell is cheaper than
    /// it is now, they rest.
    ///
    /// # Errors
    ///
    /// A limit. The grid is then as it was, and another call starts again.
    #[inline]
    pub fn prepare(&mut self, limits: &Limits) -> Result<(), SearchError> {
        let Some(cell) = self.regions().in_largest(&self.terrain) else { return Ok(()) };
        let region = Query { terrain: &self.terrain, stops: None, from: cell, to: cell };
        let landmarks = Arc::new(Landmarks::build(region, LANDMARKS, limits)?);
        self.prepared = Some(Prepared { landmarks, costs: self.terrain.costs.clone(), fallen: 0 });
        self.version = new_version();
        Ok(())
    }

    /// Tells whether routes use the landmarks of [`prepare`](Self::prepare) now.
    #[must_use]
    pub fn is_prepared(&self) -> bool {
        self.landmarks().is_some()
    }

    /// Tells, without a search, whether there is a route between two cells.
    #[must_use]
    #[inline]
    pub fn is_reachable(&self, from: Cell, to: Cell) -> bool {
        let region = |cell| self.regions().of(&self.terrain, cell);
        self.get(from) != 0 && self.get(to) != 0 && region(from) == region(to)
    }

    /// Returns the cell that can be reached from `from` and is nearest to `to` as the crow flies.
    /// `to` may be a wall, or off the map.
    ///
    /// # Errors
    ///
    /// [`GridError::OffMap`] or [`GridError::StartInWall`] for `from`.
    #[inline]
    pub fn nearest_reachable(&self, from: Cell, to: Cell) -> Result<Cell, GridError> {
        self.terrain.check_start(from)?;
        Ok(self.regions().nearest(&self.terrain, from, to))
    }

    #[inline]
    pub(super) fn landmarks(&self) -> Option<&Landmarks<Cell, u64>> {
        self.prepared
            .as_ref()
            .filter(|prepared| prepared.fallen == 0)
            .map(|prepared| &*prepared.landmarks)
    }

    #[inline]
    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::new(&self.terrain))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}
