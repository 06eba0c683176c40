//! The memory of one search that stores its states.

use std::hash::Hash;
use std::sync::atomic::AtomicU64;

use crate::Cost;
use crate::limits::Ledger;
use crate::store::{Budgeted, Key, Lookup, Node, NodeId, OpenList, Registry, Sight, StateInfo};

/// A path to a state, on its way into the registry.
#[derive(Clone)]
pub(crate) struct Child<S, C> {
    pub(crate) node: Node<S, C>,
    /// What the step from the parent costs.
    pub(crate) step: C,
    /// Of its state, if that has no index.
    pub(super) hash: u32,
}

/// Tells whether a state is so small and plain that copying it is next to free.
pub(super) const fn is_flat<S>() -> bool {
    size_of::<S>() <= 64 && !std::mem::needs_drop::<S>()
}

impl<S, C: Cost> Child<S, C> {
    #[inline(always)]
    pub(super) fn new(state: S, g: C, step: C, parent: Option<NodeId>, key: Key) -> Self {
        Self {
            node: Node::new(state, g, parent),
            step,
            hash: if let Key::Hash(hash) = key { hash } else { 0 },
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self, info: &(impl StateInfo<S> + ?Sized)) -> Key {
        info.index_of(&self.node.state).map_or(Key::Hash(self.hash), Key::Index)
    }
}

/// Nothing in it depends on the problem, so a [`Workspace`](crate::Workspace) can keep it.
pub struct Storage<S, C> {
    pub(crate) registry: Registry<S, C>,
    pub(crate) open: OpenList<C>,
    /// Starts and children that are not relaxed yet, the next one last. One is taken off only when it has been dealt
    /// with, so a limit in between loses nothing.
    pub(crate) waiting: Vec<Child<S, C>>,
    /// How many more children can be stored and pushed without any growth.
    pub(super) room: usize,
    /// What the sink can see of the registry, and how often that has been renewed.
    pub(super) sight: Sight,
    pub(super) renewals: u32,
    /// The engine wants to see the children that are duplicates too.
    pub(super) keeps_duplicates: bool,
    /// A large best-first search is leaving children to wait for more.
    pub(super) has_gathered: bool,
    /// The next child reopens a node.
    pub(super) needs_path_costs: bool,
    /// Nodes are expanded by `successors_from`.
    pub(super) passes_parents: bool,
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
            waiting: Vec::with_capacity((400 / size_of::<Child<S, C>>()).max(1)),
            room: 0,
            sight: Sight::default(),
            renewals: 0,
            keeps_duplicates: false,
            has_gathered: false,
            needs_path_costs: false,
            passes_parents: false,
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
        (self.sight, self.keeps_duplicates) = (Sight::default(), false);
        (self.has_gathered, self.needs_path_costs, self.passes_parents) = (false, false, false);
        (self.room, self.closest) = (0, AtomicU64::new(0));
    }

    /// Frees what only speed needs.
    #[cold]
    pub(crate) fn shrink(&mut self, memory: &mut Ledger) {
        (self.room, self.sight) = (0, Sight::default());
        if self.ids.is_empty() {
            self.ids.free(memory);
        }
        self.open.shrink(memory);
        self.registry.shrink(memory);
    }

    pub(crate) fn keep_duplicates(&mut self) {
        (self.sight, self.keeps_duplicates) = (Sight::default(), true);
    }

    /// The starts that are not stored yet.
    pub(super) fn waiting_starts(&self) -> impl Iterator<Item = &S> {
        let nodes = self.waiting.iter().map(|child| &child.node);
        nodes.filter(|node| node.parent().is_none()).map(|node| &node.state)
    }
}
