//! The two ways to answer a query: by the router, and by a flow field. Each runs at one go or in
//! frames.

use std::iter;
use std::time::{Duration, Instant};

use statewalk::analysis::FlowField;
use statewalk::grid::{Cell, Grid, Router, Walk};
use statewalk::{ErrorKind, Limits, SearchError};

use super::common::args::SearchArgs;
use super::common::progress::{Stopped, run_in_slices, with_spinner};

pub type Field<'a> = FlowField<Walk<&'a Grid>>;

/// A shortest path.
pub struct Found {
    pub cost: f64,
    pub cells: Vec<Cell>,
    /// Empty for a path along a flow field.
    pub corners: Vec<Cell>,
}

pub struct Answer {
    /// `None` if there is no path.
    pub outcome: Result<Option<Found>, Stopped>,
    pub expanded: u64,
    pub elapsed: Duration,
    pub frames: Option<u64>,
}

/// With a `frame`, the search pauses each time that it has run for so long.
pub fn by_router(
    router: &mut Router,
    grid: &Grid,
    (start, goal): (Cell, Cell),
    frame: Option<Duration>,
    args: &SearchArgs,
) -> Answer {
    let (started, mut expanded) = (Instant::now(), 0);
    // After a limit, a call with the same ends goes on.
    let (route, frames) = run(frame, args, |limits| {
        let route = router.route(grid, start, goal, limits);
        expanded = route.as_ref().map_or_else(SearchError::stats, |route| route.stats()).expanded;
        route
    });
    let outcome = match route {
        Ok(route) => {
            let (cells, corners) = (route.cells().collect(), route.corners().to_vec());
            Ok(Some(Found { cost: route.cost(), cells, corners }))
        }
        Err(stopped) if stopped.kind == ErrorKind::NoSolution => Ok(None),
        Err(stopped) => {
            // Otherwise a repeat of this query would start with its work.
            *router = Router::new();
            Err(stopped)
        }
    };
    Answer { outcome, expanded, elapsed: started.elapsed(), frames }
}

/// Finds every cell's next step towards the goal, and follows those steps from the start.
pub fn by_flow_field<'a>(
    grid: &'a Grid,
    (start, goal): (Cell, Cell),
    frame: Option<Duration>,
    args: &SearchArgs,
) -> (Answer, Field<'a>) {
    let started = Instant::now();
    let mut field = grid.flow_field([goal]).expect("a goal on the map");
    let (filled, frames) = run(frame, args, |limits| field.advance(limits));
    let outcome = filled.map(|()| {
        let cost = field.cost(&start)?;
        let cells = iter::successors(Some(start), |cell| field.next_step(cell).copied()).collect();
        Some(Found { cost, cells, corners: Vec::new() })
    });
    let (expanded, elapsed) = (field.stats().expanded, started.elapsed());
    (Answer { outcome, expanded, elapsed, frames }, field)
}

/// Calls `resume` until it answers or a limit is reached. With a `frame` it counts the calls.
fn run<T>(
    frame: Option<Duration>,
    args: &SearchArgs,
    mut resume: impl FnMut(&Limits) -> Result<T, SearchError>,
) -> (Result<T, Stopped>, Option<u64>) {
    let Some(frame) = frame else { return (run_in_slices(args, "grid", resume), None) };
    let (mut frames, mut spent) = (0, Duration::ZERO);
    let outcome = with_spinner("grid", || {
        loop {
            frames += 1;
            let left = args.time_limit.unwrap_or(Duration::MAX).saturating_sub(spent);
            match resume(&args.limits().time(frame.min(left))) {
                Err(pause) if pause.kind() == ErrorKind::TimeLimit && frame < left => {
                    // Here a game would move its units and draw the frame.
                    spent = pause.stats().elapsed;
                }
                outcome => break outcome,
            }
        }
    });
    (
        outcome.map_err(|error| Stopped { kind: error.kind(), message: format!("{error:#}") }),
        Some(frames),
    )
}
