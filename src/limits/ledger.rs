//! Books the memory that a search holds, and holds it to its limit.

use std::hash::Hash;

use super::heap_estimate::HeapEstimate;
use crate::ErrorKind;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub(super) held: usize,
    pub(super) peak: usize,
    /// The limit of the call in progress.
    pub(super) most: usize,
    /// Some of `held` is unused, and is freed when the limit is first reached.
    pub(crate) holds_unused: bool,
    /// The part of `held` that states own without saying so.
    pub(super) undeclared: HeapEstimate,
}

impl Ledger {
    #[inline]
    pub(crate) fn unlimited() -> Self {
        Self { most: usize::MAX, ..Self::default() }
    }

    /// Books memory before it is allocated.
    #[inline]
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), ErrorKind> {
        // Most states own nothing, which the compiler can see; the whole call then vanishes.
        if bytes == 0 {
            return Ok(());
        }
        if bytes > self.spare_bytes() {
            return Err(ErrorKind::MemoryLimit);
        }
        self.charge(bytes);
        Ok(())
    }

    /// Books memory that is already allocated.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) {
        self.held = self.held.saturating_add(bytes);
        self.peak = self.peak.max(self.held);
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Books what `state` owns, if it fits. `declared` is its `heap_bytes`.
    #[inline(always)]
    pub(crate) fn claim_state<S: Hash>(
        &mut self,
        state: &S,
        declared: usize,
    ) -> Result<(), ErrorKind> {
        self.check_state::<S>(declared)?;
        self.charge_state(state, declared);
        Ok(())
    }

    /// Fails if what a state owns would not fit. It books nothing.
    #[inline(always)]
    pub(crate) fn check_state<S>(&self, declared: usize) -> Result<(), ErrorKind> {
        if self.state_bytes::<S>(declared) > self.spare_bytes() {
            return Err(ErrorKind::MemoryLimit);
        }
        Ok(())
    }

    /// Books what `state` owns, whether it fits or not.
    #[inline(always)]
    pub(crate) fn charge_state<S: Hash>(&mut self, state: &S, declared: usize) {
        if is_undeclared::<S>(declared) {
            self.charge(self.undeclared.bytes_each);
            if self.undeclared.add_state() {
                self.revise_estimate(super::heap_estimate::guess(state));
            }
        } else if declared > 0 {
            self.charge(declared);
        }
    }

    #[inline(always)]
    pub(crate) fn release_state<S>(&mut self, _state: &S, declared: usize) {
        if is_undeclared::<S>(declared) {
            self.undeclared.states = self.undeclared.states.saturating_sub(1);
            self.release(self.undeclared.bytes_each);
        } else {
            self.release(declared);
        }
    }

    #[cold]
    fn revise_estimate(&mut self, guess: usize) {
        self.release(self.undeclared.bytes());
        self.undeclared.revise(guess, self.held, self.most);
        self.charge(self.undeclared.bytes());
    }

    /// What is booked for a state whose `heap_bytes` is `declared`.
    #[inline(always)]
    pub(crate) fn state_bytes<S>(&self, declared: usize) -> usize {
        if is_undeclared::<S>(declared) { self.undeclared.bytes_each } else { declared }
    }

    /// Releases all but `held` bytes, none of which a state owns.
    pub(crate) fn release_down_to(&mut self, held: usize) {
        (self.held, self.undeclared) = (held, HeapEstimate::default());
    }

    pub(crate) fn held(&self) -> usize {
        self.held
    }

    #[inline]
    pub(crate) fn limit(&self) -> usize {
        self.most
    }

    #[inline]
    pub(crate) fn spare_bytes(&self) -> usize {
        self.most.saturating_sub(self.held)
    }

    /// Tells whether the successors of a few more states would be lost in the limit's margin.
    #[cfg(feature = "parallel")]
    #[inline]
    pub(crate) fn has_memory_to_spare(&self) -> bool {
        self.spare_bytes() > self.held / 16
    }

    /// One expansion may overrun the limit, and a call's limit may be below what earlier ones left.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), ErrorKind> {
        if self.held > self.most { Err(ErrorKind::MemoryLimit) } else { Ok(()) }
    }
}

#[inline(always)]
pub(crate) const fn is_undeclared<S>(declared: usize) -> bool {
    std::mem::needs_drop::<S>() && declared == 0
}
