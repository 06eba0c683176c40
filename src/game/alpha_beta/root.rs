//! The position that a call asks about.

use crate::game::Game;

pub(super) struct Root<'a, G: Game> {
    pub(super) game: &'a G,
    /// Positions that are draws.
    pub(super) history: &'a [G::State],
    /// It is not over.
    pub(super) state: &'a G::State,
    pub(super) max_depth: u32,
    /// No limit can stop the search early, so it may deepen by two plies at a time.
    pub(super) wants_only_last_depth: bool,
    /// Late moves may be searched less deeply.
    pub(super) reduces: bool,
}
