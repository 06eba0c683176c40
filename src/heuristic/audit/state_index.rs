//! Checks that `state_index` is one-to-one, and given for every state or for none.

use super::Fault;
use super::auditor::{Auditor, Place, Step};
use crate::store::NodeId;
use crate::{ErrorKind, Problem};

/// An entry's share of a B-tree whose nodes are as empty as they can be.
const BYTES_PER_OWNER: usize = 40;

const START: NodeId = 0;

impl<P: Problem> Auditor<'_, P> {
    /// Holds the index of a state that has just been stored against those of the earlier ones.
    pub(super) fn check_index(&mut self, id: NodeId) -> Result<(), ErrorKind> {
        let index = self.problem.state_index(&self.nodes[id].state);
        let of_start = self.problem.state_index(&self.nodes[START].state);
        if index.is_some() != of_start.is_some() {
            self.note(Fault::MissingIndex, || {
                (Place::at(START), Some(Place::at(id)), both_indexes(of_start, index))
            });
        }
        let Some(index) = index else { return Ok(()) };
        match self.index_owners.get(&index).copied() {
            None => {
                self.meter.memory.claim(BYTES_PER_OWNER)?;
                self.index_owners.insert(index, id);
            }
            // Only a wrong hash lets one state be stored twice.
            Some(owner) if self.nodes[owner].state == self.nodes[id].state => {
                self.note_hash_mismatch(owner, || Place::at(id));
            }
            Some(owner) => self.note(Fault::SharedIndex, || {
                let detail = format!("`eq` calls these two different, but both have index {index}");
                (Place::at(owner), Some(Place::at(id)), detail)
            }),
        }
        Ok(())
    }

    /// Compares the index of the state that `step` made with that of the equal one that was stored.
    pub(super) fn check_index_of_copy(&mut self, parent: NodeId, step: &Step<P>, child: NodeId) {
        let stored = self.problem.state_index(&self.nodes[child].state);
        let copy = self.problem.state_index(&step.1);
        let fault = match (stored, copy) {
            _ if stored == copy => return,
            (Some(_), Some(_)) => Fault::IndexMismatch,
            _ => Fault::MissingIndex,
        };
        self.note(fault, || {
            (Place::at(child), Some(Place::after(parent, step)), both_indexes(stored, copy))
        });
    }
}

#[inline]
fn both_indexes(first: Option<usize>, other: Option<usize>) -> String {
    format!("it gives {first:?} for this state and {other:?} for the other")
}
