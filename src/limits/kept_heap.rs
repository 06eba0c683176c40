//! What the states of a table own on the heap, when the table outlives each call's ledger.

use std::hash::Hash;

use super::heap_estimate::guess;
use super::ledger::{Ledger, is_undeclared};

#[derive(Clone, Copy, Default)]
pub(crate) struct KeptHeap {
    declared: usize,
    /// The states that declare nothing, the sum of their guesses, and a ledger's last correction.
    states: usize,
    guessed: usize,
    correction: f64,
}

impl KeptHeap {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.declared.saturating_add(self.estimated_bytes())
    }

    #[inline]
    pub(crate) fn estimated_bytes(&self) -> usize {
        (self.guessed as f64 * self.correction.max(1.0)) as usize
    }

    /// Counts a state that `memory` books. `declared` is its `heap_bytes`.
    #[inline(always)]
    pub(crate) fn add<S: Hash>(&mut self, state: &S, declared: usize, memory: &Ledger) {
        self.declared = self.declared.saturating_add(declared);
        if is_undeclared::<S>(declared) {
            (self.states, self.guessed) = (self.states + 1, self.guessed + guess(state));
            self.correction = memory.undeclared.correction;
        }
    }

    /// Books a `new` state in place of an `old` one, each with its `heap_bytes`. Returns false, and
    /// books nothing, if that takes more memory than is spare or more than `most` in all.
    pub(crate) fn swap<S: Hash>(
        &mut self,
        old: Option<(&S, usize)>,
        (new, declared): (&S, usize),
        most: usize,
        memory: &mut Ledger,
    ) -> bool {
        self.correction = memory.undeclared.correction;
        let mut after = *self;
        after.add(new, declared, memory);
        if let Some((old, declared)) = old {
            after.remove(old, declared);
        }
        let added = after.bytes().saturating_sub(self.bytes());
        if added > 0 && (after.bytes() > most || added > memory.spare_bytes()) {
            return false;
        }
        if let Some((old, declared)) = old {
            memory.release_state(old, declared);
        }
        memory.charge_state(new, declared);
        *self = after;
        true
    }

    fn remove<S: Hash>(&mut self, state: &S, declared: usize) {
        self.declared = self.declared.saturating_sub(declared);
        if is_undeclared::<S>(declared) {
            self.states = self.states.saturating_sub(1);
            self.guessed = self.guessed.saturating_sub(guess(state));
        }
    }

    /// Books all the states with a new call's ledger, whose estimate goes on from the last one.
    pub(crate) fn charge(&self, memory: &mut Ledger) {
        memory.charge(self.declared);
        if self.states > 0 {
            memory.release(memory.undeclared.bytes());
            memory.undeclared.inherit(self.states, self.guessed, self.correction);
            memory.charge(memory.undeclared.bytes());
        }
    }
}
