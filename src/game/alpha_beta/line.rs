//! The line of play that a search is on. The deepening and the proof both keep theirs here, on the
//! heap, so that no game is too long.

use super::levels::Level;
use super::root::Root;
use super::score::{INFINITY, Value, Window, delayed};
use super::table::{Bound, Entry};
use crate::ErrorKind;
use crate::game::repetitions::Repetitions;
use crate::game::strategy::list_actions;
use crate::game::{Game, Player};
use crate::limits::Meter;
use crate::store::Budgeted;

/// A position on the line. Its scores are for its mover, with plies counted from the root.
pub(super) struct Frame<S, X> {
    pub(super) state: S,
    pub(super) mover: Player,
    /// Its key in the table.
    pub(super) key: u32,
    /// What it was asked.
    pub(super) window: Window,
    pub(super) best: Value,
    /// Places in the list of moves: of the best, and of the one to try first.
    pub(super) best_place: usize,
    pub(super) first: usize,
    pub(super) tried: usize,
    /// What else its search keeps.
    pub(super) extra: X,
}

impl<S, X> Frame<S, X> {
    #[inline(always)]
    pub(super) fn new(
        state: S,
        mover: Player,
        key: u32,
        window: Window,
        first: usize,
        extra: X,
    ) -> Self {
        let best = Value::plain(-INFINITY);
        Self { state, mover, key, window, best, best_place: first, first, tried: 0, extra }
    }

    /// The place of the `nth` move: one comes first, and the others as the game lists them.
    #[inline(always)]
    pub(super) fn listed_place(&self, nth: usize) -> usize {
        if nth == 0 { self.first } else { nth - usize::from(nth <= self.first) }
    }

    #[inline(always)]
    pub(super) fn has_cut_off(&self) -> bool {
        self.best.score >= self.window.beta
    }

    /// What the table may keep of a finished frame. A score that rests on the line above is no use.
    #[inline(always)]
    pub(super) fn entry(&self, ply: usize, depth: u16, level: Level) -> Option<Entry> {
        let bound = match self.best.score {
            _ if self.has_cut_off() => Bound::Lower,
            score if score <= self.window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let score = delayed(self.best.score, -(ply as i64));
        let entry = Entry::new(score, depth, level, bound, self.best_place);
        self.best.holds_on_any_line_to(ply).then_some(entry)
    }
}

pub(super) struct Line<'a, G: Game, X> {
    game: &'a G,
    pub(super) frames: Vec<Frame<G::State, X>>,
    /// The moves at each ply. A list serves one position after another.
    pub(super) moves: Vec<Vec<G::Action>>,
    repetitions: Repetitions<'a, G::State>,
}

impl<'a, G: Game, X> Line<'a, G, X> {
    pub(super) fn new(root: &Root<'a, G>) -> Self {
        let repetitions = Repetitions::new(root.history);
        Self { game: root.game, frames: Vec::new(), moves: Vec::new(), repetitions }
    }

    /// The ply of the position to be entered next.
    #[inline(always)]
    pub(super) fn ply(&self) -> usize {
        self.frames.len()
    }

    /// The moves that were listed for the position to be entered next.
    #[inline(always)]
    pub(super) fn next_moves(&self) -> &[G::Action] {
        &self.moves[self.ply()]
    }

    /// Empties the line and lists the moves of a new root: `only` those, if there are any.
    pub(super) fn restart(
        &mut self,
        (state, hash): (&G::State, u32),
        only: &[G::Action],
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.clear(meter);
        self.repetition(state, hash, meter)?;
        self.expand(state, meter)?;
        if only.is_empty() {
            return Ok(());
        }
        self.list(meter, |moves, _| {
            moves.extend_from_slice(only);
            Ok(())
        })
    }

    /// Returns the value of the next position if it is a repetition.
    #[inline(always)]
    pub(super) fn repetition(
        &mut self,
        state: &G::State,
        hash: u32,
        meter: &mut Meter,
    ) -> Result<Option<Value>, ErrorKind> {
        if !self.game.can_repeat() {
            return Ok(None);
        }
        let (ply, earlier) = (self.frames.len(), |ply: usize| &self.frames[ply].state);
        Ok(self.repetitions.enter(state, hash, ply, earlier, meter)?.map(Value::repetition))
    }

    /// Lists the promising moves of the next position, or else all. That is one expansion.
    #[inline(always)]
    pub(super) fn expand(&mut self, state: &G::State, meter: &mut Meter) -> Result<(), ErrorKind> {
        meter.check_limits()?;
        meter.counts.expanded += 1;
        let game = self.game;
        self.list(meter, |moves, meter| {
            game.promising_actions(state, moves);
            if moves.is_empty() { list_actions(game, state, moves, meter) } else { Ok(()) }
        })
    }

    /// Has `fill` list the moves of the next position, and books the list's growth.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        meter: &mut Meter,
        fill: impl FnOnce(&mut Vec<G::Action>, &mut Meter) -> Result<(), ErrorKind>,
    ) -> Result<(), ErrorKind> {
        if self.frames.len() >= self.moves.len() {
            self.add_list(meter)?;
        }
        let moves = &mut self.moves[self.frames.len()];
        moves.clear();
        let booked = moves.bytes();
        fill(moves, meter)?;
        // A list that is over the limit is dropped, so that all that is kept is booked.
        meter.memory.claim(moves.bytes().saturating_sub(booked)).inspect_err(|_| {
            meter.memory.release(booked);
            *moves = Vec::new();
        })
    }

    /// The list gets room at once, since the game's own pushes would abort if memory were refused.
    #[cold]
    fn add_list(&mut self, meter: &mut Meter) -> Result<(), ErrorKind> {
        let (ply, len) = (self.moves.len(), self.moves.last().map_or(1, Vec::len));
        self.moves.push_within(Vec::new(), &mut meter.memory)?;
        self.moves[ply].make_room(len.max(1), &mut meter.memory)
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        frame: Frame<G::State, X>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.frames.make_room(1, &mut meter.memory)?;
        meter.memory.claim_state(&frame.state, self.game.heap_bytes(&frame.state))?;
        self.frames.push(frame);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, meter: &mut Meter) -> Frame<G::State, X> {
        let frame = self.frames.pop().expect("a position is on the line");
        meter.memory.release_state(&frame.state, self.game.heap_bytes(&frame.state));
        frame
    }

    pub(super) fn clear(&mut self, meter: &mut Meter) {
        while !self.frames.is_empty() {
            self.pop(meter);
        }
    }

    pub(super) fn free(mut self, meter: &mut Meter) {
        self.clear(meter);
        self.frames.free(&mut meter.memory);
        self.moves.iter_mut().for_each(|list| list.free(&mut meter.memory));
        self.moves.free(&mut meter.memory);
        self.repetitions.free(meter);
    }
}
