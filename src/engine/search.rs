//! The one place that runs an engine under limits.

use std::fmt;

use super::any_engine::AnyEngine;
use super::path::replay_to_goal;
use super::run::{KeepsBest, Reached, Run, Setup, Start, Starts, Want};
use super::workspace::Workspace;
use crate::limits::Meter;
use crate::{Cost, ErrorKind, Limits, Problem, SearchError, Solution, SolutionOf, Stats};

/// A search algorithm. Bring this trait into scope to call `solve`.
///
/// Each method takes the problem by value; pass `&problem` to keep it. The trait is sealed. To
/// choose an engine at run time, use [`boxed`](Self::boxed), or by name
/// [`Algorithm`](crate::Algorithm).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an engine that can search `{P}`",
    note = "an engine is a value such as `AStar::new()`, and is passed without `&`"
)]
pub trait Engine<P: Problem>: Sized + Start<P> {
    /// Returns a solution, however long that takes: the first, or from an engine that reports ever
    /// cheaper ones, the last.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`] if there is none, and the errors of [`Search::next_solution`].
    fn solve(&self, problem: P) -> Result<SolutionOf<P>, SearchError> {
        self.solve_within(problem, &Limits::new())
    }

    /// Like [`solve`](Self::solve), but gives up at `limits`. The work is then lost; to go on, or
    /// to take the best so far, use [`search`](Self::search).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`] if there is none, and the errors of [`Search::next_solution`].
    fn solve_within(&self, problem: P, limits: &Limits) -> Result<SolutionOf<P>, SearchError> {
        self.search(problem).solve(limits)
    }

    /// Like [`solve_within`](Self::solve_within), in memory that `workspace` keeps for the next
    /// search. The answer is the same.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`] if there is none, and the errors of [`Search::next_solution`].
    fn solve_in(
        &self,
        workspace: &mut Workspace<P::State, P::Cost>,
        problem: P,
        limits: &Limits,
    ) -> Result<SolutionOf<P>, SearchError> {
        let mut search = self.search_in(std::mem::take(workspace).within(limits), problem);
        let outcome = search.solve(limits);
        *workspace = search.into_workspace();
        outcome
    }

    /// Prepares a search that can be run in slices and asked for many solutions.
    fn search(&self, problem: P) -> Search<P, Self> {
        let starts = Starts::one(problem.initial());
        Search::new(self, problem, starts, Workspace::new())
    }

    /// Like [`search`](Self::search), in the memory of `workspace`.
    /// [`Search::into_workspace`] gives it back, whether the search has ended or not.
    ///
    /// ```
    /// use std::time::Duration;
    /// use statewalk::{AStar, Engine, Limits, Workspace, from_fn};
    ///
    /// let walk = from_fn(0_usize, |&n| [(n + 1, 1_u32)], |&n| n == 100_000).with_index(|&n| n);
    /// let mut search = AStar::new().search_in(Workspace::new(), walk);
    /// let each_frame = Limits::new().time(Duration::from_millis(1));
    /// let path = loop {
    ///     match search.next_solution(&each_frame) {
    ///         Err(stop) if stop.kind().is_limit() => { /* draw the frame */ }
    ///         done => break done?,
    ///     }
    /// };
    /// assert_eq!(path.map(|path| path.cost()), Some(100_000));
    /// let for_the_next_query = search.into_workspace();
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    fn search_in(&self, workspace: Workspace<P::State, P::Cost>, problem: P) -> Search<P, Self> {
        let starts = Starts::one(problem.initial());
        Search::new(self, problem, starts, workspace)
    }

    /// Prepares a search from all of `starts` at once, in place of the problem's initial state.
    fn search_from(
        &self,
        problem: P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Search<P, Self> {
        Search::new(self, problem, Starts::distinct(starts), Workspace::new())
    }

    /// Like [`search_from`](Self::search_from), in the memory of `workspace`.
    fn search_from_in(
        &self,
        workspace: Workspace<P::State, P::Cost>,
        problem: P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Search<P, Self> {
        Search::new(self, problem, Starts::distinct(starts), workspace)
    }

    /// Hides the engine's type, so that one can be chosen at run time with all its settings.
    fn boxed<'a>(self) -> AnyEngine<'a, P>
    where
        Self: 'a,
        Self::Run: 'a,
    {
        AnyEngine::new(self)
    }
}

impl<P: Problem> Engine<P> for AnyEngine<'_, P> {}

/// An engine that keeps its best solution, for [`Search::optimize`] and [`Search::best`].
///
/// These are [`AnytimeBeam`](crate::AnytimeBeam), its parallel version,
/// [`BranchAndBound`](crate::BranchAndBound) and [`Beam`](crate::Beam), with any settings, and
/// [`AnyEngine`](crate::AnyEngine). The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` keeps no best solution",
    label = "only `AnytimeBeam`, `BranchAndBound` and `Beam` have `optimize` and `best`",
    note = "call `next_solution`: the first solution of `AStar` or `IdaStar` is the cheapest"
)]
pub trait Optimizer<P: Problem>: Engine<P> + KeepsBest {}

#[diagnostic::do_not_recommend]
impl<P: Problem, E: Engine<P> + KeepsBest> Optimizer<P> for E {}

/// A search in progress, made by [`Engine::search`].
///
/// It can be stopped and resumed, which is also how to show progress:
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::puzzles::npuzzle::{Board, Goal, NPuzzle};
/// use statewalk::{AStar, Engine, ErrorKind, Limits};
///
/// let board: Board = "8 6 7  2 5 4  3 0 1".parse()?;
/// let puzzle: NPuzzle = NPuzzle::new(&board, Goal::BlankLast)?;
/// let mut search = AStar::new().search(puzzle);
/// let solution = loop {
///     match search.next_solution(&Limits::new().expansions(1_000)) {
///         Err(stop) if stop.kind() == ErrorKind::ExpansionLimit => println!("{}", stop.stats()),
///         other => break other?,
///     }
/// };
/// assert_eq!(solution.map(|solution| solution.cost()), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is asked for a solution"]
pub struct Search<P: Problem, E: Engine<P>> {
    pub(super) problem: P,
    pub(super) run: E::Run,
    pub(super) shared: Shared<P::State, P::Cost>,
}

/// What a search holds whatever its engine.
pub(super) struct Shared<S, C> {
    pub(super) meter: Meter,
    /// What the run has not taken of it.
    pub(super) workspace: Workspace<S, C>,
    /// Starts that are goals and not yet reported, the next one last.
    goal_starts: Vec<S>,
    starts_at_goal: bool,
    ended: bool,
}

impl<P: Problem, E: Engine<P>> Search<P, E> {
    /// Goes on from where the last call stopped. `Ok(None)` is a proof that there are no more.
    ///
    /// An engine with a visited set reports each goal state once. An engine without one reports
    /// each path once.
    ///
    /// ```
    /// use statewalk::{Bfs, Engine, Limits, from_fn};
    ///
    /// let steps = |&n: &u32| (n < 20).then_some((n + 1, 1));
    /// let mut search = Bfs::new().search(from_fn(1, steps, |&n| n % 7 == 0));
    /// let mut goals = Vec::new();
    /// while let Some(solution) = search.next_solution(&Limits::new())? {
    ///     goals.push(*solution.goal());
    /// }
    /// assert_eq!(goals, [7, 14]);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// After a limit or a cancel, another call goes on. Any other [`ErrorKind`] is final, and
    /// later calls repeat it.
    pub fn next_solution(&mut self, limits: &Limits) -> Result<Option<SolutionOf<P>>, SearchError> {
        let solution = self.call(limits, Self::find_path)?;
        Ok(solution.map(|solution| solution.with_stats(self.stats())))
    }

    /// Returns the solutions of [`next_solution`](Self::next_solution) as an iterator. `limits`
    /// count over all its items. An error is its last item; after a limit, another call goes on.
    ///
    /// ```
    /// use statewalk::{AStar, Engine, Limits, from_fn};
    ///
    /// let mut search = AStar::new().search(from_fn(1, |&n: &u32| [(n + 1, 1)], |&n| n % 7 == 0));
    /// let first: Vec<_> = search.solutions(&Limits::new()).take(2).collect::<Result<_, _>>()?;
    /// assert_eq!((first[0].cost(), first[1].cost()), (6, 13));
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn solutions<'a>(
        &'a mut self,
        limits: &Limits,
    ) -> impl Iterator<Item = Result<SolutionOf<P>, SearchError>> + use<'a, P, E> {
        let (mut limits, before) = (Some(limits.clone()), self.stats());
        std::iter::from_fn(move || {
            let now = self.stats();
            let spent = Stats {
                expanded: now.expanded - before.expanded,
                elapsed: now.elapsed - before.elapsed,
                ..now
            };
            let item = self.next_solution(&limits.as_ref()?.after(spent)).transpose();
            limits.take_if(|_| !matches!(item, Some(Ok(_))));
            item
        })
    }

    /// Runs to the end without building paths, and returns the number of solutions found since
    /// the search began.
    ///
    /// # Errors
    ///
    /// Those of [`next_solution`](Self::next_solution). The count so far is in the error's stats.
    pub fn count_solutions(&mut self, limits: &Limits) -> Result<u64, SearchError> {
        self.call(limits, |search| {
            search.shared.meter.counts.solutions +=
                search.shared.goal_starts.drain(..).count() as u64;
            while search.advance(Want::Count)? == Reached::Goal {}
            Ok(search.shared.meter.counts.solutions)
        })
    }

    /// Returns the path to the stored state of lowest heuristic, the cheapest among equals. It
    /// works after a failure too. Its last state need be no goal.
    ///
    /// It can be asked each frame: A* and greedy search know that state already, and other engines
    /// look only at the states stored since the last call.
    ///
    /// It is `None` where the engine stores no states. Branch and bound gives its best solution.
    #[must_use]
    pub fn closest(&self) -> Option<SolutionOf<P>> {
        Some(self.run.closest(&self.problem)?.with_stats(self.stats()))
    }

    /// Returns a cost that no solution is below, if the heuristic never overestimates. It never
    /// falls, equals the least cost once that is proved, and is [`Cost::MAX`] once it is proved
    /// that there is no solution.
    ///
    /// It is `None` from engines that prove no bound: those that ignore or weight the cost, and a
    /// [`Beam`](crate::Beam) unless it improves and has ended with no layer too wide.
    #[must_use]
    pub fn lower_bound(&self) -> Option<P::Cost> {
        let bound = self.run.lower_bound(&self.problem)?;
        Some(if self.shared.starts_at_goal { P::Cost::ZERO } else { bound })
    }

    /// Returns the work done so far.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.shared.meter.stats()
    }

    /// Returns the problem being searched.
    #[must_use]
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// Ends the search, and returns its problem.
    #[must_use]
    pub fn into_problem(self) -> P {
        self.problem
    }

    /// Ends the search, and returns its memory for another.
    #[must_use]
    pub fn into_workspace(mut self) -> Workspace<P::State, P::Cost> {
        self.run.recycle(&mut self.shared.workspace);
        self.shared.workspace
    }

    #[inline]
    fn new(
        engine: &E,
        problem: P,
        starts: Starts<P::State>,
        mut workspace: Workspace<P::State, P::Cost>,
    ) -> Self {
        let mut meter = Meter::default();
        let goal_starts = starts.as_slice().iter().rev().filter(|start| problem.is_goal(start));
        let goal_starts: Vec<_> = goal_starts.cloned().collect();
        let starts_at_goal = !goal_starts.is_empty();
        let setup = Setup::new(&problem, starts, &mut workspace, &mut meter);
        let run = engine.start(setup);
        workspace.charge_rest(&mut meter);
        Self {
            run,
            problem,
            shared: Shared { meter, workspace, goal_starts, starts_at_goal, ended: false },
        }
    }

    #[inline]
    pub(crate) fn solve(&mut self, limits: &Limits) -> Result<SolutionOf<P>, SearchError> {
        let solution = if self.improves() {
            match self.count_solutions(limits) {
                // A beam never promised the optimum.
                Err(stop) if stop.kind() != ErrorKind::Pruned || self.run.best().is_none() => {
                    return Err(stop);
                }
                _ => self.final_best(),
            }
        } else {
            self.next_solution(limits)?
        };
        solution.ok_or_else(|| self.shared.meter.error(ErrorKind::NoSolution))
    }

    /// Tells whether each solution beats the one before.
    fn improves(&self) -> bool {
        self.run.improves()
    }

    fn final_best(&self) -> Option<SolutionOf<P>> {
        self.run.best().map(|best| best.clone().with_stats(self.stats()))
    }

    fn call<T>(
        &mut self,
        limits: &Limits,
        work: impl FnOnce(&mut Self) -> Result<T, ErrorKind>,
    ) -> Result<T, SearchError> {
        self.shared.meter.begin_call(limits);
        let result = work(self);
        self.shared.meter.end_call();
        result.map_err(|kind| self.shared.meter.error(kind))
    }

    fn find_path(&mut self) -> Result<Option<SolutionOf<P>>, ErrorKind> {
        if let Some(start) = self.shared.goal_starts.pop() {
            self.shared.meter.counts.solutions += 1;
            return Ok(Some(Solution::new(vec![start], Vec::new(), P::Cost::ZERO)));
        }
        if self.advance(Want::Paths)? == Reached::End {
            return Ok(None);
        }
        self.run
            .solution(&self.problem)
            .map(Some)
            .map_err(|error| self.shared.meter.faults.fail_with(&error))
    }

    fn advance(&mut self, want: Want) -> Result<Reached, ErrorKind> {
        self.shared.meter.faults.check()?;
        if !self.shared.ended {
            let (run, meter) = (&mut self.run, &mut self.shared.meter);
            let shrink = |run: &mut E::Run, meter: &mut Meter| {
                self.shared.workspace.free_rest(meter);
                run.shrink(&self.problem, meter);
            };
            let reached =
                meter.shrinking(run, shrink, |run, meter| run.advance(&self.problem, meter, want));
            self.shared.meter.faults.check()?;
            if reached? == Reached::Goal {
                self.shared.meter.counts.solutions += 1;
                return Ok(Reached::Goal);
            }
            self.shared.ended = true;
        }
        self.shared.meter.faults.check_exhaustive().map(|()| Reached::End)
    }
}

// The bound is on each method, since only there does the compiler show `Optimizer`'s message.
impl<P: Problem, E: Engine<P>> Search<P, E> {
    /// Runs to the end and returns the cheapest solution, proved. `Ok(None)` proves that there is
    /// none.
    ///
    /// # Errors
    ///
    /// Those of [`next_solution`](Self::next_solution). [`best`](Self::best) then has the best so
    /// far, and after a limit another call goes on.
    pub fn optimize(&mut self, limits: &Limits) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        E: Optimizer<P>,
    {
        if self.run.optimizes() {
            return self.count_solutions(limits).map(|_| self.final_best());
        }
        if self.shared.meter.counts.solutions == 0 && self.next_solution(limits)?.is_none() {
            return Ok(None);
        }
        let best = self.final_best().filter(|best| Some(best.cost()) <= self.lower_bound());
        let unproved = || SearchError::new(ErrorKind::Pruned, self.stats(), None);
        best.map(Some).ok_or_else(unproved)
    }

    /// Takes a solution that is known already, so that its cost prunes from now on. Tells whether
    /// it is within the ceiling and beats the [`best`](Self::best), which it then becomes.
    ///
    /// [`next_solution`](Self::next_solution) does not report it. Only its states count: the
    /// cheapest action between each two is looked up afresh. So it may come from a search of a
    /// problem that has since changed.
    ///
    /// ```
    /// use statewalk::{BranchAndBound, Engine, Limits, Solution, from_fn};
    ///
    /// let hops = from_fn(0, |&n| [(n + 1, 3), (n + 2, 4)], |&n| n == 4);
    /// let mut search = BranchAndBound::new().search(&hops);
    /// search.offer_solution(Solution::from_states(&hops, vec![0, 1, 2, 4])?)?;
    /// assert_eq!(search.best().map(|best| best.cost()), Some(10));
    /// assert_eq!(search.optimize(&Limits::new())?.map(|best| best.cost()), Some(8));
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if it is no path from a start to a goal. The search is unharmed.
    pub fn offer_solution(&mut self, known: SolutionOf<P>) -> Result<bool, SearchError>
    where
        E: Optimizer<P>,
    {
        if !self.run.incumbent().is_some_and(|it| it.may_begin_at(&known.states()[0])) {
            return Err(SearchError::problem("the known solution begins at no start"));
        }
        let stats = self.stats();
        let known = replay_to_goal(&self.problem, known.into_states())?.with_stats(stats);
        let incumbent = self.run.incumbent_mut().filter(|it| it.is_within_ceiling(known.cost()));
        Ok(incumbent.is_some_and(|incumbent| incumbent.keep_if_better(known)))
    }

    /// Returns the cheapest solution found so far.
    #[must_use]
    pub fn best(&self) -> Option<&SolutionOf<P>>
    where
        E: Optimizer<P>,
    {
        self.run.best()
    }
}

impl<P: Problem, E: Engine<P>> fmt::Debug for Search<P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
