//! The state registry: each state that a search has reached, once, with the way back to its start.
//!
//! There is one way in. [`Registry::offer`] tells whether a candidate is new, improved or a
//! duplicate, and does all that can meet a limit. [`Registry::accept`] then stores it and cannot
//! fail, so a search that is stopped between the two has lost nothing.
//!
//! Which table finds a state is the registry's own choice, and changes as the search grows.

mod access;
mod bucket_table;
mod candidate;
mod filter;
mod flat_table;
mod growth;
mod index_array;
mod node;
mod paths;

use std::hash::Hash;

pub(crate) use self::access::{Access, General, Interrupt, RegistryLoop};
use self::bucket_table::BucketTable;
use self::candidate::NO_HASH;
pub(crate) use self::candidate::{Candidate, NoInfo, Offer, StateInfo, Verdict};
pub(crate) use self::filter::{Duplicates, Filter, Producer};
use self::flat_table::FlatTable;
use self::index_array::{Bits, IndexArray};
pub(crate) use self::node::{Node, NodeId};
use super::arena::Arena;
use super::hash::fibonacci_hash;
use crate::meter::Meter;
use crate::{Cost, ErrorKind};

/// Which earlier nodes make a candidate a repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// Any, found by its index or its hash.
    Keyed,
    /// The same, for a caller that seldom offers a repeat which the filter could have dropped, and
    /// never calls [`Registry::find`]. A bit for each index then serves.
    Membership,
    /// Any, found by comparing it with every node.
    Scan,
    /// Its ancestors. A state may then be stored many times.
    Ancestors,
    /// None.
    Never,
}

/// The table in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    None,
    Flat,
    Buckets,
    Array,
    Bits,
}

pub(crate) struct Registry<S, C> {
    nodes: Arena<Node<S, C>>,
    /// Nodes can be added without any growth until there are this many.
    room: usize,
    lookup: Lookup,
    table: Table,
    flat: FlatTable,
    buckets: BucketTable,
    array: IndexArray<C>,
    bits: IndexArray<Bits>,
    /// How many nodes are in a new table, while it is being filled.
    rebuilt: Option<usize>,
    /// Above every index offered. It is `usize::MAX` once arrays are ruled out.
    index_span: usize,
    /// Whether the states have crowded together in the flat table.
    has_clustered: bool,
    /// If the registry is kept between searches, how many nodes the last one had.
    last_len: Option<usize>,
    /// Each node's hash, if `KEEPS_HASHES`.
    hashes: Arena<u32>,
    /// The cost of the last step to each node, if `keeps_steps`.
    steps: Arena<C>,
    keeps_steps: bool,
    /// Whether some node's cost may be above what its path now costs.
    has_stale_costs: bool,
}

impl<S: Eq + Hash, C: Cost> Registry<S, C> {
    /// Small flat states are hashed again faster than a stored hash is fetched.
    const KEEPS_HASHES: bool = std::mem::needs_drop::<S>() || size_of::<S>() > 32;

    #[inline]
    pub(crate) fn new(lookup: Lookup) -> Self {
        Self {
            nodes: Arena::new(),
            room: 0,
            lookup,
            table: Table::None,
            flat: FlatTable::default(),
            buckets: BucketTable::new(),
            array: IndexArray::new(),
            bits: IndexArray::new(),
            rebuilt: None,
            index_span: 0,
            has_clustered: false,
            last_len: None,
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

    /// Returns a test of whether a node is open. Its type depends on no problem, so problems with
    /// the same states and costs share the open list's machine code.
    #[inline(always)]
    pub(crate) fn open_test(&self) -> impl Fn(NodeId) -> bool {
        |id| !self[id].is_closed()
    }

    /// Tells whether an offer takes time in proportion to the nodes or to the depth.
    #[inline(always)]
    pub(crate) fn scans(&self) -> bool {
        matches!(self.lookup, Lookup::Scan | Lookup::Ancestors)
    }

    /// Compares `candidate` with what is stored, and makes room for it. It stores nothing.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        candidate: &Candidate<S, C>,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Offer, ErrorKind> {
        loop {
            match self.offer_by::<General>(candidate, info, meter) {
                Ok(offer) => return Ok(offer),
                Err(Interrupt::Error(kind)) => return Err(kind),
                Err(Interrupt::Regrown) => {}
            }
        }
    }

    /// The same in a [`RegistryLoop`].
    #[inline(always)]
    pub(crate) fn offer_by<A: Access>(
        &mut self,
        candidate: &Candidate<S, C>,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<Offer, Interrupt> {
        let index = info.index_of(&candidate.node.state);
        let is_hashed = !self.uses::<A>(Table::Array) && !self.uses::<A>(Table::Bits);
        if is_hashed && let Some(index) = index {
            self.index_span = self.index_span.max(index.saturating_add(1));
        }
        let found =
            if self.nodes.len() < self.room { self.probe::<A>(candidate, index) } else { None };
        let Some((known, place, hash)) = found else {
            self.make_room_for(index, info, meter)?;
            return Err(Interrupt::Regrown);
        };
        if let Some(id) = known {
            let is_improved = self[id].is_improved_by(candidate.node.cost, candidate.step);
            let verdict = if is_improved { Verdict::Improved } else { Verdict::Duplicate };
            return Ok(Offer { verdict, id, place, hash, heap_bytes: 0 });
        }
        let heap_bytes = info.heap_bytes_of(&candidate.node.state);
        if heap_bytes > 0 && heap_bytes > meter.spare_bytes() {
            return Err(ErrorKind::MemoryLimit.into());
        }
        Ok(Offer { verdict: Verdict::New, id: self.len(), place, hash, heap_bytes })
    }

    /// Stores the candidate of an `offer`. A node that has its state takes its path, and is open.
    #[inline(always)]
    pub(crate) fn accept(&mut self, offer: Offer, candidate: Candidate<S, C>, meter: &mut Meter) {
        self.accept_by::<General>(offer, candidate, meter);
    }

    /// The same in a [`RegistryLoop`].
    #[inline(always)]
    pub(crate) fn accept_by<A: Access>(
        &mut self,
        Offer { verdict, id, place, hash, heap_bytes }: Offer,
        Candidate { node, step, .. }: Candidate<S, C>,
        meter: &mut Meter,
    ) {
        if self.uses::<A>(Table::Array) {
            self.array.set(place, id, node.cost);
        }
        if verdict != Verdict::New {
            if self.keeps_steps {
                self.steps[id as usize] = step;
            }
            return self[id].reroute(node);
        }
        if heap_bytes > 0 {
            meter.charge(heap_bytes);
        }
        meter.stored += 1;
        self.nodes.push(node);
        if Self::KEEPS_HASHES && !self.uses::<A>(Table::None) {
            self.hashes.push(hash);
        }
        if self.keeps_steps {
            self.steps.push(step);
        }
        if self.uses::<A>(Table::Flat) {
            self.flat.fill(place, hash, id);
        } else if self.uses::<A>(Table::Buckets) {
            self.enter_in_buckets(hash, id);
            if self.buckets.is_clustered() {
                self.room = 0;
            }
        } else if self.uses::<A>(Table::Bits) {
            self.bits.insert(place);
        }
    }

    /// Offers and accepts a state whose path is of no interest. Returns its node, and whether that
    /// is new.
    #[inline(always)]
    pub(crate) fn intern(
        &mut self,
        state: S,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(NodeId, bool), ErrorKind> {
        self.intern_under(None, state, info, meter)
    }

    /// The same, for a state that keeps the first `parent` that it is offered with.
    #[inline(always)]
    pub(crate) fn intern_under(
        &mut self,
        parent: Option<NodeId>,
        state: S,
        info: &impl StateInfo<S>,
        meter: &mut Meter,
    ) -> Result<(NodeId, bool), ErrorKind> {
        let candidate = Candidate::new(Node::new(state, C::ZERO, parent), C::ZERO);
        let offer = self.offer(&candidate, info, meter)?;
        if offer.verdict == Verdict::New {
            self.accept(offer, candidate, meter);
        }
        Ok((offer.id, offer.verdict == Verdict::New))
    }

    /// Returns the node of `state` under [`Lookup::Keyed`]. No growth may be under way, which
    /// [`finish_growth`](Self::finish_growth) or an offer ensures.
    #[inline(always)]
    pub(crate) fn find(&self, state: &S, info: &impl StateInfo<S>) -> Option<NodeId> {
        let is_match = |id| self[id].state == *state;
        match self.table {
            Table::Flat => self.flat.find(fibonacci_hash(state), is_match).0,
            Table::Buckets => self.buckets.find(fibonacci_hash(state), is_match),
            Table::Array => self.array.id(info.index_of(state)?),
            Table::Bits | Table::None => None,
        }
    }

    /// Returns the node that makes `candidate` a repeat, its place in the table and its hash, or
    /// `None` if the table cannot tell.
    #[inline(always)]
    fn probe<A: Access>(
        &self,
        candidate: &Candidate<S, C>,
        index: Option<usize>,
    ) -> Option<(Option<NodeId>, usize, u32)> {
        let is_match = |id| self[id].state == candidate.node.state;
        if self.uses::<A>(Table::Array) {
            let index = index.filter(|&index| index < self.array.len())?;
            return Some((self.array.id(index), index, NO_HASH));
        }
        if self.uses::<A>(Table::Flat) {
            let hash = candidate.hash();
            let (known, place) = self.flat.find(hash, is_match);
            let is_served = known.is_some() || !self.flat.is_clustered(hash, place);
            return is_served.then_some((known, place, hash));
        }
        if self.uses::<A>(Table::Bits) {
            let index = index.filter(|&index| index / Bits::PER_SLOT < self.bits.len())?;
            let is_stored = self.bits.membership_test()(index);
            let known = if is_stored { Some(self.find_recent(candidate)?) } else { None };
            return Some((known, index, NO_HASH));
        }
        if self.lookup == Lookup::Never {
            return Some((None, 0, NO_HASH));
        }
        let hash = candidate.hash();
        if self.scans() {
            return Some((self.scan(candidate, hash), 0, hash));
        }
        Some((self.buckets.find(hash, is_match), 0, hash))
    }

    /// A repeat that passed the filter is a sibling's, and so among the last nodes.
    #[cold]
    fn find_recent(&self, candidate: &Candidate<S, C>) -> Option<NodeId> {
        const RECENT: usize = 32;
        (0..self.len()).rev().take(RECENT).find(|&id| self[id].state == candidate.node.state)
    }

    #[inline(never)]
    fn scan(&self, candidate: &Candidate<S, C>, hash: u32) -> Option<NodeId> {
        let node = &candidate.node;
        if self.lookup == Lookup::Scan {
            let position = self.iter().position(|stored| stored.state == node.state);
            return position.map(|position| position as NodeId);
        }
        // The table holds each state's first node, and no ancestor before that can match.
        let is_match = |id| self[id].state == node.state;
        let first = self.buckets.find(hash, is_match)?;
        self.ancestry(node.parent()?).take_while(|&id| id >= first).find(|&id| is_match(id))
    }

    #[inline(always)]
    fn enter_in_buckets(&mut self, hash: u32, id: NodeId) {
        if self.lookup != Lookup::Ancestors || self.is_first_of_its_state(hash, id) {
            self.buckets.insert(hash, id);
        }
    }

    #[inline(never)]
    fn is_first_of_its_state(&self, hash: u32, id: NodeId) -> bool {
        self.buckets.find(hash, |other| self[other].state == self[id].state).is_none()
    }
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
