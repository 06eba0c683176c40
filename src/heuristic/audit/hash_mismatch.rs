//! Finds duplicates that the hash table misses: equal states that hash differently.
//!
//! A hash table takes them for two states, so only `Eq` can find them. Comparing every pair takes
//! quadratic time, so beyond the first states only the likeliest pairs are compared.

use super::Fault;
use super::auditor::{Auditor, Place, Step};
use crate::store::{NodeId, hash_state};
use crate::{Cost, ErrorKind, Problem};

/// Ends a list that is linked by index.
const END: u32 = u32::MAX;

/// Up to this many states, every pair is compared.
const ALL_PAIRS: NodeId = 4096;
/// Any state may be compared with this many others.
const NEIGHBOURS: NodeId = 32;
const ANCESTORS: usize = 8;
/// The comparisons shared out among the states at the end.
const DISTANT_PAIRS: NodeId = 1 << 24;

impl<P: Problem> Auditor<'_, P> {
    /// Looks for the state of `step`, which the hash table lacks, where a repeat would be: among
    /// its ancestors and the latest states.
    pub(super) fn find_near_equal(
        &mut self,
        parent: NodeId,
        step: &Step<P>,
    ) -> Result<Option<NodeId>, ErrorKind> {
        let len = self.nodes.len();
        let latest = if len < ALL_PAIRS { 0..len } else { len - NEIGHBOURS..len };
        let ancestors = self.nodes.ancestry(parent);
        let mut duplicate = None;
        for (id, tried) in ancestors.take(ANCESTORS).chain(latest).zip(1..) {
            if tried % NEIGHBOURS == 0 {
                self.meter.deadline.poll()?;
            }
            if self.nodes[id].state == step.1 {
                duplicate = Some(id);
                break;
            }
        }
        if let Some(stored) = duplicate {
            self.note_hash_mismatch(stored, || Place::after(parent, step));
        }
        Ok(duplicate)
    }

    /// Compares stored states of the same signature. Equal states have the same heuristic, and in
    /// a whole graph the same out-degree and the same cost to go.
    pub(super) fn find_distant_equals(&mut self, is_whole: bool) -> Result<(), ErrorKind> {
        let len = self.nodes.len();
        if len <= ALL_PAIRS || self.has_noted(Fault::HashMismatch) {
            self.summary.is_hash_proved = !self.has_noted(Fault::HashMismatch);
            return Ok(());
        }
        let allowance = (DISTANT_PAIRS / len).max(NEIGHBOURS);
        // Both tables fit in the memory booked for the queue of costs to go.
        let mut bucket_heads = vec![END; len as usize];
        let mut next_in_bucket = Vec::with_capacity(len as usize);
        let mut has_compared_all = true;
        for id in 0..len {
            self.meter.deadline.poll()?;
            let last = &mut bucket_heads[(self.signature(id, is_whole) % len) as usize];
            let mut other = std::mem::replace(last, id);
            next_in_bucket.push(other);
            for tried in 1..=allowance {
                if other == END {
                    break;
                }
                if tried % NEIGHBOURS == 0 {
                    self.meter.deadline.poll()?;
                }
                if self.nodes[other].state == self.nodes[id].state {
                    self.note_hash_mismatch(other, || Place::at(id));
                    return Ok(());
                }
                other = next_in_bucket[other as usize];
            }
            has_compared_all &= other == END;
        }
        self.summary.is_hash_proved = has_compared_all;
        Ok(())
    }

    fn signature(&self, id: NodeId, is_whole: bool) -> u32 {
        let facts = self.facts(id);
        let bits = |cost: P::Cost| cost.to_number().map(f64::to_bits);
        let future = is_whole
            .then(|| (facts.edges_out.len(), self.graph.vertices[id as usize].to_go.map(bits)));
        hash_state(&(facts.is_goal, bits(facts.heuristic), future))
    }

    pub(super) fn note_hash_mismatch(&mut self, stored: NodeId, other: impl FnOnce() -> Place<P>) {
        self.note(Fault::HashMismatch, || {
            let detail = "`eq` calls these two equal, but their hashes differ".to_owned();
            (Place::at(stored), Some(other()), detail)
        });
    }
}
