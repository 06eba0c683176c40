//! Runs the searches on one position as the schedule says, and joins what they find.

use super::deepening::{CutOffs, Deepening};
use super::proof::Proof;
use super::root::Root;
use super::schedule::{GameLength, ProofCredit, Turn};
use super::score::{Score, decode, margin};
use super::tables::Tables;
use crate::ErrorKind;
use crate::game::ending::Ending;
use crate::game::retrograde::Tablebase;
use crate::game::{Decision, Game};
use crate::limits::Meter;

/// If a proof fills the memory, a search this deep still finds a sensible move.
const DEPTH_WITHOUT_MEMORY: u32 = 2;

/// What all the analyses of one call share.
pub(super) struct Call<'a, G: Game> {
    root: Root<'a, G>,
    tables: &'a mut Tables<G>,
    pub(super) meter: &'a mut Meter,
    cut_offs: CutOffs<G::Action>,
    game_length: GameLength,
    turn: Turn,
    /// With the bytes that it may still claim.
    tablebase: Option<(Box<Tablebase<G::State>>, usize)>,
}

impl<'a, G: Game> Call<'a, G> {
    pub(super) fn new(root: Root<'a, G>, tables: &'a mut Tables<G>, meter: &'a mut Meter) -> Self {
        tables.begin_call(&root, meter);
        let (turn, game_length) = (Turn::first(&root), GameLength::default());
        Self { root, tables, meter, cut_offs: CutOffs::new(), game_length, turn, tablebase: None }
    }

    /// Gives the retrograde analysis its turn, and drops it if it outgrows the size of the table.
    fn advance_tablebase(&mut self) -> Result<(), ErrorKind> {
        let Root { game, history, state, .. } = self.root;
        let work = self.turn.pass_to_retrograde(&self.tables.own);
        let (tablebase, allowance) = self
            .tablebase
            .get_or_insert_with(|| (Box::new(Tablebase::new()), self.tables.most_bytes));
        let update = |meter: &mut Meter| tablebase.update(game, history, state, work, meter);
        match self.meter.spending(allowance, update) {
            Err(ErrorKind::MemoryLimit) => {
                self.meter.memory.release(self.tables.most_bytes.saturating_sub(*allowance));
                self.turn.rule_out_retrograde();
                self.tablebase = None;
                Ok(())
            }
            updated => updated,
        }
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
    proof_credit: ProofCredit,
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
            proof_credit: ProofCredit::new(),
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
        let Some(work) = self.proof_credit.earn(share * self.deepening.last_work as f64) else {
            return Ok(());
        };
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
        let ends_at = call.meter.counts.expanded.saturating_add(work);
        loop {
            let Call { root, tables, meter, turn, tablebase, .. } = call;
            if let Some((tablebase, _)) = tablebase
                && let Some((outcome, line)) = tablebase.best_play(root.game, &self.moves, meter)?
            {
                self.proof.conclude(outcome, line);
            }
            turn.ends_at = ends_at;
            self.proof.advance(root, &self.moves, *turn, &mut tables.own, meter)?;
            if self.proof.is_over || !turn.is_retrograde_due(&tables.own) {
                self.is_finished |= self.proof.ending.is_some();
                return Ok(());
            }
            call.advance_tablebase()?;
        }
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
