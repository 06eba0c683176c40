//! A layer while threads expand it, as in hash-distributed beam search (Kuroiwa and Beck 2024).
//!
//! Each part of the next layer has an owner, so that it stays in one core's cache. The other threads
//! post their children to it, and work on it themselves only if the owner falls behind.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::worker::{Layer, Worker};
use crate::engine::next_layer::{ChildOf, NextLayer};
use crate::engine::relation::Relation;
use crate::limits::Meter;
use crate::{ErrorKind, Problem};

pub(super) const PARENTS_PER_SHARE: usize = 32;
/// A thread passes on its children when it has this many, even in the middle of a share.
const MOST_KEPT: usize = 512;
/// An owner with this many children in its inbox has fallen behind, or has not started.
const MOST_POSTED: usize = 2048;
/// A thread that has stopped at a goal or a limit is waited for only so often.
const MOST_WAITS: usize = 512;

pub(super) struct SharedLayer<'a, P: Problem, R> {
    layer: &'a Layer<P, R>,
    /// The first parent that no thread has taken.
    untaken: AtomicUsize,
    /// The threads that have started, and have not yet run out of parents.
    expanding: AtomicUsize,
    parts: Vec<Part<'a, P, R>>,
    threads: usize,
}

#[repr(align(128))]
struct Part<'a, P: Problem, R> {
    next: Mutex<&'a mut NextLayer<P, R>>,
    inbox: Mutex<Vec<ChildOf<P>>>,
}

impl<'a, P: Problem, R: Relation<P>> SharedLayer<'a, P, R> {
    pub(super) fn new(
        layer: &'a Layer<P, R>,
        untaken: usize,
        next: &'a mut [NextLayer<P, R>],
        threads: usize,
    ) -> Self {
        let part = |next| Part { next: Mutex::new(next), inbox: Mutex::default() };
        let parts = next.iter_mut().map(part).collect();
        Self { layer, untaken: untaken.into(), expanding: 0.into(), parts, threads }
    }

    /// Takes share after share, until none is left, a limit is met or there is a goal to report.
    pub(super) fn work(
        &self,
        thread: usize,
        worker: &mut Worker<P>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        let parents = self.layer.parents.len();
        self.expanding.fetch_add(1, Relaxed);
        while worker.goal.is_none() {
            if worker.share.is_empty() {
                let first = self.untaken.fetch_add(PARENTS_PER_SHARE, Relaxed).min(parents);
                worker.share = first..(first + PARENTS_PER_SHARE).min(parents);
            }
            let is_last = worker.share.is_empty();
            while !worker.share.is_empty()
                && worker.goal.is_none()
                && worker.children.iter().all(|children| children.len() < MOST_KEPT)
            {
                worker.expand_next(problem, self.layer, meter)?;
            }
            self.pass_on_children(thread, worker, problem, meter)?;
            if is_last {
                return self.select_own_parts(thread, worker, problem, meter);
            }
        }
        Ok(())
    }

    /// Waits briefly for the last children of the other threads, and trims this thread's parts. What
    /// comes later is left to the run.
    fn select_own_parts(
        &self,
        thread: usize,
        worker: &mut Worker<P>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        self.expanding.fetch_sub(1, Relaxed);
        for _ in (0..MOST_WAITS).take_while(|_| self.expanding.load(Relaxed) > 0) {
            std::thread::yield_now();
        }
        self.pass_on_children(thread, worker, problem, meter)?;
        for part in self.parts.iter().skip(thread).step_by(self.threads) {
            lock(&part.next)?.select(problem, meter);
        }
        Ok(())
    }

    fn pass_on_children(
        &self,
        thread: usize,
        worker: &mut Worker<P>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        // Its own part comes last, so that the other owners need not wait for their children.
        for at in (1..=self.parts.len()).map(|step| (thread + step) % self.parts.len()) {
            let (part, children) = (&self.parts[at], &mut worker.children[at]);
            let mut inbox = lock(&part.inbox)?;
            if at % self.threads != thread && inbox.len() < MOST_POSTED {
                inbox.append(children);
                continue;
            }
            children.append(&mut inbox);
            drop(inbox);
            worker.offer_children(at, &mut **lock(&part.next)?, problem, self.layer, meter)?;
        }
        Ok(())
    }

    /// Gives `worker` the children that are still posted, and returns the first untaken parent.
    pub(super) fn leave_rest_to(self, worker: &mut Worker<P>) -> usize {
        for (part, children) in self.parts.into_iter().zip(&mut worker.children) {
            children.extend(part.inbox.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
        self.untaken.into_inner().min(self.layer.parents.len())
    }
}

/// After a panic on another thread, which will reach the caller, this one only has to stop.
fn lock<T>(mutex: &Mutex<T>) -> Result<MutexGuard<'_, T>, ErrorKind> {
    mutex.lock().map_err(|_| ErrorKind::Problem)
}
