//! The states that a search has reached, each with the way back to its start.

use std::hash::Hash;

use super::arena::Arena;
use super::cpu::prefetch;
use super::hash::hash_state;
use super::index::Index;
use crate::cost::{larger, with_rounding};
use crate::meter::Meter;
use crate::solution::recover_actions;
use crate::{Cost, ErrorKind, Problem, SearchError, SolutionOf};

/// Nodes are numbered from zero in the order stored.
pub(crate) type NodeId = u32;

const CLOSED: u32 = 1 << 31;
const MARKED: u32 = 1 << 30;
const NO_PARENT: u32 = MARKED - 1;

#[derive(Clone)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    /// The cost of the path from the start.
    pub(crate) cost: C,
    /// The parent's id, under two flags.
    link: u32,
}

impl<S, C: Cost> Node<S, C> {
    /// Tells whether `cost` is lower than this node's by more than rounding.
    #[inline]
    pub(crate) fn is_beaten_by(&self, cost: C) -> bool {
        with_rounding(cost) < self.cost
    }

    #[inline]
    pub(crate) fn new(state: S, cost: C, parent: Option<NodeId>) -> Self {
        Self { state, cost, link: parent.unwrap_or(NO_PARENT) }
    }

    #[inline]
    pub(crate) fn parent(&self) -> Option<NodeId> {
        Some(self.link & NO_PARENT).filter(|&parent| parent != NO_PARENT)
    }

    /// Takes the cost and the parent of `better`, and is open again.
    #[inline]
    pub(crate) fn reroute(&mut self, better: Self) {
        self.cost = better.cost;
        self.link = (self.link & MARKED) | (better.link & NO_PARENT);
    }

    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    /// Tells whether it was open.
    #[inline]
    pub(crate) fn close(&mut self) -> bool {
        let was_open = !self.is_closed();
        self.link |= CLOSED;
        was_open
    }

    /// Sets a flag that outlasts [`reroute`](Self::reroute), and tells whether it was clear.
    pub(crate) fn mark(&mut self) -> bool {
        let was_clear = self.link & MARKED == 0;
        self.link |= MARKED;
        was_clear
    }
}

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
        let ancestors = std::iter::successors(node.parent(), |&id| self[id].parent());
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

    #[cold]
    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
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

    /// Fills a new index from the arena, a group at a time so that the cache misses overlap.
    fn reindex(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        const GROUP: usize = 128;
        self.index.clear(meter)?;
        while let Some(first) = self.reindexed {
            let ids = first..self.arena.len().min(first + GROUP);
            let mut hashes = [0; GROUP];
            for (id, hash) in ids.clone().zip(&mut hashes) {
                *hash = match Self::KEEPS_HASHES {
                    true => self.hashes[id],
                    false => hash_state(&self.arena[id].state),
                };
                self.index.prefetch(*hash);
            }
            for (id, hash) in ids.clone().zip(hashes) {
                self.enter_in_index(hash, id as NodeId);
            }
            self.reindexed = Some(ids.end).filter(|&next| next < self.arena.len());
            if self.reindexed.is_some() {
                meter.poll()?;
            }
        }
        Ok(())
    }

    /// Returns the states from node `id` back to its start.
    pub(crate) fn lineage(&self, id: NodeId) -> Result<Vec<S>, SearchError> {
        let ids = std::iter::successors(Some(id), |&id| self[id].parent());
        // Only a `Cost` whose sums can shrink could make the parents run in a circle.
        let states: Vec<S> =
            ids.take(self.arena.len() + 1).map(|id| self[id].state.clone()).collect();
        if states.len() > self.arena.len() {
            return Err(SearchError::problem("adding a step made a path cheaper"));
        }
        Ok(states)
    }

    /// Builds the path from a start to node `id`.
    pub(crate) fn path<P>(&self, problem: &P, id: NodeId) -> Result<SolutionOf<P>, SearchError>
    where
        P: Problem<State = S>,
    {
        let mut states = self.lineage(id)?;
        states.reverse();
        recover_actions(problem, states)
    }

    /// Builds the path to the state of lowest heuristic, the cheapest among equals. `starts` may
    /// not be stored yet, and count too.
    pub(crate) fn closest<P>(&self, problem: &P, starts: &[S]) -> Option<SolutionOf<P>>
    where
        P: Problem<State = S>,
    {
        let stored =
            self.arena.iter().zip(0..).map(|(node, id)| (&node.state, node.cost, Some(id)));
        let waiting = starts.iter().map(|start| (start, C::ZERO, None));
        let ranked = stored.chain(waiting).map(|(state, cost, id)| {
            let heuristic = problem.heuristic(state);
            let (zero, most) = (P::Cost::ZERO, P::Cost::MAX);
            let estimate = if heuristic < most { larger(heuristic, zero) } else { most };
            ((estimate, cost), state, id)
        });
        match ranked.reduce(|best, other| if other.0 < best.0 { other } else { best })? {
            (_, _, Some(id)) => self.path(problem, id).ok(),
            (_, start, None) => recover_actions(problem, vec![start.clone()]).ok(),
        }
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
