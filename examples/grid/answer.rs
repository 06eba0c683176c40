//! The ways to answer a query: A* at one go, A* in frames, and a flow field. Each works in the
//! memory of a `Workspace`, and leaves it there for the next query.

use std::time::{Duration, Instant};
use std::{iter, mem};

use statewalk::analysis::{self, Distances};
use statewalk::{AStar, Engine, ErrorKind, Problem, Search, SearchError, SolutionOf, Workspace};

use super::common::args::SearchArgs;
use super::common::progress::{Stopped, run_in_slices, with_spinner};
use super::map::Cell;
use super::route::Route;

pub struct Answer {
    /// The cost and the cells of a shortest path, or `None` if there is no path.
    pub outcome: Result<Option<(f64, Vec<Cell>)>, Stopped>,
    pub expanded: u64,
    pub elapsed: Duration,
    pub frames: Option<u64>,
}

impl Answer {
    /// Empty if none was found.
    pub fn path(&self) -> &[Cell] {
        if let Ok(Some((_, path))) = &self.outcome { path } else { &[] }
    }
}

/// With a `frame`, the search pauses each time that it has run for so long.
pub fn by_astar(
    workspace: &mut Workspace<Cell, f64>,
    problem: impl Problem<State = Cell, Cost = f64>,
    frame: Option<Duration>,
    args: &SearchArgs,
) -> Answer {
    let started = Instant::now();
    // A search that never pauses needs only `AStar::new().solve_in(workspace, problem, &limits)`.
    let mut search = AStar::new().search_in(mem::take(workspace), problem);
    let (outcome, frames) = match frame {
        None => (run_in_slices(args, "grid", |slice| search.next_solution(slice)), None),
        Some(frame) => {
            let (outcome, frames) =
                with_spinner("grid", || run_in_frames(&mut search, frame, args));
            (outcome.map_err(stopped), Some(frames))
        }
    };
    let outcome = outcome.map(|found| found.map(|path| (path.cost(), path.into_states())));
    let expanded = search.stats().expanded;
    *workspace = search.into_workspace();
    Answer { outcome, expanded, elapsed: started.elapsed(), frames }
}

/// Returns the outcome and the number of frames that it took.
fn run_in_frames<P: Problem>(
    search: &mut Search<P, AStar>,
    frame: Duration,
    args: &SearchArgs,
) -> (Result<Option<SolutionOf<P>>, SearchError>, u64) {
    let mut frames = 0;
    loop {
        frames += 1;
        let left = args.time_limit.unwrap_or(Duration::MAX).saturating_sub(search.stats().elapsed);
        match search.next_solution(&args.limits().time(frame.min(left))) {
            Err(pause) if pause.kind() == ErrorKind::TimeLimit && frame < left => {
                // Here a game would move its units and draw the frame.
            }
            outcome => return (outcome, frames),
        }
    }
}

/// Finds every cell's next step towards the goal, and follows those steps from the start.
/// `inspect` sees the field before its memory goes back to the workspace.
pub fn by_flow_field(
    workspace: &mut Workspace<Cell, f64>,
    route: Route,
    args: &SearchArgs,
    inspect: impl FnOnce(&Distances<Route>, &[Cell]),
) -> Answer {
    let started = Instant::now();
    // A step costs the same both ways, so the search can spread out from the goal.
    let spread =
        || analysis::distances_in(mem::take(workspace), route, [route.goal], &args.limits());
    let field = match with_spinner("grid", spread) {
        Ok(field) => field,
        Err(error) => {
            let (expanded, elapsed) = (error.stats().expanded, started.elapsed());
            return Answer { outcome: Err(stopped(error)), expanded, elapsed, frames: None };
        }
    };
    let walk = iter::successors(Some(route.start), |cell| field.next_step(cell).copied());
    let outcome = Ok(field.cost(&route.start).map(|cost| (cost, walk.collect())));
    let (expanded, elapsed) = (field.stats().expanded, started.elapsed());
    let answer = Answer { outcome, expanded, elapsed, frames: None };
    inspect(&field, answer.path());
    *workspace = field.into_workspace();
    answer
}

fn stopped(error: SearchError) -> Stopped {
    Stopped { kind: error.kind(), message: format!("{error:#}") }
}
