//! Shares the work on one position between proving its score and guessing ever deeper.

use super::bracket::Bracket;
use super::line::follow;
use super::probe::Prober;
use super::score::{INFINITY, MOST_PLIES, Score, decode};
use super::turn::Horizon;
use crate::ErrorKind;
use crate::game::Game;

/// The expansions in the first round of work that takes turns.
pub(super) const FIRST_ROUND: u64 = 256;

/// What is known of a position that is not over.
pub(super) struct Analysis<G: Game> {
    pub(super) state: G::State,
    max_depth: u32,
    proof: Bracket<G::Action>,
    /// The outcome for `First` and the plies to it.
    pub(super) proved: Option<(i32, u32)>,
    /// A proof would have to go past `max_depth`.
    is_too_deep: bool,
    guess: Score,
    guessed_action: Option<G::Action>,
    guessed_depth: u32,
}

impl<G: Game> Analysis<G> {
    pub(super) fn new(state: G::State, max_depth: u32) -> Self {
        Self {
            state,
            max_depth,
            proof: Bracket::new(),
            proved: None,
            is_too_deep: false,
            guess: -INFINITY,
            guessed_action: None,
            guessed_depth: 0,
        }
    }

    /// The best move so far.
    pub(super) fn action(&self) -> Option<&G::Action> {
        let trusts_proof = self.proved.is_some() || self.proof.least >= self.guess.max(0);
        self.proof.action.as_ref().filter(|_| trusts_proof).or(self.guessed_action.as_ref())
    }

    /// The result of the deepest finished guess, for `First` and on the scale of `evaluate`.
    pub(super) fn estimate(&self, game: &G) -> Option<i32> {
        if self.max_depth == 0 {
            return Some(game.evaluate(&self.state));
        }
        let for_first = self.guess * game.to_move(&self.state).gain(1);
        (self.guessed_depth > 0).then_some(for_first.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// Works until the score is proved or `max_depth` is searched. If a limit may end that
    /// early, guessing takes turns with proving, so that there is always a sensible move.
    pub(super) fn run(
        &mut self,
        prober: &mut Prober<'_, G>,
        may_be_stopped: bool,
    ) -> Result<(), ErrorKind> {
        const DEPTH_WITHOUT_MEMORY: u32 = 2;
        let mut work = if may_be_stopped { FIRST_ROUND } else { u64::MAX };
        loop {
            if may_be_stopped {
                let began = prober.meter.expanded;
                self.deepen(prober, self.max_depth, work / 2)?;
                work = work.max(prober.meter.expanded - began);
            }
            match self.prove(prober, work) {
                Ok(false) => work = work.saturating_mul(2),
                Ok(true) if self.proved.is_some() => return Ok(()),
                Ok(true) => return self.guess_to_the_limit(prober),
                Err(ErrorKind::MemoryLimit) => {
                    return self.deepen(prober, self.max_depth.min(DEPTH_WITHOUT_MEMORY), u64::MAX);
                }
                Err(kind) => return Err(kind),
            }
        }
    }

    /// Goes on with the proof for `work` expansions. Tells whether there is no more to do.
    pub(super) fn prove(
        &mut self,
        prober: &mut Prober<'_, G>,
        work: u64,
    ) -> Result<bool, ErrorKind> {
        if self.proved.is_some() || self.is_too_deep {
            return Ok(true);
        }
        prober.pause_at = prober.meter.expanded.saturating_add(work);
        let ending = self.ending(prober);
        prober.pause_at = u64::MAX;
        match ending {
            Ok(ending) => self.proved = Some(ending),
            Err(ErrorKind::Pruned) => self.is_too_deep = true,
            Err(ErrorKind::NoSolution) => return Ok(false),
            Err(kind) => return Err(kind),
        }
        Ok(true)
    }

    fn ending(&mut self, prober: &mut Prober<'_, G>) -> Result<(i32, u32), ErrorKind> {
        let horizon = Horizon::Prove(self.max_depth);
        let score = self.proof.close(prober, &self.state, horizon, 1)?;
        if let Some((gain, plies)) = decode(score) {
            let outcome = gain * prober.game.to_move(&self.state).gain(1);
            return Ok((outcome as i32, plies));
        }
        let (first, mut line) = (self.proof.action.as_ref().ok_or(ErrorKind::Pruned)?, Vec::new());
        follow(prober, &self.state, first, score, horizon, &mut line)?;
        Ok((0, line.len() as u32))
    }

    pub(super) fn guess_to_the_limit(
        &mut self,
        prober: &mut Prober<'_, G>,
    ) -> Result<(), ErrorKind> {
        self.deepen(prober, self.max_depth, u64::MAX)
    }

    /// Searches ever deeper, up to `last`, and begins no new depth after `work` expansions.
    fn deepen(
        &mut self,
        prober: &mut Prober<'_, G>,
        last: u32,
        work: u64,
    ) -> Result<(), ErrorKind> {
        let began = prober.meter.expanded;
        while self.guessed_depth < last && prober.meter.expanded - began < work {
            if decode(self.guess).is_some_and(|(gain, _)| gain.abs() == prober.margin()) {
                break;
            }
            // Only a narrow game gets deep, and single steps would take it quadratic time.
            let depth = (self.guessed_depth + (self.guessed_depth / 16).max(1)).min(last);
            let expected = if self.guessed_depth == 0 { 0 } else { self.guess };
            let mut bracket = Bracket::new();
            let score = bracket.close(prober, &self.state, Horizon::Guess(depth), expected);
            if bracket.action.is_some() && (score.is_ok() || bracket.least >= self.guess) {
                self.guessed_action = bracket.action;
            }
            (self.guess, self.guessed_depth) = (score?, depth);
        }
        Ok(())
    }

    /// Pushes the moves of best play, as far as they are known.
    pub(super) fn principal_line(
        &self,
        prober: &mut Prober<'_, G>,
        line: &mut Vec<G::Action>,
    ) -> Result<(), ErrorKind> {
        let Some(first) = self.action() else { return Ok(()) };
        let (score, horizon) = match self.proved {
            Some(_) => (self.proof.least, Horizon::Prove(MOST_PLIES)),
            None => (self.guess, Horizon::Guess(self.guessed_depth)),
        };
        follow(prober, &self.state, first, score, horizon, line)
    }
}
