//! The part of the open list that fits in the cache: a radix heap of linked lists.
//!
//! A key above the `horizon` waits in the list of the highest digit in which it differs from the
//! horizon. The first list is split until it is short, and then sorted into the `run`.

use std::collections::BinaryHeap;

use super::heap_entry::{Entry, bucket_of};
use crate::meter::Meter;
use crate::store::budget::{Budgeted, make_room_in_heap};
use crate::store::registry::NodeId;
use crate::{Cost, ErrorKind};

const DIGIT_BITS: u32 = 6;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const END: u32 = u32::MAX;
/// This many entries are sorted faster by insertion than by more lists.
const FEW: usize = 8;
/// A new entry is moved at most this far into the run.
const DEEPEST: usize = 16;
/// Longer lists would be slow to follow, and would keep a time limit waiting.
pub(super) const MOST_LISTED: usize = 1 << 14;

pub(super) struct LinkedRadixHeap<C> {
    /// Sorted, with the first entry last. No key is above the horizon.
    run: Vec<Entry<C>>,
    /// Whatever fits neither in the run nor in the lists, and all keys that have no rank.
    heap: BinaryHeap<Entry<C>>,
    horizon: u64,
    /// Entries, each with the position of the next in its list.
    links: Vec<(Entry<C>, u32)>,
    /// The list of links that can be used again.
    vacant: u32,
    listed: usize,
    heads: Vec<u32>,
    /// For each level, a bit for each list that is not empty.
    occupied: [u64; LEVELS],
    /// A bit for each level that is not empty.
    levels: u32,
}

impl<C: Cost> LinkedRadixHeap<C> {
    pub(super) fn new() -> Self {
        Self {
            run: Vec::new(),
            heap: BinaryHeap::new(),
            horizon: 0,
            links: Vec::new(),
            vacant: END,
            listed: 0,
            heads: Vec::new(),
            occupied: [0; LEVELS],
            levels: 0,
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.run.len() + self.heap.len() + self.listed
    }

    pub(super) fn bytes(&self) -> usize {
        let heap = self.heap.capacity() * size_of::<Entry<C>>();
        heap + self.run.bytes() + self.links.bytes() + self.heads.bytes()
    }

    /// Forgets every entry and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.run.clear();
        self.heap.clear();
        self.links.clear();
        self.heads.clear();
        (self.horizon, self.vacant, self.listed) = (0, END, 0);
        (self.occupied, self.levels) = ([0; LEVELS], 0);
    }

    /// Adds an entry, or at a limit changes nothing.
    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<C>, meter: &mut Meter) -> Result<(), ErrorKind> {
        if C::ZERO.queue_rank().is_none() {
            return self.push_on_heap(entry, meter);
        }
        if entry.rank() <= self.horizon {
            if self.run.len() > DEEPEST && self.run[self.run.len() - DEEPEST].precedes(&entry) {
                return self.push_on_heap(entry, meter);
            }
            self.run.push_within(entry, meter)?;
            sink_last(&mut self.run);
            return Ok(());
        }
        if self.vacant == END {
            if self.links.len() >= MOST_LISTED {
                return self.push_on_heap(entry, meter);
            }
            self.add_links(entry, meter)?;
        }
        self.enlist(entry);
        Ok(())
    }

    #[inline(never)]
    fn push_on_heap(&mut self, entry: Entry<C>, meter: &mut Meter) -> Result<(), ErrorKind> {
        make_room_in_heap(&mut self.heap, meter)?;
        self.heap.push(entry);
        Ok(())
    }

    #[cold]
    fn add_links(&mut self, filler: Entry<C>, meter: &mut Meter) -> Result<(), ErrorKind> {
        const AT_ONCE: u32 = 64;
        self.heads.make_room((LEVELS << DIGIT_BITS) - self.heads.len(), meter)?;
        self.heads.resize(LEVELS << DIGIT_BITS, END);
        self.links.make_room(AT_ONCE as usize, meter)?;
        self.vacant = self.links.len() as u32;
        self.links.extend((self.vacant + 1..self.vacant + AT_ONCE).map(|next| (filler, next)));
        self.links.push((filler, END));
        Ok(())
    }

    /// There must be a vacant link.
    #[inline(always)]
    fn enlist(&mut self, entry: Entry<C>) {
        let (level, digit) = bucket_of(entry.rank(), self.horizon, DIGIT_BITS);
        let position = self.vacant;
        let next = std::mem::replace(&mut self.heads[level << DIGIT_BITS | digit], position);
        self.vacant = std::mem::replace(&mut self.links[position as usize], (entry, next)).1;
        self.occupied[level] |= 1 << digit;
        self.levels |= 1 << level;
        self.listed += 1;
    }

    /// Tells whether there is an entry, and makes it ready for `first` and `pop`. Entries that are
    /// not `live` may be dropped on the way.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        if self.run.is_empty() && self.listed > 0 {
            self.refill(live, meter)?;
        }
        Ok(!self.run.is_empty() || !self.heap.is_empty())
    }

    #[inline(never)]
    fn refill(
        &mut self,
        live: &impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.run.make_room(self.listed, meter)?;
        while self.run.is_empty() && self.listed > 0 {
            self.unlist_first(live);
        }
        let ranks = self.run.iter().map(Entry::rank);
        if self.run.len() <= FEW {
            self.horizon = ranks.fold(self.horizon, u64::max);
        } else {
            // Any rank within the first list leaves the other lists where they belong.
            self.horizon = ranks.fold(u64::MAX, u64::min);
            self.enlist_beyond_horizon();
        }
        if self.run.len() <= DEEPEST {
            (2..self.run.len() + 1).for_each(|sorted| sink_last(&mut self.run[..sorted]));
        } else {
            self.run.sort_unstable();
        }
        Ok(())
    }

    /// Moves what is live in the first list to the run, which must have room.
    #[inline(always)]
    fn unlist_first(&mut self, live: &impl Fn(NodeId) -> bool) {
        let level = self.levels.trailing_zeros() as usize;
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        self.levels ^= u32::from(self.occupied[level] == 0) << level;
        let mut position = std::mem::replace(&mut self.heads[level << DIGIT_BITS | digit], END);
        while let Some((entry, next)) = self.links.get_mut(position as usize) {
            // Which entries are live cannot be predicted, so no branch depends on it.
            let kept = self.run.len() + usize::from(live(entry.id));
            self.run.push(*entry);
            self.run.truncate(kept);
            (self.vacant, position) = (position, std::mem::replace(next, self.vacant));
            self.listed -= 1;
        }
    }

    fn enlist_beyond_horizon(&mut self) {
        let mut run = std::mem::take(&mut self.run);
        run.retain(|&entry| {
            let stays = entry.rank() <= self.horizon;
            if !stays {
                self.enlist(entry);
            }
            stays
        });
        self.run = run;
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<&Entry<C>> {
        self.run.last().max(self.heap.peek())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry<C>> {
        if !self.heap.is_empty() && self.heap.peek() > self.run.last() {
            return self.heap.pop();
        }
        self.run.pop()
    }

    /// Moves every entry to `out`, which must have room.
    pub(super) fn drain_into(&mut self, out: &mut Vec<Entry<C>>) {
        out.append(&mut self.run);
        out.extend(self.heap.drain());
        std::mem::swap(&mut self.run, out);
        while self.listed > 0 {
            self.unlist_first(&|_| true);
        }
        std::mem::swap(&mut self.run, out);
    }
}

/// Moves the last entry to its place among the others, which are sorted.
#[inline(always)]
fn sink_last<C: Cost>(entries: &mut [Entry<C>]) {
    let Some(&entry) = entries.last() else { return };
    let mut place = entries.len() - 1;
    while place > 0 && entries[place - 1].precedes(&entry) {
        entries[place] = entries[place - 1];
        place -= 1;
    }
    entries[place] = entry;
}
