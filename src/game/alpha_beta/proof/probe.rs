//! Alpha-beta with a null window and no evaluation: does the player to move reach a given score?
//!
//! A win never needs a repetition, since each move of the winner's brings the end nearer. A bound
//! that rests on no position above its own therefore holds in the game's graph, and using it on
//! any other line leaves the first position's value unchanged. Only such bounds are stored.
//!
//! Under a depth limit a bound is not used at a later ply than it was found at. It would let the
//! proof see past the limit, and the answer would depend on what the table holds.

use super::win_check::WinCheckCredit;
use crate::game::alpha_beta::levels::Level;
use crate::game::alpha_beta::move_list::{expand, refill};
use crate::game::alpha_beta::root::Root;
use crate::game::alpha_beta::score::{INFINITY, MOST_PLIES, Score, Value, delayed, ending, margin};
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{Bound, Entry, PROVED, Table};
use crate::game::repetitions::Repetitions;
use crate::game::{Game, Player};
use crate::limits::Meter;
use crate::store::{Budgeted, hash_state};

/// A position on the line. Its scores are for its mover, with plies counted from the first.
struct Frame<S> {
    state: S,
    mover: Player,
    hash: u32,
    target: Score,
    /// A lower bound if it reaches the target, and else an upper bound.
    best: Value,
    /// The move that is tried before the others.
    first: usize,
    tried: usize,
}

impl<S> Frame<S> {
    /// The place in the game's list of the move that is tried `nth`.
    #[inline]
    fn place(&self, nth: usize) -> usize {
        if nth == 0 { self.first } else { nth - usize::from(nth <= self.first) }
    }
}

/// The search for a proof. Its stack is on the heap, so that no game is too long.
pub(super) struct Prover<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) meter: &'a mut Meter,
    pub(super) history: &'a [G::State],
    /// A probe ends with [`Stop::Paused`] once this many states are expanded.
    pub(super) pause_at: u64,
    /// A probe ends with [`Stop::TooDeep`] at this ply.
    pub(super) max_depth: u32,
    /// Under the call's depth limit, the ply of the probe's first position.
    pub(super) first_ply: Option<Level>,
    table: &'a mut Table<G::State>,
    frames: Vec<Frame<G::State>>,
    /// The moves at each ply.
    lists: Vec<Vec<G::Action>>,
    repetitions: Repetitions<'a, G::State>,
    win_checks: WinCheckCredit,
}

impl<'a, G: Game> Prover<'a, G> {
    pub(super) fn new(
        root: &Root<'a, G>,
        table: &'a mut Table<G::State>,
        meter: &'a mut Meter,
    ) -> Self {
        let Root { game, history, max_depth, .. } = *root;
        let (frames, lists, win_checks) = Default::default();
        let (repetitions, pause_at) = (Repetitions::new(history), u64::MAX);
        Self {
            game,
            meter,
            history,
            pause_at,
            max_depth,
            first_ply: root.has_depth_limit().then_some(0),
            table,
            frames,
            lists,
            repetitions,
            win_checks,
        }
    }

    /// Returns a lower bound and its move if `state`, which is not over, reaches `target`, and
    /// else an upper bound. If there are `moves`, it tries only those, in their order.
    pub(super) fn probe(
        &mut self,
        state: &G::State,
        moves: &[G::Action],
        target: Score,
    ) -> Result<(Score, Option<G::Action>), Stop> {
        self.enter_root(state, moves, target)?;
        loop {
            let ply = self.frames.len() - 1;
            let (frame, actions) = (&mut self.frames[ply], &self.lists[ply]);
            let is_reached = frame.best.score >= frame.target;
            if !is_reached && frame.tried < actions.len() {
                let next = self.game.apply(&frame.state, &actions[frame.place(frame.tried)]);
                frame.tried += 1;
                let (mover, target) = (frame.mover, frame.target);
                if let Some(value) = self.play(next, mover, target)? {
                    self.frames[ply].best.improve(value, target);
                }
            } else if ply > 0 {
                let (value, mover) = self.leave(true);
                let parent = &mut self.frames[ply - 1];
                parent.best.improve(value.seen_by(parent.mover, mover), parent.target);
            } else {
                let action = is_reached.then(|| actions[frame.place(frame.tried - 1)].clone());
                return Ok((self.leave(moves.is_empty()).0.score, action));
            }
        }
    }

    /// The root must yield a move, so nothing cuts it short.
    fn enter_root(
        &mut self,
        state: &G::State,
        moves: &[G::Action],
        target: Score,
    ) -> Result<(), Stop> {
        self.clear_line();
        let hash = hash_state(state);
        if self.game.can_repeat() {
            self.repetitions.enter(state, hash, 0, |_| state, self.meter)?;
        }
        self.list(state, 0)?;
        let mut first =
            self.table.get(hash, state).and_then(|entry| entry.best_of(self.lists[0].len()));
        if !moves.is_empty() {
            first = None;
            refill(&mut self.lists[0], self.meter, |actions, _| {
                actions.extend_from_slice(moves);
                Ok(())
            })?;
        }
        self.push(state.clone(), self.game.to_move(state), hash, target, first.unwrap_or(0))
    }

    /// Returns what `state` is worth to `player`, who moved there, or else adds it to the line.
    #[inline(always)]
    fn play(
        &mut self,
        state: G::State,
        player: Player,
        target: Score,
    ) -> Result<Option<Value>, Stop> {
        self.meter.counts.generated += 1;
        self.meter.deadline.poll()?;
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Some(Value::plain(ending(player.gain(outcome), self.frames.len() as u32))));
        }
        let mover = self.game.to_move(&state);
        let target = if mover == player { target } else { 1 - target };
        Ok(self.enter(state, mover, target)?.map(|value| value.seen_by(player, mover)))
    }

    /// Returns what `state` is worth to its mover, or else adds it to the line.
    #[inline(always)]
    fn enter(
        &mut self,
        state: G::State,
        mover: Player,
        target: Score,
    ) -> Result<Option<Value>, Stop> {
        let ply = self.frames.len();
        let (attacker, sign) = if target > 0 { (mover, 1) } else { (mover.opponent(), -1) };
        let earliest = self.game.earliest_win(&state, attacker);
        let utmost = sign * earliest.map_or(0, |plies| self.win_after(plies.max(1)));
        // Mate distance pruning: the side that needs a win cannot have it soon enough.
        if (utmost < target) == (target > 0) {
            return Ok(Some(Value::plain(utmost)));
        }
        let is_within_depth = ply < self.max_depth as usize;
        // Only a win at once will do. That takes less to find out than to look up.
        if self.win_after(2) < target && is_within_depth && !self.repetitions.has_history() {
            self.list(&state, ply)?;
            let win = self.finishing_move(&state, mover, target);
            return Ok(Some(Value::plain(win.map_or(self.win_after(2), |(_, score)| score))));
        }
        let (hash, line) = (hash_state(&state), |ply: usize| &self.frames[ply].state);
        if self.game.can_repeat()
            && let Some(earlier) = self.repetitions.enter(&state, hash, ply, line, self.meter)?
        {
            return Ok(Some(Value::repetition(earlier)));
        }
        if !is_within_depth {
            return Err(Stop::TooDeep);
        }
        // Listing the moves hides the wait for a large table, but is wasted on a hit.
        let lists_first = self.table.is_large();
        if lists_first {
            self.table.prefetch(hash);
            self.list(&state, ply)?;
        }
        let entry = self.table.get(hash, &state);
        if let Some(entry) =
            entry.filter(|entry| entry.depth == PROVED && entry.level >= self.level())
        {
            let score = delayed(entry.score, ply as i64);
            if entry.cuts_off(score, target - 1, target) {
                return Ok(Some(Value::plain(score)));
            }
        }
        if !lists_first {
            self.list(&state, ply)?;
        }
        let first = entry.and_then(|entry| entry.best_of(self.lists[ply].len())).unwrap_or(0);
        // Near the end of the probe, almost any move will do for the side that defends.
        if earliest == Some(1)
            && -self.win_after(3) < target
            && self.win_checks.try_spend()
            && let Some((place, score)) = self.finishing_move(&state, mover, target)
        {
            self.win_checks.reward(place != first);
            return Ok(Some(Value::plain(score)));
        }
        self.push(state, mover, hash, target, first).map(|()| None)
    }

    #[inline(always)]
    fn push(
        &mut self,
        state: G::State,
        mover: Player,
        hash: u32,
        target: Score,
        first: usize,
    ) -> Result<(), Stop> {
        self.frames.make_room(1, &mut self.meter.memory)?;
        self.meter.memory.claim_state(&state, self.game.heap_bytes(&state))?;
        let best = Value::plain(-INFINITY);
        self.frames.push(Frame { state, mover, hash, target, best, first, tried: 0 });
        Ok(())
    }

    /// The level in the table of the position being entered or left.
    #[inline(always)]
    fn level(&self) -> Level {
        self.first_ply.map_or(0, |first| first + self.frames.len() as Level)
    }

    /// The score of a win by the full margin, `plies` after the position being entered.
    #[inline(always)]
    fn win_after(&self, plies: u32) -> Score {
        ending(margin(self.game), (self.frames.len() as u32).saturating_add(plies).min(MOST_PLIES))
    }

    /// Returns the place and the score of a listed move that ends the game and reaches `target`.
    #[inline(always)]
    fn finishing_move(
        &mut self,
        state: &G::State,
        mover: Player,
        target: Score,
    ) -> Option<(usize, Score)> {
        let ply = self.frames.len();
        self.lists[ply].iter().enumerate().find_map(|(place, action)| {
            self.meter.counts.generated += 1;
            let outcome = self.game.outcome(&self.game.apply(state, action))?;
            let score = ending(mover.gain(outcome), ply as u32 + 1);
            (score >= target).then_some((place, score))
        })
    }

    /// Expands `state` into the list for `ply`.
    #[inline(always)]
    pub(super) fn list(&mut self, state: &G::State, ply: usize) -> Result<&[G::Action], Stop> {
        if self.meter.counts.expanded >= self.pause_at {
            return Err(Stop::Paused);
        }
        if ply == self.lists.len() {
            self.add_list()?;
        }
        expand(self.game, state, &mut self.lists[ply], self.meter)?;
        Ok(&self.lists[ply])
    }

    #[cold]
    fn add_list(&mut self) -> Result<(), Stop> {
        let (ply, len) = (self.lists.len(), self.lists.last().map_or(1, Vec::len));
        self.lists.push_within(Vec::new(), &mut self.meter.memory)?;
        Ok(self.lists[ply].make_room(len, &mut self.meter.memory)?)
    }

    /// Takes the last position off the line, and returns its value and its mover.
    #[inline(always)]
    fn leave(&mut self, had_all_moves: bool) -> (Value, Player) {
        let frame = self.frames.pop().expect("a position is on the line");
        let ply = self.frames.len();
        self.meter.memory.release_state(&frame.state, self.game.heap_bytes(&frame.state));
        if had_all_moves && frame.best.holds_on_any_line_to(ply) {
            let bound = if frame.best.score >= frame.target { Bound::Lower } else { Bound::Upper };
            let score = delayed(frame.best.score, -(ply as i64));
            let entry =
                Entry::new(score, PROVED, self.level(), bound, frame.place(frame.tried - 1));
            self.table.put(self.game, frame.hash, frame.state, entry, self.meter);
        }
        (frame.best, frame.mover)
    }

    fn clear_line(&mut self) {
        self.frames.drain(..).for_each(|frame| {
            self.meter.memory.release_state(&frame.state, self.game.heap_bytes(&frame.state))
        });
    }

    pub(super) fn free(mut self) {
        self.clear_line();
        self.frames.free(&mut self.meter.memory);
        self.lists.iter_mut().for_each(|list| list.free(&mut self.meter.memory));
        self.lists.free(&mut self.meter.memory);
        self.repetitions.free(self.meter);
    }
}
