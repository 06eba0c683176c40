//! Runs a search one expansion at a time, and notes what each did.
//!
//! Two slices take turns. One runs up to the next expansion. The other makes it and is stopped at
//! once, so that the engine can be asked by which path it came before it finds a better one.
//!
//! Engines also call `successors` to recover a path, but only after the expansion that found it.
//! So the first call of a slice is its expansion, if the search counted one.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::Picture;
use super::panel::Panel;
use super::tap::{Tag, Tagged, Tap};
use super::trace::Trace;
use crate::{Engine, ErrorKind, Limits, Problem, Search, SearchError, Solution, Stats};

const DEFAULT_STATES: usize = 200;
const MOST_STATES: usize = 2_000;
const STEPS_FOR_EACH_STATE: usize = 25;
/// Fewer than the nodes at which engines begin to call `successors` ahead of time.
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
pub trait Recordable<P: Problem>: Engine<Tap<P>> {}

impl<P: Problem, E: Engine<Tap<P>>> Recordable<P> for E {}

/// The outcome of a search, with its first expansions kept for a [`Picture`].
///
/// ```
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
    pub fn with_size<P, E>(engine: &E, problem: P, limits: &Limits, states: usize) -> Self
    where
        P: Problem<State = S, Action = A, Cost = C>,
        E: Recordable<P>,
    {
        let began = Instant::now();
        let states = states.clamp(1, MOST_STATES);
        let mut trace = Trace::new(&problem.initial(), states);
        let tap = Tap::new(problem, MOST_STEPS.min(states * STEPS_FOR_EACH_STATE));
        let mut search = engine.search(tap);
        let improves = search.improves();
        let (mut is_recording, mut is_poised, mut best) = (true, false, None);
        let outcome = loop {
            let before = search.stats().expanded;
            let rest = limits.after(Stats { elapsed: began.elapsed(), ..search.stats() });
            let left = rest.expansions.unwrap_or(u64::MAX);
            let is_cancelled = limits.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed));
            let takes_step = is_recording && is_poised && !is_cancelled;
            let allowed = if is_recording { left.min(u64::from(is_poised)) } else { left };
            let mut slice = rest.expansions(allowed);
            if takes_step {
                slice.cancel = Some(search.problem().brake.clone());
            }

            search.problem().listen(is_recording);
            let found = search.next_solution(&slice);
            search.problem().listen(false);
            if is_recording && search.stats().expanded > before {
                is_recording = note_expansion(&search, &mut trace);
            }
            is_poised = false;
            match found {
                Ok(Some(solution)) if improves => best = Some(solution),
                Ok(Some(solution)) => break Ok(solution),
                Ok(None) => {
                    break best.ok_or(SearchError::new(
                        ErrorKind::NoSolution,
                        search.stats(),
                        None,
                    ));
                }
                Err(stop) if stop.kind() == ErrorKind::ExpansionLimit && allowed < left => {
                    is_poised = true
                }
                Err(stop) if stop.kind() == ErrorKind::Cancelled && takes_step => {}
                Err(stop) if stop.kind() == ErrorKind::Pruned => break best.ok_or(stop),
                Err(stop) => break Err(stop),
            }
        };

        let (stats, problem) = (search.stats(), &search.problem().problem);
        let outcome = outcome.map(|solution| untagged(&solution).with_stats(stats));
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

    /// Draws each state below the one that it was reached from, with the text of `label`.
    pub fn tree<L: Display>(&self, label: impl FnMut(&S) -> L) -> Picture {
        Picture { panels: vec![Panel::new(self, label, None)] }
    }

    /// Draws each state in the column and row that `cell` gives it, with row numbers growing
    /// downwards. Empty rows and columns are closed up, and states of one cell stand side by side.
    pub fn grid<L: Display>(
        &self,
        label: impl FnMut(&S) -> L,
        mut cell: impl FnMut(&S) -> (i64, i64),
    ) -> Picture {
        let cells = self.trace.places.iter().map(|place| cell(&place.state)).collect();
        Picture { panels: vec![Panel::new(self, label, Some(cells))] }
    }
}

/// Moves the last expansion from the tape to the trace. Tells whether more can follow.
fn note_expansion<P: Problem, E: Engine<Tap<P>>>(
    search: &Search<Tap<P>, E>,
    trace: &mut Trace<P::State, P::Cost>,
) -> bool {
    let Some(call) = search.problem().tape().heard.take() else { return false };
    let parent = trace.has_rival(call.tag).then(|| stored_parent(search, call.tag)).flatten();
    trace.expand(&call, &search.problem().tape().steps, parent)
}

/// Asks the engine for the parent of the state that it stores under `tag`, if it does.
fn stored_parent<P: Problem, E: Engine<Tap<P>>>(
    search: &Search<Tap<P>, E>,
    tag: Tag,
) -> Option<Tag> {
    match search.problem().seeking(tag, || search.closest())?.states() {
        [.., parent, last] if last.tag == tag => Some(parent.tag),
        _ => None,
    }
}

fn untagged<S: Clone, A: Clone, C: Copy>(path: &Solution<Tagged<S>, A, C>) -> Solution<S, A, C> {
    let states = path.states().iter().map(|tagged| tagged.state.clone()).collect();
    Solution::new(states, path.actions().to_vec(), path.cost())
}
