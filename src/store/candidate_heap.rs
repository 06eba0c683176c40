//! Candidates that are ranked but not stored, of which only the best will be.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::budget::make_room_in_heap;
use super::open_list::Priority;
use super::registry::Candidate;
use crate::meter::Meter;
use crate::{Cost, ErrorKind};

/// The greatest has the lowest priority, and among equals came first.
struct Entry<S, C> {
    child: Candidate<S, C>,
    priority: Priority<C>,
    arrival: u32,
}

impl<S, C: Cost> Ord for Entry<S, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.order(self.priority).then(other.arrival.cmp(&self.arrival))
    }
}

super::order_by_cmp!([S, C: Cost] Entry<S, C>);

pub(crate) struct CandidateHeap<S, C> {
    heap: BinaryHeap<Entry<S, C>>,
}

impl<S, C: Cost> CandidateHeap<S, C> {
    pub(crate) fn new() -> Self {
        Self { heap: BinaryHeap::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.heap.is_empty()
    }

    /// It must succeed before each push.
    #[inline]
    pub(crate) fn make_room(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        make_room_in_heap(&mut self.heap, meter)
    }

    #[inline]
    pub(crate) fn push(&mut self, child: Candidate<S, C>, priority: Priority<C>) {
        self.heap.push(Entry { child, priority, arrival: self.heap.len() as u32 });
    }

    /// The best candidate, with its key.
    #[inline]
    pub(crate) fn first(&self) -> Option<(&Candidate<S, C>, C)> {
        self.heap.peek().map(|entry| (&entry.child, entry.priority.key))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Candidate<S, C>> {
        self.heap.pop().map(|entry| entry.child)
    }
}
