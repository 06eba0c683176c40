//! The position that a call asks about.

use crate::game::Game;

pub(super) struct Root<'a, G: Game> {
    pub(super) game: &'a G,
    /// Positions that are draws.
    pub(super) history: &'a [G::State],
    /// It is not over.
    pub(super) state: &'a G::State,
    pub(super) max_depth: u32,
    /// Late moves may be searched less deeply.
    pub(super) reduces: bool,
}
