//! Many first-in, first-out lists in one allocation, as unrolled linked lists.
//!
//! A vector for each bucket would make a short search allocate hundreds of times, and a plain
//! linked list would make a long one wait on memory at every entry.

use crate::ErrorKind;
use crate::meter::Meter;
use crate::store::budget::Budgeted;
use crate::store::registry::NodeId;

/// The first slot of each chunk holds, as its `id`, where the next chunk begins.
const SLOTS: u32 = 32;
pub(super) const CHUNK_LEN: usize = SLOTS as usize - 1;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) tie: u32,
    pub(super) id: NodeId,
}

/// Every chunk but the last is full.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    first: u32,
    /// Just past the last entry.
    end: u32,
    chunks: u32,
}

impl List {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.chunks == 0
    }

    /// At least its length, and less than a chunk more.
    #[inline(always)]
    pub(super) fn capacity(self) -> usize {
        self.chunks as usize * CHUNK_LEN
    }

    #[inline(always)]
    pub(super) fn is_full(self) -> bool {
        self.end.is_multiple_of(SLOTS)
    }
}

pub(super) struct Chunks {
    slots: Vec<Entry>,
    /// The first of the chunks that can be used again.
    vacant: u32,
    /// The chunks from here on have not been used since the last `clear`.
    unused: u32,
}

impl Chunks {
    pub(super) const fn new() -> Self {
        Self { slots: Vec::new(), vacant: END, unused: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.vacant, self.unused) = (END, 0);
    }

    /// Makes sure that `count` more chunks can be had.
    #[inline(never)]
    pub(super) fn reserve(&mut self, count: usize, meter: &mut Meter) -> Result<(), ErrorKind> {
        const FEWEST: usize = 8;
        if self.unused as usize + count * SLOTS as usize > self.slots.len() {
            let extra = count.max(FEWEST) * SLOTS as usize;
            if self.slots.len() + extra > i32::MAX as usize {
                return Err(ErrorKind::MemoryLimit);
            }
            self.slots.make_room(extra, meter)?;
            self.slots.resize(self.slots.len() + extra, Entry::default());
        }
        Ok(())
    }

    /// Gives a full list one more chunk, or at a limit changes nothing.
    #[inline(always)]
    pub(super) fn extend(&mut self, list: &mut List, meter: &mut Meter) -> Result<(), ErrorKind> {
        let mut chunk = self.vacant;
        if let Some(link) = self.slots.get(chunk as usize) {
            self.vacant = link.id;
        } else {
            if self.unused as usize == self.slots.len() {
                self.reserve(1, meter)?;
            }
            chunk = self.unused;
            self.unused += SLOTS;
        }
        match list.is_empty() {
            true => list.first = chunk,
            false => self.slots[(list.end - SLOTS) as usize].id = chunk,
        }
        (list.end, list.chunks) = (chunk + 1, list.chunks + 1);
        Ok(())
    }

    /// Adds an entry to a list that is not full.
    #[inline(always)]
    pub(super) fn push(&mut self, list: &mut List, entry: Entry) {
        self.slots[list.end as usize] = entry;
        list.end += 1;
    }

    /// Takes the oldest entries off a list that is not empty.
    #[inline(always)]
    pub(super) fn pop_chunk(&mut self, list: &mut List) -> &[Entry] {
        let chunk = list.first;
        list.chunks -= 1;
        let end = if list.is_empty() { std::mem::take(&mut list.end) } else { chunk + SLOTS };
        list.first = std::mem::replace(&mut self.slots[chunk as usize].id, self.vacant);
        self.vacant = chunk;
        &self.slots[chunk as usize + 1..end as usize]
    }
}
