//! Plain minimax: every line of play, to its end.

use super::ending::Ending;
use super::repetitions::Repetitions;
use super::strategy::{decide_with, decide_without_history, list_actions};
use super::{Decision, Game, Player, Strategy};
use crate::limits::Meter;
use crate::store::{Budgeted, hash_state};
use crate::{ErrorKind, Limits, SearchError};

/// Plain minimax: it follows every line of play to its end, and prunes and remembers nothing.
///
/// It is the reference for the other strategies, and fit only for small games.
#[derive(Clone, Debug)]
#[must_use]
pub struct Minimax<G> {
    game: G,
}

impl<G: Game> Minimax<G> {
    /// Returns the strategy for `game`.
    pub fn new(game: G) -> Self {
        Self { game }
    }
}

impl<G: Game> Strategy<G> for Minimax<G> {
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        decide_with(&self.game, state, limits, |_, decision, meter| {
            let repetitions = Repetitions::new(history);
            let mut stack = Stack { game: &self.game, frames: Vec::new(), len: 0, repetitions };
            let ended = stack.search(state, meter);
            // After a refusal of memory, this makes room for the answer.
            stack.frames.truncate(1);
            let Some(Frame { best: Some(best), line, mover, actions, tried, .. }) =
                stack.frames.first()
            else {
                return ended;
            };
            decision.line = line.iter().rev().cloned().collect();
            match ended {
                Ok(()) => decision.set_proved(best.outcome, best.plies),
                // At a limit, a move that is still open is better than a proved loss.
                Err(_) if mover.gain(best.outcome) < 0 => {
                    decision.line = vec![actions[tried - 1].clone()];
                }
                Err(_) => {}
            }
            ended
        })
    }
}

/// A position on the line, and how far its moves have been tried.
struct Frame<G: Game> {
    state: G::State,
    mover: Player,
    actions: Vec<G::Action>,
    tried: usize,
    best: Option<Ending>,
    /// The moves that lead to `best`, the last first.
    line: Vec<G::Action>,
}

/// The recursion's stack, kept on the heap so that no game is too long.
struct Stack<'a, G: Game> {
    game: &'a G,
    /// Those from `len` on are kept for their vectors.
    frames: Vec<Frame<G>>,
    len: usize,
    repetitions: Repetitions<'a, G::State>,
}

impl<G: Game> Stack<'_, G> {
    /// Leaves the result in the first frame.
    fn search(&mut self, root: &G::State, meter: &mut Meter) -> Result<(), ErrorKind> {
        self.enter(root.clone(), meter)?;
        loop {
            let frame = &mut self.frames[self.len - 1];
            if let Some(action) = frame.actions.get(frame.tried) {
                let next = self.game.apply(&frame.state, action);
                frame.tried += 1;
                meter.counts.generated += 1;
                meter.deadline.poll()?;
                if let Some(ending) = self.enter(next, meter)? {
                    self.back_up(ending, false, meter)?;
                }
            } else if self.len > 1 {
                let ending = frame.best.expect("every position has a move");
                self.len -= 1;
                self.back_up(ending, true, meter)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Returns the ending if `state` is one, and else gives it a frame.
    fn enter(&mut self, state: G::State, meter: &mut Meter) -> Result<Option<Ending>, ErrorKind> {
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Some(Ending::now(outcome)));
        }
        let line = |ply: usize| &self.frames[ply].state;
        if self.repetitions.enter(&state, hash_state(&state), self.len, line, meter)?.is_some() {
            return Ok(Some(Ending::now(0)));
        }
        meter.check_limits()?;
        meter.counts.expanded += 1;
        meter.memory.claim_state(&state, self.game.heap_bytes(&state))?;
        let mover = self.game.to_move(&state);
        if let Some(frame) = self.frames.get_mut(self.len) {
            meter.memory.release_state(&frame.state, self.game.heap_bytes(&frame.state));
            (frame.state, frame.mover, frame.tried, frame.best) = (state, mover, 0, None);
        } else {
            let (mut actions, line): (Vec<_>, _) = Default::default();
            // The game's own pushes would abort if the system refused memory.
            actions.make_exact_room(
                self.frames.last().map_or(0, |it| it.actions.capacity()),
                &mut meter.memory,
            )?;
            let frame = Frame { state, mover, actions, tried: 0, best: None, line };
            self.frames.push_within(frame, &mut meter.memory)?;
        }
        let Frame { state, actions, .. } = &mut self.frames[self.len];
        let booked = actions.bytes();
        actions.clear();
        list_actions(self.game, state, actions, meter)?;
        meter.memory.claim(actions.bytes().saturating_sub(booked))?;
        self.len += 1;
        Ok(None)
    }

    /// Gives the last frame the ending of the move that it has just tried. If that move led to a
    /// frame of its own, the rest of the line is there.
    fn back_up(
        &mut self,
        end: Ending,
        had_frame: bool,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let (upper, lower) = self.frames.split_at_mut(self.len);
        let (frame, ending) = (&mut upper[self.len - 1], end.one_ply_later());
        if frame.best.is_none_or(|best| ending.merit(frame.mover) > best.merit(frame.mover)) {
            let (mut line, action) = (Vec::new(), frame.actions[frame.tried - 1].clone());
            let replies = if had_frame { &mut lower[0].line } else { &mut line };
            replies.push_within(action, &mut meter.memory)?;
            std::mem::swap(&mut frame.line, replies);
            line.free(&mut meter.memory);
            frame.best = Some(ending);
        }
        Ok(())
    }
}
