//! One start or several.

use std::hash::Hash;
use std::ops::Deref;

use crate::engine::Starts;
use crate::store::FastSet;

/// So few nodes are compared one by one faster than they are hashed.
const FEW: usize = 8;

/// A set of references to nodes, made from one reference or collected from many.
///
/// ```
/// use statewalk::compat::{NodeRefs, bfs};
///
/// let starts = NodeRefs::from_iter([&1, &40]);
/// assert_eq!(bfs(starts, |&n| [n + 1], |&n| n == 42), Some(vec![40, 41, 42]));
/// ```
#[derive(Clone, Debug)]
pub struct NodeRefs<'a, N> {
    /// A single node needs no allocation.
    only: Option<&'a N>,
    many: Vec<&'a N>,
}

impl<'a, N: Eq + Hash> NodeRefs<'a, N> {
    pub(super) fn cloned(&self) -> Starts<N>
    where
        N: Clone,
    {
        match self.only {
            Some(only) => Starts::one(only.clone()),
            None => Starts::many(self.many.iter().map(|&node| node.clone()).collect()),
        }
    }

    pub(super) fn membership_test(&self) -> impl Fn(&N) -> bool {
        let set: Option<FastSet<&N>> = (self.len() > FEW).then(|| self.iter().copied().collect());
        move |node| set.as_ref().map_or_else(|| self.contains(&node), |set| set.contains(node))
    }
}

impl<'a, N> From<&'a N> for NodeRefs<'a, N> {
    fn from(node: &'a N) -> Self {
        Self { only: Some(node), many: Vec::new() }
    }
}

impl<'a, N: Eq + Hash> FromIterator<&'a N> for NodeRefs<'a, N> {
    fn from_iter<I: IntoIterator<Item = &'a N>>(nodes: I) -> Self {
        let (mut many, mut seen) = (Vec::from_iter(nodes), FastSet::default());
        let is_distinct =
            many.len() <= FEW && (1..many.len()).all(|at| !many[..at].contains(&many[at]));
        if !is_distinct {
            many.retain(|&node| seen.insert(node));
        }
        Self { only: None, many }
    }
}

/// The distinct nodes, in the order given.
impl<'a, N> Deref for NodeRefs<'a, N> {
    type Target = [&'a N];

    fn deref(&self) -> &[&'a N] {
        if self.only.is_some() { self.only.as_slice() } else { &self.many }
    }
}

impl<'a, N> IntoIterator for NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = std::vec::IntoIter<&'a N>;

    fn into_iter(self) -> Self::IntoIter {
        self.only.map_or(self.many, |only| vec![only]).into_iter()
    }
}

impl<'a, 's, N> IntoIterator for &'s NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = std::iter::Copied<std::slice::Iter<'s, &'a N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter().copied()
    }
}

/// The order does not count.
impl<N: Eq + Hash> PartialEq for NodeRefs<'_, N> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && other.into_iter().all(self.membership_test())
    }
}

impl<N: Eq + Hash> Eq for NodeRefs<'_, N> {}
