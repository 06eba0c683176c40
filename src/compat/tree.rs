//! The cheapest known path to each node.

use std::cmp::Ordering;
use std::hash::Hash;

use super::cost::{PathCost, checked_sum, is_step, overflow};
use super::table::{Id, NONE, Table};

pub(super) const START: Id = 0;

#[derive(Clone, Copy)]
pub(super) struct Label<C> {
    pub(super) parent: Id,
    pub(super) g: C,
}

#[derive(Clone)]
pub(super) struct Tree<N, C> {
    pub(super) nodes: Table<N, Label<C>>,
    /// The ends of the paths whose cost did not fit.
    overflowed: Vec<N>,
}

impl<N: Eq + Hash + Clone, C: PathCost> Tree<N, C> {
    pub(super) fn new(start: &N) -> Self {
        let mut nodes = Table::new();
        nodes.insert(start.clone(), Label { parent: NONE, g: C::zero() });
        Self { nodes, overflowed: Vec::new() }
    }

    /// Takes a step from `parent`, which costs `g`, and keeps the path if it is the cheapest yet.
    /// Returns the child's id, the path's cost, and how that compares with the best before it.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        parent: Id,
        g: C,
        (child, step): (N, C),
    ) -> Option<(Id, C, Ordering)> {
        if !is_step(step) {
            return None;
        }
        let Some(g) = checked_sum(g, step) else {
            self.overflowed.push(child);
            return None;
        };
        let (id, is_new) = self.nodes.insert(child, Label { parent, g });
        if is_new {
            return Some((id, g, Ordering::Less));
        }
        let order = g.cmp(&self.nodes[id].g);
        if order.is_lt() {
            self.nodes[id] = Label { parent, g };
        }
        Some((id, g, order))
    }

    /// Tells whether a cheaper path to the node has been found since it was queued at `g`.
    #[inline]
    pub(super) fn is_stale(&self, id: Id, g: C) -> bool {
        g > self.nodes[id].g
    }

    pub(super) fn path(&self, end: Id) -> (Vec<N>, C) {
        (self.nodes.path(end, |label| label.parent), self.nodes[end].g)
    }

    /// Tells whether some node was reached only at costs that do not fit.
    pub(super) fn has_lost_a_node(&self) -> bool {
        self.overflowed.iter().any(|node| self.nodes.get(node).is_none())
    }

    /// A search that has run out of nodes may say "no more" only if it has lost none.
    pub(super) fn assert_complete(&self) {
        if self.has_lost_a_node() {
            overflow::<C>();
        }
    }
}
