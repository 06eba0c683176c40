//! Finds the positions that are drawn because the game or the line has been there before.

use std::cell::Cell;
use std::hash::Hash;

use crate::ErrorKind;
use crate::limits::Meter;
use crate::store::{PathSet, hash_state};

/// Where a position stood before.
#[derive(Clone, Copy)]
pub(super) enum Earlier {
    InHistory,
    AtPly(u32),
}

/// The game's history followed by the line being searched, as one path.
pub(super) struct Repetitions<'a, S> {
    history: &'a [S],
    path: PathSet,
}

impl<'a, S: Eq + Hash> Repetitions<'a, S> {
    pub(super) fn new(history: &'a [S]) -> Self {
        Self { history, path: PathSet::default() }
    }

    /// Puts `state` on the line at `ply`, unless it is a repetition, which the root never is.
    /// `line` gives the positions at lower plies.
    #[inline(always)]
    pub(super) fn enter<'l>(
        &mut self,
        state: &S,
        hash: u32,
        ply: usize,
        line: impl Fn(usize) -> &'l S,
        meter: &mut Meter,
    ) -> Result<Option<Earlier>, ErrorKind>
    where
        'a: 'l,
    {
        let (history, found) = (self.history, Cell::new(0));
        let state_at = |at: usize| history.get(at).unwrap_or_else(|| line(at - history.len()));
        self.path.make_room(history.len() + ply, |at| hash_state(state_at(at)), meter)?;
        let is_new = self.path.enter(history.len() + ply, hash, |at| {
            found.set(at);
            ply > 0 && state_at(at) == state
        });
        let on_line = found.get().checked_sub(history.len());
        Ok((!is_new).then(|| on_line.map_or(Earlier::InHistory, |ply| Earlier::AtPly(ply as u32))))
    }

    pub(super) fn free(&mut self, meter: &mut Meter) {
        self.path.free(meter);
    }
}
