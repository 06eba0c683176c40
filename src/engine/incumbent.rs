//! The best solution so far of an engine that optimises, and the ceiling that stands in for it.

use crate::limits::Meter;
use crate::problem::cost::{just_above, smaller, with_rounding, without_rounding};
use crate::{Cost, Problem, Solution, SolutionOf};

/// What a path's f must meet to be worth following.
#[derive(Clone, Copy)]
pub(super) struct Cutoff<C> {
    best: Option<C>,
    ceiling: C,
}

impl<C: Cost> Cutoff<C> {
    #[inline(always)]
    pub(super) fn is_beaten_by(self, cost: C) -> bool {
        self.best.is_none_or(|best| with_rounding(cost) < best)
    }

    /// Unlike the opposite of `is_beaten_by`, it is false for NaN.
    #[inline(always)]
    pub(super) fn is_no_better(self, cost: C) -> bool {
        self.best.is_some_and(|best| with_rounding(cost) >= best)
    }

    /// Tells whether `f` beats the best and is within the ceiling, and notes if only the ceiling
    /// stops it.
    #[inline(always)]
    pub(super) fn admit(self, f: C, has_met_ceiling: &mut bool) -> bool {
        if !self.is_beaten_by(f) {
            return false;
        }
        let is_within = f <= self.ceiling;
        if !is_within {
            *has_met_ceiling = true;
        }
        is_within
    }
}

pub struct Incumbent<P: Problem> {
    best: Option<SolutionOf<P>>,
    cutoff: Cutoff<P::Cost>,
    /// To catch a known solution that begins elsewhere.
    starts: Vec<P::State>,
    pub(super) has_met_ceiling: bool,
}

impl<P: Problem> Incumbent<P> {
    /// A start that is a goal cannot be beaten.
    pub(super) fn new(problem: &P, starts: &[P::State], ceiling: Option<P::Cost>) -> Self {
        let goal = starts.iter().find(|start| problem.is_goal(start));
        let best = goal.map(|goal| Solution::new(vec![goal.clone()], Vec::new(), P::Cost::ZERO));
        let cutoff = Cutoff {
            best: goal.map(|_| P::Cost::ZERO),
            ceiling: ceiling.map_or(P::Cost::MAX, with_rounding),
        };
        Self { best, cutoff, starts: starts.to_vec(), has_met_ceiling: false }
    }

    pub(super) fn may_begin_at(&self, state: &P::State) -> bool {
        self.starts.contains(state)
    }

    pub(super) fn cutoff(&self) -> Cutoff<P::Cost> {
        self.cutoff
    }

    /// The cutoff of a search that wants dearer solutions too.
    pub(super) fn ceiling_alone(&self) -> Cutoff<P::Cost> {
        Cutoff { best: None, ..self.cutoff }
    }

    #[inline(always)]
    pub(super) fn is_within_ceiling(&self, bound: P::Cost) -> bool {
        bound <= self.cutoff.ceiling
    }

    /// Tells whether `bound` is within the ceiling, and remembers if it is not.
    #[inline(always)]
    pub(super) fn admit(&mut self, bound: P::Cost) -> bool {
        let is_within = self.is_within_ceiling(bound);
        self.has_met_ceiling |= !is_within;
        is_within
    }

    pub(super) fn solution(&self) -> Option<&SolutionOf<P>> {
        self.best.as_ref()
    }

    #[inline(always)]
    pub(super) fn is_beaten_by(&self, cost: P::Cost) -> bool {
        self.cutoff.is_beaten_by(cost)
    }

    /// Keeps a solution that is about to be reported if it is the best, and tells whether it is.
    pub(super) fn offer(&mut self, solution: SolutionOf<P>, meter: &Meter) -> bool {
        let mut stats = meter.stats();
        stats.solutions += 1;
        self.keep_if_better(solution.with_stats(stats))
    }

    pub(super) fn keep_if_better(&mut self, solution: SolutionOf<P>) -> bool {
        let is_better = self.is_beaten_by(solution.cost());
        if is_better {
            self.cutoff.best = Some(solution.cost());
            self.best = Some(solution);
        }
        is_better
    }

    /// The bound on all solutions, given the least f of the paths that are still open.
    pub(super) fn lower_bound(&self, least_open: P::Cost) -> P::Cost {
        match self.cutoff.best {
            Some(best) if !self.is_beaten_by(least_open) => best,
            _ => bound_under_ceiling(least_open, self.cutoff.ceiling),
        }
    }

    /// Ends the search. If it `improves`, it wanted only better solutions, and a path that
    /// overflowed or passed the ceiling is not one.
    pub(super) fn conclude(&self, improves: bool, meter: &mut Meter) {
        if improves && self.best.is_some() {
            meter.faults.has_overflowed = false;
        } else {
            meter.faults.has_met_ceiling |= self.has_met_ceiling;
        }
    }
}

/// Paths over the ceiling are not among the open ones, and may cost only just more.
pub(super) fn bound_under_ceiling<C: Cost>(least_open: C, ceiling: C) -> C {
    smaller(without_rounding(least_open), just_above(ceiling))
}
