//! Expands a layer on many threads. The next layer is split by hash, with a lock for each part.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::next_layer::NextLayer;
use super::run::{AnytimeBeamRun, Sharing};
use super::worker::{Layer, Worker};
use crate::engine::relation::{ByEquality, Relation};
use crate::engine::run::{KeepsBest, Setup, Start};
use crate::meter::Meter;
use crate::{Engine, ErrorKind, Problem, threads};

/// Fewer parents do not repay starting a thread.
const LEAST_SHARED: usize = 256;
/// A part of fewer states would choose them too unevenly.
const LEAST_PART: usize = 128;
const PARENTS_PER_SHARE: usize = 32;
/// A thread takes a lock for this many children if it is free, and waits for it for this many.
const FEWEST_OFFERED: usize = 64;
const MOST_WAITING: usize = 512;

/// [`AnytimeBeam`](crate::AnytimeBeam) on many threads, with the same least cost and the same
/// limits.
///
/// The solutions on the way, and the counts in the statistics, vary from run to run. A panic in the
/// problem's code reaches the caller.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ParallelAnytimeBeam {
    threads: usize,
}

impl ParallelAnytimeBeam {
    /// Returns the engine, with as many threads as the current rayon pool has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many threads work at once. Zero means as many as the current rayon pool has.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }
}

impl<P: Problem<State: Send + Sync, Action: Send> + Sync> Engine<P> for ParallelAnytimeBeam {}
impl KeepsBest for ParallelAnytimeBeam {}

impl<P: Problem<State: Send + Sync, Action: Send> + Sync> Start<P> for ParallelAnytimeBeam {
    type Run = AnytimeBeamRun<P, ByEquality, Threads>;

    fn start(&self, setup: Setup<'_, P>) -> Self::Run {
        AnytimeBeamRun::new(*self, setup)
    }
}

pub struct Threads {
    count: usize,
    /// Still set after a panic, which has lost a part of the layer.
    is_working: bool,
}

impl From<ParallelAnytimeBeam> for Threads {
    fn from(engine: ParallelAnytimeBeam) -> Self {
        Self { count: threads::wanted(engine.threads), is_working: false }
    }
}

impl<P, R: Relation<P> + Sync> Sharing<P, R> for Threads
where
    P: Problem<State: Send + Sync, Action: Send> + Sync,
{
    fn parts(&self, width: usize) -> usize {
        (width / LEAST_PART).clamp(1, if self.count > 1 { 2 * self.count } else { 1 })
    }

    fn share(run: &mut AnytimeBeamRun<P, R, Self>, problem: &P, meter: &mut Meter) {
        let (count, waiting) = (run.sharing.count, run.layer.parents.len() - run.untaken);
        if run.sharing.is_working {
            return meter.fail("an earlier call panicked, and lost a part of the search".into());
        }
        if count == 1 || waiting < LEAST_SHARED || meter.spare_expansions() < LEAST_SHARED as u64 {
            return;
        }
        let count = count.min(waiting / PARENTS_PER_SHARE);
        run.workers.resize_with(count.max(run.workers.len()), Worker::new);
        let expansions = meter.spare_expansions() / count as u64;
        let mut meters: Vec<_> = (0..count).map(|_| meter.for_thread()).collect();
        let lend = |(at, thread_meter)| meter.grant(thread_meter, expansions, count - at);
        let quotas: Vec<_> = meters.iter_mut().enumerate().map(lend).collect();

        let untaken = AtomicUsize::new(run.untaken);
        let parts: Vec<_> = run.next.iter_mut().map(|next| Part(Mutex::new(next))).collect();
        let work = |(worker, meter): (&mut Worker<P>, &mut Meter)| {
            // On this thread's stack they share no cache line with another's.
            let (mut own, mut own_meter) =
                (std::mem::replace(worker, Worker::new()), std::mem::take(meter));
            own.children.resize_with(parts.len(), Vec::new);
            // The run meets the same limit when it finishes the worker's share.
            let _ = work(&mut own, &untaken, &parts, problem, &run.layer, &mut own_meter);
            (*worker, *meter) = (own, own_meter);
        };
        let mut team = run.workers.iter_mut().zip(&mut meters);
        let lead = team.next();
        run.sharing.is_working = true;
        threads::with_helpers(team, work, || lead.map(work));
        run.sharing.is_working = false;

        run.untaken = untaken.into_inner().min(run.layer.parents.len());
        run.workers
            .iter_mut()
            .for_each(|worker| worker.children.resize_with(parts.len(), Vec::new));
        meters
            .iter_mut()
            .zip(&quotas)
            .for_each(|(thread_meter, quota)| meter.merge(thread_meter, quota));
    }
}

#[repr(align(128))]
struct Part<'a, P: Problem, R>(Mutex<&'a mut NextLayer<P, R>>);

/// Takes share after share, until none is left, a limit is met or there is a goal to report.
fn work<P: Problem, R: Relation<P>>(
    worker: &mut Worker<P>,
    untaken: &AtomicUsize,
    parts: &[Part<'_, P, R>],
    problem: &P,
    layer: &Layer<P, R>,
    meter: &mut Meter,
) -> Result<(), ErrorKind> {
    loop {
        let first = untaken.fetch_add(PARENTS_PER_SHARE, Relaxed).min(layer.parents.len());
        worker.share = first..(first + PARENTS_PER_SHARE).min(layer.parents.len());
        let is_last = worker.share.is_empty();
        loop {
            for (at, Part(part)) in parts.iter().enumerate() {
                let next = match worker.children[at].len() {
                    0 => None,
                    waiting if is_last || waiting >= MOST_WAITING => {
                        Some(part.lock().map_err(|_| ErrorKind::Problem)?)
                    }
                    FEWEST_OFFERED.. => part.try_lock().ok(),
                    _ => None,
                };
                if let Some(mut next) = next {
                    worker.offer_children(at, &mut next, problem, layer, meter)?;
                }
            }
            if is_last || worker.goal.is_some() {
                return Ok(());
            }
            if worker.share.is_empty() {
                break;
            }
            worker.expand_next(problem, layer, meter)?;
        }
    }
}
