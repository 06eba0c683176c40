//! Hands out the nodes of one key in the order of their ties.
//!
//! A short list is sorted at once. A long one is first dealt into a list for each range of ties,
//! in steps that a limit can interrupt, and is then sorted a part at a time.

use super::budget::Budgeted;
use super::node::NodeId;
use super::radix_heap::{EMPTY, List, RadixHeap};
use crate::limits::{Ledger, Meter};
use crate::{Cost, ErrorKind};

/// This many nodes are sorted together.
const PART: usize = 256;
const RANGE_BITS: u32 = 10;
/// A new node is moved at most this far. Its tie is seldom above its parent's, which was the lowest.
const DEEPEST: usize = 32;

pub(super) struct TieOrder {
    /// Sorted, with the lowest tie and among those the newest node last.
    run: Vec<u64>,
    undealt: List,
    /// The first and last link of each list, with the lowest ties last.
    ranges: Vec<(List, List)>,
    shift: u32,
}

#[inline(always)]
fn word(tie: u32, id: NodeId) -> u64 {
    u64::from(!tie) << 32 | u64::from(id)
}

impl TieOrder {
    #[inline]
    pub(super) const fn new() -> Self {
        Self { run: Vec::new(), undealt: EMPTY, ranges: Vec::new(), shift: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.run.bytes() + self.ranges.bytes()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.run.clear();
        self.ranges.clear();
        self.undealt = EMPTY;
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.run.is_empty() && self.ranges.is_empty() && self.undealt == EMPTY
    }

    /// Begins on `list`. No tie has a bit that `tie_bits` lacks.
    #[inline]
    pub(super) fn begin(&mut self, list: List, tie_bits: u32) {
        self.undealt = list;
        self.shift = (u32::BITS - tie_bits.leading_zeros()).saturating_sub(RANGE_BITS);
    }

    #[inline]
    pub(super) fn make_room(
        &mut self,
        pushes: usize,
        memory: &mut Ledger,
    ) -> Result<(), ErrorKind> {
        self.run.make_room(pushes, memory)
    }

    #[inline]
    pub(super) fn push(&mut self, tie: u32, id: NodeId) {
        let word = word(tie, id);
        let (mut place, deepest) = (self.run.len(), self.run.len().saturating_sub(DEEPEST));
        self.run.push(word);
        while place > deepest && self.run[place - 1] > word {
            self.run[place] = self.run[place - 1];
            place -= 1;
        }
        self.run[place] = word;
    }

    /// Takes the next of the nodes that are sorted.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<NodeId> {
        self.run.pop().map(|word| word as NodeId)
    }

    /// Sorts the next part, and leaves room for so many `pushes`. After a limit, it must be the
    /// next thing done.
    pub(super) fn refill<C: Cost>(
        &mut self,
        lists: &mut RadixHeap<C>,
        tie_of: &dyn Fn(C, NodeId) -> u32,
        pushes: usize,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (mut len, mut rest) = (0, self.undealt);
        while rest != EMPTY && len < PART {
            (len, rest) = (len + 1, lists.links[rest as usize].next);
        }
        if rest != EMPTY || !self.ranges.is_empty() {
            self.deal(lists, tie_of, meter)?;
            len = PART;
        }
        self.run.make_room(len + pushes, &mut meter.memory)?;
        let list = self.ranges.last_mut().map_or(&mut self.undealt, |range| &mut range.0);
        while *list != EMPTY && self.run.len() < PART {
            let link = lists.release(*list);
            self.run.push(word(tie_of(link.key, link.id), link.id));
            *list = link.next;
        }
        self.sort();
        Ok(())
    }

    fn sort(&mut self) {
        self.run.sort_unstable();
        self.drop_empty_ranges();
    }

    fn drop_empty_ranges(&mut self) {
        while self.ranges.pop_if(|range| range.0 == EMPTY).is_some() {}
    }

    #[cold]
    fn deal<C: Cost>(
        &mut self,
        lists: &mut RadixHeap<C>,
        tie_of: &dyn Fn(C, NodeId) -> u32,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        const RANGES: usize = 1 << RANGE_BITS;
        if self.ranges.is_empty() {
            self.ranges.make_room(RANGES, &mut meter.memory)?;
            self.ranges.resize(RANGES, (EMPTY, EMPTY));
        }
        while self.undealt != EMPTY {
            meter.deadline.poll()?;
            let (position, link) = (self.undealt, &mut lists.links[self.undealt as usize]);
            self.undealt = std::mem::replace(&mut link.next, EMPTY);
            let range = (tie_of(link.key, link.id) >> self.shift) as usize;
            let (first, last) = &mut self.ranges[(RANGES - 1).saturating_sub(range)];
            match std::mem::replace(last, position) {
                EMPTY => *first = position,
                before => lists.links[before as usize].next = position,
            }
        }
        self.drop_empty_ranges();
        Ok(())
    }
}
