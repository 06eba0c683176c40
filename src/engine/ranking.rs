//! What makes one best-first search differ from another: the priority that it gives a node, and
//! whether it expands a node again when a cheaper path to it turns up.
//!
//! Weighted A* keeps its bound without reopening if the heuristic is consistent, as in ARA*
//! (Likhachev, Gordon and Thrun, 2003). The proof needs that only of the steps out of expanded
//! states, so each of those is checked. At the first that fails, every closed node is reopened,
//! and the search goes on as ordinary weighted A*.

use std::hash::Hash;

use super::incumbent::bound_under_ceiling;
use super::storage::{Child, Storage};
use super::weight::Weight;
use crate::limits::{Faults, Meter};
use crate::problem::cost::{larger, rounding_of, saturating_sum, share_of, smaller, with_rounding};
use crate::store::{NodeId, OpenList, Priority, Registry};
use crate::{Cost, ErrorKind};

#[derive(Clone, Copy)]
enum Order {
    /// By `g + h`.
    AStar,
    /// By `g + weight * h`.
    Weighted(Weight),
    /// By `h`.
    Greedy,
}

/// What becomes of a closed node when a cheaper path to it turns up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reopening {
    Always,
    Never,
    /// Nothing, as long as the heuristic looks consistent.
    Deferred,
    /// The closed nodes are being reopened, from this one on.
    Due(NodeId),
}

pub(crate) struct Ranking<C> {
    order: Order,
    ceiling: Option<C>,
    /// It is A* with no ceiling.
    is_plain: bool,
    pub(super) reopening: Reopening,
    /// A cheaper path to a closed node was passed over.
    has_deferred: bool,
    /// The node whose steps are being checked, with its estimate.
    checked: Option<(NodeId, C)>,
}

impl<C: Cost> Ranking<C> {
    #[inline]
    pub(crate) const fn by_f() -> Self {
        Self::new(Order::AStar, Reopening::Always)
    }

    #[inline]
    pub(super) fn weighted(weight: Weight) -> Self {
        if weight.factor > 1.0 {
            Self::new(Order::Weighted(weight), Reopening::Deferred)
        } else {
            Self::by_f()
        }
    }

    #[inline]
    pub(super) const fn greedy() -> Self {
        Self::new(Order::Greedy, Reopening::Never)
    }

    const fn new(order: Order, reopening: Reopening) -> Self {
        Self {
            order,
            ceiling: None,
            is_plain: false,
            reopening,
            has_deferred: false,
            checked: None,
        }
    }

    pub(super) fn begin(
        mut self,
        ceiling: Option<C>,
        may_defer: bool,
        open: &mut OpenList<C>,
    ) -> Self {
        self.ceiling = ceiling.map(with_rounding);
        self.is_plain = self.is_by_f() && ceiling.is_none();
        if !self.is_by_f() {
            open.keep_ties_in_order();
        }
        if self.reopening == Reopening::Deferred && !may_defer {
            self.reopening = Reopening::Always;
        }
        self
    }

    #[inline]
    pub(super) fn is_by_f(&self) -> bool {
        matches!(self.order, Order::AStar)
    }

    /// The priority of a child, or `None` if it is dropped.
    #[inline(always)]
    pub(super) fn priority(
        &self,
        g: C,
        h: C,
        step: C,
        open: &OpenList<C>,
        meter: &mut Meter,
    ) -> Option<Priority<C>> {
        if !self.is_plain {
            return self.priority_with_settings(g, h, step, open, meter);
        }
        let f = meter.faults.sum(g, h)?;
        Some(Priority { key: tied_by_rounding(f, step, open, meter), tie: h })
    }

    #[inline(never)]
    fn priority_with_settings(
        &self,
        g: C,
        h: C,
        step: C,
        open: &OpenList<C>,
        meter: &mut Meter,
    ) -> Option<Priority<C>> {
        if self.ceiling.is_some_and(|ceiling| g.checked_add(h).is_none_or(|f| f > ceiling)) {
            meter.faults.has_met_ceiling = true;
            return None;
        }
        Some(match self.order {
            Order::Greedy => Priority { key: h, tie: g },
            Order::Weighted(weight) => weight.priority(g, h, meter.faults.sum(g, h)?),
            Order::AStar => Priority {
                key: tied_by_rounding(meter.faults.sum(g, h)?, step, open, meter),
                tie: h,
            },
        })
    }

    /// The bound on all solutions that follows from the least f on the open list, if any does.
    pub(super) fn lower_bound(&self, least_f: C) -> Option<C> {
        self.is_by_f().then(|| bound_under_ceiling(least_f, self.ceiling.unwrap_or(C::MAX)))
    }

    /// Is asked when a cheaper path to a closed node has turned up.
    #[inline(always)]
    pub(super) fn reopens(&mut self) -> bool {
        self.has_deferred |= self.reopening == Reopening::Deferred;
        !matches!(self.reopening, Reopening::Never | Reopening::Deferred)
    }

    /// Ends the deferral if the estimate falls by more than the step to `child` costs.
    #[inline(never)]
    pub(super) fn check_consistency<S: Eq + Hash>(
        &mut self,
        child: &Child<S, C>,
        registry: &Registry<S, C>,
        heuristic: &dyn Fn(&S) -> C,
    ) {
        let (Some(parent), Order::Weighted(weight)) = (child.node.parent(), self.order) else {
            return;
        };
        let before = match self.checked {
            Some((id, estimate)) if id == parent => estimate,
            _ => self.checked.insert((parent, heuristic(&registry[parent].state))).1,
        };
        let after = larger(heuristic(&child.node.state), C::ZERO);
        if before > most_consistent(child.step, after, weight.factor) {
            self.reopening = if self.has_deferred { Reopening::Due(0) } else { Reopening::Always };
        }
    }

    /// A path that was dropped for its cost might have fitted after reopening, so running dry
    /// proves nothing yet. Tells whether the search goes on.
    #[cold]
    pub(super) fn reopens_as_a_last_resort(&mut self, faults: &Faults) -> bool {
        let is_due = self.reopening == Reopening::Deferred
            && self.has_deferred
            && faults.check_exhaustive().is_err();
        if is_due {
            self.reopening = Reopening::Due(0);
        }
        is_due
    }

    #[inline(always)]
    pub(super) fn reopen_if_due<S: Eq + Hash>(
        &mut self,
        storage: &mut Storage<S, C>,
        heuristic: &dyn Fn(&S) -> C,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if matches!(self.reopening, Reopening::Due(_)) {
            self.reopen(storage, heuristic, meter)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn reopen<S: Eq + Hash>(
        &mut self,
        Storage { registry, open, room, .. }: &mut Storage<S, C>,
        heuristic: &dyn Fn(&S) -> C,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        *room = 0;
        while let Reopening::Due(id) = self.reopening
            && id < registry.len()
        {
            meter.deadline.poll()?;
            open.make_room(&mut meter.memory)?;
            let node = &registry[id];
            if node.is_closed()
                && let Some(h) = meter.faults.estimate(heuristic(&node.state))
                && let Some(priority) =
                    self.priority_with_settings(node.cost, h, C::ZERO, open, meter)
            {
                // It has children, and may take another path while it is open.
                registry.keep_path_costs(meter)?;
                registry[id].reopen();
                open.push(priority, id);
            }
            self.reopening = Reopening::Due(id + 1);
        }
        self.reopening = Reopening::Always;
        Ok(())
    }
}

/// Gives a float `f` the key of the node being expanded if only rounding tells them apart, so that
/// the lower h decides. Sums drift further the longer the search stays under one key, but never by
/// a noticeable part of a `step`.
#[inline(always)]
fn tied_by_rounding<C: Cost>(f: C, step: C, open: &OpenList<C>, meter: &Meter) -> C {
    const FINEST_PART: f64 = 64.0;
    let Some((key, since)) = open.last_float_key() else { return f };
    let (Some(number), Some(step)) = (f.to_number(), step.to_number()) else { return f };
    let drift = key * C::ROUNDING * (1.0 + (meter.counts.expanded - since) as f64 / FINEST_PART);
    let is_tie = (number - key).abs() <= smaller(drift, step / FINEST_PART);
    C::from_number(if is_tie { key } else { number }).unwrap_or(f)
}

/// The highest estimate that is consistent before a `step` to a state whose estimate is `h`.
///
/// The rounding of `h` is forgiven, but only up to a thousandth of what the `weight` allows on this
/// step: it would otherwise add up along a path.
#[inline]
fn most_consistent<C: Cost>(step: C, h: C, weight: f64) -> C {
    let sum = saturating_sum(step, h);
    if C::ROUNDING == 0.0 {
        return sum;
    }
    let forgiven = smaller(rounding_of(h), share_of(step, (weight - 1.0) / 1024.0));
    saturating_sum(sum, saturating_sum(forgiven, rounding_of(step)))
}
