//! Plain minimax: every line of play, to its end.

use super::decision::{deliberate, list_actions};
use super::{Decision, Game, Player, Strategy};
use crate::meter::Meter;
use crate::store::{Budgeted, PathSet, hash_state};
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
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        deliberate(&self.game, state, limits, |actions, decision, meter| {
            let mover = self.game.to_move(state);
            let mut line = Line {
                game: &self.game,
                turns: Vec::new(),
                on_line: PathSet::default(),
                spare: Vec::new(),
            };
            line.enter(state.clone(), meter)?;
            let mut best: Option<Ending> = None;
            for action in actions {
                let ending = line.ending_after(action, meter).inspect_err(|_| {
                    // At a limit, a move that is still open is better than a proved loss.
                    if best.is_some_and(|best| mover.gain(best.outcome) < 0) {
                        decision.action = Some(action.clone());
                    }
                })?;
                if best.is_none_or(|best| ending.merit(mover) > best.merit(mover)) {
                    (best, decision.action) = (Some(ending), Some(action.clone()));
                }
            }
            decision.proved = best.map(|best| (best.outcome, best.plies));
            Ok(())
        })
    }
}

/// How a line of play ends.
#[derive(Clone, Copy)]
struct Ending {
    outcome: i32,
    plies: u32,
}

impl Ending {
    /// The best outcome, then the fastest win or the slowest loss.
    fn merit(self, player: Player) -> (i64, i64) {
        let gain = player.gain(self.outcome);
        (gain, -gain.signum() * i64::from(self.plies))
    }
}

/// A position on the line, and how far its moves have been tried.
struct Turn<G: Game> {
    state: G::State,
    mover: Player,
    actions: Vec<G::Action>,
    tried: usize,
    best: Option<Ending>,
}

/// The recursion's stack, kept on the heap so that no game is too long.
struct Line<'a, G: Game> {
    game: &'a G,
    turns: Vec<Turn<G>>,
    on_line: PathSet,
    spare: Vec<Vec<G::Action>>,
}

impl<G: Game> Line<'_, G> {
    /// Returns how the game ends under best play after `action` in the first position.
    fn ending_after(&mut self, action: &G::Action, meter: &mut Meter) -> Result<Ending, ErrorKind> {
        let mut known = self.play(self.game.apply(&self.turns[0].state, action), meter)?;
        loop {
            let is_first_turn = self.turns.len() == 1;
            let turn = self.turns.last_mut().expect("the first turn stays");
            if let Some(Ending { outcome, plies }) = known {
                let ending = Ending { outcome, plies: plies + 1 };
                if is_first_turn {
                    return Ok(ending);
                }
                if turn.best.is_none_or(|best| ending.merit(turn.mover) > best.merit(turn.mover)) {
                    turn.best = Some(ending);
                }
            }
            known = match turn.actions.get(turn.tried) {
                Some(action) => {
                    let next = self.game.apply(&turn.state, action);
                    turn.tried += 1;
                    self.play(next, meter)?
                }
                None => self.leave(meter),
            };
        }
    }

    /// Returns the ending if `state` is one, and else enters it.
    fn play(&mut self, state: G::State, meter: &mut Meter) -> Result<Option<Ending>, ErrorKind> {
        meter.generated += 1;
        meter.poll()?;
        let outcome = match self.game.outcome(&state) {
            None if self.enter(state, meter)? => return Ok(None),
            outcome => outcome.unwrap_or(0),
        };
        Ok(Some(Ending { outcome, plies: 0 }))
    }

    /// Adds `state` to the line, unless it is a repetition. Tells whether it did.
    fn enter(&mut self, state: G::State, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let turns = &self.turns;
        self.on_line.make_room(turns.len(), |depth| hash_state(&turns[depth].state), meter)?;
        if !self.on_line.enter(turns.len(), hash_state(&state), |depth| turns[depth].state == state)
        {
            return Ok(false);
        }
        meter.may_expand()?;
        meter.expanded += 1;
        let mut actions = self.spare.pop().unwrap_or_default();
        list_actions(self.game, &state, &mut actions, meter)?;
        meter.claim(actions.capacity() * size_of::<G::Action>())?;
        let mover = self.game.to_move(&state);
        self.turns.push_within(Turn { state, mover, actions, tried: 0, best: None }, meter)?;
        Ok(true)
    }

    fn leave(&mut self, meter: &mut Meter) -> Option<Ending> {
        const MOST_SPARE: usize = 32;
        let Turn { mut actions, best, .. } = self.turns.pop()?;
        meter.release(actions.capacity() * size_of::<G::Action>());
        if self.spare.len() < MOST_SPARE {
            actions.clear();
            self.spare.push(actions);
        }
        best
    }
}
