//! Cheapest routes on maps of square cells, for games.
//!
//! A [`Grid`] is the map, and a [`Router`] answers queries on it. The router chooses its algorithm:
//! jump point search where every open cell costs the same, and A* on weighted terrain. Both use
//! landmarks after [`Grid::prepare`].
//!
//! ```
//! use statewalk::Limits;
//! use statewalk::grid::{Grid, Moves, Router};
//!
//! // A wall down column 5, with a gap in the last row.
//! let mut grid = Grid::from_fn(10, 10, Moves::Four, |(x, y)| u8::from(x != 5 || y == 9))?;
//! let mut router = Router::new();
//! assert_eq!(router.route(&grid, (0, 0), (9, 0), &Limits::new())?.cost(), 27.0);
//!
//! grid.set((5, 0), 1)?; // a door opens
//! let route = router.route(&grid, (0, 0), (9, 0), &Limits::new())?;
//! assert_eq!((route.cells().count(), route.corners()), (10, &[(0, 0), (9, 0)][..]));
//! # Ok::<(), statewalk::SearchError>(())
//! ```
//!
//! Where many units share a goal, use [`Grid::flow_field`].

mod error;
mod geometry;
mod jumps;
mod map;
mod query;
mod regions;
mod route;
mod router;
mod terrain;
mod walk;

pub use error::GridError;
pub use geometry::{Cell, Moves};
pub use map::Grid;
pub use route::Route;
pub use router::Router;
pub use walk::Walk;
