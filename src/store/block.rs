//! A vector of fixed capacity that lies on huge pages when it is large.
//!
//! Random access to a large table otherwise misses the TLB as often as the cache, and `Vec`
//! cannot be told to align itself to a huge page.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU8;

use crate::ErrorKind;
use crate::limits::{Ledger, Meter};

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Invariant: `items` has room for `capacity` items, of which the first `len` are initialised.
pub(crate) struct Block<T> {
    items: NonNull<T>,
    len: usize,
    capacity: usize,
    owns: PhantomData<T>,
}

// SAFETY: a block owns its items as a `Vec` does.
unsafe impl<T: Send> Send for Block<T> {}
// SAFETY: a shared block gives out only shared references to its items.
unsafe impl<T: Sync> Sync for Block<T> {}

impl<T> Block<T> {
    pub(crate) const fn empty() -> Self {
        Self { items: NonNull::dangling(), len: 0, capacity: 0, owns: PhantomData }
    }

    /// Books and allocates room for `capacity` items.
    pub(crate) fn allocate(capacity: usize, memory: &mut Ledger) -> Result<Self, ErrorKind> {
        let items = allocate(Layout::new::<T>(), capacity, memory)?;
        let items = items.map_or(NonNull::dangling(), NonNull::cast);
        Ok(Self { items, len: 0, capacity, owns: PhantomData })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(crate) fn bytes(&self) -> usize {
        self.capacity * size_of::<T>()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        assert!(self.try_push(item).is_ok(), "room is reserved before each push");
    }

    /// Gives `item` back if the block is full.
    #[inline(always)]
    pub(crate) fn try_push(&mut self, item: T) -> Result<(), T> {
        let len = self.len;
        if len >= self.capacity {
            return Err(item);
        }
        self.len = len + 1;
        // SAFETY: the slot is within the capacity and not yet initialised.
        unsafe { self.items.add(len).write(item) };
        Ok(())
    }

    /// Pushes `count` copies of `item`.
    pub(crate) fn push_copies(&mut self, item: T, count: usize)
    where
        T: Copy,
    {
        assert!(count <= self.capacity - self.len, "room is reserved before each push");
        for slot in self.len..self.len + count {
            // SAFETY: the slot is within the capacity and not yet initialised.
            unsafe { self.items.add(slot).write(item) };
        }
        self.len += count;
    }

    /// Pushes copies of `item` until there are `len`, in steps that a limit can interrupt.
    pub(super) fn fill_up_to(
        &mut self,
        len: usize,
        item: T,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind>
    where
        T: Copy,
    {
        loop {
            self.push_copies(item, len.saturating_sub(self.len).min(1 << 14));
            if self.len >= len {
                return Ok(());
            }
            meter.deadline.poll()?;
        }
    }

    /// Drops the items and keeps the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        let items = std::ptr::slice_from_raw_parts_mut(self.items.as_ptr(), self.len);
        self.len = 0;
        // SAFETY: the items were initialised, and the block has already forgotten them, so none is
        // dropped twice even if a destructor panics.
        unsafe { std::ptr::drop_in_place(items) };
    }

    /// Moves all the items of `other` to the end of this block.
    pub(crate) fn append(&mut self, mut other: Self) {
        assert!(other.len <= self.capacity - self.len);
        // SAFETY: there is room, the blocks are distinct allocations, and `other` forgets the
        // items on the next line, so each keeps one owner.
        unsafe { self.items.add(self.len).copy_from_nonoverlapping(other.items, other.len) };
        self.len += std::mem::take(&mut other.len);
    }
}

/// It is `None` if the items take no memory.
fn allocate(
    item: Layout,
    capacity: usize,
    memory: &mut Ledger,
) -> Result<Option<NonNull<u8>>, ErrorKind> {
    let layout = layout(item, capacity).ok_or(ErrorKind::MemoryLimit)?;
    if layout.size() == 0 {
        return Ok(None);
    }
    memory.claim(layout.size())?;
    // SAFETY: the layout's size is not zero.
    let Some(start) = NonNull::new(unsafe { alloc::alloc(layout) }) else {
        memory.release(layout.size());
        return Err(ErrorKind::MemoryLimit);
    };
    #[cfg(all(target_os = "linux", not(miri)))]
    if layout.size() >= HUGE_PAGE {
        let whole_pages = layout.size() / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies in the allocation just made, and this advice never changes its
        // contents. If it is refused, ordinary pages serve.
        unsafe { libc::madvise(start.as_ptr().cast(), whole_pages, libc::MADV_HUGEPAGE) };
    }
    Ok(Some(start))
}

#[inline]
fn layout(item: Layout, capacity: usize) -> Option<Layout> {
    let size = item.size().checked_mul(capacity)?;
    let is_huge = cfg!(target_os = "linux") && size >= HUGE_PAGE;
    Layout::from_size_align(size, item.align().max(if is_huge { HUGE_PAGE } else { 1 })).ok()
}

impl Block<u8> {
    /// Lets several threads write the bytes.
    pub(crate) fn as_atomic(&mut self) -> &[AtomicU8] {
        // SAFETY: an `AtomicU8` has the layout of a `u8`, the first `len` bytes are initialised,
        // and the block is borrowed uniquely for as long as the slice lives.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr().cast(), self.len) }
    }
}

/// The copy is booked with no ledger. Like a vector's, it panics if memory is refused.
impl Clone for Block<u8> {
    #[inline]
    fn clone(&self) -> Self {
        let mut copy =
            Self::allocate(self.len(), &mut Ledger::unlimited()).expect("memory for a copy");
        copy.push_copies(0, self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for Block<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` items are initialised.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Block<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the first `len` items are initialised, and the block is borrowed uniquely.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_ptr(), self.len) }
    }
}

impl<T> Drop for Block<T> {
    #[inline]
    fn drop(&mut self) {
        if self.capacity == 0 {
            return;
        }
        // If an item's destructor panics, the allocation leaks, which is sound.
        self.clear();
        if let Some(layout) =
            layout(Layout::new::<T>(), self.capacity).filter(|layout| layout.size() > 0)
        {
            // SAFETY: `allocate` got this pointer with this same layout.
            unsafe { alloc::dealloc(self.items.as_ptr().cast(), layout) };
        }
    }
}
