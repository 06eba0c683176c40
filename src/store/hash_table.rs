//! Finds a node by a hash. It holds only ids and is rebuilt from the nodes, so two copies never exist.
//!
//! It begins sparse, with linear probing, so that a lookup is one load. A large one is nearly full,
//! and is probed a cache line at a time.

use super::block::Block;
use super::byte_match::matching_words;
use super::cpu::prefetch_address;
use super::hash::scramble;
use super::node::NodeId;
use crate::ErrorKind;
use crate::limits::{Ledger, Meter};

/// The slots in a cache line.
const LINE: usize = 16;
/// A table of more slots than this is dense.
const MOST_SPARSE: usize = 1 << 18;
/// So many full slots in a row are seldom chance.
const LONG_RUN: usize = 64;

/// Where a new node belongs.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    slot: u32,
    tag: u32,
    pub(super) hash: u32,
}

impl Vacancy {
    /// For a node that is found in another way, or not at all.
    pub(super) const NOWHERE: Self = Self { slot: u32::MAX, tag: 0, hash: 0 };
}

pub(super) struct HashTable {
    /// A slot is zero, or holds one more than an id below a tag: the bits of the hash that the
    /// slot's place does not tell.
    slots: Block<u32>,
    /// How many nodes fit. It is zero while the table cannot be read.
    pub(super) capacity: usize,
    /// While it is rebuilt, how many nodes are in it.
    entered: Option<usize>,
    /// Plain multiplicative hashes spread neighbouring states more evenly than chance would, but
    /// some patterns make them cluster.
    scrambles: bool,
}

/// Writes the hashes of the nodes from one id on.
pub(super) type HashSource<'a> = &'a dyn Fn(usize, &mut [u32]);

impl HashTable {
    #[inline]
    pub(super) const fn new() -> Self {
        Self { slots: Block::empty(), capacity: 0, entered: None, scrambles: false }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    pub(super) fn bytes_for(nodes: usize) -> usize {
        size_for(nodes).0 * size_of::<u32>()
    }

    /// Forgets every node in constant time, and keeps the memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.slots.clear();
        (self.capacity, self.entered, self.scrambles) = (0, None, false);
    }

    pub(super) fn free(&mut self, memory: &mut Ledger) {
        memory.release(std::mem::replace(self, Self::new()).bytes());
    }

    pub(super) fn is_sparse(&self) -> bool {
        self.slots.len() <= MOST_SPARSE && self.capacity > 0
    }

    /// In a sparse table, the first node that may have `hash`.
    #[inline(always)]
    pub(super) fn find_tag(&self, hash: u32) -> Result<NodeId, Vacancy> {
        let (slot, tag) = self.split(hash, self.slots.len());
        self.find_from(slot, tag, hash, |_| true)
    }

    /// The first slot to try, and the tag. In a dense table that slot begins a line.
    #[inline(always)]
    fn home(&self, hash: u32) -> (usize, u32) {
        if self.slots.len() <= MOST_SPARSE {
            return self.split(hash, self.slots.len());
        }
        let (line, rest) = self.split(hash, self.slots.len() / LINE);
        (line * LINE, rest & (self.slots.len() as u32).wrapping_neg())
    }

    /// One of so many `places`, and the bits of the hash that it does not tell.
    #[inline(always)]
    fn split(&self, hash: u32, places: usize) -> (usize, u32) {
        let product = u64::from(if self.scrambles { scramble(hash) } else { hash }) * places as u64;
        ((product >> u32::BITS) as usize, product as u32)
    }

    /// Looks for a node under `hash` that `is_match`. The capacity must not be zero.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u32,
        is_match: impl FnMut(NodeId) -> bool,
    ) -> Result<NodeId, Vacancy> {
        let (mut slot, tag) = self.home(hash);
        if self.slots.len() > MOST_SPARSE {
            slot = self.first_of_interest(slot, tag);
        }
        self.find_from(slot, tag, hash, is_match)
    }

    #[inline(always)]
    fn find_from(
        &self,
        mut slot: usize,
        tag: u32,
        hash: u32,
        mut is_match: impl FnMut(NodeId) -> bool,
    ) -> Result<NodeId, Vacancy> {
        let mask = self.slots.len() - 1;
        loop {
            let held = self.slots[slot];
            if held == 0 {
                return Err(Vacancy { slot: slot as u32, tag, hash });
            }
            if (held ^ tag) as usize <= mask && is_match((held ^ tag) - 1) {
                return Ok((held ^ tag) - 1);
            }
            slot = (slot + 1) & mask;
        }
    }

    /// Skips to the first slot of a dense table that is vacant or has the `tag`.
    #[inline]
    fn first_of_interest(&self, slot: usize, tag: u32) -> usize {
        let (mut first, tag_bits) = (slot, (self.slots.len() as u32).wrapping_neg());
        while let Some(line) = self.slots[first..].first_chunk() {
            let found = matching_words(line, u32::MAX, 0) | matching_words(line, tag_bits, tag);
            if found != 0 {
                return first + found.trailing_zeros() as usize;
            }
            first = (first + LINE) & (self.slots.len() - 1);
        }
        first
    }

    /// The node that most likely has `hash` in a dense table, with no branch on what that holds.
    #[inline(always)]
    pub(super) fn likeliest(&self, hash: u32) -> NodeId {
        let (slot, tag) = self.home(hash);
        let line = self.slots.get(slot..).and_then(<[u32]>::first_chunk);
        let Some(line) = line else { return NodeId::MAX };
        let candidates = matching_words(line, (self.slots.len() as u32).wrapping_neg(), tag);
        (line[(candidates | 1 << LINE).trailing_zeros() as usize % LINE] ^ tag).wrapping_sub(1)
    }

    /// Starts loading the slot of `hash`.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch_address(self.slots.as_ptr().wrapping_add(self.home(hash).0));
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, vacancy: Vacancy, id: NodeId) {
        if let Some(slot) = self.slots.get_mut(vacancy.slot as usize) {
            *slot = vacancy.tag + 1 + id;
        }
    }

    /// Makes room for one more than `nodes`. After a limit, another call goes on.
    pub(super) fn make_room(
        &mut self,
        nodes: usize,
        hashes: HashSource<'_>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        const BATCH: usize = 64;
        if nodes < self.capacity {
            if !self.is_clustered(nodes, hashes) {
                return Ok(());
            }
            self.scrambles = true;
        }
        let (size, capacity) = size_for(nodes);
        if self.entered.is_none() {
            self.capacity = 0;
            self.slots.clear();
            if size > self.slots.capacity() {
                meter.memory.release(std::mem::replace(&mut self.slots, Block::empty()).bytes());
                self.slots = Block::allocate(size, &mut meter.memory)?;
            }
            self.entered = Some(0);
        }
        self.slots.fill_up_to(size, 0, meter)?;
        while let Some(entered) = self.entered.filter(|&entered| entered < nodes) {
            meter.deadline.poll()?;
            let batch = &mut [0; BATCH][..BATCH.min(nodes - entered)];
            hashes(entered, batch);
            self.entered = Some(entered + batch.len());
            if !self.enter(batch, entered as NodeId) {
                (self.scrambles, self.entered) = (true, None);
                return self.make_room(nodes, hashes, meter);
            }
        }
        (self.capacity, self.entered) = (capacity, None);
        Ok(())
    }

    /// Enters nodes from `first` on, and tells whether their hashes were spread well enough.
    fn enter(&mut self, hashes: &[u32], first: NodeId) -> bool {
        if self.slots.len() >= MOST_SPARSE {
            hashes.iter().for_each(|&hash| self.prefetch(hash));
        }
        let mut farthest = 0;
        for (&hash, id) in hashes.iter().zip(first..) {
            let Err(vacancy) = self.find(hash, |_| false) else { continue };
            farthest = farthest.max(self.distance(vacancy));
            self.fill(vacancy, id);
        }
        farthest < 8 * LONG_RUN || self.scrambles
    }

    /// Looks at how full the table is around the last few of so many `nodes`.
    fn is_clustered(&self, nodes: usize, hashes: HashSource<'_>) -> bool {
        if self.scrambles || nodes < LONG_RUN {
            return false;
        }
        let mut samples = [0; 4];
        hashes(nodes - samples.len(), &mut samples);
        let long = if self.slots.len() > MOST_SPARSE { 2 * LONG_RUN } else { LONG_RUN / 16 };
        samples
            .iter()
            .all(|&hash| self.find(hash, |_| false).is_err_and(|it| self.distance(it) >= long))
    }

    fn distance(&self, vacancy: Vacancy) -> usize {
        (vacancy.slot as usize).wrapping_sub(self.home(vacancy.hash).0) & (self.slots.len() - 1)
    }
}

/// The slots of a table for more than `nodes`, and how many it may hold.
fn size_for(nodes: usize) -> (usize, usize) {
    let mut slots = 1 << 8;
    loop {
        let capacity = if slots > MOST_SPARSE { slots / 16 * 13 } else { slots / 4 };
        if capacity > nodes {
            return (slots, capacity);
        }
        slots *= if slots < MOST_SPARSE { 4 } else { 2 };
    }
}
