//! Random play to the end of a game, for the strategies that sample.

use fastrand::Rng;

use super::Game;
use super::decision::list_actions;
use crate::meter::Meter;
use crate::store::{Budgeted, PathSet, hash_state};
use crate::{ErrorKind, Limits};

const DEFAULT_PLAYOUTS: u64 = 10_000;
/// A game still going after this many moves is judged by `evaluate`, in case it never ends.
const LONGEST_LINE: usize = 1 << 16;

/// Gives `new` and `seed` to a strategy that is a `game` and a source of `random` numbers.
macro_rules! seeded {
    ($strategy:ident) => {
        impl<G: Game> $strategy<G> {
            /// Returns the strategy for `game`, with a seed of zero.
            pub fn new(game: G) -> Self {
                Self { game, random: Rng::with_seed(0) }
            }

            /// Sets the seed. The same seed and the same numbers of playouts give the same moves.
            pub fn seed(mut self, seed: u64) -> Self {
                self.random.seed(seed);
                self
            }
        }
    };
}
pub(super) use seeded;

/// Adds the default number of playouts to limits that would never end the sampling.
pub(super) fn bounded(limits: &Limits) -> Limits {
    match (limits.time, limits.expansions) {
        (None, None) => limits.clone().expansions(DEFAULT_PLAYOUTS),
        _ => limits.clone(),
    }
}

/// One line of play from the position being decided.
pub(super) struct Playout<'a, G: Game> {
    game: &'a G,
    line: Vec<G::State>,
    on_line: PathSet,
    actions: Vec<G::Action>,
}

impl<'a, G: Game> Playout<'a, G> {
    /// `root` must not be over.
    pub(super) fn new(game: &'a G, root: &G::State, meter: &mut Meter) -> Result<Self, ErrorKind> {
        let mut playout =
            Self { game, line: Vec::new(), on_line: PathSet::default(), actions: Vec::new() };
        playout.enter(root.clone(), meter)?;
        Ok(playout)
    }

    /// Goes back to the root.
    pub(super) fn restart(&mut self) {
        self.line.truncate(1);
    }

    pub(super) fn position(&self) -> &G::State {
        &self.line[self.line.len() - 1]
    }

    /// Makes a move. Returns the outcome if that ends the game, and then the position stays.
    #[inline]
    pub(super) fn play(
        &mut self,
        action: &G::Action,
        meter: &mut Meter,
    ) -> Result<Option<i32>, ErrorKind> {
        self.arrive(self.game.apply(self.position(), action), meter)
    }

    #[inline]
    fn arrive(&mut self, state: G::State, meter: &mut Meter) -> Result<Option<i32>, ErrorKind> {
        meter.poll()?;
        meter.generated += 1;
        match self.game.outcome(&state) {
            None => Ok((!self.enter(state, meter)?).then_some(0)),
            outcome => Ok(outcome),
        }
    }

    /// Adds `state` to the line, unless it is a repetition. Tells whether it did.
    #[inline]
    fn enter(&mut self, state: G::State, meter: &mut Meter) -> Result<bool, ErrorKind> {
        self.line.make_room(1, meter)?;
        if self.game.can_repeat() {
            let line = &self.line;
            self.on_line.make_room(line.len(), |depth| hash_state(&line[depth]), meter)?;
            if !self.on_line.enter(line.len(), hash_state(&state), |depth| line[depth] == state) {
                return Ok(false);
            }
        }
        self.line.push(state);
        Ok(true)
    }

    /// Returns the legal moves in the position.
    pub(super) fn actions(&mut self, meter: &mut Meter) -> Result<&[G::Action], ErrorKind> {
        self.actions.clear();
        list_actions(self.game, &self.line[self.line.len() - 1], &mut self.actions, meter)?;
        Ok(&self.actions)
    }

    /// Plays random moves to the end, and returns the outcome.
    pub(super) fn finish(&mut self, random: &mut Rng, meter: &mut Meter) -> Result<i32, ErrorKind> {
        while self.line.len() < LONGEST_LINE {
            // Drawing a `u32` gives the same games on every platform.
            let count = self.actions(meter)?.len() as u32;
            let next =
                self.game.apply(self.position(), &self.actions[random.u32(..count) as usize]);
            if let Some(outcome) = self.arrive(next, meter)? {
                return Ok(outcome);
            }
        }
        Ok(self.game.evaluate(self.position()))
    }
}

/// The results of the playouts through one move, for the player who makes it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) playouts: u64,
    wins_less_losses: i64,
}

impl Tally {
    pub(super) fn add(&mut self, gain: i64) {
        self.playouts += 1;
        self.wins_less_losses += gain.signum();
    }

    /// From -1 for all lost to 1 for all won.
    pub(super) fn mean(self) -> f64 {
        self.wins_less_losses as f64 / self.playouts.max(1) as f64
    }
}
