//! Alpha-beta search with a transposition table: `deepening` estimates, and `proof` solves.
//! `schedule` says which of them gets the work.

mod analysis;
mod deepening;
mod levels;
mod line;
mod proof;
mod root;
mod schedule;
mod score;
mod stop;
mod table;
mod tables;

use std::{fmt, slice};

use fastrand::Rng;

use self::analysis::{Analysis, Call};
use self::root::Root;
use self::score::MOST_PLIES;
use self::tables::Tables;
use super::strategy::{decide_with, decide_without_history};
use super::{Decision, Game, Strategy};
use crate::{ErrorKind, Limits, SearchError};

const DEFAULT_TABLE_BYTES: usize = 64 << 20;
/// Expansions for a move that is the only one, on a clock: enough for an estimate.
const WORK_ON_A_FORCED_MOVE: u64 = 64;
/// On a clock, a game of unknown margin gets this much more work to widen a certain win.
const WORK_AFTER_A_WIN: u64 = 20_000;

/// Alpha-beta search: the values of [`Minimax`](super::Minimax) for a fraction of the work.
///
/// With no limit on depth, time or expansions it runs until the game is solved. Otherwise it
/// deepens step by step, by principal-variation search with aspiration windows, and turns to a
/// proof as the end of the game comes into reach. A small game that is long or full of cycles is
/// solved by retrograde analysis. On a clock, an only move or a proved outcome
/// comes back at once. Its transposition table starts small and is kept from one call to the next.
///
/// [`Game::evaluate`] and [`Game::noisy_actions`] make it strong. [`Game::max_margin`] speeds up a
/// proof most; [`Game::can_repeat`], [`Game::earliest_win`] and [`Game::promising_actions`] help
/// further.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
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
    is_proof_first: bool,
    reduces: bool,
    variety: Option<Rng>,
    tables: Tables<G>,
}

impl<G: Game> AlphaBeta<G> {
    /// Returns the strategy for `game`, with no depth limit and a table of up to 64 MiB.
    pub fn new(game: G) -> Self {
        let tables = Tables::new(DEFAULT_TABLE_BYTES, None);
        Self {
            game,
            max_depth: MOST_PLIES,
            is_proof_first: false,
            reduces: false,
            variety: None,
            tables,
        }
    }

    /// Looks no more than `plies` moves ahead, but at least one, and asks [`Game::evaluate`] there.
    ///
    /// The estimate is that of plain minimax to this depth, with a repetition as a draw. The table
    /// does not change it.
    pub fn max_depth(mut self, plies: u32) -> Self {
        self.max_depth = plies.clamp(1, MOST_PLIES);
        self.tables = self.tables.emptied(self.tables.most_bytes);
        self
    }

    /// Puts all the work into the proof, even under a limit. That solves a position several times
    /// as fast, but if the limit comes first, the move is no more than legal.
    pub fn proof_first(mut self) -> Self {
        self.is_proof_first = true;
        self
    }

    /// Searches unpromising moves a ply less deeply, unless they turn out well. It gets deeper on a
    /// clock, but an estimate is no longer that of minimax at its depth. Proofs stay exact.
    pub fn late_move_reductions(mut self) -> Self {
        self.reduces = true;
        self
    }

    /// Chooses at random among equally good moves. The same seed gives the same choices.
    pub fn variety(mut self, seed: u64) -> Self {
        self.variety = Some(Rng::with_seed(seed));
        self
    }

    /// Lets the table grow to `bytes`; 0 means no table. It also keeps within half of
    /// [`Limits::memory`]. What states own on the heap counts: see [`Game::heap_bytes`].
    /// The retrograde analysis of a small game may take as much again during a call.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.tables = self.tables.emptied(bytes);
        self
    }

    /// Deepens on `count` threads; zero means as many as the current rayon pool has. The values
    /// stay the same, but the choice among equal moves may vary. Proofs take one thread.
    #[cfg(feature = "parallel")]
    pub fn threads(mut self, count: usize) -> Self
    where
        G: Game<State: Send + Sync, Action: Send + Sync> + Sync,
    {
        let threads = tables::Threads {
            count,
            shards: deepening::SHARDS,
            run: deepening::run_on_threads::<G>,
        };
        self.tables = Tables::new(self.tables.most_bytes, (count != 1).then_some(threads));
        self
    }

    /// Returns the moves of best play by both sides, to the end of the game or to a repetition: the
    /// [`Decision::line`] of [`decide`](Strategy::decide).
    ///
    /// Under a limit the line is as long as the search was deep, but has at least one move unless
    /// the game is over.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if a game that is not over has no actions.
    pub fn principal_line(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Vec<G::Action>, SearchError> {
        Ok(self.analyse(&[], state, limits, false)?.line)
    }

    /// Returns a decision for each legal move, in the game's order, with its outcome and the plies
    /// from `state` once they are proved, or else its estimate. The estimates are all of one depth.
    /// The moves share the limits, and the statistics.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Problem`] if a game that is not over has no actions.
    pub fn action_values(
        &mut self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Vec<Decision<G::Action>>, SearchError> {
        let Self { game, tables, max_depth, reduces, .. } = self;
        let (sign, mut values) = (game.to_move(state).gain(1), Vec::new());
        let whole = decide_with(game, state, limits, |actions, _, meter| {
            let mut analyses = Vec::new();
            for action in actions {
                let mut value = Decision::new(action.clone());
                let next = game.apply(state, action);
                match game.outcome(&next).or((next == *state).then_some(0)) {
                    Some(outcome) => value.set_proved(outcome, 1),
                    None => analyses.push((values.len(), Analysis::new(vec![action.clone()]))),
                }
                values.push(value);
            }
            // A worse move may lead back here, which older entries take for no draw.
            let history = if game.can_repeat() { slice::from_ref(state) } else { &[] };
            let root = Root {
                game: &*game,
                history,
                state,
                max_depth: *max_depth,
                wants_only_last_depth: !limits.can_stop_early(),
                reduces: *reduces,
            };
            let mut call = Call::new(root, tables, meter);
            let mut is_proving = !limits.can_stop_early() && call.expects_proof()?;
            while !analyses.is_empty() {
                let work =
                    if std::mem::take(&mut is_proving) { Analysis::prove } else { Analysis::step };
                let round =
                    analyses.iter_mut().try_for_each(|(_, analysis)| work(analysis, &mut call));
                let comparable =
                    analyses.iter().filter(|(_, analysis)| round.is_ok() || analysis.is_proved());
                comparable.for_each(|(place, analysis)| analysis.report(sign, &mut values[*place]));
                round?;
                analyses.retain(|(_, analysis)| !analysis.is_finished);
            }
            Ok(())
        })?;
        Ok(values.into_iter().map(|value| value.with_stats(whole.stats)).collect())
    }

    fn analyse(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
        hurries: bool,
    ) -> Result<Decision<G::Action>, SearchError> {
        let Self { game, tables, variety, max_depth, is_proof_first, reduces } = self;
        decide_with(game, state, limits, |actions, decision, meter| {
            let mut moves = Vec::new();
            if let Some(random) = variety {
                moves.extend_from_slice(actions);
                random.shuffle(&mut moves);
            }
            if hurries && actions.len() == 1 {
                meter.counts.allow_only(WORK_ON_A_FORCED_MOVE);
            }
            let history = if game.can_repeat() { history } else { &[] };
            let root = Root {
                game: &*game,
                history,
                state,
                max_depth: *max_depth,
                wants_only_last_depth: !limits.can_stop_early(),
                reduces: *reduces,
            };
            let (mut call, mut analysis) = (Call::new(root, tables, meter), Analysis::new(moves));
            let proves_first = *is_proof_first || !limits.can_stop_early();
            let ended = run(
                &mut analysis,
                &mut call,
                proves_first,
                hurries && game.max_margin() == u32::MAX,
            );
            analysis.report(game.to_move(state).gain(1), decision);
            ended
        })
    }
}

fn run<G: Game>(
    analysis: &mut Analysis<G>,
    call: &mut Call<'_, G>,
    proves_first: bool,
    any_win_will_do: bool,
) -> Result<(), ErrorKind> {
    if proves_first && call.expects_proof()? {
        analysis.prove(call)?;
    }
    while !analysis.is_finished {
        analysis.step(call)?;
        if any_win_will_do && analysis.is_won() {
            call.meter.counts.allow_only(WORK_AFTER_A_WIN + 4 * call.meter.counts.expanded);
        }
    }
    Ok(())
}

impl<G: Game> Strategy<G> for AlphaBeta<G> {
    decide_without_history!();

    fn decide_after(
        &mut self,
        history: &[G::State],
        state: &G::State,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, SearchError> {
        self.analyse(history, state, limits, limits.time.is_some() && !self.is_proof_first)
    }
}

/// The copy has the same settings and an empty table.
impl<G: Game + Clone> Clone for AlphaBeta<G> {
    fn clone(&self) -> Self {
        let (game, variety) = (self.game.clone(), self.variety.clone());
        Self { game, variety, tables: self.tables.emptied(self.tables.most_bytes), ..*self }
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for AlphaBeta<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta")
            .field("game", &self.game)
            .field("max_depth", &self.max_depth)
            .field("proof_first", &self.is_proof_first)
            .field("late_move_reductions", &self.reduces)
            .field("table_bytes", &self.tables.most_bytes)
            .finish_non_exhaustive()
    }
}
