//! The open list for priorities that are integers: the lowest key, and then the lowest tie.
//!
//! Order among equal keys saves work only under the last key, and sorting under every key costs a
//! fifth of a search on a map. So a key's nodes are taken newest first until that has come to a
//! small share of all the work so far, and only what is then left is sorted by tie.

use super::node::NodeId;
use super::radix_heap::{HEADROOM, RadixHeap};
use super::stacks::Stacks;
use crate::ErrorKind;
use crate::limits::{Ledger, Meter};

/// One expansion in this many may go to a node that sorting would have spared.
const UNSORTED_SHARE: u64 = 32;

pub(super) struct RankedQueue {
    stacks: Stacks,
    by_key: RadixHeap,
    /// While `is_sorting`, the nodes of the present key.
    by_tie: RadixHeap,
    is_sorting: bool,
    /// How many more may be taken from the present bucket as they lie.
    unsorted: u64,
    pub(super) sorts_always: bool,
    /// Every tie so far, joined by bitwise or.
    tie_bits: u32,
    /// The key of the node taken last, and the count of expansions when it came up.
    pub(super) last_key: u64,
    pub(super) last_key_since: u64,
}

/// Among equal ties, the lowest word is the newest node.
#[inline(always)]
fn word(tie: u32, id: NodeId) -> u64 {
    u64::from(tie) << 32 | u64::from(!id)
}

#[inline(always)]
fn node_in(word: u64) -> NodeId {
    !(word as u32)
}

impl RankedQueue {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            stacks: Stacks::new(),
            by_key: RadixHeap::new(),
            by_tie: RadixHeap::new(),
            is_sorting: false,
            unsorted: 0,
            sorts_always: false,
            tie_bits: 0,
            last_key: 0,
            last_key_since: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.stacks.bytes() + self.by_key.bytes() + self.by_tie.bytes()
    }

    pub(super) fn clear(&mut self) {
        self.stacks.clear();
        self.by_key.clear();
        self.by_tie.clear();
        (self.is_sorting, self.sorts_always, self.unsorted) = (false, false, 0);
        (self.tie_bits, self.last_key, self.last_key_since) = (0, 0, 0);
    }

    pub(super) fn shrink(&mut self, memory: &mut Ledger) {
        self.stacks.shrink(memory);
        self.by_key.shrink(memory);
        self.by_tie.shrink(memory);
    }

    #[inline]
    pub(super) fn make_room(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        if self.is_sorting {
            self.by_tie.make_room(&mut self.stacks, memory)?;
        }
        self.by_key.make_room(&mut self.stacks, memory)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, tie: u32, id: NodeId) {
        self.tie_bits |= tie;
        if self.by_key.belongs_in_front(key) {
            self.push_in_front(key, word(tie, id));
        } else {
            self.by_key.push_in_bucket(key, word(tie, id), &mut self.stacks);
        }
    }

    fn push_in_front(&mut self, key: u64, word: u64) {
        self.unsorted = 0;
        if self.is_sorting && key == self.by_key.present {
            self.by_tie.push(word >> 32, word, &mut self.stacks);
        } else {
            self.by_key.push(key, word, &mut self.stacks);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        if self.unsorted > 0
            && let Some(word) = self.by_key.pop_present(&mut self.stacks)
        {
            self.unsorted -= 1;
            return Ok(Some(node_in(word)));
        }
        self.pop_in_order(meter)
    }

    fn pop_in_order(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, ErrorKind> {
        self.unsorted = 0;
        let work = meter.counts.expanded;
        let (key, word) = loop {
            self.by_key.settle(&mut self.stacks, meter)?;
            if let Some(entry) = self.by_key.pop_front() {
                break entry;
            }
            let present = self.by_key.present;
            if self.is_sorting {
                if let Some(word) = self.pop_by_tie(meter)? {
                    break (present, word);
                }
                self.by_tie.clear();
                self.is_sorting = false;
            }
            if self.by_key.present_bucket().is_empty() {
                if !self.by_key.advance(&self.stacks) {
                    return Ok(None);
                }
                continue;
            }
            let allowed = match (self.tie_bits, self.sorts_always || present == self.last_key) {
                (0, _) => u64::MAX,
                (_, true) => 0,
                _ => work / UNSORTED_SHARE,
            };
            if allowed == 0 {
                self.is_sorting = true;
                self.by_key.close_present_bucket();
            } else if let Some(word) = self.by_key.pop_present(&mut self.stacks) {
                self.unsorted = allowed - 1;
                break (present, word);
            }
        };
        if key != self.last_key {
            (self.last_key, self.last_key_since) = (key, work);
        }
        Ok(Some(node_in(word)))
    }

    fn pop_by_tie(&mut self, meter: &mut Meter) -> Result<Option<u64>, ErrorKind> {
        while !self.by_key.present_bucket().is_empty() {
            self.sort_some(meter)?;
        }
        loop {
            self.by_tie.settle(&mut self.stacks, meter)?;
            let front = self.by_tie.pop_front().map(|(_, word)| word);
            let word = front.or_else(|| self.by_tie.pop_present(&mut self.stacks));
            if word.is_some() || !self.by_tie.advance(&self.stacks) {
                return Ok(word);
            }
        }
    }

    /// Moves some of the present bucket to `by_tie`, and leaves the headroom.
    fn sort_some(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        meter.deadline.poll()?;
        self.by_tie.settle(&mut self.stacks, meter)?;
        self.by_tie.reserve(2 * HEADROOM, &mut self.stacks, &mut meter.memory)?;
        for _ in 0..HEADROOM {
            let Some(word) = self.by_key.pop_present(&mut self.stacks) else { break };
            self.by_tie.push(word >> 32, word, &mut self.stacks);
        }
        Ok(())
    }

    /// Tells whether the next node has the key of the last.
    #[inline]
    pub(super) fn is_within_key(&self) -> bool {
        let is_sorted = self.is_sorting && !self.by_tie.is_empty();
        let has_present = is_sorted || !self.by_key.present_bucket().is_empty();
        self.by_key.front_key().or(has_present.then_some(self.by_key.present))
            == Some(self.last_key)
    }

    /// A node that will probably be taken `ahead` pops after the next.
    #[inline]
    pub(super) fn upcoming(&self, ahead: u32) -> Option<NodeId> {
        let heap = if self.is_sorting { &self.by_tie } else { &self.by_key };
        self.stacks.peek(heap.present_bucket(), ahead).map(node_in)
    }
}
