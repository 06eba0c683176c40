//! Each state that a search has reached, once, with its cost and the way back to its start.
//!
//! [`Registry::locate`] does all that can meet a limit. [`Registry::store`] then cannot fail, so a
//! search that is stopped between the two has lost nothing.

use std::hash::Hash;

use super::arena::Arena;
use super::cpu::prefetch_address;
use super::hash::fibonacci_hash;
use super::node::{MOST_NODES, Node, NodeId};
use super::node_table::{Key, NodeTable, Vacancy};
use crate::limits::{Ledger, Meter};
use crate::problem::cost::{difference, saturating_sum};
use crate::{Cost, ErrorKind, SearchError};

/// What the registry needs to know of states beyond `Eq` and `Hash`.
pub(crate) trait StateInfo<S> {
    /// A small number that no other state has.
    fn index_of(&self, state: &S) -> Option<usize>;
    fn heap_bytes_of(&self, state: &S) -> usize;
}

impl Key {
    #[inline(always)]
    pub(crate) fn of<S: Hash>(state: &S, info: &(impl StateInfo<S> + ?Sized)) -> Self {
        match info.index_of(state) {
            Some(index) => Self::Index(index),
            None => Self::Hash(fibonacci_hash(state)),
        }
    }
}

/// How a stored state is found again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// By its index or its hash.
    Keyed,
    /// By comparing it with every node.
    Scan,
    /// It is not.
    Never,
}

/// A state's node, or the place for one.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Known(NodeId),
    Vacant(Vacancy, Key),
}

pub(crate) struct Registry<S, C> {
    nodes: Arena<Node<S, C>>,
    table: NodeTable,
    pub(crate) lookup: Lookup,
    /// Nodes can be added without any growth until there are this many.
    capacity: usize,
    /// Each node's hash, if `KEEPS_HASHES`.
    hashes: Arena<u32>,
    /// The cost of the last step to each node, if `keeps_steps`.
    steps: Arena<C>,
    keeps_steps: bool,
    /// A node with children has taken another path, and their costs may still tell of the old one.
    has_stale_costs: bool,
}

impl<S: Eq + Hash, C: Cost> Registry<S, C> {
    /// Small flat states are hashed again faster than a stored hash is fetched.
    const KEEPS_HASHES: bool = std::mem::needs_drop::<S>() || size_of::<S>() > 32;

    #[inline]
    pub(crate) const fn new(lookup: Lookup) -> Self {
        Self {
            nodes: Arena::new(),
            table: NodeTable::new(),
            lookup,
            capacity: 0,
            hashes: Arena::new(),
            steps: Arena::new(),
            keeps_steps: false,
            has_stale_costs: false,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Node<S, C>> {
        self.nodes.iter()
    }

    /// The memory that is booked for it, less what states own.
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.table.bytes() + self.hashes.bytes() + self.steps.bytes()
    }

    /// Forgets the search and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.table.clear(self.nodes.len());
        (self.capacity, self.keeps_steps, self.has_stale_costs) = (0, false, false);
        self.hashes.clear();
        self.steps.clear();
        self.nodes.clear();
    }

    /// Frees what only speed needs.
    #[cold]
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        self.capacity = 0;
        self.table.shrink(self.nodes.len(), memory);
        self.hashes.shrink(memory);
        self.steps.shrink(memory);
        self.nodes.shrink(memory);
    }

    /// How many nodes can be stored after a [`probe`](Self::probe) each.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.capacity.min(self.table.capacity()).saturating_sub(self.nodes.len())
    }

    /// Tells whether lookups by hash have outgrown the cache. The memory at hand has no say in it.
    #[inline(always)]
    pub(crate) fn is_large(&self) -> bool {
        self.nodes.len() > 1 << 16 && self.table.has_hashes
    }

    /// Looks `state` up. It is `None` if only [`locate`](Self::locate) can tell.
    #[inline(always)]
    pub(crate) fn probe(&self, state: &S, key: Key, info: &impl StateInfo<S>) -> Option<Entry> {
        let Key::Index(index) = key else {
            return Some(match self.table.in_hash_table(key, |id| self[id].state == *state)? {
                Ok(id) => Entry::Known(id),
                Err(vacancy) => Entry::Vacant(vacancy, key),
            });
        };
        match self.table.in_array(index) {
            Some((id, vacancy)) if id >= self.len() => Some(Entry::Vacant(vacancy, key)),
            Some((id, _)) => (self[id].state == *state).then_some(Entry::Known(id)),
            None => self.probe_by_hashed_index(state, index, info),
        }
    }

    /// Hashing the index brings two states that share one together, here as in the array.
    #[inline(never)]
    fn probe_by_hashed_index(
        &self,
        state: &S,
        index: usize,
        info: &dyn StateInfo<S>,
    ) -> Option<Entry> {
        let (key, mut collides) = (Key::Index(index), false);
        let found = self.table.in_hash_table(key, |id| {
            let is_match = self[id].state == *state;
            collides |= !is_match && info.index_of(&self[id].state) == Some(index);
            is_match
        })?;
        (!collides)
            .then_some(found.map_or_else(|vacancy| Entry::Vacant(vacancy, key), Entry::Known))
    }

    /// Looks `state` up, and makes room for it.
    #[inline(always)]
    pub(crate) fn locate(
        &mut self,
        state: &S,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Entry, ErrorKind> {
        self.locate_by(state, self.key_of(state, info), info, meter)
    }

    /// States are hashed only for a table.
    #[inline(always)]
    pub(crate) fn key_of(&self, state: &S, info: &(impl StateInfo<S> + ?Sized)) -> Key {
        if self.lookup == Lookup::Keyed { Key::of(state, info) } else { Key::Hash(0) }
    }

    /// The same, for a caller that has its [key](Self::key_of).
    #[inline(always)]
    pub(crate) fn locate_by(
        &mut self,
        state: &S,
        key: Key,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Entry, ErrorKind> {
        loop {
            if self.nodes.len() < self.capacity {
                if self.lookup != Lookup::Keyed {
                    return meter.memory.check().map(|()| self.scan(state));
                }
                if let Some(entry) = self.probe(state, key, info) {
                    return meter.memory.check().map(|()| entry);
                }
            }
            self.make_room_for(key, info, meter)?;
        }
    }

    #[inline(never)]
    fn scan(&self, state: &S) -> Entry {
        let searched = if self.lookup == Lookup::Scan { self.len() } else { 0 };
        let found = (0..searched).find(|&id| self[id].state == *state);
        found.map_or(Entry::Vacant(Vacancy::NOWHERE, Key::Hash(0)), Entry::Known)
    }

    #[cold]
    #[inline(never)]
    fn make_room_for(
        &mut self,
        key: Key,
        info: &dyn StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.table.expect(key);
        if let (Key::Index(index), 1..) = (key, self.room()) {
            return Err(collision(index, meter));
        }
        self.make_room(info, meter)
    }

    /// Makes room for one more node, and finishes any growth that a limit has interrupted.
    pub(crate) fn make_room(
        &mut self,
        info: &dyn StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        /// The table is asked this often whether its hashes have clustered.
        const BETWEEN_CHECKS: usize = 1 << 10;
        let len = self.nodes.len();
        self.capacity = 0;
        if len >= MOST_NODES {
            return Err(ErrorKind::MemoryLimit);
        }
        let mut capacity = self.nodes.reserve(&mut meter.memory)?.min(len + BETWEEN_CHECKS);
        if Self::KEEPS_HASHES {
            capacity = capacity.min(self.hashes.reserve(&mut meter.memory)?);
        }
        if self.keeps_steps {
            capacity = capacity.min(self.steps.reserve(&mut meter.memory)?);
        }
        let (nodes, hashes) = (&self.nodes, &self.hashes);
        let keys = |first: usize, keys: &mut [Key]| {
            for (offset, key) in keys.iter_mut().enumerate() {
                let state = &nodes[first + offset].state;
                *key = match info.index_of(state) {
                    Some(index) => Key::Index(index),
                    None if Self::KEEPS_HASHES => Key::Hash(hashes[first + offset]),
                    None => Key::Hash(fibonacci_hash(state)),
                };
            }
        };
        if self.lookup == Lookup::Keyed {
            while self.table.capacity() <= len {
                self.table.grow(len, &keys, meter)?;
            }
            capacity = capacity.min(self.table.capacity());
        }
        self.capacity = capacity.min(MOST_NODES);
        Ok(())
    }

    /// Stores `node`, whose last step costs `step`. If its state is known, that node takes its
    /// path and is open.
    #[inline(always)]
    pub(crate) fn store(
        &mut self,
        entry: Entry,
        node: Node<S, C>,
        step: C,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> NodeId {
        let (vacancy, key) = match entry {
            Entry::Vacant(vacancy, key) => (vacancy, key),
            Entry::Known(id) => {
                if self.keeps_steps {
                    self.steps[id as usize] = step;
                }
                self[id].reroute(node);
                return id;
            }
        };
        let id = self.len();
        meter.memory.charge_state(&node.state, info.heap_bytes_of(&node.state));
        meter.counts.stored += 1;
        self.nodes.push(node);
        self.table.fill(vacancy, id);
        if let Key::Index(_) = key {
            self.table.expect(key);
        }
        if Self::KEEPS_HASHES {
            self.hashes.push(if let Key::Hash(hash) = key { hash } else { 0 });
        }
        if self.keeps_steps {
            self.steps.push(step);
        }
        id
    }

    /// Stores a state whose cost is of no interest, under the first `parent` that it comes with.
    /// Returns its node, and whether that is new.
    #[inline]
    pub(crate) fn intern(
        &mut self,
        state: S,
        parent: Option<NodeId>,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(NodeId, bool), ErrorKind> {
        Ok(match self.locate(&state, info, meter)? {
            Entry::Known(id) => (id, false),
            vacant => {
                (self.store(vacant, Node::new(state, C::ZERO, parent), C::ZERO, info, meter), true)
            }
        })
    }

    /// Returns the node of `state`. No growth may be under way.
    #[inline(always)]
    pub(crate) fn find(&self, state: &S, info: &impl StateInfo<S>) -> Option<NodeId> {
        self.find_by(state, Key::of(state, info), info)
    }

    #[inline(always)]
    pub(crate) fn find_by(&self, state: &S, key: Key, info: &impl StateInfo<S>) -> Option<NodeId> {
        match self.probe(state, key, info)? {
            Entry::Known(id) => Some(id),
            Entry::Vacant(..) => None,
        }
    }

    /// Finishes any growth that a limit has interrupted, so that [`find`](Self::find) sees all.
    #[inline]
    pub(crate) fn finish_growth(
        &mut self,
        info: &dyn StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.capacity == 0 && self.len() > 0 { self.make_room(info, meter) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn prefetch_slot(&self, key: Key) {
        self.table.prefetch(key);
    }

    /// Starts loading the node that a lookup of `key` would compare first.
    #[inline(always)]
    pub(crate) fn prefetch_match(&self, key: Key) {
        if let Some(Ok(id)) = self.table.in_hash_table(key, |_| true) {
            self.prefetch_node(id);
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch_node(&self, id: NodeId) {
        prefetch_address(&raw const self[id]);
    }

    /// Returns `id`, its parent, and so on back to a start.
    #[inline]
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    /// Returns the states from a start to node `id`.
    pub(crate) fn path_states(&self, id: NodeId) -> Result<Vec<S>, SearchError>
    where
        S: Clone,
    {
        let (mut count, mut next) = (0, Some(id));
        while let Some(id) = next {
            (count, next) = (count + 1, self[id].parent());
            // Only a `Cost` whose sums can shrink could make the parents run in a circle.
            if count > self.nodes.len() {
                return Err(SearchError::problem("adding a step made a path cheaper"));
            }
        }
        let (mut states, mut next) = (Vec::with_capacity(count), Some(id));
        while let Some(id) = next {
            states.push(self[id].state.clone());
            next = self[id].parent();
        }
        states.reverse();
        Ok(states)
    }

    /// Returns the sum of the steps of the path that [`path_states`](Self::path_states) has found.
    #[inline]
    pub(crate) fn path_cost(&self, id: NodeId) -> C {
        if self.has_stale_costs { self.sum_of_steps(id) } else { self[id].cost }
    }

    #[cold]
    fn sum_of_steps(&self, id: NodeId) -> C {
        let (mut steps, mut next) = (Vec::new(), Some(id));
        while let Some(id) = next {
            steps.push(self.steps[id as usize]);
            next = self[id].parent();
        }
        let mut sum = C::ZERO;
        while let Some(step) = steps.pop() {
            sum = saturating_sum(sum, step);
        }
        sum
    }

    /// Says, while the registry is empty, that [`keep_path_costs`](Self::keep_path_costs) may be
    /// called. Steps that cannot be worked out by subtraction are then kept from the start.
    #[inline]
    pub(crate) fn allow_stale_costs(&mut self) {
        self.keeps_steps = difference(C::ZERO, C::ZERO).is_none();
    }

    /// Tells whether [`keep_path_costs`](Self::keep_path_costs) has succeeded.
    #[inline(always)]
    pub(crate) fn keeps_path_costs(&self) -> bool {
        self.has_stale_costs
    }

    /// Must succeed before a node that has children takes another path, if
    /// [`path_cost`](Self::path_cost) is to stay right.
    #[cold]
    pub(crate) fn keep_path_costs(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        while self.steps.len() < self.nodes.len() {
            self.steps.reserve(&mut meter.memory)?;
            let node = &self.nodes[self.steps.len()];
            let before = node.parent().map_or(C::ZERO, |parent| self[parent].cost);
            self.steps.push(difference(node.cost, before).unwrap_or(C::ZERO));
            meter.deadline.poll()?;
        }
        (self.keeps_steps, self.has_stale_costs) = (true, true);
        self.capacity = self.capacity.min(self.steps.capacity());
        Ok(())
    }
}

#[cold]
fn collision(index: usize, meter: &mut Meter) -> ErrorKind {
    meter
        .faults
        .fail(format!("`state_index` gives {index} to two states that are not equal").into());
    ErrorKind::Problem
}

impl<S, C> std::ops::Index<NodeId> for Registry<S, C> {
    type Output = Node<S, C>;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node<S, C> {
        &self.nodes[id as usize]
    }
}

impl<S, C> std::ops::IndexMut<NodeId> for Registry<S, C> {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S, C> {
        &mut self.nodes[id as usize]
    }
}
