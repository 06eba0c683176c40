//! Weighted A* without reopening.
//!
//! With a consistent heuristic it keeps its bound although it expands no state twice, as in ARA*
//! (Likhachev, Gordon and Thrun, 2003). The proof needs consistency only on steps out of expanded
//! states, so each of those is checked. At the first that fails, every closed node that has been
//! improved is reopened, and the search goes on as ordinary weighted A*.

use super::BestFirst;
use crate::cost::{rounding_of, saturating_sum, share_of, smaller};
use crate::engine::dominance_table::Pruning;
use crate::engine::path::UnitAction;
use crate::engine::ranking::{Ranking, Reopening};
use crate::engine::storage::Storage;
use crate::meter::Meter;
use crate::store::{Budgeted, Verdict};
use crate::{Cost, ErrorKind, Problem};

impl<P: Problem, R: Ranking<P::Cost>, D: Pruning<P>> BestFirst<P, R, D> {
    /// Relaxes the children up to the first that shows the heuristic to be inconsistent.
    #[inline(never)]
    pub(super) fn relax_without_reopening(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let Storage { registry, open, children, ids: improved, estimates, .. } = &mut *self.storage;
        while let Some(child) = children.last().filter(|_| self.reopening == Reopening::Deferred) {
            let offer = registry.offer(child, problem, meter)?;
            let is_new = offer.verdict == Verdict::New;
            let h = match is_new {
                true => meter.estimate(problem.heuristic(&child.node.state)),
                false => Some(estimates[offer.id as usize]),
            };
            let most = most_consistent(child.step, h, self.ranking.heuristic_weight());
            if child.node.parent().is_some_and(|parent| estimates[parent as usize] > most) {
                self.reopening = Reopening::CatchingUp;
                break;
            }
            let priority = h
                .filter(|_| offer.verdict != Verdict::Duplicate)
                .and_then(|h| self.ranking.priority(child.node.cost, h, meter));
            let is_closed = !is_new && registry[offer.id].is_closed();
            match priority {
                None => {}
                Some(_) if is_closed => {
                    if UnitAction::<P::Action>::APPLIES {
                        registry.keep_path_costs(meter)?;
                    }
                    improved.push_within(offer.id, meter)?;
                }
                Some(priority) => {
                    estimates.make_room(1, meter)?;
                    open.push(priority, offer.id, meter)?;
                    estimates.extend(h.filter(|_| is_new));
                }
            }
            if let (Some(child), Some(_)) = (children.pop(), priority) {
                registry.accept(offer, child, meter);
                if is_closed {
                    registry[offer.id].close();
                }
                meter.poll()?;
            }
        }
        self.catch_up(problem, meter)
    }

    /// A path that was dropped for its cost might have fitted after reopening, so running dry
    /// proves nothing yet. Tells whether the search goes on.
    #[cold]
    pub(super) fn reopen_as_a_last_resort(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let goes_on = self.reopening == Reopening::Deferred && meter.check_exhaustive().is_err();
        if goes_on {
            self.reopening = Reopening::CatchingUp;
            self.catch_up(problem, meter)?;
        }
        Ok(goes_on)
    }

    fn catch_up(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.reopening != Reopening::CatchingUp {
            return Ok(());
        }
        let Storage { registry, open, ids: improved, .. } = &mut *self.storage;
        while let Some(&id) = improved.last() {
            if registry[id].is_closed()
                && let Some(priority) = Self::priority(&self.ranking, &registry[id], problem, meter)
            {
                open.push(priority, id, meter)?;
                registry[id].reopen();
            }
            improved.pop();
            meter.poll()?;
        }
        self.reopening = Reopening::Always;
        Ok(())
    }
}

/// The highest estimate that is consistent before a `step` to a state whose estimate is `h`.
///
/// The rounding of `h` is forgiven, but only up to a thousandth of what the `weight` allows on this
/// step: it would otherwise add up along a path.
#[inline]
fn most_consistent<C: Cost>(step: C, h: Option<C>, weight: f64) -> C {
    let Some(h) = h else { return C::MAX };
    if C::ROUNDING == 0.0 {
        return saturating_sum(step, h);
    }
    let forgiven = smaller(rounding_of(h), share_of(step, (weight - 1.0) / 1024.0));
    [rounding_of(step), step, h].into_iter().fold(forgiven, saturating_sum)
}
