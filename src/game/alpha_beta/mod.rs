//! Alpha-beta search with a transposition table.

mod analysis;
mod bracket;
mod glances;
mod line;
mod probe;
mod reach;
mod score;
mod table;
mod turn;

use std::fmt;

use self::analysis::{Analysis, FIRST_ROUND};
use self::probe::Prober;
use self::score::MOST_PLIES;
use self::table::Table;
use super::decision::deliberate;
use super::{Decision, Game, Strategy};
use crate::{ErrorKind, Limits, SearchError};

const DEFAULT_TABLE_BYTES: usize = 64 << 20;

/// Alpha-beta search: the values of [`Minimax`](super::Minimax) for a fraction of the work.
///
/// With no limit on depth, time or expansions it runs until the game is solved. Otherwise it
/// deepens step by step, so a limit leaves it with a sensible move. Its transposition table starts
/// small and is kept from one call to the next. [`Game::max_margin`] speeds it up most;
/// [`Game::can_repeat`], [`Game::earliest_win`] and [`Game::promising_actions`] help further.
///
/// ```
/// use statewalk::Limits;
/// use statewalk::game::{AlphaBeta, Game, Strategy};
/// use statewalk::puzzles::tictactoe::TicTacToe;
///
/// let game = TicTacToe::default();
/// let solved = AlphaBeta::new(&game).decide(&game.initial(), &Limits::new())?;
/// assert_eq!((solved.outcome(), solved.plies()), (Some(0), Some(9)));
///
/// let hasty = AlphaBeta::new(&game).max_depth(1).decide(&game.initial(), &Limits::new())?;
/// assert_eq!((hasty.action(), hasty.outcome()), (Some(&4), None));
/// assert_eq!(hasty.estimate(), Some(game.evaluate(&game.apply(&game.initial(), &4))));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[must_use]
pub struct AlphaBeta<G: Game> {
    game: G,
    max_depth: u32,
    guesses_early: bool,
    table: Table<G::State>,
}

impl<G: Game> AlphaBeta<G> {
    /// Returns the strategy for `game`, with no depth limit and a table of up to 64 MiB.
    pub fn new(game: G) -> Self {
        Self {
            game,
            max_depth: MOST_PLIES,
            guesses_early: true,
            table: Table::new(DEFAULT_TABLE_BYTES),
        }
    }

    /// Looks no more than `plies` moves ahead, but at least one, and asks [`Game::evaluate`] there.
    pub fn max_depth(mut self, plies: u32) -> Self {
        self.max_depth = plies.clamp(1, MOST_PLIES);
        self
    }

    /// Puts all the work into the proof, even under a limit. That solves a position two or three
    /// times as fast, but if the limit comes first, the move is no more than legal.
    pub fn proof_first(mut self) -> Self {
        self.guesses_early = false;
        self
    }

    /// Lets the table grow to `bytes`; 0 means no table. It also keeps within half of
    /// [`Limits::memory`]. What states own on the heap is not counted.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table = Table::new(bytes);
        self
    }

    /// Returns the moves of best play by both sides, to the end of the game or to a repetition.
    ///
    /// Under a depth limit the line stops there. At any other limit it is cut short, but has at
    /// least one move unless the game is over.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if a game that is not over has no actions.
    pub fn principal_line(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Vec<G::Action>, SearchError> {
        let mut line = Vec::new();
        let decision = self.analyse(state, limits, Some(&mut line))?;
        if line.is_empty() {
            line.extend(decision.action);
        }
        Ok(line)
    }

    /// Returns a decision for each legal move, in the game's order, with its outcome and the plies
    /// from `state` once they are proved, or its estimate once [`max_depth`](Self::max_depth) is
    /// searched. The moves share the limits, and the statistics.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if a game that is not over has no actions.
    pub fn action_values(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Vec<Decision<G::Action>>, SearchError> {
        let (game, mut values) = (&self.game, Vec::new());
        let whole = deliberate(game, state, limits, |actions, _, meter| {
            let (mut open, mut too_deep) = (Vec::new(), Vec::new());
            for (place, action) in actions.iter().enumerate() {
                let next = game.apply(state, action);
                let outcome = game.outcome(&next).or((next == *state).then_some(0));
                let proved = outcome.map(|outcome| (outcome, 1));
                values.push(Decision { proved, ..Decision::new(action.clone()) });
                if outcome.is_none() {
                    open.push((place, Analysis::new(next, self.max_depth - 1)));
                }
            }
            let mut prober = Prober::new(game, &mut self.table, meter);
            if game.can_repeat() {
                // A worse move may lead back here, which older entries take for no draw.
                prober.table.clear(prober.meter);
                prober.earlier = Some(state);
            }
            let mut work = if may_be_stopped(limits) { FIRST_ROUND } else { u64::MAX };
            while !open.is_empty() {
                for (place, mut analysis) in std::mem::take(&mut open) {
                    if !analysis.prove(&mut prober, work)? {
                        open.push((place, analysis));
                    } else if let Some((outcome, plies)) = analysis.proved {
                        values[place].proved = Some((outcome, plies + 1));
                    } else {
                        too_deep.push((place, analysis));
                    }
                }
                work = work.saturating_mul(2);
            }
            for (place, mut analysis) in too_deep {
                analysis.guess_to_the_limit(&mut prober)?;
                values[place].guess = analysis.estimate(game);
            }
            Ok(())
        })?;
        Ok(values.into_iter().map(|value| Decision { stats: whole.stats, ..value }).collect())
    }

    fn analyse(
        &mut self,
        state: &G::State,
        limits: &Limits,
        line: Option<&mut Vec<G::Action>>,
    ) -> Result<Decision<G::Action>, SearchError> {
        deliberate(&self.game, state, limits, |_, decision, meter| {
            let mut prober = Prober::new(&self.game, &mut self.table, meter);
            let mut analysis = Analysis::new(state.clone(), self.max_depth);
            let ended = analysis.run(&mut prober, self.guesses_early && may_be_stopped(limits));
            if let Some(action) = analysis.action() {
                decision.action = Some(action.clone());
            }
            decision.proved = analysis.proved;
            decision.guess = analysis.estimate(&self.game);
            ended?;
            match line.map(|line| analysis.principal_line(&mut prober, line)) {
                None | Some(Err(ErrorKind::Pruned)) => Ok(()),
                Some(followed) => followed,
            }
        })
    }
}

fn may_be_stopped(limits: &Limits) -> bool {
    limits.time.is_some() || limits.expansions.is_some() || limits.cancel.is_some()
}

impl<G: Game> Strategy<G> for AlphaBeta<G> {
    fn decide(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        self.analyse(state, limits, None)
    }
}

/// The copy has the same settings and an empty table.
impl<G: Game + Clone> Clone for AlphaBeta<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), table: Table::new(self.table.most_bytes()), ..*self }
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for AlphaBeta<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta")
            .field("game", &self.game)
            .field("max_depth", &self.max_depth)
            .field("proof_first", &!self.guesses_early)
            .field("table_bytes", &self.table.most_bytes())
            .finish_non_exhaustive()
    }
}
