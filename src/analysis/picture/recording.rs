//! Runs a search, and keeps what its first expansions did.

use super::recorder::{Recorder, Traced};
use super::trace::Trace;
use crate::{Engine, Limits, Problem, SearchError, Solution, Stats};

const DEFAULT_STATES: usize = 200;
const MOST_STATES: usize = 2_000;
const STEPS_FOR_EACH_STATE: usize = 25;
const MOST_STEPS: usize = 10_000;

/// An engine that a [`Recording`] can run on `P`: any of the crate's that can search `P`.
///
/// It is only a name for that bound, for generic code, and is sealed.
///
/// ```
/// use statewalk::analysis::{Recordable, Recording};
/// use statewalk::{Bfs, Limits, Problem, from_fn};
///
/// fn draw<P: Problem<State = u32>>(engine: impl Recordable<P>, problem: P) -> String {
///     Recording::new(&engine, problem, &Limits::new()).tree(|n| *n).to_dot()
/// }
///
/// assert!(draw(Bfs::new(), from_fn(1, |&n| [(n * 2, 1)], |&n| n == 8)).contains("cost 3"));
/// ```
pub trait Recordable<P: Problem>: Engine<Recorder<P>> {}

impl<P: Problem, E: Engine<Recorder<P>>> Recordable<P> for E {}

/// The outcome of a search, with its first expansions kept for a [`Picture`](super::Picture).
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::analysis::Recording;
/// use statewalk::puzzles::npuzzle::{Board, Goal, NPuzzle};
/// use statewalk::{AStar, Limits};
///
/// let board: Board = "1 2 3  0 4 6  7 5 8".parse()?;
/// let puzzle: NPuzzle = NPuzzle::new(&board, Goal::BlankLast)?;
/// let recording = Recording::new(&AStar::new(), &puzzle, &Limits::new());
/// assert_eq!(recording.solution()?.cost(), 3);
/// let svg = recording.tree(|state| format!("{state:?}")).title("A*").to_svg();
/// assert!(svg.contains("cost 3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Recording<S, A, C> {
    pub(super) trace: Trace<S, C>,
    /// Each place's heuristic, and whether it is a goal.
    pub(super) prospects: Vec<(C, bool)>,
    pub(super) outcome: Result<Solution<S, A, C>, SearchError>,
    pub(super) stats: Stats,
}

impl<S: Clone + Eq + std::hash::Hash, A: Clone, C: crate::Cost> Recording<S, A, C> {
    /// Searches as [`Engine::solve_within`] does, and records up to 200 states.
    pub fn new<P, E>(engine: &E, problem: P, limits: &Limits) -> Self
    where
        P: Problem<State = S, Action = A, Cost = C>,
        E: Recordable<P>,
    {
        Self::with_size(engine, problem, limits, DEFAULT_STATES)
    }

    /// Like [`new`](Self::new), for up to `states` states, taken as at least 1 and at most 2,000.
    ///
    /// The recording ends there, or after 25 successors for each of `states` and 10,000 at most.
    /// The search goes on, and a picture says what it left out. The recording's own memory is
    /// outside `limits`, and so is one call of `heuristic` and `is_goal` for each of its states.
    /// Each recorded expansion calls `successors` once more.
    pub fn with_size<P, E>(engine: &E, problem: P, limits: &Limits, states: usize) -> Self
    where
        P: Problem<State = S, Action = A, Cost = C>,
        E: Recordable<P>,
    {
        let states = states.clamp(1, MOST_STATES);
        let trace =
            Trace::new(&problem.initial(), states, MOST_STEPS.min(states * STEPS_FOR_EACH_STATE));
        let mut search = engine.search(Recorder::new(problem, trace));
        let (outcome, stats) =
            (search.solve(limits).map(|it| it.map_states(Traced::into_state)), search.stats());
        let (problem, mut trace) = search.into_problem().into_parts();
        if let Ok(solution) = &outcome {
            trace.mark(solution.states());
        }
        let states = trace.places.iter().map(|place| &place.state);
        let prospects = states.map(|it| (problem.heuristic(it), problem.is_goal(it))).collect();
        Self { trace, prospects, outcome, stats }
    }

    /// Returns the solution.
    ///
    /// # Errors
    ///
    /// Those of [`Engine::solve_within`]. A picture can be drawn all the same.
    pub fn solution(&self) -> Result<&Solution<S, A, C>, SearchError> {
        self.outcome.as_ref().map_err(SearchError::clone)
    }
}
