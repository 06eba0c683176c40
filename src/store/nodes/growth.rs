//! Makes room for more nodes within the memory limit, in steps that a limit can interrupt.

use std::hash::Hash;

use super::node::NO_PARENT;
use super::{Node, NodeId, Nodes};
use crate::meter::Meter;
use crate::store::hash::hash_state;
use crate::store::index::Index;
use crate::{Cost, ErrorKind};

impl<S: Clone + Eq + Hash, C: Cost> Nodes<S, C> {
    #[cold]
    #[inline(never)]
    pub(super) fn grow(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.len() == NO_PARENT {
            return Err(ErrorKind::MemoryLimit);
        }
        self.arena.reserve(meter)?;
        let mut room = self.arena.capacity().min(NO_PARENT as usize);
        if self.is_indexed() {
            if Self::KEEPS_HASHES {
                self.hashes.reserve(meter)?;
                room = room.min(self.hashes.capacity());
            }
            if self.index.capacity() <= self.arena.len() {
                self.index.replace(self.next_capacity(meter)?, meter)?;
                self.reindexed = Some(0);
            }
            self.index.expect_load(self.arena.len());
            self.reindex(meter)?;
            if self.arena.len() < self.index.uncrowded() {
                room = room.min(self.index.uncrowded());
            }
            room = room.min(self.index.capacity());
        }
        self.room = room;
        Ok(())
    }

    /// Near the memory limit, the index grows only by as many nodes as could still be stored.
    fn next_capacity(&self, meter: &Meter) -> Result<usize, ErrorKind> {
        const FIRST: usize = 320;
        const SMALL: usize = 1 << 17;
        let len = self.arena.len();
        let wanted = if len < SMALL { (len * 3).max(FIRST) } else { len };
        let allocated = self.arena.capacity() - len;
        let spare = meter.spare_bytes().saturating_add(allocated * size_of::<Node<S, C>>());
        let affordable = (spare / (Index::BYTES_PER_ID + size_of::<Node<S, C>>()))
            .min(meter.spare_bytes() / Index::BYTES_PER_ID);
        if affordable < len / 16 + 16 {
            return Err(ErrorKind::MemoryLimit);
        }
        Ok(len + wanted.min(affordable))
    }

    /// Fills a new index from the arena. Each bucket is asked for well before it is written, so that
    /// the cache misses overlap.
    fn reindex(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        const AHEAD: usize = 32;
        const NODES_PER_POLL: usize = 1024;
        self.index.clear(meter)?;
        while let Some(first) = self.reindexed {
            let end = self.arena.len().min(first + NODES_PER_POLL);
            let mut hashes = [0; AHEAD];
            for id in first..end + AHEAD {
                if id >= first + AHEAD {
                    self.enter_in_index(hashes[id % AHEAD], (id - AHEAD) as NodeId);
                }
                if id < end {
                    hashes[id % AHEAD] = self.hash_of(id);
                    self.index.prefetch(hashes[id % AHEAD]);
                }
            }
            self.reindexed = Some(end).filter(|&next| next < self.arena.len());
            if self.reindexed.is_some() {
                meter.poll()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn hash_of(&self, id: usize) -> u32 {
        if Self::KEEPS_HASHES { self.hashes[id] } else { hash_state(&self.arena[id].state) }
    }
}
