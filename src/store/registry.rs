//! Each state that a search has reached, once, with its cost and the way back to its start.
//!
//! A state is found in a hash table. States that have an index move to an array once the work done
//! has earned its size, so that memory follows the search and not the map.
//!
//! [`Registry::locate`] does all that can meet a limit. [`Registry::store`] then cannot fail, so a
//! search that is stopped between the two has lost nothing.

use std::hash::Hash;

use super::arena::Arena;
use super::cpu::prefetch_address;
use super::hash::fibonacci_hash;
use super::hash_table::{HashTable, Vacancy};
use super::index_array::{IndexArray, Slot};
use super::node::{MOST_NODES, Node, NodeId};
use crate::limits::{Ledger, Meter};
use crate::problem::cost::{difference, saturating_sum};
use crate::{Cost, ErrorKind, SearchError};

/// More nodes than this do not fit the cache.
const LARGE: NodeId = 1 << 16;
/// An array of this many bytes needs no earning.
const FREE_BYTES: usize = 32 << 10;
/// What each stored state earns. A sparse hash table takes as much.
const BYTES_PER_STATE: usize = 64;
/// The searches before this one earn no more than this.
const MOST_INHERITED_BYTES: usize = 64 << 20;

/// What the registry needs to know of states beyond `Eq` and `Hash`.
pub(crate) trait StateInfo<S> {
    /// A small number that no other state has.
    fn index_of(&self, state: &S) -> Option<usize>;
    fn heap_bytes_of(&self, state: &S) -> usize;
}

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Hash(u32),
    Index(usize),
}

impl Key {
    #[inline(always)]
    pub(crate) fn hash(self) -> u32 {
        match self {
            Self::Hash(hash) => hash,
            Self::Index(index) => fibonacci_hash(&index),
        }
    }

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
    Vacant(Vacancy),
}

/// Which table the quick lookups may read. By default it is none.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// The array's stamps above this are taken at their word.
    trusted_above: u32,
    has_array: bool,
    has_slots: bool,
}

impl Default for Sight {
    #[inline]
    fn default() -> Self {
        Self { trusted_above: u32::MAX, has_array: false, has_slots: false }
    }
}

impl Sight {
    #[inline(always)]
    pub(crate) fn is_any(self) -> bool {
        self.has_array | self.has_slots
    }
}

pub(crate) struct Registry<S, C> {
    nodes: Arena<Node<S, C>>,
    pub(crate) lookup: Lookup,
    table: HashTable,
    array: IndexArray<C>,
    uses_array: bool,
    /// Nodes can be added without any growth until there are this many.
    capacity: usize,
    /// The highest index so far, whether some state has none, and the states of earlier searches.
    highest_index: usize,
    has_unindexed: bool,
    inherited: usize,
    /// An array has been in the way of the memory limit.
    has_shrunk: bool,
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
            lookup,
            table: HashTable::new(),
            array: IndexArray::new(),
            uses_array: false,
            capacity: 0,
            highest_index: 0,
            has_unindexed: false,
            inherited: 0,
            has_shrunk: false,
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

    /// Returns a function from a node to its cost. Its type depends on no problem, so problems with
    /// the same states and costs share the open list's machine code.
    #[inline(always)]
    pub(crate) fn costs(&self) -> impl Fn(NodeId) -> C {
        |id| self[id].cost
    }

    /// The memory that is booked for it, less what states own.
    pub(crate) fn bytes(&self) -> usize {
        let tables = self.table.bytes() + self.array.bytes();
        tables + self.nodes.bytes() + self.hashes.bytes() + self.steps.bytes()
    }

    /// Forgets the search and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.array.clear(self.len());
        self.inherited = self.inherited.saturating_add(self.nodes.len());
        (self.uses_array, self.has_unindexed, self.has_shrunk) = (false, false, false);
        (self.capacity, self.keeps_steps, self.has_stale_costs) = (0, false, false);
        self.hashes.clear();
        self.steps.clear();
        self.nodes.clear();
    }

    /// Frees what only speed needs.
    #[cold]
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        let needed = HashTable::bytes_for(self.nodes.len());
        if self.uses_array || self.table.bytes() > needed {
            self.table.free(memory);
        }
        if !self.uses_array || self.array.bytes() > needed {
            self.array.free(memory);
            (self.uses_array, self.has_shrunk) = (false, true);
        }
        self.capacity = 0;
        self.hashes.shrink(memory);
        self.steps.shrink(memory);
        self.nodes.shrink(memory);
    }

    /// How many nodes can be stored after a [`probe`](Self::probe) each.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.capacity.saturating_sub(self.nodes.len())
    }

    /// Tells whether lookups by hash have outgrown the cache. The memory at hand has no say in it.
    #[inline(always)]
    pub(crate) fn is_large(&self) -> bool {
        self.len() > LARGE && self.has_unindexed
    }

    /// Returns what can be seen until the tables next change. The array takes an index at its word,
    /// but not in a debug build, on a tiny map, for the first states of a workspace,
    /// or when the caller asks for a `spot_check`. Two states with one index are then noticed.
    pub(crate) fn sight(&self, spot_check: bool) -> Sight {
        let is_tried =
            self.highest_index > 255 && self.inherited.saturating_add(self.nodes.len()) > 4095;
        let trusts_index = is_tried && !spot_check && !cfg!(debug_assertions);
        Sight {
            trusted_above: if self.uses_array && trusts_index {
                self.array.last_old_stamp()
            } else {
                u32::MAX
            },
            has_array: self.uses_array,
            has_slots: !self.uses_array && !self.is_large() && self.table.is_sparse(),
        }
    }

    /// Tells, where a load or two show it, that `state` is stored at no more than `cost`.
    #[inline(always)]
    pub(crate) fn is_plain_duplicate(&self, state: &S, cost: C, key: Key, sight: Sight) -> bool {
        match key {
            Key::Index(index) => self.array.has_at_most(index, cost, sight.trusted_above),
            Key::Hash(hash) => {
                sight.has_slots
                    && self.table.find_tag(hash).is_ok_and(|id| {
                        let known = self.nodes.first_block().get(id as usize);
                        known.is_some_and(|known| known.state == *state && known.cost <= cost)
                    })
            }
        }
    }

    /// Looks `state` up, if that can be done within `sight`.
    #[inline(always)]
    pub(crate) fn glance(&self, state: &S, key: Key, sight: Sight) -> Option<Entry> {
        let id = match key {
            Key::Index(index) if sight.has_array => match self.array.get(index)? {
                Some(id) => id,
                None => return Some(Entry::Vacant(Vacancy::NOWHERE)),
            },
            _ if !sight.has_slots => return None,
            _ => match self.table.find_tag(key.hash()) {
                Ok(id) => id,
                Err(vacancy) => return Some(Entry::Vacant(vacancy)),
            },
        };
        (self[id].state == *state).then_some(Entry::Known(id))
    }

    /// Looks `state` up, if there is [room](Self::room). It is `None` if only
    /// [`locate`](Self::locate) can tell.
    #[inline(always)]
    pub(crate) fn probe(&self, state: &S, key: Key, info: &impl StateInfo<S>) -> Option<Entry> {
        if let (Key::Index(index), true) = (key, self.uses_array) {
            let Some(id) = self.array.get(index)? else {
                return Some(Entry::Vacant(Vacancy::NOWHERE));
            };
            return if self[id].state == *state { Some(Entry::Known(id)) } else { None };
        }
        if self.table.capacity == 0 {
            return match self.lookup {
                Lookup::Keyed => None,
                Lookup::Never => Some(Entry::Vacant(Vacancy::NOWHERE)),
                Lookup::Scan => {
                    Some(self.scan(state).map_or(Entry::Vacant(Vacancy::NOWHERE), Entry::Known))
                }
            };
        }
        // Hashing the index brings two states that share one together, as the array does.
        let mut collides = false;
        let found = self.table.find(
            key.hash(),
            #[inline(always)]
            |id| {
                let is_match = self[id].state == *state;
                if let (Key::Index(index), false) = (key, is_match) {
                    collides |= info.index_of(&self[id].state) == Some(index);
                }
                is_match
            },
        );
        match found {
            _ if collides => None,
            Ok(id) => Some(Entry::Known(id)),
            Err(vacancy) => Some(Entry::Vacant(vacancy)),
        }
    }

    #[cold]
    #[inline(never)]
    fn scan(&self, state: &S) -> Option<NodeId> {
        (0..self.len()).find(|&id| self[id].state == *state)
    }

    /// Looks `state` up, and makes room for it.
    #[inline(always)]
    pub(crate) fn locate(
        &mut self,
        state: &S,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Entry, ErrorKind> {
        self.locate_by(state, Key::of(state, info), info, meter)
    }

    /// The same, for a caller that has its key.
    #[inline(always)]
    pub(crate) fn locate_by(
        &mut self,
        state: &S,
        key: Key,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Entry, ErrorKind> {
        loop {
            let has_room = self.nodes.len() < self.capacity;
            if has_room && let Some(entry) = self.probe(state, key, info) {
                return meter.memory.check().map(|()| entry);
            }
            self.make_room_for(key, has_room, info, meter)?;
        }
    }

    /// Makes room for a node under `key`, whose [`probe`](Self::probe) may have failed.
    #[inline(never)]
    pub(crate) fn make_room_for(
        &mut self,
        key: Key,
        has_failed: bool,
        info: &dyn StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let is_served = match key {
            Key::Hash(_) => {
                self.has_unindexed = self.lookup == Lookup::Keyed;
                !self.uses_array
            }
            Key::Index(index) => {
                self.highest_index = self.highest_index.max(index);
                let is_served = !self.uses_array || index < self.array.slots().len();
                if is_served && has_failed {
                    return Err(collision(index, meter));
                }
                is_served
            }
        };
        if is_served && self.room() > 0 { Ok(()) } else { self.make_room(info, meter) }
    }

    /// Makes room for one more node, and finishes any growth that a limit has interrupted.
    fn make_room(&mut self, info: &dyn StateInfo<S>, meter: &mut Meter) -> Result<(), ErrorKind> {
        /// The hash table is asked this often whether its hashes have clustered.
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
        if self.lookup == Lookup::Keyed {
            self.choose_table(&mut meter.memory);
            let (nodes, kept) = (&self.nodes, &self.hashes);
            if self.uses_array {
                let node = |id: usize| {
                    (info.index_of(&nodes[id].state).unwrap_or(usize::MAX), nodes[id].cost)
                };
                self.array.make_room(self.highest_index + 1, len, &node, meter)?;
            } else {
                let hashes = |first: usize, hashes: &mut [u32]| {
                    for (offset, hash) in hashes.iter_mut().enumerate() {
                        *hash = match info.index_of(&nodes[first + offset].state) {
                            Some(index) => Key::Index(index).hash(),
                            None if Self::KEEPS_HASHES => kept[first + offset],
                            None => fibonacci_hash(&nodes[first + offset].state),
                        };
                    }
                };
                self.table.make_room(len, &hashes, meter)?;
                capacity = capacity.min(self.table.capacity);
            }
        }
        self.capacity = capacity.min(MOST_NODES);
        Ok(())
    }

    fn choose_table(&mut self, memory: &mut Ledger) {
        let earned = FREE_BYTES
            + self.nodes.len().saturating_mul(BYTES_PER_STATE)
            + self.inherited.saturating_mul(BYTES_PER_STATE).min(MOST_INHERITED_BYTES);
        let most_slots =
            self.array.bytes().max(earned.min(memory.spare_bytes() / 4)) / size_of::<Slot<C>>();
        let fits = self.highest_index < most_slots
            && (self.highest_index + 1).next_power_of_two() <= most_slots;
        let uses_array = fits && !self.has_unindexed && !self.has_shrunk;
        match (std::mem::replace(&mut self.uses_array, uses_array), uses_array) {
            (true, false) => self.array.free(memory),
            (false, true) if self.table.bytes() > 0 && self.len() > 0 => self.table.free(memory),
            _ => {}
        }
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
        let id = if let Entry::Known(id) = entry { id } else { self.len() };
        let mut is_hashed = true;
        match info.index_of(&node.state) {
            Some(index) if self.uses_array => {
                self.array.set(index, id, node.cost);
                is_hashed = false;
            }
            Some(index) => self.highest_index = self.highest_index.max(index),
            None => {}
        }
        let Entry::Vacant(vacancy) = entry else {
            if self.keeps_steps {
                self.steps[id as usize] = step;
            }
            self[id].reroute(node);
            return id;
        };
        meter.memory.charge_state(&node.state, info.heap_bytes_of(&node.state));
        meter.counts.stored += 1;
        self.nodes.push(node);
        if is_hashed {
            self.table.fill(vacancy, id);
        }
        if Self::KEEPS_HASHES {
            self.hashes.push(vacancy.hash);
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
        self.table.prefetch(key.hash());
    }

    /// Starts loading the node that most likely has `key`, and returns it or else the last.
    #[inline(always)]
    pub(crate) fn prefetch_match(&self, key: Key) -> NodeId {
        let id = self.table.likeliest(key.hash()).min(self.len() - 1);
        self.prefetch_node(id);
        id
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
