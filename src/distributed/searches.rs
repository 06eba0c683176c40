//! The questions that a cluster answers.

use std::sync::OnceLock;
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::comparison::fingerprint;
use super::order::{ByDepth, ByEstimate, Order};
use super::rounds::Rounds;
use super::worker::Worker;
use super::{Cluster, Report};
use crate::engine::recover_actions;
use crate::store::NodeId;
use crate::{ErrorKind, Limits, Problem, SearchError, SolutionOf, Stats};

/// Every process must make the same call, and each gets the whole answer. The limits hold for
/// each worker, and once one meets a limit or an error, all end with it.
impl Cluster {
    /// Counts the states at each depth: item `d` is how many need exactly `d` actions.
    ///
    /// # Errors
    ///
    /// A limit, an error of the problem's, or [`ErrorKind::Cluster`].
    pub fn layers<P>(&self, problem: P, limits: &Limits) -> Result<Report<Vec<u64>>, SearchError>
    where
        P: Problem<State: Serialize + DeserializeOwned> + Sync,
    {
        self.ask(fingerprint("layers", &problem, false), limits, |rounds| {
            let mut worker = Worker::new(&problem, ByDepth::<()>::default(), rounds);
            worker.search()?;
            let shares = worker.rounds.share(Ok(worker.shard.order.layers))?;
            let depths = 0..shares.iter().map(Vec::len).max().unwrap_or(0);
            let layer = |depth| shares.iter().filter_map(|share| share.get(depth)).sum();
            Ok(worker.rounds.report(depths.map(layer).collect()))
        })
    }

    /// Finds a solution of the fewest actions, as [`Bfs`](crate::Bfs) does.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`], and those of [`layers`](Self::layers).
    pub fn fewest_actions<P>(
        &self,
        problem: P,
        limits: &Limits,
    ) -> Result<Report<SolutionOf<P>>, SearchError>
    where
        P: Problem<State: Serialize + DeserializeOwned + Send> + Sync,
    {
        let fingerprint = fingerprint("fewest actions", &problem, false);
        self.solve(&problem, fingerprint, ByDepth::<NodeId>::default, limits)
    }

    /// Finds a solution of the least cost, as [`AStar`](crate::AStar) does.
    ///
    /// The workers share the states of one f at a time, so costs should be small whole numbers.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoSolution`], [`ErrorKind::CostOverflow`], and those of
    /// [`layers`](Self::layers).
    pub fn least_cost<P>(
        &self,
        problem: P,
        limits: &Limits,
    ) -> Result<Report<SolutionOf<P>>, SearchError>
    where
        P: Problem<State: Serialize + DeserializeOwned + Send> + Sync,
        P::Cost: Ord + Serialize + DeserializeOwned,
    {
        self.solve(&problem, fingerprint("least cost", &problem, true), ByEstimate::new, limits)
    }

    fn solve<P, O: Order<P>>(
        &self,
        problem: &P,
        fingerprint: u64,
        order: fn() -> O,
        limits: &Limits,
    ) -> Result<Report<SolutionOf<P>>, SearchError>
    where
        P: Problem<State: Serialize + DeserializeOwned + Send> + Sync,
    {
        let Report { answer, stored, bytes_sent, stats } =
            self.ask(fingerprint, limits, |rounds| {
                let mut worker = Worker::new(problem, order(), rounds);
                let Some(goal) = worker.search()? else {
                    worker.rounds.share(worker.rounds.meter.faults.check_exhaustive())?;
                    let stats = worker.rounds.stats();
                    return Err(SearchError::new(ErrorKind::NoSolution, stats, None));
                };
                let states = worker.trace(goal)?;
                Ok(worker.rounds.report(states))
            })?;
        let stats = Stats { solutions: 1, ..stats };
        let answer = recover_actions(problem, answer)?.with_stats(stats);
        Ok(Report { answer, stored, bytes_sent, stats })
    }

    fn ask<T: Send>(
        &self,
        fingerprint: u64,
        limits: &Limits,
        work: impl Fn(Rounds<'_>) -> Result<T, SearchError> + Sync,
    ) -> Result<T, SearchError> {
        let (began, own_failure) = (Instant::now(), OnceLock::new());
        self.run(fingerprint, limits, |link| {
            let waited = Stats { elapsed: began.elapsed(), ..Stats::default() };
            work(Rounds::new(link, self.workers_in_each(), &limits.after(waited), &own_failure))
        })
    }
}
