//! The sink of a distributed search: it sorts successors by their owner.

use std::error::Error;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::order::Order;
use super::owner::owner_of;
use super::parcel::Parcel;
use crate::limits::Meter;
use crate::problem::cost::is_step;
use crate::store::{Node, NodeId};
use crate::{Problem, Sink};

/// The successors of one round.
pub(super) struct Outbox<S, L> {
    /// This worker's own, which are never serialised.
    pub(super) kept: Vec<Node<S, L>>,
    pub(super) parcels: Vec<Parcel>,
    own_index: usize,
}

impl<S, L> Outbox<S, L> {
    pub(super) fn new(own_index: usize, workers: usize) -> Self {
        let parcels = (0..workers).map(|_| Parcel::default()).collect();
        Self { kept: Vec::new(), parcels, own_index }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.kept[..]) + self.parcels.iter().map(Parcel::len).sum::<usize>()
    }

    /// Leaves empty parcels, with room for as much again.
    pub(super) fn take_parcels(&mut self) -> Vec<Parcel> {
        let fresh = |parcel: &Parcel| Parcel::with_capacity(parcel.len() * 9 / 8 + 128);
        self.parcels.iter_mut().map(|parcel| std::mem::replace(parcel, fresh(parcel))).collect()
    }
}

pub(super) struct PartitionSink<'a, P: Problem, O: Order<P>> {
    pub(super) outbox: &'a mut Outbox<P::State, O::Length>,
    pub(super) parent: NodeId,
    pub(super) so_far: O::Length,
    pub(super) meter: &'a mut Meter,
}

impl<P: Problem<State: Serialize + DeserializeOwned>, O: Order<P>>
    Sink<P::Action, P::State, P::Cost> for PartitionSink<'_, P, O>
{
    #[inline(always)]
    fn push(&mut self, _: P::Action, state: P::State, step: P::Cost) {
        self.meter.counts.generated += 1;
        if !is_step(step) {
            return self.meter.faults.check_step(step);
        }
        let Some(length) = self.meter.faults.sum(self.so_far, O::length(step)) else { return };
        let owner = owner_of(&state, self.outbox.parcels.len());
        if owner == self.outbox.own_index {
            self.outbox.kept.push(Node::new(state, length, Some(self.parent)));
        } else if let Err(error) =
            self.outbox.parcels[owner].add(&state, &O::tag(self.parent, length))
        {
            self.meter.faults.fail(error);
        }
    }

    fn fail(&mut self, error: Box<dyn Error + Send + Sync>) {
        self.meter.faults.fail(error);
    }
}
