//! Checks a problem against what the engines assume of it.
//!
//! The space is explored breadth first and kept as a graph. Every finding rests on steps that
//! were seen, never on the absence of one, which is why a partial audit raises no false alarm.

mod auditor;
mod compare;
mod display;
mod dominance;
mod explore;
mod fault;
mod hash_mismatch;
mod move_pruning;
mod report;
mod review;
mod rewards;
mod state_index;
mod to_go;

use auditor::Auditor;
pub use fault::Fault;
pub use report::{Audit, Finding, Witness};

use crate::{Dominance, ErrorKind, Limits, Problem};

/// Enough for the whole 8-puzzle.
const DEFAULT_EXPANSIONS: u64 = 200_000;
const DEFAULT_BYTES: usize = 512 << 20;

/// Explores `problem` from its start and reports what would mislead an engine. Under
/// [`Maximize`](crate::Maximize) that includes a bound that is too low.
///
/// A limit is no error: the audit is then partial, and what it reports is still true. So that an
/// endless space is safe, it holds at most 512 MiB unless `limits` names a memory limit, and
/// expands at most 200,000 states unless `limits` names a time or a number of expansions.
///
#[cfg_attr(feature = "puzzles", doc = "```")]
#[cfg_attr(not(feature = "puzzles"), doc = "```ignore")]
/// use statewalk::Limits;
/// use statewalk::heuristic::audit;
/// use statewalk::puzzles::npuzzle::{Goal, NPuzzle};
///
/// let puzzle: NPuzzle = NPuzzle::new(&"4 1 2 / 5 _ 3".parse()?, Goal::BlankLast)?;
/// let report = audit(&puzzle, &Limits::new());
/// report.assert_sound();
/// assert!(report.is_complete());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit<P: Problem>(problem: P, limits: &Limits) -> Audit<P::State, P::Action> {
    let (auditor, stopped_by) = run(&problem, limits);
    auditor.into_report(stopped_by)
}

/// Does what [`audit()`] does, and checks that no state [dominates](Dominance) one that has a better
/// way to a goal.
///
/// That takes the true costs to go, so only a [complete](Audit::is_complete) audit checks it. Give
/// it a small instance.
pub fn audit_with_dominance<P: Dominance>(
    problem: P,
    limits: &Limits,
) -> Audit<P::State, P::Action> {
    let (mut auditor, stopped_by) = run(&problem, limits);
    auditor.summary.wants_dominance = true;
    let stopped_by = stopped_by.or_else(|| auditor.check_dominance().err());
    auditor.into_report(stopped_by)
}

/// Returns what has cut the audit short too.
fn run<'a, P: Problem>(problem: &'a P, limits: &Limits) -> (Auditor<'a, P>, Option<ErrorKind>) {
    let mut bounded = limits.clone();
    bounded.memory.get_or_insert(DEFAULT_BYTES);
    if limits.time.is_none() {
        bounded.expansions.get_or_insert(DEFAULT_EXPANSIONS);
    }
    let mut auditor = Auditor::new(problem, &bounded);
    let stopped_by = match auditor.explore() {
        Err(kind @ (ErrorKind::TimeLimit | ErrorKind::Cancelled)) => Some(kind),
        // The last checks expand no new state, and their memory is already booked.
        explored => explored.and(auditor.conclude(explored.is_ok())).err(),
    };
    (auditor, stopped_by)
}
