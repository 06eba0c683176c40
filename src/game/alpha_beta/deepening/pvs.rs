//! Principal-variation search to a fixed depth, with quiescence beyond it.
//!
//! It is fail-soft negamax on a stack of its own, so that no game is too long. The table cuts off
//! only at equal depth, which keeps the value that of plain minimax.

use std::cmp::Reverse;

use super::frame::{Attempt, Frame, Lists, Query, RootMoves, Window};
use super::ordering::CutOffs;
use super::transpositions::Transpositions;
use crate::game::alpha_beta::move_list::{expand, refill};
use crate::game::alpha_beta::root::Root;
use crate::game::alpha_beta::score::{INFINITY, Score, Value, delayed, ending, margin};
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{Bound, Entry, key};
use crate::game::repetitions::Repetitions;
use crate::game::{Game, Player};
use crate::meter::Meter;
use crate::store::{Budgeted, hash_state};

const MOST_QUIESCENCE_PLIES: i32 = 1024;
/// From this depth on, evaluating every move to order them costs less than it saves.
const LEAST_SORTED_DEPTH: i32 = 2;
const LEAST_REDUCED_DEPTH: i32 = 3;
const UNREDUCED_MOVES: usize = 3;

/// What became of a move.
enum Child {
    Valued(Value),
    /// It is the last frame now.
    Entered,
    Deferred,
}

pub(super) struct Pvs<'a, G: Game, T> {
    game: &'a G,
    root: &'a Root<'a, G>,
    table: T,
    cut_offs: &'a mut CutOffs<G::Action>,
    meter: &'a mut Meter,
    repetitions: Repetitions<'a, G::State>,
    frames: Vec<Frame<G::State>>,
    lists: Vec<Lists<G::Action>>,
    sort_keys: Vec<(Reverse<(Score, u32)>, u32)>,
}

impl<'a, G: Game, T: Transpositions<G>> Pvs<'a, G, T> {
    pub(super) fn new(
        root: &'a Root<'a, G>,
        table: T,
        cut_offs: &'a mut CutOffs<G::Action>,
        meter: &'a mut Meter,
    ) -> Self {
        let (game, repetitions) = (root.game, Repetitions::new(root.history));
        let (frames, lists, sort_keys) = Default::default();
        Self { game, root, table, cut_offs, meter, repetitions, frames, lists, sort_keys }
    }

    /// Returns the root's score, or a bound on it outside `window`.
    pub(super) fn search(&mut self, moves: RootMoves<'_, G::Action>, window: Window, depth: u32) -> Result<Score, Stop> {
        self.enter_root(moves, Query { window, depth: depth as i32, expects_all: false, may_defer: false })?;
        let mut child = Child::Entered;
        loop {
            let is_done = match child {
                Child::Valued(value) => self.back_up(value)?,
                Child::Deferred => self.defer()?,
                Child::Entered => self.choose_next_move()?,
            };
            child = match is_done {
                false => self.play()?,
                true if self.frames.len() == 1 => return Ok(self.frames[0].best.score),
                true => Child::Valued(self.leave()),
            };
        }
    }

    /// The moves that have beaten alpha at the root, also after a stop.
    pub(super) fn principal_variation(&self) -> Vec<G::Action> {
        self.lists.iter().take(1).flat_map(|lists| lists.line.iter().rev().cloned()).collect()
    }

    /// Takes in the value of the last frame's move. Tells whether the frame is done.
    #[inline(always)]
    fn back_up(&mut self, value: Value) -> Result<bool, Stop> {
        let ply = self.frames.len() - 1;
        let frame = &mut self.frames[ply];
        if value.score > frame.window.alpha {
            let is_cut_off = value.score >= frame.window.beta;
            frame.attempt = match frame.attempt {
                Attempt::Reduced => Attempt::Scout,
                Attempt::Scout if !is_cut_off => Attempt::Full,
                _ => {
                    frame.best.improve(value, frame.window.beta);
                    (frame.best_place, frame.window.alpha) = (frame.place, value.score);
                    if !frame.query.window.is_null() {
                        self.extend_line(ply)?;
                    }
                    return if is_cut_off { Ok(true) } else { self.choose_next_move() };
                }
            };
            return Ok(false);
        }
        frame.best.improve(value, frame.window.beta);
        self.choose_next_move()
    }

    /// Makes the line at `ply` its move and the line below.
    fn extend_line(&mut self, ply: usize) -> Result<(), Stop> {
        let [here, below] = self.lists.get_disjoint_mut([ply, ply + 1]).expect("lists for the next ply");
        below.line.push_within(here.actions[self.frames[ply].place].clone(), self.meter)?;
        std::mem::swap(&mut here.line, &mut below.line);
        Ok(())
    }

    /// Puts the last frame's move at the end of its order.
    fn defer(&mut self) -> Result<bool, Stop> {
        let ply = self.frames.len() - 1;
        self.lists[ply].order.push_within(self.frames[ply].place as u32, self.meter)?;
        self.choose_next_move()
    }

    /// Tells whether the last frame has run out of moves.
    #[inline(always)]
    fn choose_next_move(&mut self) -> Result<bool, Stop> {
        let ply = self.frames.len() - 1;
        if self.frames[ply].tried == self.frames[ply].sorts_at {
            self.sort_untried(ply)?;
        }
        let frame = &mut self.frames[ply];
        let Some(&place) = self.lists[ply].order.get(frame.tried) else { return Ok(true) };
        let is_late = ply > 0 && frame.tried >= UNREDUCED_MOVES && frame.query.depth >= LEAST_REDUCED_DEPTH;
        frame.attempt = match frame.tried {
            _ if is_late && self.root.reduces => Attempt::Reduced,
            1.. if frame.query.depth > 1 => Attempt::Scout,
            _ => Attempt::Full,
        };
        (frame.place, frame.tried) = (place as usize, frame.tried + 1);
        Ok(false)
    }

    /// Orders moves by the evaluation after them, then by killers and history, then as listed.
    #[inline(never)]
    fn sort_untried(&mut self, ply: usize) -> Result<(), Stop> {
        let (frame, Lists { actions, order, .. }) = (&self.frames[ply], &mut self.lists[ply]);
        let Some(untried @ [_, _, ..]) = order.get_mut(frame.tried..) else { return Ok(()) };
        self.sort_keys.clear();
        self.sort_keys.make_room(untried.len(), self.meter)?;
        for &place in &*untried {
            self.meter.generated += 1;
            self.meter.poll()?;
            let action = &actions[place as usize];
            let next = self.game.apply(&frame.state, action);
            let score = match self.game.outcome(&next) {
                Some(outcome) => ending(frame.mover.gain(outcome), 1),
                None => frame.mover.gain(self.game.evaluate(&next)),
            };
            self.sort_keys.push((Reverse((score, self.cut_offs.rank(ply, frame.mover, action))), place));
        }
        self.sort_keys.sort_unstable();
        untried.iter_mut().zip(&self.sort_keys).for_each(|(place, key)| *place = key.1);
        Ok(())
    }

    /// Makes the last frame's move.
    #[inline(always)]
    fn play(&mut self) -> Result<Child, Stop> {
        self.meter.generated += 1;
        self.meter.poll()?;
        let ply = self.frames.len();
        let (frame, actions) = (&self.frames[ply - 1], &self.lists[ply - 1].actions);
        let (state, player) = (self.game.apply(&frame.state, &actions[frame.place]), frame.mover);
        let may_defer = frame.tried > 1 && frame.tried <= actions.len() && frame.attempt != Attempt::Full;
        self.lists[ply].line.clear();
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Child::Valued(Value::plain(ending(player.gain(outcome), ply as u32))));
        }
        let mover = self.game.to_move(&state);
        let window = if frame.attempt == Attempt::Full { frame.window } else { frame.window.null() };
        let query = Query {
            window: if mover == player { window } else { window.negated() },
            depth: frame.query.depth - 1 - i32::from(frame.attempt == Attempt::Reduced),
            // Below a cut node, the first move's reply fails everywhere.
            expects_all: frame.query.window.is_null() && frame.tried == 1 && frame.query.expects_all == (mover == player),
            may_defer,
        };
        Ok(match self.enter(state, mover, query)? {
            Child::Valued(value) => Child::Valued(value.seen_by(player, mover)),
            other => other,
        })
    }

    /// Values `state` for its mover, or else adds it to the line.
    #[inline(always)]
    fn enter(&mut self, state: G::State, mover: Player, query: Query) -> Result<Child, Stop> {
        let (ply, Window { alpha, beta }) = (self.frames.len(), query.window);
        let uses_table = query.depth >= T::LEAST_DEPTH;
        let hash = if uses_table || self.game.can_repeat() { hash_state(&state) } else { 0 };
        let line = |ply: usize| &self.frames[ply].state;
        if self.game.can_repeat()
            && let Some(earlier) = self.repetitions.enter(&state, hash, ply, line, self.meter)?
        {
            return Ok(Child::Valued(Value::repetition(earlier)));
        }
        if query.depth <= 0 {
            return self.enter_quiescence(state, mover, query);
        }
        // Mate distance pruning: nothing from here on can beat a win that is already in hand.
        let quickest_win = ending(margin(self.game), ply as u32 + 1);
        if alpha >= quickest_win || beta <= -quickest_win {
            return Ok(Child::Valued(Value::plain(quickest_win * alpha.signum())));
        }
        let key = key(hash, 0);
        if uses_table {
            if query.may_defer && self.table.is_busy(key) {
                return Ok(Child::Deferred);
            }
            self.table.prefetch(key);
        }
        // Listing the moves hides the wait for the table.
        expand(self.game, &state, &mut self.lists[ply].actions, self.meter)?;
        let entry = if uses_table { self.table.get(key, &state) } else { None };
        if let Some(entry) = entry.filter(|entry| entry.depth == query.depth as u32) {
            let score = delayed(entry.score, ply as i64);
            if entry.cuts_off(score, alpha, beta) {
                return Ok(Child::Valued(Value::plain(score)));
            }
        }
        if uses_table {
            self.table.begin(key)?;
        }
        let actions = &self.lists[ply].actions;
        let sorts = query.depth >= LEAST_SORTED_DEPTH + i32::from(query.expects_all);
        let mut first = entry.and_then(|entry| entry.best_of(actions.len()));
        if first.is_none() && !query.expects_all && query.depth <= LEAST_SORTED_DEPTH {
            first = self.cut_offs.killer(ply, actions);
        }
        let sorts_at = if sorts { usize::from(first.is_some()) } else { usize::MAX };
        self.push(state, mover, key, query, sorts_at)?;
        self.lists[ply].order[..=first.unwrap_or(0)].rotate_right(1);
        Ok(Child::Entered)
    }

    /// The mover may stand pat on the evaluation, or make a noisy move.
    #[inline(always)]
    fn enter_quiescence(&mut self, state: G::State, mover: Player, query: Query) -> Result<Child, Stop> {
        let stand_pat = Value::plain(mover.gain(self.game.evaluate(&state)));
        if stand_pat.score >= query.window.beta || query.depth <= -MOST_QUIESCENCE_PLIES {
            return Ok(Child::Valued(stand_pat));
        }
        let ply = self.frames.len();
        refill(&mut self.lists[ply].actions, self.meter, |actions, _| {
            self.game.noisy_actions(&state, actions);
            Ok(())
        })?;
        if self.lists[ply].actions.is_empty() {
            return Ok(Child::Valued(stand_pat));
        }
        self.meter.may_expand()?;
        self.meter.expanded += 1;
        self.push(state, mover, 0, query, usize::MAX)?;
        let frame = &mut self.frames[ply];
        (frame.best, frame.window.alpha) = (stand_pat, frame.window.alpha.max(stand_pat.score));
        Ok(Child::Entered)
    }

    fn enter_root(&mut self, moves: RootMoves<'_, G::Action>, query: Query) -> Result<(), Stop> {
        let state = self.root.state;
        self.clear_line();
        self.add_lists(1)?;
        self.lists[0].line.clear();
        if self.game.can_repeat() {
            self.repetitions.enter(state, hash_state(state), 0, |_| state, self.meter)?;
        }
        expand(self.game, state, &mut self.lists[0].actions, self.meter)?;
        let actions = &mut self.lists[0].actions;
        let (first, sorts_at) = match moves {
            RootMoves::Only(moves) => {
                refill(actions, self.meter, |actions, _| {
                    actions.extend_from_slice(moves);
                    Ok(())
                })?;
                (None, usize::MAX)
            }
            RootMoves::After(None) => (None, usize::MAX),
            RootMoves::After(Some(best)) => (actions.iter().position(|action| action == best), 1),
        };
        self.push(state.clone(), self.game.to_move(state), 0, query, sorts_at)?;
        self.lists[0].order[..=first.unwrap_or(0)].rotate_right(1);
        Ok(())
    }

    /// Adds a position whose moves are listed.
    #[inline(always)]
    fn push(&mut self, state: G::State, mover: Player, key: u32, query: Query, sorts_at: usize) -> Result<(), Stop> {
        let ply = self.frames.len();
        self.add_lists(ply + 2)?;
        let Lists { actions, order, .. } = &mut self.lists[ply];
        order.clear();
        order.make_room(actions.len(), self.meter)?;
        order.extend(0..actions.len() as u32);
        self.frames.make_room(1, self.meter)?;
        self.meter.claim(self.game.heap_bytes(&state))?;
        let (window, best, attempt) = (query.window, Value::plain(-INFINITY), Attempt::Full);
        self.frames.push(Frame { state, mover, key, query, window, best, best_place: 0, place: 0, attempt, tried: 0, sorts_at });
        Ok(())
    }

    #[inline(always)]
    fn add_lists(&mut self, plies: usize) -> Result<(), Stop> {
        while self.lists.len() < plies {
            self.lists.push_within(Lists::new(), self.meter)?;
        }
        Ok(())
    }

    /// Takes the last position off the line, and returns its value for the one before.
    #[inline(always)]
    fn leave(&mut self) -> Value {
        let Frame { state, mover, key, query, best, best_place, .. } = self.frames.pop().expect("a frame");
        let ply = self.frames.len();
        self.meter.release(self.game.heap_bytes(&state));
        let bound = match best.score {
            score if score >= query.window.beta => Bound::Lower,
            score if score <= query.window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        if query.depth > 0 && bound == Bound::Lower {
            self.cut_offs.record(ply, mover, &self.lists[ply].actions[best_place], query.depth as u32);
        }
        if query.depth >= T::LEAST_DEPTH {
            if best.holds_on_any_line_to(ply) {
                let entry = Entry::new(delayed(best.score, -(ply as i64)), query.depth as u32, bound, best_place);
                self.table.put(self.game, key, state, entry, self.meter);
            }
            self.table.end(key);
        }
        best.seen_by(self.frames[ply - 1].mover, mover)
    }

    fn clear_line(&mut self) {
        self.frames.drain(..).for_each(|frame| self.meter.release(self.game.heap_bytes(&frame.state)));
    }

    pub(super) fn free(mut self) {
        self.clear_line();
        self.frames.free(self.meter);
        self.lists.iter_mut().for_each(|lists| lists.free(self.meter));
        self.lists.free(self.meter);
        self.sort_keys.free(self.meter);
        self.repetitions.free(self.meter);
    }
}
