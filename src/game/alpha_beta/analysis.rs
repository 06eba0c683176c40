//! Shares the work on one position between estimating its score and proving it.

use super::deepening::{CutOffs, Deepening};
use super::effort::GameLength;
use super::proof::Proof;
use super::root::Root;
use super::score::{Score, decode, margin};
use super::tables::Tables;
use crate::ErrorKind;
use crate::game::ending::Ending;
use crate::game::{Decision, Game};
use crate::limits::Meter;

/// If a proof fills the memory, a search this deep still finds a sensible move.
const DEPTH_WITHOUT_MEMORY: u32 = 2;
const FIRST_PROOF_SLICE: u64 = 8;

/// What all the analyses of one call share.
pub(super) struct Call<'a, G: Game> {
    root: Root<'a, G>,
    tables: &'a mut Tables<G>,
    pub(super) meter: &'a mut Meter,
    cut_offs: CutOffs<G::Action>,
    game_length: GameLength,
}

impl<'a, G: Game> Call<'a, G> {
    pub(super) fn new(root: Root<'a, G>, tables: &'a mut Tables<G>, meter: &'a mut Meter) -> Self {
        tables.begin_call(&root, meter);
        Self { root, tables, meter, cut_offs: CutOffs::new(), game_length: GameLength::default() }
    }

    /// Tells whether the depth limit leaves room for a proof.
    pub(super) fn expects_proof(&mut self) -> Result<bool, ErrorKind> {
        let most = self.root.max_depth;
        Ok(!self.root.has_depth_limit()
            || self.game_length.within(most, &self.root, self.meter)?.is_some())
    }
}

/// However the call ends, its statistics say how full it left the tables.
impl<G: Game> Drop for Call<'_, G> {
    fn drop(&mut self) {
        self.meter.counts.stored = self.tables.entries() as u64;
    }
}

/// What is known of the root.
pub(super) struct Analysis<G: Game> {
    /// If there are any, the root has only these moves, and the first of the best is chosen.
    moves: Vec<G::Action>,
    deepening: Deepening<G::Action>,
    proof: Proof<G::Action>,
    /// What the deepening has proved.
    ending: Option<Ending>,
    /// Expansions that the proof has earned, and how many it needs for its next turn. Each turn
    /// starts from the root, so they double.
    proof_credit: f64,
    proof_slice: u64,
    pub(super) is_finished: bool,
}

impl<G: Game> Analysis<G> {
    pub(super) fn new(moves: Vec<G::Action>) -> Self {
        let (deepening, proof) = (Deepening::new(), Proof::new());
        Self {
            moves,
            deepening,
            proof,
            ending: None,
            proof_credit: 0.0,
            proof_slice: FIRST_PROOF_SLICE,
            is_finished: false,
        }
    }

    /// Puts all the work into the proof. Only a depth limit leaves anything to do after that.
    pub(super) fn prove(&mut self, call: &mut Call<'_, G>) -> Result<(), ErrorKind> {
        let proved = self.advance_proof(call, u64::MAX);
        if proved == Err(ErrorKind::MemoryLimit) {
            while self.deepening.depth < DEPTH_WITHOUT_MEMORY.min(call.root.max_depth) {
                self.deepen(call)?;
            }
        }
        proved
    }

    /// Searches one iteration deeper, and gives the proof its share of that work.
    pub(super) fn step(&mut self, call: &mut Call<'_, G>) -> Result<(), ErrorKind> {
        self.deepen(call)?;
        let (game, depth) = (call.root.game, self.deepening.depth);
        let decisive = self.deepening.score().and_then(decode);
        let widest = decisive.filter(|(gain, _)| gain.abs() == margin(game));
        match widest {
            // Only a search of full width has ruled out a faster ending.
            Some((gain, plies)) if plies <= depth && !call.root.reduces => {
                let outcome = (gain * game.to_move(call.root.state).gain(1)) as i32;
                self.ending = Some(Ending { outcome, plies });
            }
            Some(_) => self.advance_proof(call, u64::MAX)?,
            None if depth == call.root.max_depth => {
                self.proof.rule_out_quick_endings();
                self.advance_proof(call, u64::MAX)?;
            }
            None => return self.give_proof_its_share(call),
        }
        self.is_finished = true;
        Ok(())
    }

    fn give_proof_its_share(&mut self, call: &mut Call<'_, G>) -> Result<(), ErrorKind> {
        let share = call.game_length.proof_share(self.deepening.depth, &call.root, call.meter)?;
        self.proof_credit += share * self.deepening.last_work as f64;
        if self.proof_credit < self.proof_slice as f64 {
            return Ok(());
        }
        let work = std::mem::take(&mut self.proof_credit) as u64;
        self.proof_slice = self.proof_slice.saturating_mul(2);
        match self.advance_proof(call, work) {
            Err(ErrorKind::MemoryLimit) => Ok(()),
            advanced => advanced,
        }
    }

    fn deepen(&mut self, call: &mut Call<'_, G>) -> Result<(), ErrorKind> {
        self.deepening.deepen(&call.root, &self.moves, call.meter, |iteration, meter| {
            call.tables.run(iteration, &mut call.cut_offs, meter)
        })
    }

    fn advance_proof(&mut self, call: &mut Call<'_, G>, work: u64) -> Result<(), ErrorKind> {
        let advanced =
            self.proof.advance(&call.root, &self.moves, work, &mut call.tables.own, call.meter);
        self.is_finished |= self.proof.ending.is_some();
        advanced
    }

    /// Tells whether the mover is sure to win, by whatever margin.
    pub(super) fn is_won(&self) -> bool {
        let best = self.deepening.score().unwrap_or(0).max(self.proof.least());
        decode(best).is_some_and(|(gain, _)| gain > 0)
    }

    /// Writes down what is known. `sign` is 1 if `First` is to move, and else -1.
    pub(super) fn report(&self, sign: Score, decision: &mut Decision<G::Action>) {
        let (estimate, least) = (self.deepening.score(), self.proof.least());
        let trusts_proof = self.proof.ending.is_some()
            || (self.ending.is_none() && least >= 0 && Some(least) > estimate);
        let agree =
            self.proof.ending.is_none() && self.proof.line().first() == self.deepening.line.first();
        let line = if trusts_proof && !agree { self.proof.line() } else { &self.deepening.line };
        if !line.is_empty() {
            decision.line = line.to_vec();
        }
        if let Some(ending) = self.proof.ending.or(self.ending) {
            decision.set_proved(ending.outcome, ending.plies);
        } else if let Some(estimate) = estimate {
            decision.estimate =
                Some((sign * estimate).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
            decision.depth = Some(self.deepening.depth);
        }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.proof.ending.or(self.ending).is_some()
    }
}
