//! The priority queue of a best-first search.
//!
//! Whole-number priorities near the last one taken go into a [`BucketQueue`] in constant time. All
//! others go into a [`RadixHeap`]. The order among equals depends only on the pushes and pops so
//! far, and never on the memory at hand.

mod bucket_queue;
mod chunks;
mod heap_entry;
mod linked_radix_heap;
mod priority;
mod radix_heap;
mod sorted_run;
#[cfg(test)]
mod tests;

use self::bucket_queue::BucketQueue;
pub use self::priority::Priority;
use self::priority::rank;
use self::radix_heap::RadixHeap;
use super::registry::NodeId;
use crate::meter::Meter;
use crate::{Cost, ErrorKind};

pub(crate) struct OpenList<C> {
    buckets: BucketQueue,
    overflow: Overflow<C>,
}

/// What the buckets cannot take. Most searches never make its heap.
struct Overflow<C> {
    heap: Option<Box<RadixHeap<C>>>,
    /// No entry has a lower rank.
    floor: u64,
}

impl<C: Cost> Overflow<C> {
    #[inline(always)]
    fn push(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.heap.get_or_insert_with(|| Box::new(RadixHeap::new())).push(priority, id, meter)?;
        if C::DENSE_RANKS {
            self.floor = self.floor.min(floor_of(priority));
        }
        Ok(())
    }
}

/// Compares with the rank of any entry of the buckets as `priority` does.
#[inline(always)]
fn floor_of<C: Cost>(priority: Priority<C>) -> u64 {
    let (key, tie) = priority.capped();
    rank(key, tie)
}

impl<C: Cost> OpenList<C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { buckets: BucketQueue::new(), overflow: Overflow { heap: None, floor: u64::MAX } }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.buckets.bytes() + self.overflow.heap.as_ref().map_or(0, |heap| heap.bytes())
    }

    /// Forgets every entry and keeps the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.overflow.heap.iter_mut().for_each(|heap| heap.clear());
        self.overflow.floor = u64::MAX;
    }

    /// Adds a node. After a limit, the same push must be the next thing done.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if !C::DENSE_RANKS {
            return self.overflow.push(priority, id, meter);
        }
        if Self::is_narrow(priority) && self.buckets.try_push(priority.capped(), id, meter)? {
            return Ok(());
        }
        self.push_elsewhere(priority, id, meter)
    }

    #[inline(always)]
    fn is_narrow(priority: Priority<C>) -> bool {
        let (key, tie) = priority.capped();
        size_of::<C>() <= size_of::<u32>() || key.max(tie) < u32::MAX
    }

    #[inline(never)]
    fn push_elsewhere(
        &mut self,
        priority: Priority<C>,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (buckets, heap) = (&mut self.buckets, &mut self.overflow);
        if Self::is_narrow(priority) {
            let is_small = buckets.horizon().is_none();
            if is_small {
                buckets.start_ring(meter, |entry, meter| {
                    heap.push(Priority::unpacked(entry.rank), entry.id, meter)
                })?;
            }
            let may_fit = buckets.widen_for(priority.capped().0, meter)? || is_small;
            if may_fit && buckets.try_push(priority.capped(), id, meter)? {
                return Ok(());
            }
        }
        heap.push(priority, id, meter)
    }

    /// Takes the first node, and may drop some that are not `live` instead of sorting them. At a
    /// limit none is lost.
    #[inline(always)]
    pub(crate) fn pop(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        if !C::DENSE_RANKS {
            return self.overflow.heap.as_mut().map_or(Ok(None), |heap| heap.pop(live, meter));
        }
        if self.buckets.run.len() == 0 {
            self.buckets.refill(live, meter)?;
        }
        match self.buckets.run.pop_up_to(self.overflow.floor) {
            Some(entry) => Ok(Some(entry.id)),
            None => self.pop_from_either(live, meter),
        }
    }

    #[inline(never)]
    fn pop_from_either(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let Overflow { heap: Some(heap), floor } = &mut self.overflow else { return Ok(None) };
        let first = heap.first(live, meter)?;
        *floor = first.map_or(u64::MAX, floor_of);
        if let Some(entry) = self.buckets.run.pop_up_to(*floor) {
            return Ok(Some(entry.id));
        }
        if let Some(first) = first.filter(|_| self.buckets.run.len() == 0) {
            self.buckets.move_to(first.capped().0);
        }
        heap.pop(live, meter)
    }

    /// While any node is [`upcoming`](Self::upcoming), none with a higher key than this is next.
    #[inline(always)]
    pub(crate) fn horizon(&self) -> Option<u64> {
        self.buckets.horizon().map(u64::from)
    }

    /// How many nodes are sorted and will be taken soon. Others may come before them.
    #[inline(always)]
    pub(crate) fn upcoming_len(&self) -> usize {
        self.buckets.run.len()
    }

    /// One of those nodes. The one at the highest `position` is first.
    #[inline(always)]
    pub(crate) fn upcoming(&self, position: usize) -> Option<NodeId> {
        self.buckets.run.entries().get(position).map(|entry| entry.id)
    }
}
