//! Answers one cube: a short solution by two phases, and a proof by IDA* where one is near.

use std::time::{Duration, Instant};

use statewalk::{Engine, ErrorKind, IdaStar, Limits, Search, SearchError};

use crate::common::args::SearchArgs;
use crate::common::progress::{Stopped, run_in_slices_since};
use crate::common::report::{Report, Status};
use crate::facelets;
use crate::problem::Rubik;
use crate::read::Start;
use crate::tables::Tables;
use crate::turn::{self, Turn};
use crate::two_phase::{Attempts, TwoPhase};

const MOST_TURNS: usize = 23;
/// A solution this short is always proved, which takes well under a second.
const NEAR: usize = 14;
/// Enough to solve a cube of ten turns outright.
const FIRST_LOOK: u64 = 5_000;
/// Until when the two phases look for a shorter solution, and until when a proof is tried.
const SHORTENING: Duration = Duration::from_millis(60);
const PROVING: Duration = Duration::from_millis(700);
/// The proof is asked this often whether it has reached the best solution.
const GLANCE: Duration = Duration::from_millis(10);

pub struct Solver<'a> {
    pub tables: &'a Tables,
    pub two_phase: &'a TwoPhase,
    pub threads: usize,
    pub wants_proof: bool,
    pub args: &'a SearchArgs,
}

struct Answer {
    turns: Option<Vec<Turn>>,
    /// No solution has fewer turns.
    bound: usize,
}

impl Answer {
    fn length(&self) -> usize {
        self.turns.as_ref().map_or(MOST_TURNS + 1, Vec::len)
    }

    fn is_optimal(&self) -> bool {
        self.turns.is_some() && self.bound >= self.length()
    }
}

impl<'a> Solver<'a> {
    pub fn solve(&self, start: &Start) -> Report {
        match self.threads {
            #[cfg(feature = "parallel")]
            0 | 2.. => {
                self.solve_with(statewalk::ParallelIdaStar::new().threads(self.threads), start)
            }
            _ => self.solve_with(IdaStar::new(), start),
        }
    }

    fn solve_with(&self, engine: impl Engine<Rubik<'a>>, start: &Start) -> Report {
        let (started, stickers) = (Instant::now(), start.stickers());
        let mut proof = engine.search(Rubik::new(self.tables, facelets::cube(&stickers)));
        let mut attempts = Attempts::new(&self.tables.moves, self.two_phase, &stickers);
        let undone = match start {
            Start::Scramble(turns) => {
                Some(turn::simplified(turns.iter().rev().map(|it| it.inverse())))
            }
            Start::Facelets(_) => None,
        };
        let mut answer = Answer { turns: undone.filter(|it| it.len() <= MOST_TURNS), bound: 0 };
        let mut can_shorten = true;
        let ended = run_in_slices_since(started, self.args, "solving", |slice| {
            let (began, time) = (Instant::now(), slice.time_limit().unwrap_or(Duration::MAX));
            while !answer.is_optimal() {
                let left = time.saturating_sub(began.elapsed());
                let limits = slice.clone().time(left.min(GLANCE));
                let step = if proof.stats().expanded < FIRST_LOOK {
                    prove(&mut proof, &mut answer, &limits.expansions(FIRST_LOOK))
                } else if answer.turns.is_none() || (can_shorten && started.elapsed() < SHORTENING)
                {
                    let found = attempts.next(answer.length() - 1, &limits);
                    found.map(|turns| answer.turns = turns.or(answer.turns.take()))
                } else if self.wants_proof || answer.length() <= NEAR || started.elapsed() < PROVING
                {
                    prove(&mut proof, &mut answer, &limits)
                } else {
                    break;
                };
                match step.as_ref().map_err(SearchError::kind) {
                    Err(ErrorKind::Pruned) if answer.turns.is_some() => can_shorten = false,
                    Err(ErrorKind::TimeLimit) if left > GLANCE => {}
                    Err(ErrorKind::ExpansionLimit) => {}
                    _ => step?,
                }
                if left.is_zero() && !answer.is_optimal() {
                    return Err(SearchError::from(ErrorKind::TimeLimit).with_stats(proof.stats()));
                }
            }
            Ok(())
        });
        self.report(&answer, ended, started.elapsed())
    }

    fn report(&self, answer: &Answer, ended: Result<(), Stopped>, elapsed: Duration) -> Report {
        let (length, bound) = (answer.length(), answer.bound.min(answer.length()));
        let moves = answer.turns.as_deref().map(turn::write);
        let verdict = match answer.is_optimal() {
            true => "the fewest".to_owned(),
            false => format!("none has fewer than {bound}"),
        };
        let noun = if length == 1 { "turn" } else { "turns" };
        let found = moves
            .as_ref()
            .map(|moves| format!("{length} {noun} ({verdict}) in {elapsed:.1?}: {moves}"));
        let report = match (ended, found) {
            (Err(stopped), None) => return stopped.into_report(elapsed).field("bound", bound),
            (Err(stopped), Some(found)) if self.wants_proof => {
                Stopped { message: format!("{}; so far {found}", stopped.message), ..stopped }
                    .into_report(elapsed)
            }
            (_, found) => Report::new(Status::Solved, elapsed, found.unwrap_or_default()),
        };
        let report = report.field("moves", moves).field("length", length);
        report.field("optimal", answer.is_optimal()).field("bound", bound)
    }
}

/// Goes on with the search for the fewest turns.
fn prove<'a, E: Engine<Rubik<'a>>>(
    proof: &mut Search<Rubik<'a>, E>,
    answer: &mut Answer,
    limits: &Limits,
) -> Result<(), SearchError> {
    let found = proof.next_solution(limits);
    answer.bound = proof.lower_bound().unwrap_or(0) as usize;
    if let Some(solution) = found? {
        (answer.bound, answer.turns) = (solution.actions().len(), Some(solution.into_actions()));
    }
    Ok(())
}
