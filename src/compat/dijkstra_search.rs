//! Dijkstra's algorithm, one node at a time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::cost::PathCost;
use super::open::Open;
use super::table::Id;
use super::tree::{START, Tree};

#[derive(Clone)]
pub(super) struct Dijkstra<N, C> {
    pub(super) tree: Tree<N, C>,
    open: BinaryHeap<Open<C, ()>>,
}

impl<N: Eq + Hash + Clone, C: PathCost> Dijkstra<N, C> {
    pub(super) fn new(start: &N) -> Self {
        let mut open = BinaryHeap::with_capacity(32);
        open.push(Open { cost: C::zero(), tie: (), id: START });
        Self { tree: Tree::new(start), open }
    }

    /// Takes the cheapest entry, which may be stale.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Id, C)> {
        self.open.pop().map(|entry| (entry.id, entry.cost))
    }

    /// Drops stale entries from the front, and returns the cost of the next node to expand.
    #[inline]
    pub(super) fn least_cost(&mut self) -> Option<C> {
        loop {
            let &Open { cost, id, .. } = self.open.peek()?;
            if !self.tree.is_stale(id, cost) {
                return Some(cost);
            }
            self.open.pop();
        }
    }

    /// Queues the step's child if this is the cheapest way to it yet, and then returns it.
    #[inline(always)]
    pub(super) fn relax(&mut self, parent: Id, g: C, step: (N, C)) -> Option<(Id, C)> {
        let (id, g, Ordering::Less) = self.tree.relax(parent, g, step)? else { return None };
        self.open.push(Open { cost: g, tie: (), id });
        Some((id, g))
    }

    /// Shows `stop` each entry and its cost, stale or not, and returns the first that it accepts.
    pub(super) fn run<IN: IntoIterator<Item = (N, C)>>(
        &mut self,
        mut successors: impl FnMut(&N) -> IN,
        mut stop: impl FnMut(&N, C) -> bool,
    ) -> Option<Id> {
        while let Some((id, g)) = self.pop() {
            if stop(self.tree.nodes.state(id), g) {
                return Some(id);
            }
            if !self.tree.is_stale(id, g) {
                for step in successors(self.tree.nodes.state(id)) {
                    self.relax(id, g, step);
                }
            }
        }
        None
    }
}
