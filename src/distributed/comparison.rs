//! Tells apart processes that were started on different problems. They compare the states nearest
//! the start when they meet, a sample of the expansions during the search, and the path at its end.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::net::failure;
use super::outbox::Outbox;
use super::owner::shared_hash;
use super::parcel::Parcel;
use super::rounds::Rounds;
use crate::limits::Meter;
use crate::store::FastSet;
use crate::{Collector, Problem, SearchError};

const FIRST_STATES: usize = 32;
/// A worker has one of this many expansions repeated by another process.
const SAMPLE_EVERY: u64 = 64;

type Steps<P> = Collector<<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost>;

/// Hashes all that the problem says about `state`, and leaves its successors in `out`.
///
/// Their order does not count: it changes no answer, and a `HashMap` has another in each process.
fn describe<P: Problem>(
    problem: &P,
    state: &P::State,
    is_informed: bool,
    out: &mut Steps<P>,
) -> u64 {
    problem.successors(state, out);
    let steps =
        out.steps().iter().map(|(_, child, cost)| shared_hash(&(child, format!("{cost:?}"))));
    let estimate = is_informed.then(|| format!("{:?}", problem.heuristic(state)));
    shared_hash(&(state, problem.is_goal(state), estimate, steps.fold(0, u64::wrapping_add)))
}

/// Hashes the `question` and all that the problem says about the states nearest its start.
///
/// A `Hash` that differs between processes, which would give a state two owners, shows up here too.
pub(super) fn fingerprint<P: Problem>(question: &str, problem: &P, is_informed: bool) -> u64 {
    let mut queue = vec![problem.initial()];
    let mut seen = FastSet::default();
    let mut print = shared_hash(&question);
    let mut next = 0;
    while let Some(state) = queue.get(next).filter(|_| seen.len() < FIRST_STATES) {
        next += 1;
        if !seen.insert(shared_hash(state)) {
            continue;
        }
        let mut out = Collector::new();
        print = shared_hash(&(print, describe(problem, state, is_informed, &mut out)));
        let known = queue.len();
        queue.extend(out.into_steps().into_iter().map(|(_, child, _)| child));
        queue[known..].sort_by_cached_key(shared_hash);
    }
    print
}

/// One worker's part in the comparison. In a cluster of one process it does nothing.
pub(super) struct Comparison<'a, P> {
    problem: &'a P,
    is_informed: bool,
    own_index: usize,
    workers_in_each: usize,
    processes: usize,
}

impl<'a, P: Problem<State: Serialize + DeserializeOwned>> Comparison<'a, P> {
    pub(super) fn new(problem: &'a P, is_informed: bool, rounds: &Rounds<'_>) -> Self {
        let (own_index, workers_in_each) = (rounds.index(), rounds.workers_in_each);
        let processes = rounds.workers() / workers_in_each;
        Self { problem, is_informed, own_index, workers_in_each, processes }
    }

    /// Sends `state` to be checked, if the expansion just counted is one of the sample.
    #[inline]
    pub(super) fn sample<L>(
        &self,
        state: &P::State,
        outbox: &mut Outbox<P::State, L>,
        meter: &mut Meter,
    ) {
        if meter.counts.expanded % SAMPLE_EVERY != 1 || self.processes == 1 {
            return;
        }
        // The other processes take turns.
        let ahead =
            1 + (meter.counts.expanded / SAMPLE_EVERY % (self.processes as u64 - 1)) as usize;
        let workers = self.processes * self.workers_in_each;
        let checker = (self.own_index + ahead * self.workers_in_each) % workers;
        if let Err(error) = outbox.parcels[checker].add_sample(state, self.describe(state, meter)) {
            meter.faults.fail(error);
        }
    }

    /// Repeats the expansions that worker `sender` has sampled. A failure of the problem is left
    /// in the meter, for the next round to report.
    pub(super) fn check(
        &self,
        parcel: &Parcel,
        sender: usize,
        rounds: &mut Rounds<'_>,
    ) -> Result<(), SearchError> {
        let meter = &mut rounds.meter;
        let agrees = parcel.samples().all(|sample| {
            sample.is_ok_and(|(state, theirs)| self.describe(&state, meter) == theirs)
        });
        if agrees || meter.faults.check().is_err() {
            return Ok(());
        }
        Err(self.disagreement([sender, self.own_index], "a state", rounds))
    }

    /// Waits until every worker has checked the samples of the last round.
    pub(super) fn conclude(&self, rounds: &mut Rounds<'_>) -> Result<(), SearchError> {
        if self.processes == 1 {
            Ok(())
        } else {
            rounds.share(rounds.meter.faults.check()).map(drop)
        }
    }

    /// Fails unless all processes say the same about every state of `path`.
    pub(super) fn check_path(
        &self,
        path: &[P::State],
        rounds: &mut Rounds<'_>,
    ) -> Result<(), SearchError> {
        if self.processes == 1 {
            return Ok(());
        }
        let part = path.iter().skip(self.own_index % self.workers_in_each);
        let prints =
            part.step_by(self.workers_in_each).map(|state| self.describe(state, &mut rounds.meter));
        let print = prints.fold(0, u64::wrapping_add);
        let prints = rounds.share(rounds.meter.faults.check().map(|()| print))?;
        match (0..prints.len()).find(|&at| prints[at] != prints[at % self.workers_in_each]) {
            None => Ok(()),
            Some(other) => Err(self.disagreement([0, other], "the path found", rounds)),
        }
    }

    #[inline(never)]
    fn describe(&self, state: &P::State, meter: &mut Meter) -> u64 {
        let mut out = Collector::new();
        let print = describe(self.problem, state, self.is_informed, &mut out);
        out.failure.into_iter().for_each(|failure| meter.faults.fail(failure));
        print
    }

    fn disagreement(&self, workers: [usize; 2], subject: &str, rounds: &Rounds<'_>) -> SearchError {
        let [one, other] = workers.map(|worker| worker / self.workers_in_each);
        failure(format!(
            "process {one} and process {other} were started on different problems: they disagree \
             about {subject}"
        ))
        .with_stats(rounds.stats())
    }
}
