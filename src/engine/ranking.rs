//! What makes one best-first search differ from another: the priority that it gives a node, and
//! whether it expands a node again when a cheaper path to it turns up.
//!
//! Weighted A* keeps its bound without reopening if the heuristic is consistent, as in ARA*
//! (Likhachev, Gordon and Thrun, 2003). The proof needs that only of the steps out of expanded
//! states, so each of those is checked. At the first that fails, every closed node is reopened,
//! and the search goes on as ordinary weighted A*.

use std::hash::Hash;

use super::incumbent::bound_under_ceiling;
use super::storage::Storage;
use super::weight::Weight;
use crate::limits::{Faults, Meter};
use crate::problem::cost::{larger, rounding_of, saturating_sum, share_of, smaller, with_rounding};
use crate::store::{NodeId, OpenList, Priority};
use crate::{Cost, ErrorKind};

#[derive(Clone, Copy)]
#[repr(u8)]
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
    ceiling: C,
    has_ceiling: bool,
    pub(super) reopening: Reopening,
    /// A cheaper path to a closed node was passed over.
    has_deferred: bool,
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
        Self { order, ceiling: C::MAX, has_ceiling: false, reopening, has_deferred: false }
    }

    pub(super) fn begin(
        mut self,
        ceiling: Option<C>,
        may_defer: bool,
        open: &mut OpenList<C>,
    ) -> Self {
        (self.ceiling, self.has_ceiling) =
            (ceiling.map_or(C::MAX, with_rounding), ceiling.is_some());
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
        if !self.is_by_f() {
            return self.priority_not_by_f(g, h, &mut meter.faults);
        }
        let f = self.within_ceiling(g, h, &mut meter.faults)?;
        Some(Priority { key: tied_by_rounding(f, step, open, meter), tie: h })
    }

    #[cold]
    #[inline(never)]
    fn priority_not_by_f(&self, g: C, h: C, faults: &mut Faults) -> Option<Priority<C>> {
        Some(match &self.order {
            Order::Weighted(weight) => weight.priority(g, h, self.within_ceiling(g, h, faults)?),
            _ => Priority { key: h, tie: g },
        })
    }

    #[inline(always)]
    fn within_ceiling(&self, g: C, h: C, faults: &mut Faults) -> Option<C> {
        match g.checked_add(h) {
            Some(f) if f <= self.ceiling => return Some(f),
            _ if self.has_ceiling => faults.note_ceiling(),
            _ => faults.note_overflow(),
        }
        None
    }

    /// The bound on all solutions that follows from the least f on the open list, if any does.
    pub(super) fn lower_bound(&self, least_f: C) -> Option<C> {
        self.is_by_f().then(|| bound_under_ceiling(least_f, self.ceiling))
    }

    /// Is asked when a cheaper path to a closed node has turned up.
    #[inline(always)]
    pub(super) fn reopens(&mut self) -> bool {
        self.has_deferred |= self.reopening == Reopening::Deferred;
        !matches!(self.reopening, Reopening::Never | Reopening::Deferred)
    }

    /// Ends the deferral if the estimate falls by more than the step to a waiting child costs.
    pub(super) fn check_consistency<S: Eq + Hash>(
        &mut self,
        storage: &Storage<S, C>,
        heuristic: &dyn Fn(&S) -> C,
    ) {
        let parent = storage.waiting.first().and_then(|child| child.node.parent());
        let (Some(parent), Order::Weighted(weight)) = (parent, self.order) else { return };
        let before = heuristic(&storage.registry[parent].state);
        for child in &storage.waiting {
            let after = larger(heuristic(&child.node.state), C::ZERO);
            if before > most_consistent(child.step, after, weight.factor) {
                self.reopening =
                    if self.has_deferred { Reopening::Due(0) } else { Reopening::Always };
                return;
            }
        }
    }

    /// Is also asked when the search has run dry. A path that was dropped for its cost might have
    /// fitted after reopening, so that proves nothing yet.
    pub(super) fn is_reopening_due(&mut self, faults: &Faults) -> bool {
        if self.reopening == Reopening::Deferred
            && self.has_deferred
            && faults.check_exhaustive().is_err()
        {
            self.reopening = Reopening::Due(0);
        }
        matches!(self.reopening, Reopening::Due(_))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn reopen<S: Eq + Hash>(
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
                && let Some(priority) = self.priority(node.cost, h, C::ZERO, open, meter)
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
