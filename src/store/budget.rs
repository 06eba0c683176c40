//! Vectors that ask the ledger before they grow.

use std::collections::{BinaryHeap, TryReserveError};

use crate::ErrorKind;
use crate::limits::{Ledger, Meter};

/// For a vector whose whole capacity is booked: it must grow and shrink only through these.
pub(crate) trait Budgeted<T> {
    /// Makes room for `extra` more items. The old and the new copy must fit together.
    fn make_room(&mut self, extra: usize, memory: &mut Ledger) -> Result<(), ErrorKind>;

    /// Makes room for `extra` more items and no more.
    fn make_exact_room(&mut self, extra: usize, memory: &mut Ledger) -> Result<(), ErrorKind>;

    /// Pushes `item`, or changes nothing.
    fn push_within(&mut self, item: T, memory: &mut Ledger) -> Result<(), ErrorKind>;

    /// Fills it up to `len` with copies of `item`, in steps that a limit can interrupt.
    fn resize_within(&mut self, len: usize, item: T, meter: &mut Meter) -> Result<(), ErrorKind>
    where
        T: Clone;

    /// Drops the items and gives the memory back.
    fn free(&mut self, memory: &mut Ledger);

    /// The memory that is booked for it.
    fn bytes(&self) -> usize;
}

impl<T> Budgeted<T> for Vec<T> {
    #[inline]
    fn make_room(&mut self, extra: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        if self.capacity() - self.len() >= extra {
            return Ok(());
        }
        grow(self, extra, memory)
    }

    fn make_exact_room(&mut self, extra: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        let (old, new) = (self.bytes(), (self.len() + extra).saturating_mul(size_of::<T>()));
        if new <= old {
            return Ok(());
        }
        memory.claim(new)?;
        let outcome = self.try_reserve_exact(extra);
        memory.release(if outcome.is_ok() { old } else { new });
        outcome.map_err(|_| ErrorKind::MemoryLimit)
    }

    #[inline]
    fn push_within(&mut self, item: T, memory: &mut Ledger) -> Result<(), ErrorKind> {
        self.make_room(1, memory)?;
        self.push(item);
        Ok(())
    }

    fn resize_within(&mut self, len: usize, item: T, meter: &mut Meter) -> Result<(), ErrorKind>
    where
        T: Clone,
    {
        const BETWEEN_POLLS: usize = 1 << 14;
        self.make_exact_room(len.saturating_sub(self.len()), &mut meter.memory)?;
        while self.len() < len {
            meter.deadline.poll()?;
            self.resize(len.min(self.len() + BETWEEN_POLLS), item.clone());
        }
        Ok(())
    }

    fn free(&mut self, memory: &mut Ledger) {
        memory.release(self.bytes());
        *self = Vec::new();
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>, extra: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
    grow_with::<T>(items.len(), items.capacity(), extra, memory, |room| {
        items.try_reserve_exact(room)
    })
}

/// Makes room for `extra` more items in a heap whose whole capacity is booked.
#[inline]
pub(crate) fn make_room_in_heap<T: Ord>(
    heap: &mut BinaryHeap<T>,
    extra: usize,
    memory: &mut Ledger,
) -> Result<(), ErrorKind> {
    if heap.capacity() - heap.len() >= extra {
        return Ok(());
    }
    grow_with::<T>(heap.len(), heap.capacity(), extra, memory, |room| heap.try_reserve_exact(room))
}

/// Grows any collection of `T` that is built on a vector. It doubles, or near the limit grows by
/// what still fits. `reserve` is told how much room to make beyond `len`.
#[cold]
fn grow_with<T>(
    len: usize,
    capacity: usize,
    extra: usize,
    memory: &mut Ledger,
    reserve: impl FnOnce(usize) -> Result<(), TryReserveError>,
) -> Result<(), ErrorKind> {
    const FIRST_BYTES: usize = 256;
    let size = size_of::<T>().max(1);
    let least = len.saturating_add(extra).max(capacity + capacity / 8);
    let wanted = (capacity * 2).max(FIRST_BYTES / size).max(4);
    // A small step now could leave no room for the next copy, so unused memory goes first.
    let fitting = if memory.holds_unused { wanted } else { memory.spare_bytes() / size };
    let granted = wanted.min(fitting).max(least);
    let bytes = granted.saturating_mul(size);
    memory.claim(bytes)?;
    let outcome = reserve(granted - len);
    memory.release(if outcome.is_ok() { capacity * size } else { bytes });
    outcome.map_err(|_| ErrorKind::MemoryLimit)
}

/// Returns `len` copies of `item`, or leaves nothing booked.
pub(crate) fn filled<T: Clone>(
    len: usize,
    item: T,
    meter: &mut Meter,
) -> Result<Vec<T>, ErrorKind> {
    let mut items = Vec::new();
    items.resize_within(len, item, meter).inspect_err(|_| items.free(&mut meter.memory))?;
    Ok(items)
}
