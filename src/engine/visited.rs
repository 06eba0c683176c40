//! How the uninformed engines notice a state that they have seen.

/// How [`Bfs`](crate::Bfs) and [`Dfs`](crate::Dfs) notice a state that they have seen.
///
/// For a problem that [is a tree](crate::Problem::is_tree), none is needed and none is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visited {
    /// A hash set of every state reached.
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
