//! Enters a position, unless it can be valued at once, and leaves it with what was learnt.

use super::{Child, LEAST_EVALUATED_DEPTH, Pvs};
use crate::game::alpha_beta::deepening::frame::{Attempt, Frame, Lists, Query, RootMoves, Window};
use crate::game::alpha_beta::deepening::transpositions::Transpositions;
use crate::game::alpha_beta::levels::{LOWEST, UNKNOWN};
use crate::game::alpha_beta::move_list::{expand, refill};
use crate::game::alpha_beta::score::{INFINITY, Score, Value, delayed, ending, margin};
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{Bound, Entry, PROVED, key};
use crate::game::{Game, Player};
use crate::store::{Budgeted, hash_state};

const MOST_QUIESCENCE_PLIES: i32 = 1024;
/// Nearer to the horizon, sorting the moves costs more than it saves.
const LEAST_SORTED_DEPTH: i32 = 2;

impl<G: Game, T: Transpositions<G>> Pvs<'_, G, T> {
    /// Values `state` for its mover, or else adds it to the line.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        state: G::State,
        mover: Player,
        mut query: Query,
    ) -> Result<Child, Stop> {
        let (ply, Window { alpha, beta }) = (self.frames.len(), query.window);
        let uses_table = query.depth >= T::LEAST_DEPTH;
        let hash = if uses_table || self.game.can_repeat() { hash_state(&state) } else { 0 };
        let key = key(hash, 0);
        if self.root.needs_levels() {
            self.table.prefetch_level(key);
        }
        let line = |ply: usize| &self.frames[ply].state;
        if self.game.can_repeat()
            && let Some(earlier) = self.repetitions.enter(&state, hash, ply, line, self.meter)?
        {
            return Ok(Child::Valued(Value::repetition(earlier)));
        }
        if query.depth <= 0 {
            return self.enter_quiescence(state, mover, key, query);
        }
        // Mate distance pruning: nothing from here on can beat a win that is already in hand.
        let quickest_win = ending(margin(self.game), ply as u32 + 1);
        if alpha >= quickest_win || beta <= -quickest_win {
            return Ok(Child::Valued(Value::plain(quickest_win * alpha.signum())));
        }
        if uses_table {
            if query.may_defer && self.table.is_busy(key) {
                return Ok(Child::Deferred);
            }
            self.table.prefetch(key);
        }
        // Listing the moves hides the wait for the table.
        expand(self.game, &state, &mut self.lists[ply].actions, self.meter)?;
        self.raise_level(key, &mut query);
        let entry = if uses_table { self.table.get(key, &state) } else { None };
        if let Some(entry) = entry.filter(|entry| i32::from(entry.depth) == query.depth)
            && entry.depth != PROVED
            && let Some(score) = self.cut_off(entry, query.window)
        {
            return Ok(Child::Valued(Value::plain(score)));
        }
        if uses_table {
            self.table.begin(key)?;
        }
        let actions = &self.lists[ply].actions;
        let mut first = entry.and_then(|entry| entry.best_of(actions.len()));
        let (has_hint, mut trial) = (first.is_some(), None);
        if first.is_none() && !query.expects_all && query.depth < LEAST_EVALUATED_DEPTH {
            (first, trial) = self.cut_offs.first_move(ply, actions).unzip();
        }
        let sorts = query.depth >= LEAST_SORTED_DEPTH + i32::from(query.expects_all);
        self.push(
            state,
            mover,
            key,
            query,
            if sorts {
                usize::from(has_hint || query.depth < LEAST_EVALUATED_DEPTH)
            } else {
                usize::MAX
            },
        )?;
        self.frames[ply].trial = trial;
        self.lists[ply].order[..=first.unwrap_or(0)].rotate_right(1);
        Ok(Child::Entered)
    }

    /// Records that the position being entered was met on this line.
    #[inline(always)]
    fn raise_level(&mut self, key: u32, query: &mut Query) {
        if self.root.needs_levels() {
            query.level = self.table.raise_level(key, query.level.saturating_add(1), self.meter);
        }
    }

    /// Returns a score outside `window`, if `entry` gives one for the position being entered.
    #[inline(always)]
    fn cut_off(&mut self, entry: Entry, Window { alpha, beta }: Window) -> Option<Score> {
        let score = delayed(entry.score, self.frames.len() as i64);
        if !entry.cuts_off(score, alpha, beta) {
            None
        } else if !self.root.needs_levels() || self.holds_on_this_line(entry) {
            Some(score)
        } else if score >= beta {
            // Repetitions can move a bound to the draw, but never past it.
            Some(score.min(0)).filter(|&least| least >= beta)
        } else {
            Some(score.max(0)).filter(|&most| most <= alpha)
        }
    }

    /// Tells whether the search that `entry` came from surely met no position of the line.
    fn holds_on_this_line(&mut self, entry: Entry) -> bool {
        let is_low = |level| level <= entry.level && level != UNKNOWN;
        // Levels rise along the line, but another thread may have raised any of them since.
        let mut keys = self.frames.iter().map(|frame| frame.key);
        self.frames.last().is_some_and(|frame| is_low(frame.query.level))
            && (!T::IS_SHARED
                || keys.all(|key| is_low(self.table.raise_level(key, LOWEST, self.meter))))
    }

    /// The mover may stand pat on the evaluation, or make a noisy move.
    #[inline(always)]
    fn enter_quiescence(
        &mut self,
        state: G::State,
        mover: Player,
        key: u32,
        mut query: Query,
    ) -> Result<Child, Stop> {
        let stand_pat = Value::plain(mover.gain(self.game.evaluate(&state)));
        if stand_pat.score >= query.window.beta || query.depth <= -MOST_QUIESCENCE_PLIES {
            return Ok(self.leaf(stand_pat, key, query));
        }
        let ply = self.frames.len();
        refill(&mut self.lists[ply].actions, self.meter, |actions, _| {
            self.game.noisy_actions(&state, actions);
            Ok(())
        })?;
        if self.lists[ply].actions.is_empty() {
            return Ok(self.leaf(stand_pat, key, query));
        }
        self.raise_level(key, &mut query);
        self.meter.check_limits()?;
        self.meter.counts.expanded += 1;
        self.push(state, mover, key, query, usize::MAX)?;
        let frame = &mut self.frames[ply];
        (frame.best, frame.window.alpha) = (stand_pat, frame.window.alpha.max(stand_pat.score));
        Ok(Child::Entered)
    }

    /// A leaf needs no level if it only gives a bound that a draw would keep too.
    #[inline(always)]
    fn leaf(&mut self, value: Value, key: u32, mut query: Query) -> Child {
        let Window { alpha, beta } = query.window;
        if !(beta..=0).contains(&value.score) && !(0..=alpha).contains(&value.score) {
            self.raise_level(key, &mut query);
        }
        Child::Valued(value)
    }

    pub(super) fn enter_root(
        &mut self,
        moves: RootMoves<'_, G::Action>,
        mut query: Query,
    ) -> Result<(), Stop> {
        let (state, hash) = (self.root.state, hash_state(self.root.state));
        self.clear_line();
        self.add_lists(1)?;
        self.lists[0].line.clear();
        if self.game.can_repeat() {
            self.repetitions.enter(state, hash, 0, |_| state, self.meter)?;
        }
        self.raise_level(key(hash, 0), &mut query);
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
        self.push(state.clone(), self.game.to_move(state), key(hash, 0), query, sorts_at)?;
        self.lists[0].order[..=first.unwrap_or(0)].rotate_right(1);
        Ok(())
    }

    /// Adds a position whose moves are listed.
    #[inline(always)]
    fn push(
        &mut self,
        state: G::State,
        mover: Player,
        key: u32,
        query: Query,
        sorts_at: usize,
    ) -> Result<(), Stop> {
        let ply = self.frames.len();
        self.add_lists(ply + 2)?;
        let Lists { actions, order, .. } = &mut self.lists[ply];
        order.clear();
        order.make_room(actions.len(), &mut self.meter.memory)?;
        order.extend(0..actions.len() as u32);
        self.frames.make_room(1, &mut self.meter.memory)?;
        self.meter.memory.claim_state(&state, self.game.heap_bytes(&state))?;
        let (window, best, attempt) = (query.window, Value::plain(-INFINITY), Attempt::Full);
        self.frames.push(Frame {
            state,
            mover,
            key,
            query,
            window,
            best,
            best_place: 0,
            place: 0,
            attempt,
            tried: 0,
            sorts_at,
            trial: None,
        });
        Ok(())
    }

    #[inline(always)]
    fn add_lists(&mut self, plies: usize) -> Result<(), Stop> {
        while self.lists.len() < plies {
            self.lists.push_within(Lists::new(), &mut self.meter.memory)?;
        }
        Ok(())
    }

    /// Takes the last position off the line, and returns its value for the one before.
    #[inline(always)]
    pub(super) fn leave(&mut self) -> Value {
        let Frame { state, mover, key, query, best, best_place, tried, trial, .. } =
            self.frames.pop().expect("a frame");
        let ply = self.frames.len();
        self.meter.memory.release_state(&state, self.game.heap_bytes(&state));
        let bound = match best.score {
            score if score >= query.window.beta => Bound::Lower,
            score if score <= query.window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        if let Some(source) = trial {
            self.cut_offs.judge(source, bound == Bound::Lower && tried == 1);
        }
        if query.depth > 0 && bound == Bound::Lower {
            self.cut_offs.record(
                ply,
                mover,
                &self.lists[ply].actions[best_place],
                query.depth as u32,
            );
        }
        if query.depth >= T::LEAST_DEPTH {
            if best.holds_on_any_line_to(ply) && query.depth < PROVED.into() {
                let score = delayed(best.score, -(ply as i64));
                let entry = Entry::new(score, query.depth as u16, query.level, bound, best_place);
                self.table.put(self.game, key, state, entry, self.meter);
            }
            self.table.end(key);
        }
        best.seen_by(self.frames[ply - 1].mover, mover)
    }
}
