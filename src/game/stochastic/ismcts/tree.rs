//! A tree whose nodes gain children one at a time, as determinizations bring new moves to light.

use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::Budgeted;

pub(super) const ROOT: usize = 0;
/// What follows a last child. The root is nobody's child.
const END: usize = ROOT;

/// What leads to a node.
#[derive(PartialEq)]
pub(super) enum Label<A> {
    Move(A),
    /// The hash of what the observer sees on their turn.
    View(u32),
}

pub(super) struct Node<A> {
    pub(super) label: Label<A>,
    pub(super) visits: u64,
    /// How often its move was legal when its parent was visited.
    pub(super) availability: u64,
    /// The mean payoff of the player who made its move.
    pub(super) mean: f64,
    first_child: usize,
    next_sibling: usize,
}

pub(super) struct Tree<A> {
    pub(super) nodes: Vec<Node<A>>,
}

impl<A> Tree<A> {
    /// The root is there already, or else it is the first node to be added.
    pub(super) fn add(
        &mut self,
        parent: usize,
        label: Label<A>,
        meter: &mut Meter,
    ) -> Result<usize, ErrorKind> {
        self.nodes.make_room(1, &mut meter.memory)?;
        let id = self.nodes.len();
        let link = |parent: &mut Node<A>| std::mem::replace(&mut parent.first_child, id);
        let next_sibling = self.nodes.get_mut(parent).map_or(END, link);
        let (visits, availability, mean) = (0, 1, 0.0);
        self.nodes.push(Node { label, visits, availability, mean, first_child: END, next_sibling });
        meter.counts.stored += 1;
        Ok(id)
    }

    /// The newest comes first.
    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let linked = |id: usize| (id != END).then_some(id);
        let first = self.nodes.get(parent).and_then(|parent| linked(parent.first_child));
        std::iter::successors(first, move |&id| linked(self.nodes[id].next_sibling))
    }

    /// Finds the child for `action`. It looks first at the one after `last`, since the moves of a
    /// position mostly come in one order.
    #[inline]
    pub(super) fn child_by(&self, parent: usize, action: &A, last: Option<usize>) -> Option<usize>
    where
        A: Eq,
    {
        let likely = last.map(|last| self.nodes[last].next_sibling).filter(|&id| id != END);
        let matches =
            |&id: &usize| matches!(&self.nodes[id].label, Label::Move(own) if own == action);
        likely.filter(matches).or_else(|| self.children(parent).find(matches))
    }
}
