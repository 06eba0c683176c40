//! The best solution so far of an engine that optimises, and the ceiling that stands in for it.

use super::run::Reached;
use crate::cost::with_rounding;
use crate::meter::Meter;
use crate::{Cost, Problem, Solution, SolutionOf};

pub(super) struct Incumbent<P: Problem> {
    best: Option<SolutionOf<P>>,
    ceiling: P::Cost,
    pub(super) has_met_ceiling: bool,
}

impl<P: Problem> Incumbent<P> {
    /// A start that is a goal cannot be beaten.
    pub(super) fn new(problem: &P, starts: &[P::State]) -> Self {
        let goal = starts.iter().find(|start| problem.is_goal(start));
        let best = goal.map(|goal| Solution::new(vec![goal.clone()], Vec::new(), P::Cost::ZERO));
        Self { best, ceiling: P::Cost::MAX, has_met_ceiling: false }
    }

    pub(super) fn cap(&mut self, ceiling: P::Cost) {
        self.ceiling = with_rounding(ceiling);
    }

    #[inline(always)]
    pub(super) fn is_within_ceiling(&self, bound: P::Cost) -> bool {
        bound <= self.ceiling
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
        self.best.as_ref().is_none_or(|best| with_rounding(cost) < best.cost())
    }

    /// Keeps a solution that is about to be reported, if it is the best.
    pub(super) fn offer(&mut self, solution: SolutionOf<P>, meter: &Meter) {
        if self.is_beaten_by(solution.cost()) {
            let mut stats = meter.stats();
            stats.solutions += 1;
            self.best = Some(solution.with_stats(stats));
        }
    }

    /// Ends the search. If it `improves`, it wanted only better solutions, and a path that
    /// overflowed or passed the ceiling is not one.
    pub(super) fn conclude(&self, improves: bool, meter: &mut Meter) -> Reached {
        if improves && self.best.is_some() {
            meter.forget_overflow();
        } else {
            meter.pruned |= self.has_met_ceiling;
        }
        Reached::End
    }
}
