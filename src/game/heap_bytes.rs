//! Lets a registry hold the positions of a game.

use crate::store::StateInfo;

/// A game's `heap_bytes`. Positions have no index.
pub(super) struct HeapBytes<F>(pub(super) F);

impl<S, F: Fn(&S) -> usize> StateInfo<S> for HeapBytes<F> {
    #[inline]
    fn index_of(&self, _: &S) -> Option<usize> {
        None
    }

    #[inline]
    fn heap_bytes_of(&self, state: &S) -> usize {
        self.0(state)
    }
}
