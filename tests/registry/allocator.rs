//! An allocator that tells what each thread holds.
#![allow(unsafe_code, reason = "a counting allocator implements an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};

const LARGE: usize = 32 << 10;

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
    static WATCHED: RefCell<[Option<(*mut u8, usize)>; 64]> = const { RefCell::new([None; 64]) };
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        HELD.set(HELD.get() + layout.size().cast_signed());
        PEAK.set(PEAK.get().max(HELD.get()));
        if layout.size() < LARGE || !IS_WATCHING.get() {
            // SAFETY: the caller's promises about `layout` are the ones that `System` needs.
            return unsafe { System.alloc(layout) };
        }
        // SAFETY: as above.
        let block = unsafe { System.alloc_zeroed(layout) };
        replace_watched(None, Some((block, layout.size())));
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size().cast_signed());
        if layout.size() >= LARGE {
            replace_watched(Some((block, layout.size())), None);
        }
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn replace_watched(old: Option<(*mut u8, usize)>, new: Option<(*mut u8, usize)>) {
    WATCHED.with_borrow_mut(|blocks| {
        if let Some(entry) = blocks.iter_mut().find(|entry| **entry == old) {
            *entry = new;
        }
    });
}

#[derive(Debug)]
pub struct Usage {
    pub allocations: usize,
    /// The bytes held at the end, less those at the start.
    pub growth: isize,
    /// The most that `growth` has been.
    pub peak: usize,
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    let (calls, held) = (CALLS.get(), HELD.get());
    PEAK.set(held);
    let result = work();
    let peak = (PEAK.get() - held).cast_unsigned();
    (result, Usage { allocations: CALLS.get() - calls, growth: HELD.get() - held, peak })
}

/// Notes the large blocks that `work` allocates. They must stay on this thread.
pub fn watch<T>(work: impl FnOnce() -> T) -> T {
    IS_WATCHING.set(true);
    let result = work();
    IS_WATCHING.set(false);
    result
}

/// The bytes now in the noted blocks that are still allocated.
pub fn watched_bytes() -> Vec<u8> {
    let blocks = WATCHED.with_borrow(|blocks| *blocks);
    let read = |(block, size): (*mut u8, usize)| {
        // SAFETY: the block is allocated and began as zeros, and this thread, its only user, is
        // not writing to it.
        (0..size).map(move |offset| unsafe { block.add(offset).read_volatile() })
    };
    blocks.into_iter().flatten().flat_map(read).collect()
}
