//! Drops most duplicates before they are offered, and starts loading what the rest will need.
//!
//! A filter may let a duplicate through, but never drops anything else.

use std::hash::Hash;

use super::candidate::{Candidate, StateInfo};
use super::flat_table::FlatTable;
use super::node::{Node, NodeId};
use super::{Access, Lookup, Registry, Table};
use crate::Cost;
use crate::store::cpu::prefetch;
use crate::store::hash::fibonacci_hash;

/// Which candidates a filter may drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duplicates {
    /// None. Only general access can do that.
    Keep,
    /// Those stored at no more cost, and under [`Lookup::Membership`] any that is stored.
    Drop,
}

/// Makes a candidate of a node and the cost of its last step, or drops it.
pub(crate) trait Filter<S, C>: Fn(Node<S, C>, C) -> Option<Candidate<S, C>> {}

impl<S, C, F: Fn(Node<S, C>, C) -> Option<Candidate<S, C>>> Filter<S, C> for F {}

/// A source of candidates, which is compiled once for each filter.
pub(crate) trait Producer<S, C> {
    /// Hands each node, with the cost of its last step, to `filter`, and keeps what comes back.
    fn produce(self, filter: impl Filter<S, C>);
}

impl<S: Clone + Eq + Hash, C: Cost> Registry<S, C> {
    /// Runs `producer` of the children of node `parent` with the filter that suits the table.
    #[inline(always)]
    pub(crate) fn filter<A: Access>(
        &self,
        parent: &Node<S, C>,
        duplicates: Duplicates,
        info: &impl StateInfo<S>,
        producer: impl Producer<S, C>,
    ) {
        let index_of = |node: &Node<S, C>| info.index_of(&node.state).unwrap_or(usize::MAX);
        if const { matches!(A::TABLE, Some(Table::Array)) } {
            let is_duplicate = self.array.duplicate_test();
            producer.produce(
                #[inline(always)]
                move |node, step| {
                    (!is_duplicate(index_of(&node), node.cost)).then(|| Candidate::new(node, step))
                },
            );
        } else if const { matches!(A::TABLE, Some(Table::Bits)) } {
            let is_stored = self.bits.membership_test();
            producer.produce(
                #[inline(always)]
                move |node, step| (!is_stored(index_of(&node))).then(|| Candidate::new(node, step)),
            );
        } else if const { matches!(A::TABLE, Some(Table::Flat)) } {
            let (first_id, nodes) = (self.flat.first_ids(), self.nodes.first_block());
            producer.produce(
                #[inline(always)]
                move |node, step| {
                    let hash = fibonacci_hash(&node.state);
                    let stored = nodes.get(first_id(hash) as usize);
                    let is_duplicate = stored.is_some_and(|stored| is_duplicated_by(stored, &node));
                    (!is_duplicate).then_some(Candidate { node, step, hash, likely_match: 0 })
                },
            );
        } else {
            // Most problems have a step straight back, and one comparison spares it a lookup.
            let drops = duplicates == Duplicates::Drop && self.lookup != Lookup::Never;
            let back = parent.parent().filter(|_| drops).map(|id| &self[id].state);
            producer.produce(
                #[inline(always)]
                move |node, step| (back != Some(&node.state)).then(|| self.candidate(node, step)),
            );
        }
    }

    /// Tells, where one load shows it, that `state` is stored at no more than `cost`.
    #[inline(always)]
    pub(crate) fn is_plain_duplicate(&self, state: &S, cost: C) -> bool {
        let first_id = || self.flat.first_ids()(fibonacci_hash(state)) as usize;
        let stored = (self.table == Table::Flat)
            .then(first_id)
            .and_then(|id| self.nodes.first_block().get(id));
        stored.is_some_and(|stored| (stored.state == *state) & (stored.cost <= cost))
    }

    /// Makes a candidate, and starts loading its part of a large table.
    #[inline(always)]
    pub(crate) fn candidate(&self, node: Node<S, C>, step: C) -> Candidate<S, C> {
        let mut candidate = Candidate::new(node, step);
        if self.table == Table::Buckets {
            candidate.hash = fibonacci_hash(&candidate.node.state);
            self.buckets.prefetch(candidate.hash);
        }
        candidate
    }

    /// Tells whether lookups go through a hash table that has outgrown the cache, so that loading
    /// ahead pays.
    #[inline(always)]
    pub(crate) fn waits_on_memory(&self) -> bool {
        self.table == Table::Buckets && self.lookup != Lookup::Ancestors && self.len() > 0
    }

    /// Like [`waits_on_memory`](Self::waits_on_memory), but true only where the memory limit and
    /// earlier searches can have had no say in it. The order of a search may depend on this.
    #[inline(always)]
    pub(crate) fn is_large_and_hashed(&self, info: &impl StateInfo<S>) -> bool {
        self.nodes.len() > FlatTable::MOST_IDS
            && self.lookup == Lookup::Keyed
            && info.index_of(&self[0].state).is_none()
    }

    #[inline(always)]
    pub(crate) fn prefetch_node(&self, id: NodeId) {
        prefetch(&raw const self[id]);
    }

    /// Starts loading the part of the table for a candidate that another registry has made.
    #[inline(always)]
    pub(crate) fn prefetch_lookup(&self, candidate: &Candidate<S, C>) {
        if self.table == Table::Buckets {
            self.buckets.prefetch(candidate.hash);
        }
    }

    /// Finds the node that each candidate most likely repeats, and starts loading it. The registry
    /// must [wait on memory](Self::waits_on_memory).
    #[inline(always)]
    pub(crate) fn prefetch_matches(&self, candidates: &mut [Candidate<S, C>]) {
        for candidate in candidates {
            candidate.likely_match = self.buckets.first_id(candidate.hash, self.len() - 1);
            self.prefetch_node(candidate.likely_match);
        }
    }

    /// Drops the candidates that duplicate the node found by
    /// [`prefetch_matches`](Self::prefetch_matches). Which those are cannot be predicted, so no
    /// branch depends on it.
    #[inline(always)]
    pub(crate) fn drop_matched(&self, list: &mut Vec<Candidate<S, C>>) {
        let (candidates, mut kept) = (list.as_mut_slice(), 0);
        for next in 0..candidates.len() {
            let candidate = &candidates[next];
            let is_duplicate = is_duplicated_by(&self[candidate.likely_match], &candidate.node);
            if Self::KEEPS_HASHES {
                candidates.swap(kept, next);
            } else {
                candidates[kept] = candidate.clone();
            }
            kept += usize::from(!is_duplicate);
        }
        list.truncate(kept);
    }
}

#[inline(always)]
fn is_duplicated_by<S: Eq, C: Cost>(stored: &Node<S, C>, node: &Node<S, C>) -> bool {
    (stored.state == node.state) & (stored.cost <= node.cost)
}
