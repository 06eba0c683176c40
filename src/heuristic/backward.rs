//! What filling a table needs of a space, whether an `Abstraction` or closures describe it.

use std::hash::Hash;

use super::abstraction::{Abstraction, visit_predecessors};
use super::error::TableError;

pub(super) trait BackwardSpace: Sync {
    type State: Hash + Send;

    fn entries(&self) -> usize;
    fn index(&self, state: &Self::State) -> usize;
    fn heap_bytes(&self, state: &Self::State) -> usize;

    /// Calls `visit` with each predecessor and the cost of its step to `state`.
    fn predecessors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::State, u64),
    ) -> Result<(), TableError>;
}

impl<A: Abstraction> BackwardSpace for A {
    type State = A::State;

    fn entries(&self) -> usize {
        Abstraction::entries(self)
    }

    #[inline(always)]
    fn index(&self, state: &A::State) -> usize {
        Abstraction::index(self, state)
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &A::State) -> usize {
        crate::Problem::heap_bytes(self, state)
    }

    #[inline(always)]
    fn predecessors(
        &self,
        state: &A::State,
        mut visit: impl FnMut(A::State, u64),
    ) -> Result<(), TableError> {
        visit_predecessors(
            self,
            state,
            #[inline(always)]
            |_, earlier, cost| visit(earlier, cost),
        )
    }
}

pub(super) struct Closures<S, F, X> {
    pub(super) entries: usize,
    pub(super) predecessors: F,
    pub(super) index: X,
    pub(super) state: std::marker::PhantomData<fn(&S)>,
}

impl<S: Hash + Send, F, I, X> BackwardSpace for Closures<S, F, X>
where
    F: Fn(&S) -> I + Sync,
    I: IntoIterator<Item = (S, u32)>,
    X: Fn(&S) -> usize + Sync,
{
    type State = S;

    fn entries(&self) -> usize {
        self.entries
    }

    #[inline(always)]
    fn index(&self, state: &S) -> usize {
        (self.index)(state)
    }

    #[inline(always)]
    fn heap_bytes(&self, _: &S) -> usize {
        0
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, mut visit: impl FnMut(S, u64)) -> Result<(), TableError> {
        let steps = (self.predecessors)(state).into_iter().filter(|&(_, cost)| cost < u32::MAX);
        steps.for_each(|(earlier, cost)| visit(earlier, cost.into()));
        Ok(())
    }
}
