//! The order in which a worker expands the states that it owns.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::limits::Meter;
use crate::store::{Budgeted, Node, NodeId, Registry};
use crate::{Cost, ErrorKind, Problem};

/// A worker's open nodes. Each has a key, and all workers expand the lowest keys together.
pub(super) trait Order<P: Problem> {
    /// What is added up along a path, and the type of the keys.
    type Length: Cost + Ord + Serialize + DeserializeOwned;
    /// What travels with a state.
    type Tag: Serialize + DeserializeOwned;

    /// Whether paths are wanted, and so goals and parents.
    const TRACES: bool;
    /// Whether the first path to a state is a shortest one, so that a goal counts once stored.
    const IS_FIRST_BEST: bool;

    fn length(step: P::Cost) -> Self::Length;
    fn tag(parent: NodeId, length: Self::Length) -> Self::Tag;
    /// Reads the tag of a state that was sent while `bound` was the key being expanded.
    fn untag(tag: Self::Tag, bound: Self::Length) -> (Option<NodeId>, Self::Length);

    /// Opens `node`, which will be stored as `id`. Tells whether it is worth storing.
    fn open(
        &mut self,
        node: &Node<P::State, Self::Length>,
        id: NodeId,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind>;

    fn lowest_key(&self, nodes: &Registry<P::State, Self::Length>) -> Option<Self::Length>;

    /// Takes the node of the lowest key, which must exist. It may have been closed meanwhile.
    fn take(&mut self, meter: &mut Meter) -> NodeId;
}

/// Breadth first: the nodes, in the order stored, are the queue.
#[derive(Default)]
pub(super) struct ByDepth<T> {
    next: NodeId,
    /// The nodes at each depth.
    pub(super) layers: Vec<u64>,
    tag: std::marker::PhantomData<T>,
}

/// A parent's id if paths are wanted, and else nothing.
pub(super) trait Parent: Serialize + DeserializeOwned {
    fn pack(id: NodeId) -> Self;
    fn unpack(self) -> Option<NodeId>;
}

impl Parent for NodeId {
    fn pack(id: NodeId) -> Self {
        id
    }

    fn unpack(self) -> Option<NodeId> {
        Some(self)
    }
}

impl Parent for () {
    fn pack(_: NodeId) {}

    fn unpack(self) -> Option<NodeId> {
        None
    }
}

impl<P: Problem, T: Parent> Order<P> for ByDepth<T> {
    type Length = u32;
    type Tag = T;

    const TRACES: bool = size_of::<T>() > 0;
    const IS_FIRST_BEST: bool = true;

    #[inline]
    fn length(_: P::Cost) -> u32 {
        1
    }

    #[inline]
    fn tag(parent: NodeId, _: u32) -> T {
        T::pack(parent)
    }

    #[inline]
    fn untag(tag: T, bound: u32) -> (Option<NodeId>, u32) {
        (tag.unpack(), bound + 1)
    }

    #[inline]
    fn open(
        &mut self,
        node: &Node<P::State, u32>,
        _: NodeId,
        _: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let depth = node.cost as usize;
        while self.layers.len() <= depth {
            self.layers.push_within(0, &mut meter.memory)?;
        }
        self.layers[depth] += 1;
        Ok(true)
    }

    #[inline]
    fn lowest_key(&self, nodes: &Registry<P::State, u32>) -> Option<u32> {
        (self.next < nodes.len()).then(|| nodes[self.next].cost)
    }

    #[inline]
    fn take(&mut self, _: &mut Meter) -> NodeId {
        self.next += 1;
        self.next - 1
    }
}

/// A*: the key is f, and among equal keys the lower h goes first.
///
/// A worker must know its lowest key without taking it, and then often receives lower ones. The
/// local open list is made for neither.
pub(super) struct ByEstimate<C>(BTreeMap<(C, C), Vec<NodeId>>);

impl<C> ByEstimate<C> {
    /// An entry of the map, whose nodes are at least half full.
    const ENTRY_BYTES: usize = 2 * size_of::<((C, C), Vec<NodeId>)>();

    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }
}

impl<P: Problem<Cost: Ord + Serialize + DeserializeOwned>> Order<P> for ByEstimate<P::Cost> {
    type Length = P::Cost;
    type Tag = (NodeId, P::Cost);

    const TRACES: bool = true;
    const IS_FIRST_BEST: bool = false;

    #[inline]
    fn length(step: P::Cost) -> P::Cost {
        step
    }

    #[inline]
    fn tag(parent: NodeId, length: P::Cost) -> Self::Tag {
        (parent, length)
    }

    #[inline]
    fn untag((parent, length): Self::Tag, _: P::Cost) -> (Option<NodeId>, P::Cost) {
        (Some(parent), length)
    }

    #[inline]
    fn open(
        &mut self,
        node: &Node<P::State, P::Cost>,
        id: NodeId,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let estimate = meter.faults.estimate(problem.heuristic(&node.state));
        let Some(key) = estimate.and_then(|h| Some((meter.faults.sum(node.cost, h)?, h))) else {
            return meter.faults.check().map(|()| false);
        };
        let ids = self.0.entry(key).or_default();
        if ids.is_empty() {
            meter.memory.claim(Self::ENTRY_BYTES)?;
        }
        ids.push_within(id, &mut meter.memory)?;
        meter.deadline.poll().map(|()| true)
    }

    #[inline]
    fn lowest_key(&self, _: &Registry<P::State, P::Cost>) -> Option<P::Cost> {
        self.0.first_key_value().map(|(&(f, _), _)| f)
    }

    #[inline]
    fn take(&mut self, meter: &mut Meter) -> NodeId {
        let mut entry = self.0.first_entry().expect("there is a lowest key");
        let id = entry.get_mut().pop().expect("no list is left empty");
        if entry.get().is_empty() {
            entry.remove().free(&mut meter.memory);
            meter.memory.release(Self::ENTRY_BYTES);
        }
        id
    }
}
