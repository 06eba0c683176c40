//! Feeds the starts of a search to its batch.

use super::batch::Batch;
use super::nodes::{Node, Nodes};
use crate::meter::Meter;
use crate::{Cost, Problem};

/// The starts that are not yet stored.
pub(crate) struct Starts<S>(std::vec::IntoIter<S>);

impl<S> Starts<S> {
    pub(crate) fn new(starts: Vec<S>) -> Self {
        Self(starts.into_iter())
    }

    pub(crate) fn waiting(&self) -> &[S] {
        self.0.as_slice()
    }

    /// Puts the next start in `batch`, and tells whether there was one.
    #[inline]
    pub(crate) fn feed<P: Problem<State = S>>(
        &mut self,
        batch: &mut Batch<S, P::Cost>,
        problem: &P,
        nodes: &Nodes<P::State, P::Cost>,
        meter: &mut Meter,
    ) -> bool
    where
        S: Clone + Eq + std::hash::Hash,
    {
        let Some(state) = self.0.next() else { return false };
        // The engine books it again if it stores it.
        meter.release(problem.heap_bytes(&state));
        batch.push(Node::new(state, P::Cost::ZERO, None), nodes);
        true
    }
}
