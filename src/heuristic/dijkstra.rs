//! Fills a table by Dijkstra's algorithm from the goals, one cost at a time, on all threads.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::backward::BackwardSpace;
use super::collisions::Fingerprints;
use super::database::{DEAD_END, HIGHEST};
use super::error::TableError;
use super::frontier::{Frontier, SharedBudget};
use super::table_meter::{TableMeter, reserved};
use crate::ErrorKind;
use crate::limits::{Meter, guess, is_undeclared, threads};
use crate::store::{Block, hash_state};

/// Fewer states of one cost do not repay starting a thread.
const LEAST_SHARED: usize = 512;
const BATCH: usize = 32;
/// A thread books states on the heap in groups, since that takes a lock.
const MOST_UNBOOKED: isize = 8;

pub(super) fn fill<B: BackwardSpace>(
    space: &B,
    goals: impl IntoIterator<Item = B::State>,
    table_meter: &mut TableMeter,
    progress: &mut dyn FnMut(f64),
) -> Result<Block<u8>, TableError> {
    let mut costs = table_meter.filled(DEAD_END, space.entries())?;
    let table = Table {
        space,
        costs: costs.as_atomic(),
        fingerprints: Fingerprints::new(space.entries(), table_meter)?,
        budget: SharedBudget::new(table_meter.held_bytes(), table_meter.memory_limit),
        reached: AtomicUsize::new(0),
        error: OnceLock::new(),
        is_stopped: AtomicBool::new(false),
    };
    let mut workers = reserved(threads::available())?;
    for _ in 0..threads::available() {
        workers.push(Worker::new(&table, table_meter.meter.for_thread())?);
    }
    for goal in goals {
        workers[0].meter.deadline.poll().map_err(TableError::Stopped)?;
        table.check_index(space.index(&goal), hash_state(&goal));
        workers[0].relax(goal, 0);
    }
    for cost in 0..=HIGHEST {
        table.expand_all(cost, &mut workers, progress);
    }
    drop(workers);
    table.error.into_inner().map_or(Ok(costs), Err)
}

/// What the threads share.
struct Table<'a, B> {
    space: &'a B,
    costs: &'a [AtomicU8],
    fingerprints: Fingerprints,
    budget: SharedBudget,
    reached: AtomicUsize,
    error: OnceLock<TableError>,
    is_stopped: AtomicBool,
}

impl<B: BackwardSpace> Table<'_, B> {
    fn expand_all(&self, cost: u8, workers: &mut [Worker<'_, B>], progress: &mut dyn FnMut(f64)) {
        let mut jobs = Vec::new();
        for job in workers.iter_mut().flat_map(|it| it.frontier.take(cost, &self.budget)) {
            if jobs.try_reserve(1).is_err() {
                return self.stop(TableError::Stopped(ErrorKind::MemoryLimit));
            }
            jobs.push(job);
        }
        jobs.sort_unstable_by_key(|&(range, _)| range);
        let states: usize = jobs.iter().map(|(_, states)| states.len()).sum();
        let helpers = (workers.len() - 1).min(states / LEAST_SHARED);
        workers.iter_mut().for_each(|worker| worker.is_alone = helpers == 0);
        let jobs = Mutex::new(jobs.into_iter());
        let work = |worker: &mut Worker<'_, B>, after_job: &mut dyn FnMut()| {
            let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
            while let Some((_, states)) = next_job().filter(|_| !self.is_stopped.load(Relaxed)) {
                worker.expand_all(states, cost).unwrap_or_else(|error| self.stop(error));
                after_job();
            }
        };
        let (lead, others) = workers.split_at_mut(1);
        let mut report = || progress(self.reached.load(Relaxed) as f64 / self.costs.len() as f64);
        threads::with_helpers(
            &mut others[..helpers],
            |helper| work(helper, &mut || {}),
            || work(&mut lead[0], &mut report),
        );
    }

    #[cold]
    #[inline(never)]
    fn check_index(&self, index: usize, hash: u32) {
        if index < self.costs.len() && self.fingerprints.sample.has(index) {
            self.fingerprints.check(index, hash).unwrap_or_else(|error| self.stop(error));
        }
    }

    #[cold]
    fn stop(&self, error: TableError) {
        self.error.get_or_init(|| error);
        self.is_stopped.store(true, Relaxed);
    }
}

struct Worker<'a, B: BackwardSpace> {
    table: &'a Table<'a, B>,
    meter: Meter,
    frontier: Frontier<B::State>,
    /// The cost of the states in hand.
    cost: Option<u8>,
    /// States of that cost, which steps that cost nothing add to.
    in_hand: Vec<B::State>,
    reached: usize,
    is_alone: bool,
    /// The change in states of undeclared size that the budget has yet to learn.
    unbooked: isize,
}

impl<'a, B: BackwardSpace> Worker<'a, B> {
    fn new(table: &'a Table<'a, B>, meter: Meter) -> Result<Self, TableError> {
        let frontier = Frontier::new(table.costs.len())?;
        Ok(Self {
            table,
            meter,
            frontier,
            cost: None,
            in_hand: Vec::new(),
            reached: 0,
            is_alone: true,
            unbooked: 0,
        })
    }

    fn expand_all(&mut self, states: Vec<B::State>, cost: u8) -> Result<(), TableError> {
        let Table { space, costs, ref budget, ref is_stopped, .. } = *self.table;
        let sample = self.table.fingerprints.sample;
        (self.in_hand, self.cost) = (states, Some(cost));
        // A predecessor is kept or overwritten without a branch, so that the loads overlap.
        let (mut cheaper, mut count) = ([const { None }; BATCH], 0);
        while !is_stopped.load(Relaxed) {
            let Some(state) = self.in_hand.pop() else {
                if count == 0 {
                    break;
                }
                self.relax_all(&mut cheaper[..std::mem::take(&mut count)]);
                continue;
            };
            self.meter.deadline.poll().map_err(TableError::Stopped)?;
            if costs.get(space.index(&state)).is_some_and(|entry| entry.load(Relaxed) == cost) {
                space.predecessors(
                    &state,
                    #[inline(always)]
                    |earlier, step| {
                        let total = step.saturating_add(cost.into()).min(HIGHEST.into()) as u8;
                        let index = space.index(&earlier);
                        if sample.has(index) {
                            self.table.check_index(index, hash_state(&earlier));
                        }
                        let entry = costs.get(index);
                        cheaper[count % BATCH] = Some((earlier, total));
                        count += usize::from(entry.is_none_or(|entry| total < entry.load(Relaxed)));
                        if count == BATCH {
                            self.relax_all(&mut cheaper[..std::mem::take(&mut count)]);
                        }
                    },
                )?;
            }
            budget.release(space.heap_bytes(&state));
            self.count_if_undeclared(&state, -1);
        }
        budget.free(std::mem::take(&mut self.in_hand));
        self.table.reached.fetch_add(std::mem::take(&mut self.reached), Relaxed);
        Ok(())
    }

    #[inline(always)]
    fn count_if_undeclared(&mut self, state: &B::State, change: isize) {
        if is_undeclared::<B::State>(self.table.space.heap_bytes(state)) {
            self.unbooked += change;
            if self.unbooked.abs() >= MOST_UNBOOKED {
                let change = std::mem::take(&mut self.unbooked);
                let booked = self.table.budget.count_undeclared(change, guess(state));
                booked.unwrap_or_else(|error| self.table.stop(error));
            }
        }
    }

    #[inline(never)]
    fn relax_all(&mut self, batch: &mut [Option<(B::State, u8)>]) {
        batch.iter_mut().filter_map(Option::take).for_each(|(state, cost)| self.relax(state, cost));
    }

    #[inline(always)]
    fn relax(&mut self, state: B::State, cost: u8) {
        let (costs, index) = (self.table.costs, self.table.space.index(&state));
        match costs.get(index) {
            Some(entry) if cost < entry.load(Relaxed) => self.improve(entry, state, index, cost),
            Some(_) => {}
            None => self.table.stop(TableError::index_out_of_range(index, costs.len())),
        }
    }

    #[inline(always)]
    fn improve(&mut self, entry: &AtomicU8, state: B::State, index: usize, cost: u8) {
        let before = if self.is_alone {
            // A locked instruction would hold up the loads that follow.
            let before = entry.load(Relaxed);
            entry.store(cost, Relaxed);
            before
        } else {
            entry.fetch_min(cost, Relaxed)
        };
        if before <= cost {
            return;
        }
        self.reached += usize::from(before == DEAD_END);
        self.count_if_undeclared(&state, 1);
        let Table { space, budget, .. } = self.table;
        let queued = budget.claim(space.heap_bytes(&state)).and_then(|()| match self.cost {
            Some(in_hand) if in_hand == cost => budget.push(&mut self.in_hand, state),
            _ => self.frontier.push(state, index, cost, budget),
        });
        queued.unwrap_or_else(|error| self.table.stop(error));
    }
}
