//! Alpha-beta with a null window: does the player to move reach a given score?
//!
//! A win never needs a repetition, since each move of the winner's brings the end nearer. A bound
//! that rests on no position above its own therefore holds in the game's graph, and using it on
//! any other line leaves the first position's value unchanged. Only such bounds are stored.

use std::cell::Cell;

use super::glances::Glances;
use super::score::{INFINITY, MOST_PLIES, Score, delayed, ending};
use super::table::{Bound, Finding, Table, key};
use super::turn::{Horizon, Reply, Turn, depth_at, seen_by};
use crate::ErrorKind;
use crate::game::decision::list_actions;
use crate::game::{Game, Player};
use crate::meter::Meter;
use crate::store::{Budgeted, PathSet, hash_state};

/// The search of one call. Its stack is on the heap, so that no game is too long.
pub(super) struct Prober<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) table: &'a mut Table<G::State>,
    pub(super) meter: &'a mut Meter,
    /// A position played before the first, so that reaching it is a draw.
    pub(super) earlier: Option<&'a G::State>,
    /// A probe ends with [`ErrorKind::NoSolution`] once this many states are expanded.
    pub(super) pause_at: u64,
    turns: Vec<Turn<G::State>>,
    /// The moves at each ply.
    lists: Vec<Vec<G::Action>>,
    on_line: PathSet,
    glances: Glances,
}

impl<'a, G: Game> Prober<'a, G> {
    pub(super) fn new(game: &'a G, table: &'a mut Table<G::State>, meter: &'a mut Meter) -> Self {
        table.begin_call(meter);
        let (turns, lists, on_line, glances) = Default::default();
        Self {
            game,
            table,
            meter,
            earlier: None,
            pause_at: u64::MAX,
            turns,
            lists,
            on_line,
            glances,
        }
    }

    /// The largest gain that the game allows.
    #[inline]
    pub(super) fn margin(&self) -> i64 {
        self.game.max_margin().min(1 << 31).into()
    }

    /// Returns a lower bound and its move if `state`, which is not over, reaches `target`, and
    /// else an upper bound.
    pub(super) fn probe(
        &mut self,
        state: &G::State,
        target: Score,
        horizon: Horizon,
    ) -> Result<(Score, Option<G::Action>), ErrorKind> {
        self.turns.clear();
        let mut known = self.enter(state.clone(), self.game.to_move(state), target, horizon)?;
        loop {
            let Some(ply) = self.turns.len().checked_sub(1) else {
                return Ok((known.map_or(0, |reply| reply.score), None));
            };
            let (turn, actions) = (&mut self.turns[ply], &self.lists[ply]);
            match known {
                Some(reply) if reply.score >= turn.target => turn.best = reply,
                Some(reply) => {
                    turn.best.score = turn.best.score.max(reply.score);
                    turn.best.rests_on = turn.best.rests_on.min(reply.rests_on);
                }
                None => {}
            }
            let is_reached = turn.best.score >= turn.target;
            if !is_reached && turn.tried < actions.len() {
                let next = self.game.apply(&turn.state, &actions[turn.place(turn.tried)]);
                turn.tried += 1;
                let (mover, target) = (turn.mover, turn.target);
                known = self.play(next, mover, target, horizon)?;
            } else if ply == 0 {
                let action = is_reached.then(|| actions[turn.place(turn.tried - 1)].clone());
                return Ok((self.leave(horizon)?.0.score, action));
            } else {
                let (reply, mover) = self.leave(horizon)?;
                known = Some(seen_by(self.turns[ply - 1].mover, mover, reply));
            }
        }
    }

    /// Returns what `state` is worth to `player`, who moved there, or else adds it to the line.
    #[inline(always)]
    fn play(
        &mut self,
        state: G::State,
        player: Player,
        target: Score,
        horizon: Horizon,
    ) -> Result<Option<Reply>, ErrorKind> {
        self.meter.generated += 1;
        self.meter.poll()?;
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Some(Reply::firm(ending(player.gain(outcome), self.turns.len() as u32))));
        }
        let mover = self.game.to_move(&state);
        let target = if mover == player { target } else { 1 - target };
        Ok(self.enter(state, mover, target, horizon)?.map(|reply| seen_by(player, mover, reply)))
    }

    /// Returns what `state` is worth to its mover, or else adds it to the line.
    #[inline(always)]
    fn enter(
        &mut self,
        state: G::State,
        mover: Player,
        target: Score,
        horizon: Horizon,
    ) -> Result<Option<Reply>, ErrorKind> {
        let ply = self.turns.len();
        // The first position must yield a move, so nothing cuts it short.
        let is_inner = ply > 0;
        let (hunter, sign) = if target > 0 { (mover, 1) } else { (mover.opponent(), -1) };
        let earliest = self.game.earliest_win(&state, hunter);
        let utmost = sign * earliest.map_or(0, |plies| self.win_after(plies.max(1)));
        // The side that needs a win cannot have it soon enough.
        if is_inner && (utmost < target) == (target > 0) {
            return Ok(Some(Reply::firm(utmost)));
        }
        // Only a win at once will do. That takes less to find out than to look up.
        if is_inner
            && self.win_after(2) < target
            && ply < horizon.plies() as usize
            && self.earlier != Some(&state)
        {
            self.list(&state, ply)?;
            let win = self.finishing_move(&state, mover, target);
            return Ok(Some(Reply::firm(win.map_or(self.win_after(2), |(_, score)| score))));
        }
        let hash = hash_state(&state);
        if self.game.can_repeat()
            && let Some(rests_on) = self.repetition(&state, hash)?
        {
            return Ok(Some(Reply { score: 0, rests_on }));
        }
        match horizon {
            Horizon::Guess(last) if ply >= last as usize => {
                return Ok(Some(Reply::firm(mover.gain(self.game.evaluate(&state)))));
            }
            Horizon::Prove(last) if ply >= last as usize => return Err(ErrorKind::Pruned),
            _ => {}
        }
        let depth = depth_at(ply, horizon);
        let key = key(hash, depth);
        // Listing the moves hides the wait for a large table, but is wasted on a hit.
        let lists_first = self.table.is_large();
        if lists_first {
            self.table.prefetch(key);
            self.list(&state, ply)?;
        }
        let mut first = 0;
        if let Some(finding) = self.table.get(key, &state) {
            let score = delayed(finding.score, ply as i64);
            let useless = if score >= target { Bound::Upper } else { Bound::Lower };
            if is_inner && finding.depth == depth && finding.bound != useless {
                return Ok(Some(Reply::firm(score)));
            }
            first = usize::from(finding.best);
        }
        if !lists_first {
            self.list(&state, ply)?;
        }
        let first = first.min(self.lists[ply].len() - 1);
        // Near the end of the probe, almost any move will do for the side that defends.
        if is_inner
            && earliest == Some(1)
            && -self.win_after(3) < target
            && self.glances.take()
            && let Some((place, score)) = self.finishing_move(&state, mover, target)
        {
            self.glances.reward(place != first);
            return Ok(Some(Reply::firm(score)));
        }
        let best = Reply::firm(-INFINITY);
        let turn = Turn { state, mover, key, target, best, first, tried: 0 };
        self.turns.push_within(turn, self.meter)?;
        Ok(None)
    }

    /// The score of a win by the full margin, `plies` after the position being entered.
    #[inline(always)]
    fn win_after(&self, plies: u32) -> Score {
        ending(self.margin(), (self.turns.len() as u32).saturating_add(plies).min(MOST_PLIES))
    }

    /// Returns the place and the score of a listed move that ends the game and reaches `target`.
    #[inline(always)]
    fn finishing_move(
        &mut self,
        state: &G::State,
        mover: Player,
        target: Score,
    ) -> Option<(usize, Score)> {
        let ply = self.turns.len();
        self.lists[ply].iter().enumerate().find_map(|(place, action)| {
            self.meter.generated += 1;
            let outcome = self.game.outcome(&self.game.apply(state, action))?;
            let score = ending(mover.gain(outcome), ply as u32 + 1);
            (score >= target).then_some((place, score))
        })
    }

    /// Returns how much of the line it takes to hold `state`, if it is a repetition.
    #[inline]
    fn repetition(&mut self, state: &G::State, hash: u32) -> Result<Option<u32>, ErrorKind> {
        if self.earlier == Some(state) {
            return Ok(Some(0));
        }
        let (turns, length) = (&self.turns, Cell::new(0));
        self.on_line.make_room(turns.len(), |ply| hash_state(&turns[ply].state), self.meter)?;
        let is_new = self.on_line.enter(turns.len(), hash, |ply| {
            length.set(ply as u32 + 1);
            turns[ply].state == *state
        });
        Ok((!is_new).then(|| length.get()))
    }

    /// Expands `state` into the list for `ply`.
    #[inline(always)]
    pub(super) fn list(&mut self, state: &G::State, ply: usize) -> Result<&[G::Action], ErrorKind> {
        self.meter.may_expand()?;
        if self.meter.expanded >= self.pause_at {
            return Err(ErrorKind::NoSolution);
        }
        self.meter.expanded += 1;
        if ply == self.lists.len() {
            let mut actions = Vec::new();
            actions.make_room(self.lists.last().map_or(1, Vec::len), self.meter)?;
            self.lists.push_within(actions, self.meter)?;
        }
        let actions = &mut self.lists[ply];
        let booked = actions.capacity();
        actions.clear();
        self.game.promising_actions(state, actions);
        if actions.is_empty() {
            list_actions(self.game, state, actions, self.meter)?;
        }
        self.meter.claim(actions.capacity().saturating_sub(booked) * size_of::<G::Action>())?;
        Ok(actions)
    }

    /// Takes the last position off the line, and returns its worth and its mover.
    #[inline(always)]
    fn leave(&mut self, horizon: Horizon) -> Result<(Reply, Player), ErrorKind> {
        let turn = self.turns.pop().expect("a position is on the line");
        let ply = self.turns.len();
        if turn.best.rests_on as usize > ply {
            let (bound, best) = match turn.best.score >= turn.target {
                true => (Bound::Lower, u16::try_from(turn.place(turn.tried - 1)).unwrap_or(0)),
                false => (Bound::Upper, 0),
            };
            let score = delayed(turn.best.score, -(ply as i64));
            let finding = Finding { score, depth: depth_at(ply, horizon), best, bound };
            self.table.put(turn.key, turn.state, finding, self.meter)?;
        }
        Ok((turn.best, turn.mover))
    }
}

/// However the call ends, its statistics say how full it left the table.
impl<G: Game> Drop for Prober<'_, G> {
    fn drop(&mut self) {
        self.meter.stored = self.table.used() as u64;
    }
}
