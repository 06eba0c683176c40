//! Finds a state's row in the table.

use std::hash::Hash;

use crate::limits::Meter;
use crate::store::{Budgeted, FastMap, NodeId, Registry};
use crate::{ErrorKind, Problem};

const NO_ROW: NodeId = NodeId::MAX;
/// Indexes that are sparser than this are not used.
const MOST_SLOTS_PER_STATE: usize = 32;

#[derive(Clone)]
pub(super) struct Rows<S> {
    by_state: FastMap<S, NodeId>,
    /// It is empty if the states have no index, or a very sparse one.
    by_index: Vec<NodeId>,
    /// What the states own on the heap.
    owned_bytes: usize,
}

impl<S: Clone + Eq + Hash> Rows<S> {
    pub(super) fn new(
        problem: &impl Problem<State = S>,
        states: &Registry<S, u32>,
        meter: &mut Meter,
    ) -> Result<Self, ErrorKind> {
        let count = states.len() as usize;
        let mut rows = Self { by_state: FastMap::default(), by_index: Vec::new(), owned_bytes: 0 };
        meter.memory.claim(map_bytes::<S>(count))?;
        rows.by_state.try_reserve(count).map_err(|_| ErrorKind::MemoryLimit)?;
        let mut highest = 0;
        for (row, node) in (0..).zip(states.iter()) {
            meter.deadline.poll()?;
            let declared = problem.heap_bytes(&node.state);
            meter.memory.claim_state(&node.state, declared)?;
            rows.owned_bytes += meter.memory.state_bytes::<S>(declared);
            rows.by_state.insert(node.state.clone(), row);
            highest = highest.max(problem.state_index(&node.state).unwrap_or(usize::MAX));
        }
        if highest / MOST_SLOTS_PER_STATE < count {
            rows.by_index.resize_within(highest + 1, NO_ROW, meter)?;
            for (row, node) in (0..).zip(states.iter()) {
                meter.deadline.poll()?;
                if let Some(index) = problem.state_index(&node.state) {
                    rows.by_index[index] = row;
                }
            }
        }
        Ok(rows)
    }

    pub(super) fn has_index(&self) -> bool {
        !self.by_index.is_empty()
    }

    #[inline(always)]
    pub(super) fn of_index(&self, index: usize) -> Option<usize> {
        self.by_index.get(index).filter(|&&row| row != NO_ROW).map(|&row| row as usize)
    }

    #[inline]
    pub(super) fn of_state(&self, state: &S) -> Option<usize> {
        self.by_state.get(state).map(|&row| row as usize)
    }
}

impl<S> Rows<S> {
    pub(super) fn len(&self) -> usize {
        self.by_state.len()
    }

    pub(super) fn owned_bytes(&self) -> usize {
        self.owned_bytes
    }

    pub(super) fn bytes(&self) -> usize {
        map_bytes::<S>(self.len()) + self.by_index.bytes() + self.owned_bytes
    }
}

/// A map has a power of two of slots, with a control byte each, and leaves an eighth of them free.
fn map_bytes<S>(count: usize) -> usize {
    (count + count / 7).next_power_of_two().saturating_mul(size_of::<(S, NodeId)>() + 1)
}
