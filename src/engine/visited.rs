//! How engines notice a state that they have seen.

use crate::store::Lookup;

/// How an engine notices a state that it has seen.
///
/// For a problem that [is a tree](crate::Problem::is_tree), none is needed and none is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Visited {
    /// A hash set of every state reached, or an array if states
    /// [have an index](crate::Problem::state_index).
    #[default]
    Hash,
    /// A list of every state reached, scanned from its start. It finds what `Hash` finds, in
    /// quadratic time: it is here to show what that costs.
    List,
    /// Only the states on the current path. Every path without a cycle is followed.
    Path,
    /// Nothing. Every path is followed, so on a cycle only a limit ends the search.
    None,
}

impl Visited {
    /// How the visited set is searched, if there is one.
    pub(super) fn lookup(self, is_tree: bool) -> Option<Lookup> {
        match self {
            Self::Hash if !is_tree => Some(Lookup::Keyed),
            Self::List if !is_tree => Some(Lookup::Scan),
            _ => None,
        }
    }
}
