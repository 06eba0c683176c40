//! One start or several.

use std::collections::hash_set;
use std::hash::Hash;
use std::ops::Deref;

use rustc_hash::FxHashSet;

/// A set of references to nodes, made from one reference or collected from many.
///
/// A search takes them in the set's order, which is the same as in `pathfinding`.
///
/// ```
/// use statewalk::compat::{NodeRefs, bfs};
///
/// let starts = NodeRefs::from_iter([&1, &40]);
/// assert!(starts.contains(&40));
/// assert_eq!(bfs(starts, |&n| [n + 1], |&n| n == 42), Some(vec![40, 41, 42]));
/// ```
#[derive(Clone, Debug)]
pub struct NodeRefs<'a, N>(FxHashSet<&'a N>);

impl<'a, N: Eq + Hash> From<&'a N> for NodeRefs<'a, N> {
    fn from(node: &'a N) -> Self {
        Self::from_iter([node])
    }
}

impl<'a, N: Eq + Hash> FromIterator<&'a N> for NodeRefs<'a, N> {
    fn from_iter<I: IntoIterator<Item = &'a N>>(nodes: I) -> Self {
        Self(nodes.into_iter().collect())
    }
}

impl<'a, N> Deref for NodeRefs<'a, N> {
    type Target = FxHashSet<&'a N>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a, N> IntoIterator for NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = hash_set::IntoIter<&'a N>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, 's, N> IntoIterator for &'s NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = std::iter::Copied<hash_set::Iter<'s, &'a N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}

impl<N: Eq + Hash> PartialEq for NodeRefs<'_, N> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<N: Eq + Hash> Eq for NodeRefs<'_, N> {}
