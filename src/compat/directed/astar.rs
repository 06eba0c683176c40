//! A*, for one cheapest path or for all of them.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::iter::FusedIterator;

use crate::compat::cost::{PathCost, estimated_total};
use crate::compat::open::Open;
use crate::compat::table::Id;
use crate::compat::tree::{START, Tree};

/// Returns a cheapest path from `start` to a node for which `success` holds, both included, and its
/// cost. `heuristic` must not overestimate the cost from a node to a goal, and be zero at a goal.
///
/// # Panics
///
/// If a step costs less than zero, or if there is no path unless it is one whose cost overflows.
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let (mut tree, mut open) = (Tree::new(start), open_at_start());
    while let Some(Open { tie: g, id, .. }) = open.pop() {
        if success(tree.nodes.state(id)) {
            return Some(tree.path(id));
        }
        if tree.is_stale(id, g) {
            continue;
        }
        for step in successors(tree.nodes.state(id)) {
            if let Some((id, g, Ordering::Less)) = tree.relax(id, g, step) {
                let f = estimated_total(g, heuristic(tree.nodes.state(id)));
                open.push(Open { cost: f, tie: g, id });
            }
        }
    }
    tree.assert_complete();
    None
}

/// The least f comes first, and then the greatest g.
fn open_at_start<C: PathCost>() -> BinaryHeap<Open<C, C>> {
    let mut open = BinaryHeap::with_capacity(32);
    open.push(Open { cost: C::zero(), tie: C::zero(), id: START });
    open
}

/// Returns an iterator over all the cheapest paths from `start` to nodes for which `success` holds,
/// and their cost. `heuristic` must not overestimate. No path has a node twice.
///
/// # Panics
///
/// As [`astar`] does.
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let (mut tree, mut open) = (Tree::new(start), open_at_start());
    let (mut parents, mut goals, mut least) = (Parents::new(), None, None);
    while let Some(Open { cost: f, tie: g, id: parent }) = open.pop() {
        if least.is_some_and(|least| f > least) {
            break;
        }
        let is_goal = success(tree.nodes.state(parent));
        if tree.is_stale(parent, g) {
            continue;
        }
        if is_goal && least.is_none_or(|least| g <= least) {
            let equal_goals = goals.filter(|_| least == Some(g));
            (goals, least) = (Some(parents.link(parent, equal_goals)), Some(g));
        }
        let is_reopened = std::mem::replace(&mut parents.of[parent as usize].was_expanded, true);
        for step in successors(tree.nodes.state(parent)) {
            match tree.relax(parent, g, step) {
                Some((id, g, Ordering::Less)) => {
                    parents.replace(id, parent);
                    let f = estimated_total(g, heuristic(tree.nodes.state(id)));
                    open.push(Open { cost: f, tie: g, id });
                }
                Some((id, _, Ordering::Equal)) => parents.add(id, parent, is_reopened),
                _ => {}
            }
        }
    }
    let Some(least) = least else {
        tree.assert_complete();
        return None;
    };
    let nodes = tree.nodes.into_states();
    let is_blocked = vec![false; nodes.len()];
    let (stack, stuck) = (Vec::with_capacity(16), Vec::new());
    Some((AstarSolution { nodes, parents, untried: goals, stack, is_blocked, stuck }, least))
}

/// Collects the paths of [`astar_bag`], of which there can be exponentially many.
///
/// # Panics
///
/// As [`astar`] does.
pub fn astar_bag_collect<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<Vec<N>>, C)>
where
    N: Eq + Hash + Clone,
    C: PathCost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar_bag(start, successors, heuristic, success).map(|(paths, cost)| (paths.collect(), cost))
}

/// The place of a linked list's first link, unless it is empty.
type List = Option<u32>;

/// Each node's parents on its cheapest paths, as a linked list with the newest first.
#[derive(Clone, Debug)]
struct Parents {
    of: Vec<Head>,
    /// A node, and the rest of its list.
    links: Vec<(Id, List)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Head {
    list: List,
    was_expanded: bool,
}

impl Parents {
    #[inline]
    fn new() -> Self {
        let mut of = Vec::with_capacity(32);
        of.push(Head::default());
        Self { of, links: Vec::with_capacity(32) }
    }

    #[inline]
    fn link(&mut self, id: Id, rest: List) -> u32 {
        self.links.push((id, rest));
        u32::try_from(self.links.len() - 1).expect("the search has more steps than it can number")
    }

    #[inline]
    fn replace(&mut self, id: Id, parent: Id) {
        let list = Some(self.link(parent, None));
        match self.of.get_mut(id as usize) {
            Some(head) => head.list = list,
            None => self.of.push(Head { list, was_expanded: false }),
        }
    }

    /// Adds `parent` unless it is there. During its first expansion it can only be the newest.
    #[inline]
    fn add(&mut self, id: Id, parent: Id, is_reopened: bool) {
        let list = self.of[id as usize].list;
        let places = std::iter::successors(list, |&place| self.links[place as usize].1);
        let depth = if is_reopened { usize::MAX } else { 1 };
        if places.take(depth).all(|place| self.links[place as usize].0 != parent) {
            self.of[id as usize].list = Some(self.link(parent, list));
        }
    }
}

/// The iterator of [`astar_bag`]. The time between two paths is polynomial, even among steps that
/// cost nothing.
#[derive(Clone, Debug)]
#[must_use = "an iterator does nothing until it is asked"]
pub struct AstarSolution<N> {
    nodes: Vec<N>,
    parents: Parents,
    /// A depth-first search back from the goals.
    stack: Vec<Frame>,
    /// The parents left to try for the top of the stack, or the goals if it is empty.
    untried: List,
    /// Whether a node is on the stack or stuck.
    is_blocked: Vec<bool>,
    /// The nodes that the stack cuts off from the start. To try them again before it changes would
    /// take factorial time in a clique of free steps.
    stuck: Vec<Id>,
}

#[derive(Clone, Debug)]
struct Frame {
    id: Id,
    siblings: List,
    /// How many nodes were stuck when this one was entered.
    stuck_before: usize,
    has_led_to_start: bool,
}

impl<N> AstarSolution<N> {
    /// Leaves the top of the stack, if there is one.
    fn back_up(&mut self) -> Option<()> {
        let left = self.stack.pop()?;
        self.untried = left.siblings;
        self.stuck.push(left.id);
        if left.has_led_to_start {
            for id in self.stuck.drain(left.stuck_before..) {
                self.is_blocked[id as usize] = false;
            }
            if let Some(top) = self.stack.last_mut() {
                top.has_led_to_start = true;
            }
        }
        Some(())
    }
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        loop {
            let Some(place) = self.untried else {
                self.back_up()?;
                continue;
            };
            let (id, siblings) = self.parents.links[place as usize];
            if std::mem::replace(&mut self.is_blocked[id as usize], true) {
                self.untried = siblings;
                continue;
            }
            let (stuck_before, has_led_to_start) = (self.stuck.len(), id == START);
            self.stack.push(Frame { id, siblings, stuck_before, has_led_to_start });
            if has_led_to_start {
                self.untried = None;
                let path = self.stack.iter().rev();
                return Some(path.map(|frame| self.nodes[frame.id as usize].clone()).collect());
            }
            self.untried = self.parents.of[id as usize].list;
        }
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}
