//! Random play from a position, for the strategies that sample.

use fastrand::Rng;

use super::repetitions::Repetitions;
use super::strategy::{fail, list_actions};
use super::{Game, Player};
use crate::limits::Meter;
use crate::store::{Budgeted, hash_state};
use crate::{ErrorKind, Limits};

const DEFAULT_PLAYOUTS: u64 = 10_000;

/// Adds the default number of playouts to limits that would never end the sampling.
pub(super) fn bounded(limits: &Limits) -> Limits {
    match (limits.time, limits.expansions) {
        (None, None) => limits.clone().expansions(DEFAULT_PLAYOUTS),
        _ => limits.clone(),
    }
}

pub(super) fn checked_exploration(constant: f64) -> f64 {
    assert!(constant.is_finite() && constant >= 0.0, "the exploration constant is {constant}");
    constant
}

/// Where a playout stops early, and how `evaluate` judges it there.
#[derive(Clone, Copy, Debug)]
pub(super) struct CutOff {
    pub(super) plies: u32,
    /// The evaluation that counts as three quarters of a win. With zero, only the sign counts.
    pub(super) scale: f64,
}

impl CutOff {
    /// In case a game never ends.
    pub(super) const LONGEST: Self = Self { plies: 1 << 16, scale: 0.0 };

    fn reward(self, evaluation: i32) -> f64 {
        if evaluation == 0 { 0.0 } else { (f64::from(evaluation) / self.scale).tanh() }
    }
}

/// What a move led to.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Open,
    Over(i32),
    Repeated,
}

impl Arrival {
    /// 1 if `First` has won, -1 if `Second` has, and 0 for a draw.
    pub(super) fn reward(self) -> Option<f64> {
        match self {
            Self::Open => None,
            Self::Over(outcome) => Some(outcome.signum().into()),
            Self::Repeated => Some(0.0),
        }
    }
}

/// One line of play from the position being decided.
pub(super) struct Playout<'a, G: Game> {
    game: &'a G,
    /// The root, and the later positions: all if they can repeat, and else the last.
    line: Vec<G::State>,
    repetitions: Repetitions<'a, G::State>,
    actions: Vec<G::Action>,
}

impl<'a, G: Game> Playout<'a, G> {
    /// `root` must not be over.
    pub(super) fn new(
        game: &'a G,
        history: &'a [G::State],
        root: &G::State,
        meter: &mut Meter,
    ) -> Result<Self, ErrorKind> {
        let repetitions = Repetitions::new(history);
        let mut playout = Self { game, line: Vec::new(), repetitions, actions: Vec::new() };
        playout.enter(root.clone(), meter)?;
        Ok(playout)
    }

    /// Goes back to the root.
    pub(super) fn restart(&mut self, meter: &mut Meter) {
        self.line
            .drain(1..)
            .for_each(|state| meter.memory.release_state(&state, self.game.heap_bytes(&state)));
    }

    pub(super) fn free(mut self, meter: &mut Meter) {
        self.line
            .iter()
            .for_each(|state| meter.memory.release_state(state, self.game.heap_bytes(state)));
        self.line.free(&mut meter.memory);
        self.repetitions.free(meter);
    }

    pub(super) fn position(&self) -> &G::State {
        &self.line[self.line.len() - 1]
    }

    /// Makes a move. If that ends the game, the position stays.
    #[inline]
    pub(super) fn play(
        &mut self,
        action: &G::Action,
        meter: &mut Meter,
    ) -> Result<Arrival, ErrorKind> {
        self.arrive(self.game.apply(self.position(), action), meter)
    }

    #[inline]
    fn arrive(&mut self, state: G::State, meter: &mut Meter) -> Result<Arrival, ErrorKind> {
        meter.deadline.poll()?;
        meter.counts.generated += 1;
        match self.game.outcome(&state) {
            Some(outcome) => Ok(Arrival::Over(outcome)),
            None => self.enter(state, meter),
        }
    }

    #[inline]
    fn enter(&mut self, state: G::State, meter: &mut Meter) -> Result<Arrival, ErrorKind> {
        if self.is_repetition(&state, meter)? {
            return Ok(Arrival::Repeated);
        } else if !self.game.can_repeat() {
            self.line
                .drain(self.line.len().min(1)..)
                .for_each(|last| meter.memory.release_state(&last, self.game.heap_bytes(&last)));
        }
        self.line.make_room(1, &mut meter.memory)?;
        meter.memory.claim_state(&state, self.game.heap_bytes(&state))?;
        self.line.push(state);
        Ok(Arrival::Open)
    }

    /// Tells whether `state`, as the next position, has been on the line or in the history.
    #[inline]
    pub(super) fn is_repetition(
        &mut self,
        state: &G::State,
        meter: &mut Meter,
    ) -> Result<bool, ErrorKind> {
        let (ply, line) = (self.line.len(), |ply: usize| &self.line[ply]);
        Ok(self.game.can_repeat()
            && self.repetitions.enter(state, hash_state(state), ply, line, meter)?.is_some())
    }

    /// Returns the position and its legal moves.
    #[inline]
    pub(super) fn list(
        &mut self,
        meter: &mut Meter,
    ) -> Result<(&G::State, &[G::Action]), ErrorKind> {
        let state = &self.line[self.line.len() - 1];
        self.actions.clear();
        list_actions(self.game, state, &mut self.actions, meter)?;
        Ok((state, &self.actions))
    }

    /// Plays by the game's rollout policy, and returns the reward for `First`, from -1 to 1.
    pub(super) fn finish(
        &mut self,
        cut_off: CutOff,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<f64, ErrorKind> {
        let game = self.game;
        for _ in 0..cut_off.plies {
            let (state, actions) = self.list(meter)?;
            // Drawing a `u32` gives the same games on every platform.
            let draw = random.u32(..);
            let uniform = ((u64::from(draw) * actions.len() as u64) >> u32::BITS) as usize;
            let place = game.playout_choice(state, actions, draw).unwrap_or(uniform);
            let Some(next) = actions.get(place).map(|action| game.apply(state, action)) else {
                return fail(meter, "`playout_choice` chose a place beyond the last action");
            };
            if let Some(reward) = self.arrive(next, meter)?.reward() {
                return Ok(reward);
            }
        }
        Ok(cut_off.reward(game.evaluate(self.position())))
    }

    /// Plays promising moves at random, and returns how many end the game, unless `most` do not.
    pub(super) fn measure_length(
        &mut self,
        most: u32,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<u32>, ErrorKind> {
        self.restart(meter);
        for plies in 1..=most {
            self.actions.clear();
            self.game.promising_actions(&self.line[self.line.len() - 1], &mut self.actions);
            if self.actions.is_empty() {
                self.list(meter)?;
            }
            let action = &self.actions[random.u32(..self.actions.len() as u32) as usize];
            if self.arrive(self.game.apply(self.position(), action), meter)?.reward().is_some() {
                return Ok(Some(plies));
            }
        }
        Ok(None)
    }
}

/// The results of the playouts through one move, for the player who makes it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) playouts: u64,
    rewards: f64,
}

impl Tally {
    /// `reward` is for `First`.
    pub(super) fn add(&mut self, mover: Player, reward: f64) {
        self.playouts += 1;
        self.rewards += if mover == Player::First { reward } else { -reward };
    }

    /// From -1 for all lost to 1 for all won.
    pub(super) fn mean(self) -> f64 {
        self.rewards / self.playouts.max(1) as f64
    }

    /// The mean, if there has been a playout.
    pub(super) fn result(self) -> Option<f64> {
        (self.playouts > 0).then(|| self.mean())
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            playouts: sum.playouts + tally.playouts,
            rewards: sum.rewards + tally.rewards,
        })
    }
}
