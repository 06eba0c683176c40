//! Makes the cache misses of a large hashed search overlap.
//!
//! Such a search leaves the children of several expansions waiting, and starts to load each one's
//! slot as it comes. Then it starts to load the nodes in those slots, and only then relaxes them.
//! A best-first search does so only among nodes of one priority, which may come in any order.

use std::hash::Hash;

use super::storage::Storage;
use crate::Cost;

/// So many children are enough to keep the memory busy.
const BATCH: usize = 64;
/// An open node starts to load this many expansions before its own.
const NODES_AHEAD: u32 = 4;

impl<S: Eq + Hash, C: Cost> Storage<S, C> {
    /// Tells whether the children that wait should wait for more.
    #[inline]
    pub(crate) fn is_gathering(&self) -> bool {
        self.registry.is_large() && self.waiting.len() < BATCH && !self.is_draining
    }

    /// The same for a best-first search, which is about to pop.
    #[inline]
    pub(super) fn is_gathering_within_key(&self) -> bool {
        if !self.registry.is_large() {
            return false;
        }
        if let Some(id) = self.open.upcoming(NODES_AHEAD) {
            self.registry.prefetch_node(id);
        }
        self.is_gathering() && self.open.is_within_key()
    }

    /// Starts to load the node that each waiting child most likely repeats.
    #[inline]
    pub(crate) fn load_matches(&self) {
        if self.registry.is_large() {
            for child in &self.waiting {
                self.registry.prefetch_match(child.key);
            }
        }
    }
}
