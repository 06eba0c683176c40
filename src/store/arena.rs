//! A growing array that, once large, grows without copying.

use std::ops::{Index, IndexMut};

use super::block::{Block, HUGE_PAGE};
use crate::ErrorKind;
use crate::limits::Ledger;

/// Items in equal blocks. The first block starts small and is regrown until it has full size.
pub(crate) struct Arena<T> {
    /// Apart from the rest, so that a small search reaches an item in one step.
    first: Block<T>,
    rest: Vec<Block<T>>,
    /// How many items the rest hold.
    rest_len: usize,
    capacity: usize,
}

impl<T> Arena<T> {
    const BLOCK_LEN: usize = (2 * HUGE_PAGE).div_ceil(size_of::<T>()).next_power_of_two();
    const FIRST_LEN: usize = 1024_usize.div_ceil(size_of::<T>()).next_power_of_two();
    /// Below this many bytes, fewer regrowths matter more than a close fit.
    const SMALL_BYTES: usize = 16 << 10;

    pub(crate) const fn new() -> Self {
        Self { first: Block::empty(), rest: Vec::new(), rest_len: 0, capacity: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.first.len() + self.rest_len
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(crate) fn bytes(&self) -> usize {
        self.capacity * size_of::<T>()
    }

    /// Drops the items and keeps the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.rest_len = 0;
        self.first.clear();
        for block in &mut self.rest {
            block.clear();
        }
    }

    /// Frees the blocks that hold nothing, and cuts down a first block that was grown for more
    /// items.
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        let bytes = self.bytes();
        self.rest.truncate(self.len().saturating_sub(1) / Self::BLOCK_LEN);
        if self.len() == 0 {
            self.first = Block::empty();
        }
        self.capacity = self.first.capacity() + self.rest.len() * Self::BLOCK_LEN;
        memory.release(bytes - self.bytes());
        let fitting = (self.len() + 1).max(Self::SMALL_BYTES / size_of::<T>()).next_power_of_two();
        if fitting < self.first.capacity() {
            // Without memory for the copy, the block stays as it is.
            let _ = self.resize_first(fitting, memory);
        }
    }

    /// Makes room for one more item, and returns the capacity.
    #[inline]
    pub(crate) fn reserve(&mut self, memory: &mut Ledger) -> Result<usize, ErrorKind> {
        self.reserve_for(1, memory)
    }

    /// The same for `count` more.
    #[inline]
    pub(crate) fn reserve_for(
        &mut self,
        count: usize,
        memory: &mut Ledger,
    ) -> Result<usize, ErrorKind> {
        while self.capacity - self.len() < count {
            self.grow(memory)?;
        }
        Ok(self.capacity)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, memory: &mut Ledger) -> Result<(), ErrorKind> {
        if self.capacity >= Self::BLOCK_LEN {
            self.rest.push(Block::allocate(Self::BLOCK_LEN, memory)?);
            self.capacity += Self::BLOCK_LEN;
            return Ok(());
        }
        let is_small = self.capacity * size_of::<T>() < Self::SMALL_BYTES;
        let wanted = self.capacity * if is_small { 4 } else { 2 };
        self.resize_first(wanted.clamp(Self::FIRST_LEN, Self::BLOCK_LEN), memory)
    }

    /// Moves the items of the only block to one of `capacity`.
    fn resize_first(&mut self, capacity: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        let mut first = Block::allocate(capacity, memory)?;
        memory.release(self.first.bytes());
        first.append(std::mem::replace(&mut self.first, Block::empty()));
        self.capacity = first.capacity();
        self.first = first;
        Ok(())
    }

    /// Adds an item, for which there must be room.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        if let Err(item) = self.first.try_push(item) {
            self.rest[self.rest_len / Self::BLOCK_LEN].push(item);
            self.rest_len += 1;
        }
    }

    /// The first few megabytes of items.
    #[inline(always)]
    pub(super) fn first_block(&self) -> &[T] {
        &self.first
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.first.iter().chain(self.rest.iter().flat_map(|block| block.iter()))
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        if index < self.first.len() {
            return &self.first[index];
        }
        &self.rest[(index / Self::BLOCK_LEN).wrapping_sub(1)][index % Self::BLOCK_LEN]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        if index < self.first.len() {
            return &mut self.first[index];
        }
        &mut self.rest[(index / Self::BLOCK_LEN).wrapping_sub(1)][index % Self::BLOCK_LEN]
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::rc::Rc;

    use super::*;
    use crate::Limits;
    use crate::limits::Meter;

    /// So large that a few fill a block.
    #[repr(align(65536))]
    struct Item(usize, #[expect(dead_code)] Rc<()>);

    impl Drop for Item {
        fn drop(&mut self) {
            if self.0 == 100 {
                resume_unwind(Box::new(()));
            }
        }
    }

    #[test]
    fn items_keep_their_places_and_are_dropped_once_even_if_a_drop_panics() {
        let (mut arena, mut meter, alive) = (Arena::new(), Meter::default(), Rc::new(()));
        meter.begin_call(&Limits::new());
        for number in 0..200 {
            arena.reserve(&mut meter.memory).unwrap();
            arena.push(Item(number, Rc::clone(&alive)));
        }
        assert_eq!(arena.rest.len(), 3);
        assert!((0..200).all(|number| arena[number].0 == number));
        assert!(arena.iter().map(|item| item.0).eq(0..200));
        assert!(catch_unwind(AssertUnwindSafe(|| drop(arena))).is_err());
        assert_eq!(Rc::strong_count(&alive), 1);
    }
}
