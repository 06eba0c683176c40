//! The payoffs of the positions that one call has searched.

use std::hash::Hash;

use crate::ErrorKind;
use crate::game::heap_bytes::HeapBytes;
use crate::limits::Meter;
use crate::store::{Budgeted, Entry, Lookup, Node, Registry};

/// The depth under which payoffs that rest on no estimate are stored. It is also the height of any
/// that do.
pub(super) const UNBOUNDED: u32 = u32::MAX;

pub(super) struct Table<S> {
    pub(super) most_bytes: usize,
    /// What it may still claim in this call.
    allowance: usize,
    /// Positions with the depth of their search. A node's cost is the height of its game tree.
    positions: Registry<(S, u32), u32>,
    /// For each of those, the payoff of each player.
    payoffs: Vec<f64>,
    has_exact: bool,
}

impl<S: Clone + Eq + Hash> Table<S> {
    pub(super) fn new(most_bytes: usize) -> Self {
        let positions = Registry::new(Lookup::Keyed);
        Self { most_bytes, allowance: 0, positions, payoffs: Vec::new(), has_exact: false }
    }

    /// Forgets the last call. Dropping its states at its own end would have overrun its clock.
    pub(super) fn begin_call(&mut self, meter: &mut Meter) {
        let most = self.most_bytes.min(meter.memory.spare_bytes() / 2);
        let was_busy = self.positions.len() as usize * size_of::<(S, u32)>() * 16 >= self.bytes();
        if was_busy && self.bytes() <= most / 2 {
            self.clear();
        } else {
            *self = Self::new(self.most_bytes);
        }
        meter.memory.charge(self.bytes());
        self.allowance = most - self.bytes();
    }

    fn bytes(&self) -> usize {
        self.positions.bytes() + self.payoffs.bytes()
    }

    fn clear(&mut self) {
        self.positions.clear();
        self.payoffs.clear();
        self.has_exact = false;
    }

    /// Copies the payoffs of a search of `key.0` to depth `key.1`, and returns the height. Exact
    /// payoffs serve if their height is at most `tallest`.
    #[inline]
    pub(super) fn get(&self, key: &mut (S, u32), tallest: u32, out: &mut [f64]) -> Option<u32> {
        let (depth, info) = (key.1, HeapBytes(|_: &(S, u32)| 0));
        let mut find = |depth| {
            key.1 = depth;
            self.positions.find(key, &info)
        };
        let exact = if self.has_exact { find(UNBOUNDED) } else { None };
        let exact = exact.filter(|&id| self.positions[id].cost <= tallest);
        let id = exact.or_else(|| if depth == UNBOUNDED { None } else { find(depth) })?;
        out.copy_from_slice(&self.payoffs[id as usize * out.len()..][..out.len()]);
        Some(self.positions[id].cost)
    }

    #[inline]
    pub(super) fn put(
        &mut self,
        (state, depth): (S, u32),
        height: u32,
        payoffs: &[f64],
        heap_bytes: impl Fn(&S) -> usize,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let key = (state, if height == UNBOUNDED { depth } else { UNBOUNDED });
        let info = HeapBytes(|key: &(S, u32)| heap_bytes(&key.0));
        let stored = meter.spending(&mut self.allowance, |meter| {
            self.payoffs.make_room(payoffs.len(), &mut meter.memory)?;
            if let vacant @ Entry::Vacant(_) = self.positions.locate(&key, &info, meter)? {
                meter.memory.check_state::<S>(heap_bytes(&key.0))?;
                self.positions.store(vacant, Node::new(key, height, None), 0, &info, meter);
                self.payoffs.extend_from_slice(payoffs);
                self.has_exact |= height != UNBOUNDED;
            }
            Ok(())
        });
        if stored != Err(ErrorKind::MemoryLimit) {
            return stored;
        }
        // The newest entries are the likeliest to be needed, so make room for more of those.
        let held = meter.memory.held();
        for node in self.positions.iter() {
            meter.memory.release_state(&node.state, heap_bytes(&node.state.0));
        }
        self.allowance += held - meter.memory.held();
        meter.counts.stored = 0;
        self.clear();
        Ok(())
    }
}
