//! Solves a position exactly, with no use for `evaluate`. The work can be done in slices.

mod best_play;
mod bracket;
mod horizon;
mod probe;
mod win_check;

use self::best_play::follow;
use self::bracket::Bracket;
use self::probe::Prover;
use super::root::Root;
use super::schedule::Turn;
use super::score::{MOST_PLIES, Score, decode};
use super::stop::Stop;
use super::table::Table;
use crate::ErrorKind;
use crate::game::Game;
use crate::game::ending::Ending;
use crate::limits::Meter;

pub(super) struct Proof<A> {
    bracket: Bracket<A>,
    /// Best play, as far as it has been followed.
    line: Vec<A>,
    pub(super) ending: Option<Ending>,
    /// It has ended, or cannot end within the depth limit.
    pub(super) is_over: bool,
}

impl<A: Clone> Proof<A> {
    pub(super) fn new() -> Self {
        Self { bracket: Bracket::new(), line: Vec::new(), ending: None, is_over: false }
    }

    pub(super) fn rule_out_quick_endings(&mut self) {
        self.bracket.rule_out_quick_endings();
    }

    /// The score that the first move of [`line`](Self::line) is sure to get.
    pub(super) fn least(&self) -> Score {
        self.bracket.least
    }

    pub(super) fn line(&self) -> &[A] {
        if self.line.is_empty() { self.bracket.action.as_slice() } else { &self.line }
    }

    /// Takes a proof that was found in another way.
    pub(super) fn conclude(&mut self, outcome: i32, line: Vec<A>) {
        let ending = Ending { outcome, plies: line.len() as u32 };
        (self.ending, self.line, self.is_over) = (Some(ending), line, true);
    }

    /// Goes on for one `turn`. If there are `moves`, the root has only those, and the first
    /// of the best is chosen.
    pub(super) fn advance<G: Game<Action = A>>(
        &mut self,
        root: &Root<'_, G>,
        moves: &[A],
        turn: Turn,
        table: &mut Table<G::State>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        if self.is_over {
            return Ok(());
        }
        let mut prover = Prover::new(root, turn, table, meter);
        let ended = self.prove(&mut prover, root.state, moves);
        prover.free();
        self.is_over = ended != Err(Stop::Paused);
        if let Err(Stop::Error(kind)) = ended { Err(kind) } else { Ok(()) }
    }

    fn prove<G: Game<Action = A>>(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
        moves: &[A],
    ) -> Result<(), Stop> {
        let score = self.bracket.close(prover, state, moves)?;
        if let Some((gain, plies)) = decode(score) {
            let outcome = (gain * prover.game.to_move(state).gain(1)) as i32;
            self.ending = Some(Ending { outcome, plies });
            (prover.turn.ends_at, prover.max_depth, prover.first_ply) =
                (u64::MAX, MOST_PLIES, None);
        }
        // A draw's plies are those of its line, so only that completes its proof.
        self.line = vec![self.bracket.action.clone().ok_or(Stop::TooDeep)?];
        follow(prover, state, score, &mut self.line)?;
        self.ending.get_or_insert(Ending { outcome: 0, plies: self.line.len() as u32 });
        Ok(())
    }
}
