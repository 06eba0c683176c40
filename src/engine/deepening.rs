//! Chooses the bound of each iteration of IDA*.
//!
//! The textbook raises the bound to the least f that it cut off, which takes quadratic time when
//! each rise adds little. So whenever an iteration fails to double the work, the next one
//! overshoots by a slack that doubles. An overshooting iteration only looks for the lowest bound
//! under which there is a goal; one more iteration at that bound then reports it. If it turns out
//! far too large, it is given up.
//!
//! A path's *peak* is the greatest f along it: the lowest bound under which it is found.

use super::dfs_stack::Cut;
use crate::Cost;
use crate::problem::cost::{larger, saturating_sum, smaller, with_rounding, without_rounding};

/// An overshoot is given up at this many times the work of the iteration before.
const OVERSHOOT_BUDGET: u64 = 16;

#[derive(Clone, Copy, Debug)]
enum Mode<C> {
    /// Every new goal within the bound is reported.
    Report,
    /// Looks for the lowest peak of a new goal. None is below `least`.
    Overshoot { least: C, best: Option<C> },
}

#[derive(Clone, Debug)]
pub struct Deepening<C> {
    pub(crate) bound: C,
    pub(crate) cut: Cut<C>,
    mode: Mode<C>,
    /// Every path whose peak is at most this has been reported.
    covered: Option<C>,
    /// No bound is higher.
    pub(crate) ceiling: C,
    slack: C,
    last_work: u64,
    /// The count of expansions when this iteration began.
    began_at: u64,
    /// This is one thread's part of an iteration, which others end.
    is_part: bool,
    /// No goal costs less, as far as the iterations before the first goal have shown.
    least_cost: C,
    /// The cost of the cheapest goal reported.
    found: Option<C>,
}

impl<C: Cost> Deepening<C> {
    /// The first iteration has a bound of zero, and so usually just finds the starts' estimates.
    pub(crate) fn new() -> Self {
        Self {
            bound: C::ZERO,
            cut: Cut::NONE,
            mode: Mode::Report,
            covered: None,
            ceiling: C::MAX,
            slack: C::ZERO,
            last_work: 0,
            began_at: 0,
            is_part: false,
            least_cost: C::ZERO,
            found: None,
        }
    }

    #[inline(always)]
    pub(crate) fn is_overshooting(&self) -> bool {
        matches!(self.mode, Mode::Overshoot { .. })
    }

    /// Tells whether an overshoot has already seen a goal as good as any beyond `peak`.
    pub(crate) fn is_beaten(&self, peak: C) -> bool {
        matches!(self.mode, Mode::Overshoot { best: Some(best), .. } if peak >= best)
    }

    /// Tells whether an earlier iteration has reported every path of this `peak`.
    pub(crate) fn covers(&self, peak: C) -> bool {
        self.covered.is_some_and(|covered| peak <= covered)
    }

    /// Takes note of a new goal, and tells whether it is to be reported now.
    pub(crate) fn reach_goal(&mut self, peak: C) -> bool {
        let Mode::Overshoot { least, best } = &mut self.mode else { return true };
        // Only behind a transposition table can a new goal lie lower.
        self.bound = larger(peak, *least);
        *best = Some(self.bound);
        false
    }

    /// Returns how many more expansions this iteration may take.
    pub(crate) fn allowance(&self, expanded: u64) -> u64 {
        if self.is_part || !self.is_overshooting() {
            return u64::MAX;
        }
        let budget = self.last_work.saturating_mul(OVERSHOOT_BUDGET).saturating_add(1);
        budget.saturating_sub(expanded - self.began_at)
    }

    /// Ends an overshoot that has cost too much, and tells whether it did.
    pub(crate) fn give_up_if_spent(&mut self, expanded: u64) -> bool {
        let Mode::Overshoot { least, .. } = self.mode else { return false };
        let is_spent = self.allowance(expanded) == 0;
        if is_spent {
            self.slack = C::ZERO;
            self.begin(least, Mode::Report, expanded);
        }
        is_spent
    }

    /// Ends an iteration and begins the next. Tells whether one is needed. Unless `in_order`,
    /// an overshoot reports goals as it meets them.
    pub(crate) fn deepen(&mut self, expanded: u64, in_order: bool) -> bool {
        if self.is_part {
            return false;
        }
        if let Mode::Overshoot { best: Some(best), .. } = self.mode {
            self.slack = C::ZERO;
            self.begin(best, Mode::Report, expanded);
            return true;
        }
        self.least_cost = larger(self.least_cost, if self.cut.any { self.cut.f } else { C::MAX });
        if !self.cut.any || self.cut.f > with_rounding(self.ceiling) {
            return false;
        }
        let (least, work) = (self.cut.f, expanded - self.began_at);
        if work < self.last_work.saturating_mul(2) {
            self.slack = larger(saturating_sum(self.slack, self.slack), self.gap());
        } else if work >= self.last_work.saturating_mul(4) {
            self.slack = C::ZERO;
        }
        (self.covered, self.last_work) = (Some(self.bound), work);
        let overshoots = in_order && self.slack > C::ZERO;
        let mode = if overshoots { Mode::Overshoot { least, best: None } } else { Mode::Report };
        let bound = saturating_sum(least, self.slack);
        self.begin(if bound > self.ceiling { self.ceiling } else { bound }, mode, expanded);
        true
    }

    pub(crate) fn note_solution(&mut self, cost: C) {
        self.found = Some(self.found.map_or(cost, |found| smaller(found, cost)));
    }

    /// The first solution is the cheapest.
    pub(crate) fn lower_bound(&self) -> C {
        self.found.unwrap_or(without_rounding(self.least_cost))
    }

    /// Tells, once no iteration is needed, whether the ceiling has cut anything off.
    pub(crate) fn has_met_ceiling(&self) -> bool {
        self.cut.any && !self.is_part
    }

    /// How far the textbook would raise the bound.
    fn gap(&self) -> C {
        let numbers = self.cut.f.to_number().zip(self.bound.to_number());
        let gap = numbers.and_then(|(cut, bound)| C::from_number(cut - bound));
        gap.into_iter().chain([self.cut.step]).find(|gap| *gap > C::ZERO).unwrap_or(self.cut.f)
    }

    fn begin(&mut self, bound: C, mode: Mode<C>, expanded: u64) {
        (self.bound, self.cut) = (with_rounding(bound), Cut::NONE);
        (self.mode, self.began_at) = (mode, expanded);
    }
}

#[cfg(feature = "parallel")]
impl<C: Cost> Deepening<C> {
    /// Returns a copy for one thread's part of this iteration.
    pub(crate) fn part(&self) -> Self {
        Self { is_part: true, ..self.clone() }
    }

    /// Takes in what a `part` of this iteration has seen.
    pub(crate) fn absorb(&mut self, part: &Self) {
        self.cut.lower_to(part.cut);
        part.found.into_iter().for_each(|cost| self.note_solution(cost));
        if let Mode::Overshoot { best: Some(peak), .. } = part.mode
            && !self.is_beaten(peak)
        {
            self.reach_goal(peak);
        }
    }
}
