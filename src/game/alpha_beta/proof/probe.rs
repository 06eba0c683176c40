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
use crate::game::alpha_beta::line::{Frame, Line};
use crate::game::alpha_beta::root::Root;
use crate::game::alpha_beta::schedule::Turn;
use crate::game::alpha_beta::score::{MOST_PLIES, Score, Value, Window, ending, margin};
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{PROVED, Table};
use crate::game::{Game, Player};
use crate::limits::Meter;
use crate::store::hash_state;

/// The search for a proof.
pub(super) struct Prover<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) meter: &'a mut Meter,
    pub(super) history: &'a [G::State],
    /// A probe ends with [`Stop::Paused`] when this is over.
    pub(super) turn: Turn,
    /// A probe ends with [`Stop::TooDeep`] at this ply.
    pub(super) max_depth: u32,
    /// Under the call's depth limit, the ply of the probe's first position.
    pub(super) first_ply: Option<Level>,
    table: &'a mut Table<G::State>,
    line: Line<'a, G, ()>,
    win_checks: WinCheckCredit,
}

impl<'a, G: Game> Prover<'a, G> {
    pub(super) fn new(
        root: &Root<'a, G>,
        turn: Turn,
        table: &'a mut Table<G::State>,
        meter: &'a mut Meter,
    ) -> Self {
        let Root { game, history, max_depth, .. } = *root;
        let (first_ply, line) = (root.has_depth_limit().then_some(0), Line::new(root));
        let win_checks = WinCheckCredit::default();
        Self { game, meter, history, turn, max_depth, first_ply, table, line, win_checks }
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
            let ply = self.line.ply() - 1;
            let (frame, actions) = (&mut self.line.frames[ply], &self.line.moves[ply]);
            if !frame.has_cut_off() && frame.tried < actions.len() {
                frame.best_place = frame.listed_place(frame.tried);
                frame.tried += 1;
                let next = self.game.apply(&frame.state, &actions[frame.best_place]);
                let (mover, target) = (frame.mover, frame.window.beta);
                if let Some(value) = self.play(next, mover, target)? {
                    self.line.frames[ply].best.improve(value, target);
                }
            } else if ply > 0 {
                let (value, mover) = self.leave(true);
                let parent = &mut self.line.frames[ply - 1];
                parent.best.improve(value.seen_by(parent.mover, mover), parent.window.beta);
            } else {
                let action = frame.has_cut_off().then(|| actions[frame.best_place].clone());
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
        let hash = hash_state(state);
        self.check_turn()?;
        self.line.restart((state, hash), moves, self.meter)?;
        let entry = self.table.get(hash, state, PROVED).filter(|_| moves.is_empty());
        let first = entry.and_then(|entry| entry.best_of(self.line.next_moves().len()));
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
            return Ok(Some(Value::plain(ending(player.gain(outcome), self.line.ply() as u32))));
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
        let ply = self.line.ply();
        let (attacker, sign) = if target > 0 { (mover, 1) } else { (mover.opponent(), -1) };
        let earliest = self.game.earliest_win(&state, attacker);
        let utmost = sign * earliest.map_or(0, |plies| self.win_after(plies.max(1)));
        // Mate distance pruning: the side that needs a win cannot have it soon enough.
        if (utmost < target) == (target > 0) {
            return Ok(Some(Value::plain(utmost)));
        }
        let is_within_depth = ply < self.max_depth as usize;
        // Only a win at once will do. That takes less to find out than to look up.
        if self.win_after(2) < target && is_within_depth && self.history.is_empty() {
            self.list(&state)?;
            let win = self.finishing_move(&state, mover, target);
            return Ok(Some(Value::plain(win.map_or(self.win_after(2), |(_, score)| score))));
        }
        let hash = hash_state(&state);
        if let Some(draw) = self.line.repetition(&state, hash, self.meter)? {
            return Ok(Some(draw));
        }
        if !is_within_depth {
            return Err(Stop::TooDeep);
        }
        // Listing the moves hides the wait for a large table, but is wasted on a hit.
        let lists_first = self.table.prefetch(hash);
        if lists_first {
            self.list(&state)?;
        }
        let entry = self.table.get(hash, &state, PROVED);
        if let Some(entry) = entry
            && entry.depth == PROVED
            && entry.level >= self.level()
            && let Some(score) = entry.score_outside(Window::reaching(target), ply)
        {
            return Ok(Some(Value::plain(score)));
        }
        if !lists_first {
            self.list(&state)?;
        }
        let first =
            entry.and_then(|entry| entry.best_of(self.line.next_moves().len())).unwrap_or(0);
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
        self.table.searches += 1;
        let frame = Frame::new(state, mover, hash, Window::reaching(target), first, ());
        Ok(self.line.push(frame, self.meter)?)
    }

    /// The level in the table of the position being entered or left.
    #[inline(always)]
    fn level(&self) -> Level {
        self.first_ply.map_or(0, |first| first + self.line.ply() as Level)
    }

    /// The score of a win by the full margin, `plies` after the position being entered.
    #[inline(always)]
    fn win_after(&self, plies: u32) -> Score {
        ending(margin(self.game), (self.line.ply() as u32).saturating_add(plies).min(MOST_PLIES))
    }

    /// Returns the place and the score of a listed move that ends the game and reaches `target`.
    #[inline(always)]
    fn finishing_move(
        &mut self,
        state: &G::State,
        mover: Player,
        target: Score,
    ) -> Option<(usize, Score)> {
        let ply = self.line.ply();
        self.line.moves[ply].iter().enumerate().find_map(|(place, action)| {
            self.meter.counts.generated += 1;
            let outcome = self.game.outcome(&self.game.apply(state, action))?;
            let score = ending(mover.gain(outcome), ply as u32 + 1);
            (score >= target).then_some((place, score))
        })
    }

    #[inline(always)]
    fn check_turn(&self) -> Result<(), Stop> {
        if self.turn.is_over(self.meter, self.table) { Err(Stop::Paused) } else { Ok(()) }
    }

    /// Lists the moves of the position to be entered.
    #[inline(always)]
    pub(super) fn list(&mut self, state: &G::State) -> Result<&[G::Action], Stop> {
        self.check_turn()?;
        self.line.expand(state, self.meter)?;
        Ok(self.line.next_moves())
    }

    /// Takes the last position off the line, and returns its value and its mover.
    #[inline(always)]
    fn leave(&mut self, had_all_moves: bool) -> (Value, Player) {
        let frame = self.line.pop(self.meter);
        if had_all_moves && let Some(entry) = frame.entry(self.line.ply(), PROVED, self.level()) {
            self.table.put(self.game, frame.key, frame.state, entry, self.meter);
        }
        (frame.best, frame.mover)
    }

    pub(super) fn free(self) {
        self.line.free(self.meter);
    }
}
