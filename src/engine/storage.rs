//! The memory of one search that stores its states.

use std::hash::Hash;
use std::sync::atomic::AtomicU64;

use crate::Cost;
use crate::limits::Ledger;
use crate::store::{Budgeted, Key, Lookup, Node, NodeId, OpenList, Registry};

/// A path to a state, on its way into the registry.
pub(crate) struct Child<S, C> {
    pub(crate) node: Node<S, C>,
    /// What the step from the parent costs.
    pub(crate) step: C,
    pub(crate) key: Key,
}

/// Nothing in it depends on the problem, so a [`Workspace`](crate::Workspace) can keep it.
pub struct Storage<S, C> {
    pub(crate) registry: Registry<S, C>,
    pub(crate) open: OpenList<C>,
    /// Starts and children that are not relaxed yet. One is taken off only when it has been dealt
    /// with, so a limit in between loses nothing.
    pub(crate) waiting: Vec<Child<S, C>>,
    /// Their turn has come, and the next one is last.
    pub(super) is_draining: bool,
    /// How many more children may be relaxed as they are generated.
    pub(super) room: usize,
    /// A list of nodes, for whatever the search needs one for.
    pub(crate) ids: Vec<NodeId>,
    /// How many nodes `closest` has seen, above the best of them.
    pub(super) closest: AtomicU64,
}

impl<S: Eq + Hash, C: Cost> Storage<S, C> {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self {
            registry: Registry::new(Lookup::Keyed),
            open: OpenList::new(),
            waiting: Vec::new(),
            is_draining: false,
            room: 0,
            ids: Vec::new(),
            closest: AtomicU64::new(0),
        })
    }

    /// The memory that counts towards a limit, less what states own.
    pub(super) fn bytes(&self) -> usize {
        self.registry.bytes() + self.open.bytes() + self.ids.bytes()
    }

    /// Forgets the search and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.registry.clear();
        self.open.clear();
        self.waiting.clear();
        self.ids.clear();
        (self.is_draining, self.room, self.closest) = (false, 0, AtomicU64::new(0));
    }

    /// Frees what only speed needs.
    #[cold]
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        self.room = 0;
        if self.ids.is_empty() {
            self.ids.free(memory);
        }
        self.open.shrink(memory);
        self.registry.shrink(memory);
    }

    /// The starts that are not stored yet.
    pub(super) fn waiting_starts(&self) -> impl Iterator<Item = &S> {
        let nodes = self.waiting.iter().map(|child| &child.node);
        nodes.filter(|node| node.parent().is_none()).map(|node| &node.state)
    }
}
