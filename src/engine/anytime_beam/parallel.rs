//! Expands a layer on many threads. The next layer is split by hash, with a part for each thread.

use super::run::{AnytimeBeamRun, Settings, Sharing};
use super::shared_layer::{PARENTS_PER_SHARE, SharedLayer};
use super::widths::{WidthRange, checked_width};
use super::worker::Worker;
use crate::engine::relation::{ByEquality, Relation};
use crate::engine::run::{KeepsBest, Setup, Start};
use crate::limits::Meter;
use crate::limits::threads::{self, Team};
use crate::{Engine, Problem};

/// Fewer parents do not repay waking a thread.
const LEAST_SHARED: usize = 256;
/// A part of fewer states would choose them too unevenly.
const LEAST_PART: usize = 128;

/// [`AnytimeBeam`](crate::AnytimeBeam) on many threads, with the same least cost and the same
/// limits.
///
/// The solutions on the way, and the counts in the statistics, vary from run to run. A panic in the
/// problem's code reaches the caller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ParallelAnytimeBeam {
    threads: usize,
    widths: WidthRange,
}

impl ParallelAnytimeBeam {
    /// Returns the engine, with the default number of [`threads`](Self::threads).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many threads work at once. Zero, the default, means those of the rayon pool that the
    /// caller is in, and a search inside a pool gets no more than that. Outside a pool it means
    /// `RAYON_NUM_THREADS`, or else one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// As [`AnytimeBeam::first_width`](crate::AnytimeBeam::first_width).
    #[track_caller]
    pub fn first_width(mut self, width: usize) -> Self {
        self.widths.first = checked_width(width);
        self
    }

    /// As [`AnytimeBeam::max_width`](crate::AnytimeBeam::max_width). Threads may keep a few more.
    #[track_caller]
    pub fn max_width(mut self, width: usize) -> Self {
        self.widths.most = checked_width(width);
        self
    }
}

impl<P: Problem<State: Send + Sync, Action: Send> + Sync> Engine<P> for ParallelAnytimeBeam {}
impl KeepsBest for ParallelAnytimeBeam {}

impl<P: Problem<State: Send + Sync, Action: Send> + Sync> Start<P> for ParallelAnytimeBeam {
    type Run = AnytimeBeamRun<P, ByEquality, Threads>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        AnytimeBeamRun::new((*self).into(), setup)
    }
}

pub struct Threads {
    count: usize,
    team: Team,
}

impl From<ParallelAnytimeBeam> for Settings<Threads> {
    fn from(engine: ParallelAnytimeBeam) -> Self {
        Self {
            sharing: Threads { count: threads::wanted(engine.threads), team: Team::default() },
            widths: engine.widths,
        }
    }
}

impl<P, R: Relation<P> + Sync> Sharing<P, R> for Threads
where
    P: Problem<State: Send + Sync, Action: Send> + Sync,
{
    fn parts(&self, width: usize) -> usize {
        (width / LEAST_PART).clamp(1, self.count.max(1))
    }

    fn share(run: &mut AnytimeBeamRun<P, R, Self>, problem: &P, meter: &mut Meter) {
        let (count, waiting) = (run.sharing.count, run.layer.parents.len() - run.untaken);
        if count == 1
            || waiting < LEAST_SHARED
            || meter.counts.spare_expansions() < LEAST_SHARED as u64
        {
            return;
        }
        let count = count.min(waiting / PARENTS_PER_SHARE);
        run.workers.resize_with(count.max(run.workers.len()), Worker::new);
        let expansions = meter.counts.spare_expansions() / count as u64;
        let mut meters: Vec<_> = (0..count).map(|_| meter.for_thread()).collect();
        let lend = |(at, thread_meter)| meter.grant(thread_meter, expansions, count - at);
        let quotas: Vec<_> = meters.iter_mut().enumerate().map(lend).collect();

        let parts = run.next.len();
        let shared = SharedLayer::new(&run.layer, run.untaken, &mut run.next, count);
        let work = |(thread, (worker, meter)): (usize, (&mut Worker<P>, &mut Meter))| {
            // On this thread's stack they share no cache line with another's.
            let (mut own, mut own_meter) =
                (std::mem::replace(worker, Worker::new()), std::mem::take(meter));
            // The run meets the same limit when it finishes the worker's share.
            let _ = shared.work(thread, &mut own, problem, &mut own_meter);
            (*worker, *meter) = (own, own_meter);
        };
        run.workers.iter_mut().for_each(|worker| worker.children.resize_with(parts, Vec::new));
        let mut members = run.workers.iter_mut().zip(&mut meters).enumerate();
        let lead = members.next();
        run.sharing.team.with_helpers(run.sharing.count - 1, members, work, || {
            // The helpers are starting meanwhile. After a limit, the run does the rest.
            let _ = run.paths.collect_garbage(&mut meter.deadline);
            lead.map(work)
        });

        run.untaken = shared.leave_rest_to(&mut run.workers[0]);
        meters
            .iter_mut()
            .zip(&quotas)
            .for_each(|(thread_meter, quota)| meter.merge(thread_meter, quota));
    }
}
