//! The best solution so far of an engine that optimises.

use crate::cost::with_rounding;
use crate::meter::Meter;
use crate::run::Reached;
use crate::{Cost, Problem, Solution, SolutionOf};

pub(super) struct Incumbent<P: Problem>(Option<SolutionOf<P>>);

impl<P: Problem> Incumbent<P> {
    /// A start that is a goal cannot be beaten.
    pub(super) fn new(problem: &P, starts: &[P::State]) -> Self {
        let goal = starts.iter().find(|start| problem.is_goal(start));
        Self(goal.map(|goal| Solution::new(vec![goal.clone()], Vec::new(), P::Cost::ZERO)))
    }

    pub(super) fn solution(&self) -> Option<&SolutionOf<P>> {
        self.0.as_ref()
    }

    #[inline(always)]
    pub(super) fn is_beaten_by(&self, cost: P::Cost) -> bool {
        self.0.as_ref().is_none_or(|best| with_rounding(cost) < best.cost())
    }

    /// Keeps a solution that is about to be reported, if it is the best.
    pub(super) fn offer(&mut self, solution: SolutionOf<P>, meter: &Meter) {
        if self.is_beaten_by(solution.cost()) {
            let mut stats = meter.stats();
            stats.solutions += 1;
            self.0 = Some(solution.with_stats(stats));
        }
    }

    /// Ends a search that wanted only better solutions. A path that overflowed is not one.
    pub(super) fn prove(&self, meter: &mut Meter) -> Reached {
        if self.0.is_some() {
            meter.forget_overflow();
        }
        Reached::End
    }
}
