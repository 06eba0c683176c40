//! Principal-variation search to a fixed depth, with quiescence beyond it.
//!
//! It is fail-soft negamax on a stack of its own, so that no game is too long. The table cuts off
//! only at equal depth, which keeps the value that of plain minimax. Where positions can
//! repeat, that also takes their levels.

mod node;

use super::frame::{Attempt, Frame, Lists, Query, RootMoves, Window};
use super::ordering::CutOffs;
use super::transpositions::Transpositions;
use crate::game::Game;
use crate::game::alpha_beta::root::Root;
use crate::game::alpha_beta::score::{Score, Value, ending};
use crate::game::alpha_beta::stop::Stop;
use crate::game::repetitions::Repetitions;
use crate::limits::Meter;
use crate::store::Budgeted;

/// From this depth on, evaluating every move to order them can cost less than it saves.
const LEAST_EVALUATED_DEPTH: i32 = 4;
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
}

impl<'a, G: Game, T: Transpositions<G>> Pvs<'a, G, T> {
    pub(super) fn new(
        root: &'a Root<'a, G>,
        table: T,
        cut_offs: &'a mut CutOffs<G::Action>,
        meter: &'a mut Meter,
    ) -> Self {
        let (game, repetitions) = (root.game, Repetitions::new(root.history));
        let (frames, lists) = Default::default();
        Self { game, root, table, cut_offs, meter, repetitions, frames, lists }
    }

    /// Returns the root's score, or a bound on it outside `window`.
    pub(super) fn search(
        &mut self,
        moves: RootMoves<'_, G::Action>,
        window: Window,
        depth: u32,
    ) -> Result<Score, Stop> {
        self.enter_root(
            moves,
            Query { window, depth: depth as i32, level: 0, expects_all: false, may_defer: false },
        )?;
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
        let [here, below] =
            self.lists.get_disjoint_mut([ply, ply + 1]).expect("lists for the next ply");
        below
            .line
            .push_within(here.actions[self.frames[ply].place].clone(), &mut self.meter.memory)?;
        std::mem::swap(&mut here.line, &mut below.line);
        Ok(())
    }

    /// Puts the last frame's move at the end of its order.
    fn defer(&mut self) -> Result<bool, Stop> {
        let ply = self.frames.len() - 1;
        self.lists[ply].order.push_within(self.frames[ply].place as u32, &mut self.meter.memory)?;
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
        let is_late =
            ply > 0 && frame.tried >= UNREDUCED_MOVES && frame.query.depth >= LEAST_REDUCED_DEPTH;
        frame.attempt = match frame.tried {
            _ if is_late && self.root.reduces => Attempt::Reduced,
            1.. if frame.query.depth > 1 => Attempt::Scout,
            _ => Attempt::Full,
        };
        (frame.place, frame.tried) = (place as usize, frame.tried + 1);
        Ok(false)
    }

    /// Orders moves by killers and history, and else as listed. Far from the horizon, a game whose
    /// own order is no guide has them ordered by their evaluation.
    #[inline(never)]
    fn sort_untried(&mut self, ply: usize) -> Result<(), Stop> {
        let (frame, Lists { actions, order, .. }) = (&self.frames[ply], &mut self.lists[ply]);
        let Some(untried @ [_, _, ..]) = order.get_mut(frame.tried..) else { return Ok(()) };
        self.cut_offs.sort(ply, frame.mover, actions, untried);
        if frame.query.depth >= LEAST_EVALUATED_DEPTH && self.cut_offs.killers_beat_the_list() {
            let mut polled = Ok(());
            self.meter.counts.generated += untried.len() as u64;
            untried.sort_by_cached_key(|&place| {
                polled = polled.and_then(|()| self.meter.deadline.poll());
                polled.map_or(0, |()| {
                    -static_score(self.game, &frame.state, &actions[place as usize])
                })
            });
            polled?;
        }
        Ok(())
    }

    /// Makes the last frame's move.
    #[inline(always)]
    fn play(&mut self) -> Result<Child, Stop> {
        self.meter.counts.generated += 1;
        self.meter.deadline.poll()?;
        let ply = self.frames.len();
        let (frame, actions) = (&self.frames[ply - 1], &self.lists[ply - 1].actions);
        let (state, player) = (self.game.apply(&frame.state, &actions[frame.place]), frame.mover);
        let may_defer =
            frame.tried > 1 && frame.tried <= actions.len() && frame.attempt != Attempt::Full;
        self.lists[ply].line.clear();
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Child::Valued(Value::plain(ending(player.gain(outcome), ply as u32))));
        }
        let mover = self.game.to_move(&state);
        let window =
            if frame.attempt == Attempt::Full { frame.window } else { frame.window.null() };
        let query = Query {
            window: if mover == player { window } else { window.negated() },
            depth: frame.query.depth - 1 - i32::from(frame.attempt == Attempt::Reduced),
            level: frame.query.level,
            // Below a cut node, the first move's reply fails everywhere.
            expects_all: frame.query.window.is_null()
                && frame.tried == 1
                && frame.query.expects_all == (mover == player),
            may_defer,
        };
        Ok(match self.enter(state, mover, query)? {
            Child::Valued(value) => Child::Valued(value.seen_by(player, mover)),
            other => other,
        })
    }

    fn clear_line(&mut self) {
        self.frames.drain(..).for_each(|frame| {
            self.meter.memory.release_state(&frame.state, self.game.heap_bytes(&frame.state))
        });
    }

    pub(super) fn free(mut self) {
        self.clear_line();
        self.frames.free(&mut self.meter.memory);
        self.lists.iter_mut().for_each(|lists| lists.free(self.meter));
        self.lists.free(&mut self.meter.memory);
        self.repetitions.free(self.meter);
    }
}

/// What a move is worth to its mover without any search.
fn static_score<G: Game>(game: &G, state: &G::State, action: &G::Action) -> Score {
    let (mover, next) = (game.to_move(state), game.apply(state, action));
    game.outcome(&next)
        .map_or_else(|| mover.gain(game.evaluate(&next)), |outcome| ending(mover.gain(outcome), 1))
}
