//! Runs A* for one query after another, and keeps one that a limit has stopped.

use super::geometry::Cell;
use super::map::Grid;
use super::query::Query;
use super::route::Route;
use crate::{AStar, Engine, ErrorKind, Limits, Paused, Problem, SearchError, Solution, Workspace};

/// Finds routes, and keeps its memory from one query to the next.
///
/// It borrows nothing and serves any grid. Its memory follows the size of its searches.
///
/// ```
/// use std::time::Duration;
/// use statewalk::Limits;
/// use statewalk::grid::{Grid, Moves, Router};
///
/// let hills = Grid::from_fn(200, 200, Moves::Eight, |(x, y)| 1 + (x * y % 9) as u8)?;
/// let (mut router, each_frame) = (Router::new(), Limits::new().time(Duration::from_millis(1)));
/// let route = loop {
///     match router.route(&hills, (1, 1), (199, 199), &each_frame) {
///         Err(stop) if stop.kind().is_limit() => { /* draw the frame */ }
///         done => break done?,
///     }
/// };
/// assert_eq!(route.cells().last(), Some((199, 199)));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Debug, Default)]
pub struct Router {
    workspace: Workspace<Cell, u64>,
    stopped: Option<(Question, Paused<Cell, (), u64>)>,
}

/// The copy holds no memory and no stopped query.
impl Clone for Router {
    #[inline]
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// The version of a grid, and the two ends.
type Question = (u64, Cell, Cell);

impl Router {
    /// Makes a router that holds no memory yet.
    #[must_use]
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a cheapest route.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::NoSolution`], without a search, if `to` is a wall or cannot be reached. See
    ///   [`Grid::nearest_reachable`].
    /// - [`ErrorKind::Problem`], with a [`GridError`](super::GridError) as its source, if an end
    ///   is off the map or `from` is a wall.
    /// - A limit. A next call with the same ends goes on, or starts afresh if the grid has changed.
    #[inline]
    pub fn route(
        &mut self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        limits: &Limits,
    ) -> Result<Route, SearchError> {
        let terrain = &grid.terrain;
        terrain.check_start(from)?;
        terrain.check(to)?;
        if !grid.is_reachable(from, to) {
            return Err(ErrorKind::NoSolution.into());
        }
        let query = Query { terrain, stops: terrain.is_uniform().then_some(&grid.stops), from, to };
        let question = (grid.version, from, to);
        let path = match grid.landmarks() {
            Some(landmarks) => self.search(landmarks.guide(query), question, limits),
            None => self.search(query, question, limits),
        }?;
        Ok(Route::new(terrain, path.states(), path.stats()))
    }

    fn search(
        &mut self,
        problem: impl Problem<State = Cell, Action = (), Cost = u64>,
        question: Question,
        limits: &Limits,
    ) -> Result<Solution<Cell, (), u64>, SearchError> {
        let mut search = match self.stopped.take() {
            Some((asked, paused)) if asked == question => paused.resume(problem),
            Some((_, paused)) => AStar::new().search_in(paused.into_workspace(), problem),
            None => AStar::new().search_in(std::mem::take(&mut self.workspace), problem),
        };
        let outcome = search.next_solution(limits);
        if outcome.as_ref().is_err_and(|stop| stop.kind().is_limit()) {
            self.stopped = Some((question, search.pause()));
        } else {
            self.workspace = search.into_workspace();
        }
        outcome?.ok_or_else(|| ErrorKind::NoSolution.into())
    }
}
