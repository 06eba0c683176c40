//! The position that a call asks about.

use crate::game::Game;

/// A depth limit this high is taken for none.
const UNLIMITED_DEPTH: u32 = u16::MAX as u32;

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

impl<G: Game> Root<'_, G> {
    #[inline]
    pub(super) fn has_depth_limit(&self) -> bool {
        self.max_depth < UNLIMITED_DEPTH
    }

    /// Tells whether an estimate must be plain minimax's although positions can repeat.
    #[inline]
    pub(super) fn needs_levels(&self) -> bool {
        self.game.can_repeat() && self.has_depth_limit() && !self.reduces
    }
}
