//! Principal-variation search to a fixed depth, with quiescence beyond it.
//!
//! It is fail-soft negamax. Under a depth limit the table cuts off only at equal depth, which keeps
//! the value that of plain minimax. Where positions can repeat, that also takes their levels.
//!
//! Unless the user has set a depth, a move that keeps the turn costs no depth. Every line then ends
//! with the same player to move, so that the evaluations at the horizon can be compared. A line gets
//! fewer such moves than the depth of the iteration, in case the turn never passes.

use super::ordering::{CutOffs, Source};
use super::transpositions::Transpositions;
use crate::game::alpha_beta::levels::{LOWEST, Level, UNKNOWN};
use crate::game::alpha_beta::line::{Frame, Line};
use crate::game::alpha_beta::root::Root;
use crate::game::alpha_beta::score::{Score, Value, Window, ending, margin};
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{Entry, PROVED, key};
use crate::game::{Game, Player};
use crate::limits::Meter;
use crate::store::{Budgeted, hash_state};

/// Nearer to the horizon, sorting the moves costs more than it saves.
const LEAST_SORTED_DEPTH: i32 = 2;
/// From this depth on, evaluating every move to order them can cost less than it saves.
const LEAST_EVALUATED_DEPTH: i32 = 4;
const LEAST_REDUCED_DEPTH: i32 = 3;
const UNREDUCED_MOVES: usize = 3;
const MOST_QUIESCENCE_PLIES: i32 = 1024;

/// How a move is searched. One that beats alpha is searched again in the next way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    /// With a null window, and less deeply.
    Reduced,
    /// With a null window.
    Scout,
    Full,
}

/// What a position is asked.
#[derive(Clone, Copy)]
struct Query {
    window: Window,
    /// Plies to the horizon; in the quiescence search, zero or less.
    depth: i32,
    /// How many more moves on this line may be free of depth.
    extensions: u32,
    /// The position's level once it is entered, and until then that of the one before.
    level: Level,
    /// All moves will likely fail low, so their order does not matter.
    expects_all: bool,
    /// It may be put off while another thread is on it.
    may_defer: bool,
}

/// What a frame holds for this search alone.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    extensions: u32,
    level: Level,
    expects_all: bool,
    /// The window's lower end, raised by the moves so far.
    alpha: Score,
    /// The move being searched.
    place: usize,
    attempt: Attempt,
    /// The untried moves are sorted once so many have been tried.
    sorts_at: usize,
    /// The order is that of [`Lists::order`], and no longer the frame's own.
    has_order: bool,
    /// Where the first move came from, if there was a choice.
    trial: Option<Source>,
}

/// The vectors of one ply.
struct Lists<A> {
    /// Places among the moves, in the order to try them.
    order: Vec<u32>,
    /// The principal variation from here, the last move first.
    variation: Vec<A>,
}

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
    line: Line<'a, G, Node>,
    lists: Vec<Lists<G::Action>>,
    /// Positions nearer to the horizon are cheaper to search than to look up.
    least_stored_depth: i32,
}

impl<'a, G: Game, T: Transpositions<G>> Pvs<'a, G, T> {
    pub(super) fn new(
        root: &'a Root<'a, G>,
        table: T,
        cut_offs: &'a mut CutOffs<G::Action>,
        meter: &'a mut Meter,
    ) -> Self {
        let (line, lists) = (Line::new(root), Vec::new());
        let least_stored_depth = if T::IS_SHARED || !root.has_depth_limit() { 2 } else { 1 };
        Self { game: root.game, root, table, cut_offs, meter, line, lists, least_stored_depth }
    }

    /// Returns the root's score, or a bound on it outside `window`. If there are `moves` it tries
    /// only those, in their order. Otherwise it begins with `last_best`.
    pub(super) fn search(
        &mut self,
        moves: &[G::Action],
        last_best: Option<&G::Action>,
        window: Window,
        depth: u32,
    ) -> Result<Score, Stop> {
        let extensions = if self.root.has_depth_limit() { 0 } else { depth - 1 };
        let (depth, level) = (depth as i32, 0);
        let query =
            Query { window, depth, extensions, level, expects_all: false, may_defer: false };
        self.enter_root(moves, last_best.filter(|_| moves.is_empty()), query)?;
        let mut child = Child::Entered;
        loop {
            let is_done = match child {
                Child::Valued(value) => self.back_up(value)?,
                Child::Deferred => self.defer()?,
                Child::Entered => self.choose_next_move()?,
            };
            child = match is_done {
                false => self.play()?,
                true if self.line.ply() == 1 => return Ok(self.line.frames[0].best.score),
                true => Child::Valued(self.leave()),
            };
        }
    }

    /// The moves that have beaten alpha at the root, also after a stop.
    pub(super) fn principal_variation(&self) -> Vec<G::Action> {
        self.lists.iter().take(1).flat_map(|lists| lists.variation.iter().rev().cloned()).collect()
    }

    fn enter_root(
        &mut self,
        moves: &[G::Action],
        last_best: Option<&G::Action>,
        mut query: Query,
    ) -> Result<(), Stop> {
        let (state, hash) = (self.root.state, hash_state(self.root.state));
        self.lists.iter_mut().take(1).for_each(|lists| lists.variation.clear());
        self.line.restart((state, hash), moves, self.meter)?;
        self.raise_level(key(hash, 0), &mut query);
        let first = self.line.next_moves().iter().position(|action| Some(action) == last_best);
        self.push(state.clone(), self.game.to_move(state), key(hash, 0), query, first)?;
        self.line.frames[0].extra.sorts_at = if last_best.is_some() { 1 } else { usize::MAX };
        Ok(())
    }

    /// Tells whether the last frame has run out of moves.
    #[inline(always)]
    fn choose_next_move(&mut self) -> Result<bool, Stop> {
        let ply = self.line.ply() - 1;
        if self.line.frames[ply].tried == self.line.frames[ply].extra.sorts_at {
            self.sort_untried(ply)?;
        }
        let frame = &mut self.line.frames[ply];
        frame.extra.place = if frame.extra.has_order {
            let Some(&place) = self.lists[ply].order.get(frame.tried) else { return Ok(true) };
            place as usize
        } else if frame.tried < self.line.moves[ply].len() {
            frame.listed_place(frame.tried)
        } else {
            return Ok(true);
        };
        let depth = frame.extra.depth;
        let is_late = ply > 0 && frame.tried >= UNREDUCED_MOVES && depth >= LEAST_REDUCED_DEPTH;
        frame.extra.attempt = match frame.tried {
            _ if is_late && self.root.reduces => Attempt::Reduced,
            1.. if depth > 1 => Attempt::Scout,
            _ => Attempt::Full,
        };
        frame.tried += 1;
        Ok(false)
    }

    /// Makes the last frame's move.
    #[inline(always)]
    fn play(&mut self) -> Result<Child, Stop> {
        self.meter.counts.generated += 1;
        self.meter.deadline.poll()?;
        let ply = self.line.ply();
        let (frame, moves) = (&self.line.frames[ply - 1], &self.line.moves[ply - 1]);
        let (node, player) = (&frame.extra, frame.mover);
        let state = self.game.apply(&frame.state, &moves[node.place]);
        if !frame.window.is_null() {
            self.lists[ply].variation.clear();
        }
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Child::Valued(Value::plain(ending(player.gain(outcome), ply as u32))));
        }
        let mover = self.game.to_move(&state);
        let beta = if node.attempt == Attempt::Full { frame.window.beta } else { node.alpha + 1 };
        let window = Window { alpha: node.alpha, beta };
        let extends = mover == player && node.extensions > 0 && node.depth > 0;
        let query = Query {
            window: if mover == player { window } else { window.negated() },
            depth: node.depth - i32::from(!extends) - i32::from(node.attempt == Attempt::Reduced),
            extensions: node.extensions - u32::from(extends),
            level: node.level,
            // Below a cut node, the first move's reply fails everywhere.
            expects_all: frame.window.is_null()
                && frame.tried == 1
                && node.expects_all == (mover == player),
            may_defer: (2..=moves.len()).contains(&frame.tried) && node.attempt != Attempt::Full,
        };
        Ok(match self.enter(state, mover, query)? {
            Child::Valued(value) => Child::Valued(value.seen_by(player, mover)),
            other => other,
        })
    }

    /// Values `state` for its mover, or else adds it to the line.
    #[inline(always)]
    fn enter(&mut self, state: G::State, mover: Player, mut query: Query) -> Result<Child, Stop> {
        let (ply, Window { alpha, beta }) = (self.line.ply(), query.window);
        let uses_table = query.depth >= self.least_stored_depth;
        let hash = if uses_table || self.game.can_repeat() { hash_state(&state) } else { 0 };
        let key = key(hash, 0);
        if self.root.needs_levels() {
            self.table.prefetch_level(key);
        }
        if let Some(draw) = self.line.repetition(&state, hash, self.meter)? {
            return Ok(Child::Valued(draw));
        }
        if query.depth <= 0 {
            return self.enter_quiescence(state, mover, key, query);
        }
        // Mate distance pruning: nothing from here on can beat a win that is already in hand.
        let quickest_win = ending(margin(self.game), ply as u32 + 1);
        if alpha >= quickest_win || beta <= -quickest_win {
            return Ok(Child::Valued(Value::plain(quickest_win * alpha.signum())));
        }
        if query.may_defer && uses_table && self.table.is_busy(key) {
            return Ok(Child::Deferred);
        }
        // Listing the moves hides the wait for a large table, but is wasted on a hit.
        let lists_first = !uses_table || self.table.prefetch(key);
        if lists_first {
            self.line.expand(&state, self.meter)?;
        }
        self.raise_level(key, &mut query);
        let depth = query.depth.min(i32::from(PROVED) - 1) as u16;
        let entry = if uses_table { self.table.get(key, &state, depth) } else { None };
        let trusts_deeper = !self.root.has_depth_limit() && query.window.is_null();
        if let Some(entry) = entry
            && (i32::from(entry.depth) == query.depth || (trusts_deeper && entry.depth > depth))
            && let Some(score) = self.cut_off(entry, query.window)
        {
            return Ok(Child::Valued(Value::plain(score)));
        }
        if !lists_first {
            self.line.expand(&state, self.meter)?;
        }
        if uses_table {
            self.table.begin(key)?;
        }
        let moves = self.line.next_moves();
        let mut first = entry.and_then(|entry| entry.best_of(moves.len()));
        let (is_shallow, mut trial) = (query.depth < LEAST_EVALUATED_DEPTH, None);
        let sorts = query.depth >= LEAST_SORTED_DEPTH + i32::from(query.expects_all);
        let sorts_at = if sorts { usize::from(first.is_some() || is_shallow) } else { usize::MAX };
        if first.is_none() && !query.expects_all && is_shallow {
            (first, trial) = self.cut_offs.first_move(ply, moves).unzip();
        }
        self.push(state, mover, key, query, first)?;
        let node = &mut self.line.frames[ply].extra;
        (node.sorts_at, node.trial) = (sorts_at, trial);
        Ok(Child::Entered)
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
        let (game, Window { alpha, beta }) = (self.game, query.window);
        let stand_pat = mover.gain(game.evaluate(&state));
        let may_move = stand_pat < beta && query.depth > -MOST_QUIESCENCE_PLIES;
        if may_move {
            self.line.list(self.meter, |moves, _| {
                game.noisy_actions(&state, moves);
                Ok(())
            })?;
        }
        if !may_move || self.line.next_moves().is_empty() {
            // A leaf needs no level if it only gives a bound that a draw would keep too.
            if !(beta..=0).contains(&stand_pat) && !(0..=alpha).contains(&stand_pat) {
                self.raise_level(key, &mut query);
            }
            return Ok(Child::Valued(Value::plain(stand_pat)));
        }
        self.raise_level(key, &mut query);
        self.meter.check_limits()?;
        self.meter.counts.expanded += 1;
        let ply = self.line.ply();
        self.push(state, mover, key, query, None)?;
        let frame = &mut self.line.frames[ply];
        (frame.best, frame.extra.alpha) = (Value::plain(stand_pat), alpha.max(stand_pat));
        Ok(Child::Entered)
    }

    /// Adds a position whose moves are listed.
    #[inline(always)]
    fn push(
        &mut self,
        state: G::State,
        mover: Player,
        key: u32,
        Query { window, depth, extensions, level, expects_all, .. }: Query,
        first: Option<usize>,
    ) -> Result<(), Stop> {
        while self.lists.len() < self.line.ply() + 2 {
            let lists = Lists { order: Vec::new(), variation: Vec::new() };
            self.lists.push_within(lists, &mut self.meter.memory)?;
        }
        let node = Node {
            depth,
            extensions,
            level,
            expects_all,
            alpha: window.alpha,
            place: 0,
            attempt: Attempt::Full,
            sorts_at: usize::MAX,
            has_order: false,
            trial: None,
        };
        let frame = Frame::new(state, mover, key, window, first.unwrap_or(0), node);
        Ok(self.line.push(frame, self.meter)?)
    }

    /// Takes in the value of the last frame's move. Tells whether the frame is done.
    #[inline(always)]
    fn back_up(&mut self, value: Value) -> Result<bool, Stop> {
        let ply = self.line.ply() - 1;
        let frame = &mut self.line.frames[ply];
        let is_cut_off = value.score >= frame.window.beta;
        if value.score > frame.extra.alpha {
            let again = match frame.extra.attempt {
                Attempt::Reduced => Some(Attempt::Scout),
                Attempt::Scout if !is_cut_off => Some(Attempt::Full),
                _ => None,
            };
            if let Some(attempt) = again {
                frame.extra.attempt = attempt;
                return Ok(false);
            }
            (frame.best_place, frame.extra.alpha) = (frame.extra.place, value.score);
            if !frame.window.is_null() {
                let [here, below] =
                    self.lists.get_disjoint_mut([ply, ply + 1]).expect("lists for the next ply");
                let action = self.line.moves[ply][frame.best_place].clone();
                below.variation.push_within(action, &mut self.meter.memory)?;
                std::mem::swap(&mut here.variation, &mut below.variation);
            }
        }
        frame.best.improve(value, frame.window.beta);
        if is_cut_off { Ok(true) } else { self.choose_next_move() }
    }

    /// Takes the last position off the line, and returns its value for the one before.
    #[inline(always)]
    fn leave(&mut self) -> Value {
        let frame = self.line.pop(self.meter);
        let (ply, Node { depth, level, trial, .. }) = (self.line.ply(), frame.extra);
        if let Some(source) = trial {
            self.cut_offs.judge(source, frame.has_cut_off() && frame.tried == 1);
        }
        if depth > 0 && frame.has_cut_off() {
            let best = &self.line.moves[ply][frame.best_place];
            self.cut_offs.record(ply, frame.mover, best, depth as u32);
        }
        if depth >= self.least_stored_depth {
            if depth < PROVED.into()
                && let Some(entry) = frame.entry(ply, depth as u16, level)
            {
                self.table.put(self.game, frame.key, frame.state, entry, self.meter);
            }
            self.table.end(frame.key);
        }
        frame.best.seen_by(self.line.frames[ply - 1].mover, frame.mover)
    }

    /// Writes out the order of the moves at `ply`, so that it can be changed.
    fn write_order(&mut self, ply: usize) -> Result<(), Stop> {
        let (frame, order) = (&mut self.line.frames[ply], &mut self.lists[ply].order);
        if !frame.extra.has_order {
            let count = self.line.moves[ply].len();
            order.clear();
            order.make_room(count, &mut self.meter.memory)?;
            order.extend((0..count).map(|nth| frame.listed_place(nth) as u32));
            frame.extra.has_order = true;
        }
        Ok(())
    }

    /// Puts the last frame's move at the end of its order.
    fn defer(&mut self) -> Result<bool, Stop> {
        let ply = self.line.ply() - 1;
        self.write_order(ply)?;
        let place = self.line.frames[ply].extra.place as u32;
        self.lists[ply].order.push_within(place, &mut self.meter.memory)?;
        self.choose_next_move()
    }

    /// Orders moves by killers and history, and else as listed. Far from the horizon, a game whose
    /// own order is no guide has them ordered by their evaluation.
    #[inline(never)]
    fn sort_untried(&mut self, ply: usize) -> Result<(), Stop> {
        self.write_order(ply)?;
        let (frame, moves) = (&self.line.frames[ply], &self.line.moves[ply]);
        let Some(untried @ [_, _, ..]) = self.lists[ply].order.get_mut(frame.tried..) else {
            return Ok(());
        };
        self.cut_offs.sort(ply, frame.mover, moves, untried);
        if frame.extra.depth >= LEAST_EVALUATED_DEPTH && self.cut_offs.killers_beat_the_list() {
            let mut polled = Ok(());
            self.meter.counts.generated += untried.len() as u64;
            untried.sort_by_cached_key(|&place| {
                polled = polled.and_then(|()| self.meter.deadline.poll());
                polled
                    .map_or(0, |()| -static_score(self.game, &frame.state, &moves[place as usize]))
            });
            polled?;
        }
        Ok(())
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
    fn cut_off(&mut self, entry: Entry, window: Window) -> Option<Score> {
        let score = entry.score_outside(window, self.line.ply())?;
        if !self.root.needs_levels() || self.holds_on_this_line(entry) {
            Some(score)
        } else if score >= window.beta {
            // Repetitions can move a bound to the draw, but never past it.
            Some(score.min(0)).filter(|&least| least >= window.beta)
        } else {
            Some(score.max(0)).filter(|&most| most <= window.alpha)
        }
    }

    /// Tells whether the search that `entry` came from surely met no position of the line.
    fn holds_on_this_line(&mut self, entry: Entry) -> bool {
        let is_low = |level| level <= entry.level && level != UNKNOWN;
        // Levels rise along the line, but another thread may have raised any of them since.
        let mut keys = self.line.frames.iter().map(|frame| frame.key);
        self.line.frames.last().is_some_and(|frame| is_low(frame.extra.level))
            && (!T::IS_SHARED
                || keys.all(|key| is_low(self.table.raise_level(key, LOWEST, self.meter))))
    }

    pub(super) fn free(mut self) {
        self.line.free(self.meter);
        for lists in &mut self.lists {
            lists.order.free(&mut self.meter.memory);
            lists.variation.free(&mut self.meter.memory);
        }
        self.lists.free(&mut self.meter.memory);
    }
}

/// What a move is worth to its mover without any search.
fn static_score<G: Game>(game: &G, state: &G::State, action: &G::Action) -> Score {
    let (mover, next) = (game.to_move(state), game.apply(state, action));
    game.outcome(&next)
        .map_or_else(|| mover.gain(game.evaluate(&next)), |outcome| ending(mover.gain(outcome), 1))
}
