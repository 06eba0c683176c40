//! The loop that A*, Dijkstra's algorithm and greedy search share.

mod ahead;
mod deferred;
mod run;
#[cfg(test)]
mod tests;

use super::dominance_table::{NoDominance, Pruning};
use super::expand::Expansion;
use super::path::UnitAction;
use super::ranking::{Ranking, Reopening};
use super::storage::Storage;
use crate::cost::is_tie;
use crate::meter::Meter;
use crate::store::{
    Access, Candidate, Duplicates, Interrupt, Node, NodeId, Offer, OpenList, Priority, Registry,
    Verdict,
};
use crate::{ErrorKind, Problem};

pub struct BestFirst<P: Problem, R, D = NoDominance> {
    pub(crate) storage: Box<Storage<P::State, P::Cost>>,
    pub(crate) action: UnitAction<P::Action>,
    ranking: R,
    reopening: Reopening,
    dominance: D,
    /// Whether a large search may call `successors` ahead of time.
    looks_ahead: bool,
    /// Popped, and not yet checked for dominance.
    popped: Option<NodeId>,
    /// Popped and not yet expanded, and after that the node expanded last.
    current: NodeId,
    is_expanded: bool,
    /// The greatest f that was the least on the open list at a pause.
    least_f: P::Cost,
    /// The cost of the first goal.
    found: Option<P::Cost>,
}

impl<P: Problem, R: Ranking<P::Cost>, D: Pruning<P>> BestFirst<P, R, D> {
    /// Expands, relaxes, pops and tests, on the table that `A` names.
    #[inline(never)]
    fn search_by<A: Access>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
        stops_at: &mut impl StopsAt<P>,
    ) -> Result<Option<NodeId>, Interrupt> {
        loop {
            if !self.is_expanded {
                meter.check_limits()?;
                self.is_expanded = true;
                self.expand::<A>(problem, meter)?;
            }
            self.relax_children::<A>(problem, meter)?;
            let Some(id) = self.pop::<A>(problem, meter)? else { return Ok(None) };
            (self.current, self.is_expanded) = (id, false);
            if stops_at(id, &mut self.storage.registry[id]) {
                return Ok(Some(id));
            }
        }
    }

    /// Puts `child` on the open list if its state is new or it is a cheaper path, and then returns
    /// the offer to accept. At a limit nothing has changed.
    #[inline(always)]
    fn relax<A: Access>(
        child: &Candidate<P::State, P::Cost>,
        priority: impl FnOnce(&mut Meter) -> Option<Priority<P::Cost>>,
        registry: &mut Registry<P::State, P::Cost>,
        open: &mut OpenList<P::Cost>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<Offer>, Interrupt> {
        let offer = registry.offer_by::<A>(child, problem, meter)?;
        match offer.verdict {
            Verdict::New => {}
            Verdict::Duplicate => return Ok(None),
            Verdict::Improved => {
                let is_closed = registry[offer.id].is_closed();
                if !R::REQUEUES {
                    return Ok((!is_closed).then_some(offer));
                }
                // A gain too small to move it in the open list needs no second entry there.
                if !is_closed && is_tie(child.node.cost, registry[offer.id].cost) {
                    return Ok(Some(offer));
                }
                if is_closed && UnitAction::<P::Action>::APPLIES {
                    registry.keep_path_costs(meter)?;
                }
            }
        }
        let Some(priority) = priority(meter) else { return Ok(None) };
        open.push(priority, offer.id, meter)?;
        Ok(Some(offer))
    }

    /// The priority of `node`, or `None` if it is a dead end or is dropped.
    #[inline(always)]
    fn priority(
        ranking: &R,
        node: &Node<P::State, P::Cost>,
        problem: &P,
        meter: &mut Meter,
    ) -> Option<Priority<P::Cost>> {
        let g = node.cost;
        let h = meter.estimate(problem.heuristic(&node.state))?;
        ranking.priority(g, h, meter)
    }

    /// The first child given is pushed last, and so is popped first among equals.
    #[inline(always)]
    fn relax_children<A: Access>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), Interrupt> {
        if A::IS_GENERAL && R::REQUEUES && self.reopening != Reopening::Always {
            self.relax_without_reopening(problem, meter)?;
        }
        let Storage { registry, open, children, .. } = &mut *self.storage;
        while let Some(child) = children.last() {
            let priority =
                |meter: &mut Meter| Self::priority(&self.ranking, &child.node, problem, meter);
            let offer = Self::relax::<A>(child, priority, registry, open, problem, meter)?;
            if let (Some(child), Some(offer)) = (children.pop(), offer) {
                registry.accept_by::<A>(offer, child, meter);
                // A slow heuristic on many children must not outlast the limit.
                meter.poll()?;
            }
        }
        Ok(meter.check_fault()?)
    }

    /// Closes and returns the open node of lowest priority that nothing dominates.
    #[inline(always)]
    fn pop<A: Access>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Interrupt> {
        loop {
            if A::IS_GENERAL && self.storage.look_ahead.is_some() {
                self.relax_postponed(problem, meter)?;
            }
            let Storage { registry, open, .. } = &mut *self.storage;
            let id = match if D::PRUNES { self.popped.take() } else { None } {
                Some(id) => Some(id),
                None => open.pop(&registry.open_test(), meter)?,
            };
            let Some(id) = id else {
                if A::IS_GENERAL && self.reopen_as_a_last_resort(problem, meter)? {
                    continue;
                }
                return Ok(None);
            };
            // A node found again by a cheaper path has left its old entry in the open list.
            let node = &mut registry[id];
            if !node.is_closed() {
                let admitted = self.dominance.admit(problem, &node.state, node.cost, meter);
                let is_admitted = admitted.inspect_err(|_| self.popped = Some(id))?;
                node.close();
                if is_admitted {
                    return Ok(Some(id));
                }
            }
            meter.poll()?;
        }
    }

    #[inline(always)]
    fn expand<A: Access>(&mut self, problem: &P, meter: &mut Meter) -> Result<(), ErrorKind> {
        // The consistency of the heuristic is checked on every step, duplicates too.
        let is_checking = A::IS_GENERAL && R::REQUEUES && self.reopening == Reopening::Deferred;
        let Storage { registry, children, .. } = &mut *self.storage;
        let is_large = || registry.waits_on_memory() || registry.is_large_and_hashed(problem);
        if A::IS_GENERAL && is_large() && self.looks_ahead && !is_checking {
            return self.expand_looking_ahead(problem, meter);
        }
        let duplicates = if is_checking { Duplicates::Keep } else { Duplicates::Drop };
        let action = &mut self.action;
        Expansion { problem, registry, children, action, meter }.of::<A>(self.current, duplicates)
    }
}

/// Sees each node that is popped, and tells whether the search stops at it.
pub(crate) trait StopsAt<P: Problem>:
    FnMut(NodeId, &mut Node<P::State, P::Cost>) -> bool
{
}

impl<P: Problem, F: FnMut(NodeId, &mut Node<P::State, P::Cost>) -> bool> StopsAt<P> for F {}
