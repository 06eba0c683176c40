//! Chooses the registry's table and grows it within the memory limit, in steps that a limit can
//! interrupt. An old table is freed before the new one is filled from the nodes, so two never
//! exist.

use std::hash::Hash;

use super::bucket_table::BucketTable;
use super::candidate::{NO_HASH, StateInfo};
use super::flat_table::FlatTable;
use super::index_array::{Bits, IndexArray};
use super::node::{NO_PARENT, Node, NodeId};
use super::{Lookup, Registry, Table};
use crate::meter::Meter;
use crate::store::hash::fibonacci_hash;
use crate::{Cost, ErrorKind};

const NODES_PER_POLL: usize = 1024;
const NO_ARRAYS: usize = usize::MAX;

impl<S: Eq + Hash, C: Cost> Registry<S, C> {
    /// Forgets every node and keeps the memory, for another search.
    pub(crate) fn clear(&mut self) {
        self.last_len = Some(self.nodes.len());
        self.array.clear(self.len());
        self.bits.clear(1);
        (self.room, self.table, self.rebuilt, self.index_span) = (0, Table::None, None, 0);
        (self.has_clustered, self.keeps_steps, self.has_stale_costs) = (false, false, false);
        self.hashes.clear();
        self.steps.clear();
        self.nodes.clear();
    }

    /// Says that a new registry will serve many searches, which can pay for larger arrays.
    pub(crate) fn expect_reuse(&mut self) {
        self.last_len = Some(0);
    }

    /// Sets the lookup of an empty registry.
    #[inline]
    pub(crate) fn set_lookup(&mut self, lookup: Lookup) {
        self.lookup = lookup;
    }

    /// All that is allocated, less what states own.
    pub(crate) fn bytes(&self) -> usize {
        let arenas = self.nodes.bytes() + self.hashes.bytes() + self.steps.bytes();
        arenas + self.flat.bytes() + self.buckets.bytes() + self.array.bytes() + self.bits.bytes()
    }

    /// Frees what only speed needs, when memory is short: the arrays, and whatever an earlier
    /// search left and this one does not use.
    pub(crate) fn shrink(&mut self, meter: &mut Meter) {
        let is_oversized = self.table == Table::Buckets && self.buckets.is_oversized();
        if matches!(self.table, Table::Array | Table::Bits | Table::Flat) || is_oversized {
            self.table = Table::None;
        }
        (self.index_span, self.last_len, self.room) = (NO_ARRAYS, None, 0);
        self.free_unused_tables(meter);
        self.nodes.shrink(meter);
        self.hashes.shrink(meter);
        self.steps.shrink(meter);
    }

    /// Completes a growth that a limit has interrupted.
    #[inline(always)]
    pub(crate) fn finish_growth(
        &mut self,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.room == 0 && self.len() > 0 { self.make_room(info, meter) } else { Ok(()) }
    }

    /// Makes room for one more node.
    #[inline(never)]
    fn make_room(&mut self, info: &impl StateInfo<S>, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.len() == NO_PARENT {
            return Err(ErrorKind::MemoryLimit);
        }
        self.room = 0;
        self.nodes.reserve(meter)?;
        let mut room = self.nodes.capacity().min(NO_PARENT as usize);
        if self.keeps_steps {
            self.steps.reserve(meter)?;
            room = room.min(self.steps.capacity());
        }
        if !matches!(self.lookup, Lookup::Scan | Lookup::Never) {
            if Self::KEEPS_HASHES {
                self.hashes.reserve(meter)?;
                room = room.min(self.hashes.capacity());
            }
            while self.table_room() <= self.nodes.len() || self.rebuilt.is_some() {
                if self.table_room() <= self.nodes.len() {
                    self.replace_table(meter)?;
                }
                self.rebuild(info, meter)?;
            }
            self.extend_array(meter)?;
            room = room.min(self.table_room());
            if self.table == Table::Buckets {
                room = room.min(self.buckets.expect_load(self.nodes.len()));
            }
        }
        self.room = room;
        Ok(())
    }

    /// Makes room for one more node, and changes a table that could not answer for a state of
    /// `index`.
    #[cold]
    #[inline(never)]
    pub(super) fn make_room_for(
        &mut self,
        index: Option<usize>,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let span = index.map_or(NO_ARRAYS, |index| index.saturating_add(1));
        if self.table == Table::Array {
            self.index_span = self.index_span.max(span).max(self.array.len());
        } else if self.table == Table::Bits {
            self.index_span = self.index_span.max(span).max(self.bits.len() * Bits::PER_SLOT);
            // The bit is set, and only a fuller table can say for which node.
            if self.nodes.len() < self.room && index.is_some_and(self.bits.membership_test()) {
                (self.lookup, self.table) = (Lookup::Keyed, Table::None);
            }
        } else if self.table == Table::Flat && self.nodes.len() < self.room {
            (self.has_clustered, self.table) = (true, Table::None);
        }
        self.make_room(info, meter)
    }

    /// How many nodes the table can take.
    fn table_room(&self) -> usize {
        match self.table {
            Table::Flat => self.flat.capacity(),
            Table::Buckets => self.buckets.capacity(),
            Table::Array if self.index_span <= self.array.capacity() => usize::MAX,
            Table::Bits if self.bit_slots() <= self.bits.capacity() => usize::MAX,
            Table::Array | Table::Bits | Table::None => 0,
        }
    }

    fn bit_slots(&self) -> usize {
        self.index_span.div_ceil(Bits::PER_SLOT)
    }

    fn replace_table(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.has_clustered |= self.table == Table::Buckets && self.buckets.is_clustered();
        let (len, table) = (self.nodes.len(), self.choose_table(meter));
        let bucket_capacity =
            if table == Table::Buckets { self.bucket_capacity(meter)? } else { 0 };
        self.table = table;
        if self.last_len.is_none() && len > 0 {
            self.free_unused_tables(meter);
        }
        self.table = Table::None;
        match table {
            Table::Array => self.array.reserve(self.index_span, meter)?,
            Table::Bits => self.bits.reserve(self.bit_slots(), meter)?,
            Table::Flat => self.flat.reset(self.flat_capacity(), meter)?,
            Table::Buckets | Table::None => {
                self.buckets.reset(bucket_capacity, self.has_clustered, meter)?
            }
        }
        (self.table, self.rebuilt) = (table, Some(0));
        Ok(())
    }

    fn choose_table(&self, meter: &Meter) -> Table {
        if self.lookup == Lookup::Ancestors {
            return Table::Buckets;
        }
        if self.index_span > 0 {
            if self.lookup == Lookup::Membership {
                if self.is_worth_having(&self.bits, self.bit_slots(), meter) {
                    return Table::Bits;
                }
            } else if self.is_worth_having(&self.array, self.index_span, meter) {
                return Table::Array;
            }
        }
        let bytes = FlatTable::bytes_for(self.flat_capacity());
        let is_affordable = bytes <= self.flat.bytes() || bytes <= meter.spare_bytes() / 4;
        let is_small = self.nodes.len() < FlatTable::MOST_IDS;
        if is_small && is_affordable && !self.has_clustered { Table::Flat } else { Table::Buckets }
    }

    /// An array must be paid for by the nodes stored so far, or by the searches still to come.
    fn is_worth_having<T: Copy>(&self, array: &IndexArray<T>, slots: usize, meter: &Meter) -> bool {
        const FREE_SLOTS: usize = 1024;
        const SLOTS_PER_NODE: usize = 16;
        const KEPT_SLOTS_PER_NODE: usize = 4096;
        const MOST_KEPT_SLOTS: usize = 1 << 22;
        let nodes = self.nodes.len() + 1;
        // An array in use gets more leeway, so that the tables do not take turns.
        let leeway = if matches!(self.table, Table::Array | Table::Bits) { 4 } else { 1 };
        let mut most = nodes.saturating_mul(SLOTS_PER_NODE * leeway).saturating_add(FREE_SLOTS);
        if self.last_len.is_some() {
            most = most.max(nodes.saturating_mul(KEPT_SLOTS_PER_NODE).min(MOST_KEPT_SLOTS));
        }
        let fits = || IndexArray::<T>::bytes_for(slots) <= meter.spare_bytes() / 2;
        slots <= array.capacity() || (slots <= most.min(usize::MAX / 4) && fits())
    }

    /// A search without indexes is likely to be as large as the last. One with them starts small,
    /// since each growth is a chance to change to an array.
    fn flat_capacity(&self) -> usize {
        const FIRST: usize = 16;
        let expected = self.last_len.filter(|_| self.index_span == 0).unwrap_or(0);
        let capacity = (4 * self.nodes.len()).max(expected).clamp(FIRST, FlatTable::MOST_IDS);
        capacity.next_power_of_two()
    }

    /// Near the memory limit, the table grows only by as many nodes as could still be stored.
    fn bucket_capacity(&self, meter: &Meter) -> Result<usize, ErrorKind> {
        const FIRST: usize = 320;
        const SMALL: usize = 1 << 17;
        const PER_ID: usize = BucketTable::BYTES_PER_ID;
        let (len, per_node) = (self.nodes.len(), size_of::<Node<S, C>>());
        let wanted = if len < SMALL { (len * 4).max(FIRST) } else { len };
        let freed = self.buckets.bytes() + self.flat.bytes() * usize::from(self.last_len.is_none());
        let spare = meter.spare_bytes().saturating_add(freed).saturating_sub(len * PER_ID);
        let allocated = (self.nodes.capacity() - len) * per_node;
        let affordable =
            (spare.saturating_add(allocated) / (PER_ID + per_node)).min(spare / PER_ID);
        if affordable < len / 16 + 16 {
            return Err(ErrorKind::MemoryLimit);
        }
        Ok(len + wanted.min(affordable))
    }

    fn free_unused_tables(&mut self, meter: &mut Meter) {
        if self.table != Table::Flat {
            self.flat.free(meter);
        }
        if self.table != Table::Buckets {
            self.buckets.free(meter);
        }
        if self.table != Table::Array {
            self.array.free(meter);
        }
        if self.table != Table::Bits {
            self.bits.free(meter);
        }
    }

    fn extend_array(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        match self.table {
            Table::Array => self.array.extend_to(self.index_span, C::ZERO, meter),
            Table::Bits => self.bits.extend_to(self.bit_slots(), Bits::NONE, meter),
            Table::Flat | Table::Buckets | Table::None => Ok(()),
        }
    }

    /// Enters the nodes in a new table.
    fn rebuild(&mut self, info: &impl StateInfo<S>, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.extend_array(meter)?;
        if self.table == Table::Buckets {
            self.buckets.initialise(meter)?;
        }
        while let Some(first) = self.rebuilt {
            let end = self.nodes.len().min(first + NODES_PER_POLL);
            if self.table == Table::Flat {
                (first..end).for_each(|id| self.reenter_in_flat(id));
            } else if self.table == Table::Buckets {
                self.reenter_in_buckets(first, end);
                if self.buckets.is_clustered() {
                    return Ok(());
                }
            } else if (first..end).try_for_each(|id| self.reenter_in_array(id, info)).is_none() {
                // An index has changed or is missing.
                self.index_span = NO_ARRAYS;
                return Ok(());
            }
            self.rebuilt = Some(end).filter(|&next| next < self.nodes.len());
            if self.rebuilt.is_some() {
                meter.poll()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn reenter_in_flat(&mut self, id: usize) {
        let hash = self.hash_of(id);
        self.flat.fill(self.flat.find(hash, |_| false).1, hash, id as NodeId);
    }

    /// Each bucket is asked for well before it is written, so that the cache misses overlap.
    fn reenter_in_buckets(&mut self, first: usize, end: usize) {
        const AHEAD: usize = 32;
        let mut hashes = [0; AHEAD];
        for id in first..end + AHEAD {
            if id >= first + AHEAD {
                self.enter_in_buckets(hashes[id % AHEAD], (id - AHEAD) as NodeId);
            }
            if id < end {
                hashes[id % AHEAD] = self.hash_of(id);
                self.buckets.prefetch(hashes[id % AHEAD]);
            }
        }
    }

    #[inline(always)]
    fn reenter_in_array(&mut self, id: usize, info: &impl StateInfo<S>) -> Option<()> {
        let node = &self.nodes[id];
        let index = info.index_of(&node.state).filter(|&index| index < self.index_span)?;
        match self.table {
            Table::Bits => self.bits.insert(index),
            _ => self.array.set(index, id as NodeId, node.cost),
        }
        Some(())
    }

    #[inline(always)]
    fn hash_of(&self, id: usize) -> u32 {
        let kept = if Self::KEEPS_HASHES { self.hashes[id] } else { NO_HASH };
        if kept == NO_HASH { fibonacci_hash(&self.nodes[id].state) } else { kept }
    }
}
