//! IDA* (Korf, 1985): depth-first searches under a rising threshold on f = g + h.
//!
//! An iteration cuts off every child whose f is over the threshold. The least f that it cuts off
//! is the next threshold. So the first goal found is the cheapest, and an iteration that cuts
//! nothing off is the last.
//!
//! That takes quadratic time when each rise adds little. So whenever an iteration fails to double
//! the work, the next one *overshoots* by a slack that doubles. An overshoot reports nothing. It
//! looks for the lowest threshold under which there is a goal, and one more iteration at that
//! threshold reports it. An overshoot that turns out far too large is given up.

use super::dfs_stack::{DfsStack, Estimate, Step, Verdict, Visit, Visitor};
use super::run::{Reached, Run, Setup, Start, Want};
use super::transposition_table::TranspositionTable;
use crate::limits::Meter;
use crate::problem::cost::{
    larger, least, saturating_sum, smaller, with_rounding, without_rounding,
};
use crate::{Cost, Engine, ErrorKind, Problem, SearchError, SolutionOf, Visited};

/// An overshoot is given up at this many times the work of the iteration before.
const OVERSHOOT_BUDGET: u64 = 16;

/// Iterative-deepening A*: finds the least cost if the heuristic never overestimates, in memory
/// that grows only with the depth.
///
/// It remembers nothing but its path, so it suits spaces with few ways to the same state, such as
/// sliding tiles. Those with many, such as grids, need [a table](Self::table_bytes). Further
/// solutions come cheapest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
#[non_exhaustive]
pub struct IdaStar {
    table_bytes: usize,
}

impl IdaStar {
    /// Returns the engine, with no transposition table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps a transposition table of up to `bytes`, so that a state in it is searched only along
    /// the cheapest path known, and once in an iteration. Zero means none.
    ///
    /// The table grows as needed. When it is full, or the memory limit is near, the search goes on
    /// with what it holds. Each goal state is then reported once, and not each path to it, and
    /// [`Problem::successors_after`] is not used.
    ///
    /// ```
    /// use statewalk::{Engine, ErrorKind, IdaStar, from_fn};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [((x + 1) % 30, y), (x, (y + 1) % 30)].map(|to| (to, 1));
    /// let torus = from_fn((0, 0), steps, |&(x, _)| x == 30);
    /// let error = IdaStar::new().table_bytes(1 << 20).solve(torus).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::NoSolution);
    /// ```
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes;
        self
    }
}

impl<P: Problem> Engine<P> for IdaStar {}

impl<P: Problem> Start<P> for IdaStar {
    type Run = IdaStarRun<P>;

    fn start(&self, mut setup: Setup<'_, P>) -> IdaStarRun<P> {
        let has_table = self.table_bytes > 0 && !setup.problem.is_tree();
        let table = has_table.then(|| Box::new(TranspositionTable::new(self.table_bytes)));
        IdaStarRun {
            stack: DfsStack::new(setup.problem, setup.take_starts(), Visited::Path, has_table),
            iteration: Iteration { thresholds: Thresholds::new(setup.ceiling), table },
        }
    }
}

pub struct IdaStarRun<P: Problem> {
    stack: DfsStack<P, Iteration<P>>,
    iteration: Iteration<P>,
}

impl<P: Problem> Run<P> for IdaStarRun<P> {
    fn advance(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        want: Want,
    ) -> Result<Reached, ErrorKind> {
        let Self { stack, iteration } = self;
        if let Some(table) = &mut iteration.table {
            table.note_goals_among(&stack.starts, problem, meter)?;
        }
        loop {
            match stack.search(problem, iteration, meter) {
                Ok(Reached::End) if iteration.thresholds.raise(want, meter) => {}
                Err(ErrorKind::ExpansionLimit) if iteration.thresholds.give_up_if_spent(meter) => {}
                outcome => return outcome,
            }
            stack.rewind();
            iteration.table.iter_mut().for_each(|table| table.begin_iteration());
        }
    }

    fn solution(&self, _: &P) -> Result<SolutionOf<P>, SearchError> {
        Ok(self.stack.solution())
    }

    fn lower_bound(&self, _: &P) -> Option<P::Cost> {
        Some(self.iteration.thresholds.lower_bound())
    }

    fn shrink(&mut self, problem: &P, meter: &mut Meter) {
        self.stack.shrink(problem, meter);
    }
}

/// One depth-first search under the threshold.
pub(super) struct Iteration<P: Problem> {
    pub(super) thresholds: Thresholds<P::Cost>,
    pub(super) table: Option<Box<TranspositionTable<P>>>,
}

impl<P: Problem> Visitor<P> for Iteration<P> {
    type Label = Estimate<P::Cost>;

    const TRACKS_CUTS: bool = true;

    /// The cut.
    #[inline(always)]
    fn keeps(&self, f: P::Cost) -> bool {
        f <= self.thresholds.current
    }

    /// The least f that is cut off becomes the next threshold.
    fn cut_off(&mut self, f: P::Cost, step: P::Cost) {
        let Thresholds { next, step_to_next, .. } = &mut self.thresholds;
        if f < *next || step_to_next.is_none() {
            (*next, *step_to_next) = (f, Some(step));
        }
    }

    #[inline(always)]
    fn lowest_cut(&self) -> P::Cost {
        self.thresholds.next
    }

    fn start(
        &mut self,
        problem: &P,
        state: &P::State,
        _: usize,
        meter: &mut Meter,
    ) -> Option<Self::Label> {
        let h = problem.heuristic(state);
        let f = meter.faults.estimate(h)?;
        if !self.keeps(f) {
            self.cut_off(f, P::Cost::ZERO);
            return None;
        }
        Some(Estimate { h, f })
    }

    /// Pathmax: a label has the greatest f on its path, the lowest threshold that reaches it.
    #[inline(always)]
    fn label(&self, parent: &Self::Label, _: P::Cost, child: Self::Label) -> Self::Label {
        Estimate { h: child.h, f: larger(parent.f, child.f) }
    }

    #[inline(always)]
    fn heuristic(label: &Self::Label) -> Option<P::Cost> {
        Some(label.h)
    }

    #[inline(always)]
    fn visit(
        &mut self,
        problem: &P,
        step: &Step<P, Self::Label>,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Visit, ErrorKind> {
        if let Some(overshoot) = &self.thresholds.overshoot {
            if meter.counts.expanded >= overshoot.give_up_at {
                return Err(ErrorKind::ExpansionLimit);
            }
            if overshoot.has_goal && step.label.f >= self.thresholds.current {
                return Ok(Visit::Skip);
            }
        }
        if let Some(table) = &mut self.table
            && !table.admit(problem, &step.state, step.g, meter)?
        {
            return Ok(Visit::Skip);
        }
        Ok(if problem.is_goal(&step.state) && depth > 0 { Visit::Decide } else { Visit::Expand })
    }

    /// Reports a goal that no earlier iteration has reported.
    fn decide(
        &mut self,
        problem: &P,
        goal: &Step<P, Self::Label>,
        _: u32,
        meter: &mut Meter,
    ) -> Result<Verdict, ErrorKind> {
        let (thresholds, f) = (&mut self.thresholds, goal.label.f);
        let is_solution = match &mut self.table {
            Some(table) => {
                table.report_once(problem, &goal.state, meter, || thresholds.reach_goal(f))?
            }
            None => {
                thresholds.previous.is_none_or(|previous| f > previous) && thresholds.reach_goal(f)
            }
        };
        if is_solution {
            thresholds.note_solution(goal.g);
        }
        Ok(Verdict { is_solution, expands: true })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Thresholds<C> {
    /// Every solution within this threshold has been reported.
    previous: Option<C>,
    current: C,
    /// The least f over `current` so far.
    next: C,
    /// `None` while nothing is cut off. It is a scale for costs that cannot be subtracted.
    step_to_next: Option<C>,
    /// No threshold is higher.
    ceiling: C,
    overshoot: Option<Overshoot<C>>,
    slack: C,
    /// The expansions of the previous iteration, and of all before this one.
    previous_work: u64,
    began_at: u64,
    /// No goal costs less, as far as the iterations before the first goal have shown.
    least_cost: C,
    cheapest_solution: Option<C>,
}

#[derive(Clone, Copy)]
struct Overshoot<C> {
    /// The threshold without the slack.
    textbook: C,
    /// The current threshold has been lowered to the f of a new goal.
    has_goal: bool,
    /// A count of expansions.
    give_up_at: u64,
}

impl<C: Cost> Thresholds<C> {
    /// The first threshold is zero, so the first iteration usually just finds the starts' h.
    pub(super) fn new(ceiling: Option<C>) -> Self {
        Self {
            previous: None,
            current: C::ZERO,
            next: C::MAX,
            step_to_next: None,
            ceiling: ceiling.unwrap_or(C::MAX),
            overshoot: None,
            slack: C::ZERO,
            previous_work: 0,
            began_at: 0,
            least_cost: C::ZERO,
            cheapest_solution: None,
        }
    }

    /// Ends an iteration and sets the threshold of the next. Tells whether one is needed.
    pub(super) fn raise(&mut self, want: Want, meter: &mut Meter) -> bool {
        if self.overshoot.is_some_and(|overshoot| overshoot.has_goal) {
            self.slack = C::ZERO;
            self.begin(self.current, meter);
            return true;
        }
        self.least_cost = larger(self.least_cost, self.next);
        let Some(step) = self.step_to_next else { return false };
        if self.next > with_rounding(self.ceiling) {
            meter.faults.has_met_ceiling = true;
            return false;
        }
        let (textbook, work) = (self.next, meter.counts.expanded - self.began_at);
        if work < self.previous_work.saturating_mul(2) {
            self.slack = larger(saturating_sum(self.slack, self.slack), self.rise(step));
        } else if work >= self.previous_work.saturating_mul(4) {
            self.slack = C::ZERO;
        }
        (self.previous, self.previous_work) = (Some(self.current), work);
        self.begin(smaller(saturating_sum(textbook, self.slack), self.ceiling), meter);
        // A count takes goals in any order. But the first must be the cheapest, for a later call.
        if self.slack > C::ZERO && (want == Want::Paths || meter.counts.solutions == 0) {
            let give_up_at =
                work.saturating_mul(OVERSHOOT_BUDGET).saturating_add(self.began_at + 1);
            self.overshoot = Some(Overshoot { textbook, has_goal: false, give_up_at });
        }
        true
    }

    fn begin(&mut self, threshold: C, meter: &Meter) {
        (self.current, self.next, self.step_to_next) = (with_rounding(threshold), C::MAX, None);
        (self.overshoot, self.began_at) = (None, meter.counts.expanded);
    }

    /// How far the next threshold lies above the current one.
    fn rise(&self, step: C) -> C {
        let numbers = self.next.to_number().zip(self.current.to_number());
        let rise = numbers.and_then(|(next, current)| C::from_number(next - current));
        rise.into_iter().chain([step]).find(|rise| *rise > C::ZERO).unwrap_or(self.next)
    }

    /// Takes note of a new goal, and tells whether it is to be reported now.
    fn reach_goal(&mut self, f: C) -> bool {
        let Some(overshoot) = &mut self.overshoot else { return true };
        // Only behind a transposition table can a new goal lie below the textbook's threshold.
        (self.current, overshoot.has_goal) = (larger(f, overshoot.textbook), true);
        false
    }

    /// Returns how many more expansions this iteration may take.
    pub(super) fn allowance(&self, meter: &Meter) -> u64 {
        self.overshoot.map_or(u64::MAX, |it| it.give_up_at.saturating_sub(meter.counts.expanded))
    }

    /// Ends an overshoot that has cost too much, and tells whether it did.
    pub(super) fn give_up_if_spent(&mut self, meter: &Meter) -> bool {
        let Some(spent) = self.overshoot.filter(|_| self.allowance(meter) == 0) else {
            return false;
        };
        self.slack = C::ZERO;
        self.begin(spent.textbook, meter);
        true
    }

    pub(super) fn note_solution(&mut self, cost: C) {
        self.cheapest_solution = least(self.cheapest_solution, cost);
    }

    pub(super) fn lower_bound(&self) -> C {
        self.cheapest_solution.unwrap_or(without_rounding(self.least_cost))
    }
}

#[cfg(feature = "parallel")]
impl<P: Problem> super::dfs_stack::Divisible<P> for Iteration<P> {
    /// Only the whole iteration gives up.
    fn divide(&self) -> Self {
        let overshoot =
            self.thresholds.overshoot.map(|it| Overshoot { give_up_at: u64::MAX, ..it });
        Self { thresholds: Thresholds { overshoot, ..self.thresholds }, table: None }
    }

    fn absorb(&mut self, Self { thresholds: part, .. }: Self) {
        if let Some(step) = part.step_to_next {
            self.cut_off(part.next, step);
        }
        let whole = &mut self.thresholds;
        part.cheapest_solution.into_iter().for_each(|cost| whole.note_solution(cost));
        let has_goal = |it: &Thresholds<P::Cost>| it.overshoot.is_some_and(|it| it.has_goal);
        if has_goal(&part) && (!has_goal(whole) || part.current < whole.current) {
            whole.reach_goal(part.current);
        }
    }
}
