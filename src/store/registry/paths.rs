//! Follows parents back to a start, and keeps what is needed to tell a path's cost.

use std::hash::Hash;

use super::{NodeId, Registry};
use crate::cost::saturating_sum;
use crate::meter::Meter;
use crate::{Cost, ErrorKind, SearchError};

impl<S: Eq + Hash, C: Cost> Registry<S, C> {
    /// Returns `id`, its parent, and so on back to a start.
    #[inline]
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    /// Returns the states from a start to node `id`.
    #[inline]
    pub(crate) fn path_states(&self, id: NodeId) -> Result<Vec<S>, SearchError>
    where
        S: Clone,
    {
        let count = self.ancestry(id).take(self.nodes.len() + 1).count();
        // Only a `Cost` whose sums can shrink could make the parents run in a circle.
        if count > self.nodes.len() {
            return Err(SearchError::problem("adding a step made a path cheaper"));
        }
        let mut states = Vec::with_capacity(count);
        states.extend(self.ancestry(id).map(|id| self[id].state.clone()));
        states.reverse();
        Ok(states)
    }

    /// Returns the sum of the steps of the path that [`path_states`](Self::path_states) has found.
    #[inline]
    pub(crate) fn path_cost(&self, id: NodeId) -> C {
        if !self.has_stale_costs {
            return self[id].cost;
        }
        let steps = self.ancestry(id).map(|id| self.steps[id as usize]);
        if C::ROUNDING == 0.0 {
            return steps.fold(C::ZERO, saturating_sum);
        }
        steps.collect::<Vec<C>>().into_iter().rfold(C::ZERO, saturating_sum)
    }

    /// Says, while the registry is empty, that [`keep_path_costs`](Self::keep_path_costs) may be
    /// called. Steps that cannot be worked out by subtraction are then kept from the start.
    #[inline]
    pub(crate) fn allow_stale_costs(&mut self) {
        self.keeps_steps = !C::DENSE_RANKS || size_of::<C>() > size_of::<u32>();
    }

    /// Must succeed before a node that has children takes another path, if
    /// [`path_cost`](Self::path_cost) is to stay right: their costs still tell of the old one.
    #[inline(always)]
    pub(crate) fn keep_path_costs(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        if !self.keeps_steps {
            self.work_out_steps(meter)?;
        }
        self.has_stale_costs = true;
        Ok(())
    }

    #[cold]
    fn work_out_steps(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        while self.steps.len() < self.nodes.len() {
            self.steps.reserve(meter)?;
            let node = &self.nodes[self.steps.len()];
            let before = node.parent().map_or(C::ZERO, |parent| self[parent].cost);
            let step = node.cost.to_number().zip(before.to_number()).map(|(to, from)| to - from);
            self.steps.push(step.and_then(C::from_number).unwrap_or(C::ZERO));
            meter.poll()?;
        }
        self.keeps_steps = true;
        self.room = self.room.min(self.steps.capacity());
        Ok(())
    }
}
