//! The states that a search has reached, each with the way back to its start.

mod growth;
mod node;
mod paths;

use std::hash::Hash;

pub(crate) use self::node::{Node, NodeId};
use super::arena::Arena;
use super::cpu::prefetch;
use super::hash::hash_state;
use super::index::Index;
use crate::meter::Meter;
use crate::{Cost, ErrorKind, Problem};

/// How a state is looked for among the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// In a hash table.
    Hash,
    /// By comparing it with every node.
    Scan,
    /// Among its ancestors. A state may then be stored many times.
    Ancestors,
    /// Not at all.
    Never,
}

pub(crate) struct Nodes<S, C> {
    arena: Arena<Node<S, C>>,
    lookup: Lookup,
    index: Index,
    /// Each node's hash, if `KEEPS_HASHES`.
    hashes: Arena<u32>,
    /// How far a rebuild of the index has come, while one is under way.
    reindexed: Option<usize>,
    /// Nodes can be added without any growth until there are this many.
    room: usize,
}

impl<S: Clone + Eq + Hash, C: Cost> Nodes<S, C> {
    /// Small flat states are hashed again faster than a stored hash is fetched.
    const KEEPS_HASHES: bool = std::mem::needs_drop::<S>() || size_of::<S>() > 32;

    pub(crate) fn new(lookup: Lookup) -> Self {
        let (arena, hashes) = (Arena::new(), Arena::new());
        Self { arena, lookup, index: Index::new(), hashes, reindexed: None, room: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> NodeId {
        self.arena.len() as NodeId
    }

    #[inline]
    pub(crate) fn lookup(&self) -> Lookup {
        self.lookup
    }

    #[inline]
    fn is_indexed(&self) -> bool {
        matches!(self.lookup, Lookup::Hash | Lookup::Ancestors)
    }

    /// Hashes `state` for [`find`](Self::find) and [`add`](Self::add), and starts loading its
    /// bucket.
    #[inline(always)]
    pub(crate) fn prepare(&self, state: &S) -> u32 {
        if !self.is_indexed() {
            return 0;
        }
        let hash = hash_state(state);
        self.index.prefetch(hash);
        hash
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: NodeId) {
        prefetch(&raw const self[id]);
    }

    /// Starts loading the bucket of a hash that other nodes have [prepared](Self::prepare).
    #[inline(always)]
    pub(crate) fn prefetch_bucket(&self, hash: u32) {
        self.index.prefetch(hash);
    }

    /// Returns the node that `find` will look at first, or else any node. There must be one.
    #[inline(always)]
    pub(crate) fn likely_twin(&self, hash: u32) -> NodeId {
        self.index.likeliest(hash, self.len() - 1)
    }

    /// Tells whether the nodes have outgrown the cache, so that loading ahead pays.
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        self.arena.len() >= 1 << 14
    }

    /// Tells whether states are cheap to compare and the nodes lie in one block, as
    /// [`quick_probe`](Self::quick_probe) needs.
    #[inline]
    pub(crate) fn is_quick_to_probe(&self) -> bool {
        !Self::KEEPS_HASHES && self.lookup == Lookup::Hash && self.arena.as_slice().is_some()
    }

    /// Returns a quicker [`likely_twin`](Self::likely_twin), and the nodes that it points into.
    #[inline(always)]
    pub(crate) fn quick_probe(&self) -> (impl Fn(u32) -> NodeId, &[Node<S, C>]) {
        (self.index.guesser(), self.arena.as_slice().unwrap_or(&[]))
    }

    /// Makes room for one more node. It must succeed before each `find` and `add`.
    #[inline]
    pub(crate) fn reserve(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        if self.arena.len() < self.room { Ok(()) } else { self.grow(meter) }
    }

    /// Returns the stored node that makes `node` a repeat.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, node: &Node<S, C>) -> Option<NodeId> {
        match self.lookup {
            Lookup::Hash => self.find_indexed(hash, &node.state),
            Lookup::Never => None,
            Lookup::Scan | Lookup::Ancestors => self.find_slowly(hash, node),
        }
    }

    /// Looks `state` up under [`Lookup::Hash`], once a node is stored and no growth is under way.
    pub(crate) fn id_of(&self, state: &S) -> Option<NodeId> {
        self.find_indexed(hash_state(state), state)
    }

    #[inline(always)]
    fn find_indexed(&self, hash: u32, state: &S) -> Option<NodeId> {
        self.index.find(hash, |id| self[id].state == *state)
    }

    #[inline(never)]
    fn find_slowly(&self, hash: u32, node: &Node<S, C>) -> Option<NodeId> {
        if self.lookup == Lookup::Scan {
            let position = self.arena.iter().position(|stored| stored.state == node.state);
            return position.map(|position| position as NodeId);
        }
        // The index holds each state's first node, and no ancestor before that can match.
        let first = self.find_indexed(hash, &node.state)?;
        let ancestors = self.ancestry(node.parent()?);
        ancestors.take_while(|&id| id >= first).find(|&id| self[id].state == node.state)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, hash: u32, node: Node<S, C>, meter: &mut Meter) -> NodeId {
        meter.stored += 1;
        self.add_uncounted(hash, node)
    }

    /// Adds `node`, or reroutes the `known` node of its state.
    #[inline(always)]
    pub(crate) fn put(
        &mut self,
        known: Option<NodeId>,
        hash: u32,
        node: Node<S, C>,
        meter: &mut Meter,
    ) -> NodeId {
        let Some(id) = known else { return self.add(hash, node, meter) };
        self[id].reroute(node);
        id
    }

    /// Stores `node` if its state is new or it beats the stored one, and then returns its id.
    #[inline(always)]
    pub(crate) fn keep_cheaper<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        node: Node<S, C>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, ErrorKind> {
        self.reserve(meter)?;
        let hash = self.prepare(&node.state);
        let known = self.find(hash, &node);
        match known {
            Some(id) if !self[id].is_beaten_by(node.cost) => return Ok(None),
            Some(_) => {}
            None => meter.claim(problem.heap_bytes(&node.state))?,
        }
        Ok(Some(self.put(known, hash, node, meter)))
    }

    /// Adds something that is no state of the search.
    #[inline(always)]
    pub(crate) fn add_uncounted(&mut self, hash: u32, node: Node<S, C>) -> NodeId {
        let id = self.len();
        self.arena.push(node);
        if self.is_indexed() {
            if Self::KEEPS_HASHES {
                self.hashes.push(hash);
            }
            self.enter_in_index(hash, id);
        }
        id
    }

    #[inline(always)]
    fn enter_in_index(&mut self, hash: u32, id: NodeId) {
        if self.lookup == Lookup::Hash || self.is_first_of_its_state(hash, id) {
            self.index.insert(hash, id);
        }
    }

    #[inline(never)]
    fn is_first_of_its_state(&self, hash: u32, id: NodeId) -> bool {
        self.find_indexed(hash, &self[id].state).is_none()
    }
}

impl<S, C> std::ops::Index<NodeId> for Nodes<S, C> {
    type Output = Node<S, C>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<S, C> {
        &self.arena[id as usize]
    }
}

impl<S, C> std::ops::IndexMut<NodeId> for Nodes<S, C> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S, C> {
        &mut self.arena[id as usize]
    }
}
