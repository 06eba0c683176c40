//! Many stacks of words in one pool of chunks, so that a stack allocates nothing by itself and a
//! long one is read a cache line at a time.

use super::arena::Arena;
use crate::ErrorKind;
use crate::limits::Ledger;

/// The first word of a chunk links it to the one below, or to the next free one.
const CHUNK: u32 = 16;
pub(super) const WORDS_PER_CHUNK: usize = CHUNK as usize - 1;

/// The position after the top word. It is a multiple of [`CHUNK`] if a push needs a new chunk.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack(u32);

impl Stack {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

pub(super) struct Stacks {
    words: Arena<u64>,
    first_free: u32,
    free_chunks: usize,
}

impl Stacks {
    #[inline]
    pub(super) const fn new() -> Self {
        Self { words: Arena::new(), first_free: 0, free_chunks: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.words.bytes()
    }

    /// Forgets every stack and keeps the memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.free_chunks = 0;
    }

    pub(super) fn shrink(&mut self, memory: &mut Ledger) {
        self.words.shrink(memory);
    }

    /// Makes sure of `chunks` free ones. A push takes at most one.
    #[inline(always)]
    pub(super) fn reserve(&mut self, chunks: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        if self.free_chunks < chunks { self.add_chunks(chunks, memory) } else { Ok(()) }
    }

    fn add_chunks(&mut self, chunks: usize, memory: &mut Ledger) -> Result<(), ErrorKind> {
        while self.free_chunks < chunks {
            let chunk = u32::try_from(self.words.len() + CHUNK as usize);
            let chunk = chunk.map_err(|_| ErrorKind::MemoryLimit)? - CHUNK;
            self.words.reserve(memory)?;
            self.words.push_copies(self.first_free.into(), CHUNK as usize);
            (self.first_free, self.free_chunks) = (chunk, self.free_chunks + 1);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, stack: &mut Stack, word: u64) {
        let mut top = stack.0;
        if top.is_multiple_of(CHUNK) {
            let chunk = self.first_free;
            self.first_free = std::mem::replace(&mut self.words[chunk as usize], top.into()) as u32;
            self.free_chunks -= 1;
            top = chunk + 1;
        }
        self.words[top as usize] = word;
        stack.0 = top + 1;
    }

    /// The stack must not be empty.
    #[inline(always)]
    pub(super) fn pop(&mut self, stack: &mut Stack) -> u64 {
        let mut top = stack.0 - 1;
        let word = self.words[top as usize];
        if top % CHUNK == 1 {
            let chunk = top - 1;
            top = std::mem::replace(&mut self.words[chunk as usize], self.first_free.into()) as u32;
            (self.first_free, self.free_chunks) = (chunk, self.free_chunks + 1);
        }
        stack.0 = top;
        word
    }

    /// The word that lies `depth` below the top, if the stack has it.
    #[inline]
    pub(super) fn peek(&self, stack: Stack, depth: u32) -> Option<u64> {
        let top = stack.0.checked_sub(1)?;
        match depth.checked_sub(top % CHUNK) {
            None => Some(self.words[(top - depth) as usize]),
            Some(rest) => {
                let below = self.words[(top - top % CHUNK) as usize] as u32;
                Some(self.words[below.checked_sub(1 + rest)? as usize])
            }
        }
    }

    /// How many words a stack has, if they fit one chunk.
    #[inline]
    pub(super) fn short_len(&self, stack: Stack) -> Option<u32> {
        let top = stack.0.checked_sub(1)?;
        (self.words[(top - top % CHUNK) as usize] == 0).then_some(top % CHUNK)
    }
}
