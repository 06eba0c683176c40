//! Makes the cache misses of a large hashed search overlap.
//!
//! Such a search leaves the children of several expansions waiting, and starts to load each one's
//! slot as it comes. Then it starts to load the nodes in those slots, and only then relaxes them.
//! A best-first search does so only among nodes of one priority, which may come in any order.

use std::hash::Hash;

use super::storage::Storage;
use crate::Cost;
use crate::store::Key;

/// So many children are enough to keep the memory busy.
const BATCH: usize = 128;

impl<S: Clone + Eq + Hash, C: Cost> Storage<S, C> {
    /// Tells whether the children that wait should wait for more.
    #[inline]
    pub(crate) fn is_gathering(&self) -> bool {
        self.registry.is_large() && self.waiting.len() < BATCH
    }

    /// The same for a best-first search that is about to pop.
    #[inline(never)]
    pub(super) fn is_gathering_within_key(&self) -> bool {
        if let Some(id) = self.open.upcoming() {
            self.registry.prefetch_node(id);
        }
        self.is_gathering() && self.open.is_within_key()
    }

    /// Starts to load the node that each waiting child most likely repeats.
    pub(crate) fn load_matches(&self) {
        for child in self.waiting.iter().filter(|_| self.registry.is_large()) {
            self.registry.prefetch_match(Key::Hash(child.hash));
        }
    }

    /// Drops most of the waiting children that are no cheaper than their states' nodes. Which those
    /// are cannot be predicted, so no branch depends on it.
    #[inline(never)]
    pub(super) fn drop_duplicates(&mut self) {
        let (children, registry, mut kept) = (self.waiting.as_mut_slice(), &self.registry, 0);
        let mut matches = [0; 64];
        for first in (0..children.len()).step_by(matches.len()) {
            let end = children.len().min(first + matches.len());
            for next in first..end {
                matches[next - first] = registry.prefetch_match(Key::Hash(children[next].hash));
            }
            for next in first..end {
                let (child, known) = (&children[next].node, &registry[matches[next - first]]);
                let is_duplicate = (known.cost <= child.cost) & (known.state == child.state);
                match std::mem::needs_drop::<S>() {
                    true => children.swap(kept, next),
                    false => children[kept] = children[next].clone(),
                }
                kept += usize::from(!is_duplicate);
            }
        }
        self.waiting.truncate(kept);
        self.has_gathered = false;
    }
}
