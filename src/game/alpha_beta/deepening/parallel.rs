//! Several threads on one iteration, by simplified ABDADA.
//!
//! Each searches the whole tree, with one table between them. It puts off a move that another is
//! searching, and by the time it comes back, the table mostly has the answer.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::iteration::{Iteration, Searched};
use super::ordering::CutOffs;
use super::transpositions::Transpositions;
use crate::game::Game;
use crate::game::alpha_beta::levels::Level;
use crate::game::alpha_beta::stop::Stop;
use crate::game::alpha_beta::table::{Entry, Table};
use crate::limits::Meter;
use crate::limits::threads;

/// The shared table is this many tables, each behind a lock.
pub(in super::super) const SHARDS: usize = 64;
const BUSY_SLOTS: usize = 1 << 10;

/// Aligned so that two locks never share a cache line.
#[repr(align(128))]
struct Shard<'a, S>(Mutex<&'a mut Table<S>>);

struct Shared<'a, S> {
    shards: Vec<Shard<'a, S>>,
    /// The keys of the positions being searched. A collision only changes the order of moves.
    busy: Vec<AtomicU32>,
    is_finished: AtomicBool,
}

impl<'a, S> Shared<'a, S> {
    /// The tables use a key's low bits.
    fn shard(&self, key: u32) -> MutexGuard<'_, &'a mut Table<S>> {
        let shard = &self.shards[(key >> (u32::BITS - SHARDS.ilog2())) as usize];
        shard.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn busy(&self, key: u32) -> &AtomicU32 {
        &self.busy[key as usize % BUSY_SLOTS]
    }
}

impl<G: Game> Transpositions<G> for &Shared<'_, G::State> {
    const IS_SHARED: bool = true;

    fn get(&self, key: u32, state: &G::State, depth: u16) -> Option<Entry> {
        Table::get(&self.shard(key), key, state, depth)
    }

    fn put(&mut self, game: &G, key: u32, state: G::State, entry: Entry, meter: &mut Meter) {
        Table::put(&mut self.shard(key), game, key, state, entry, meter);
    }

    fn raise_level(&mut self, key: u32, least: Level, meter: &mut Meter) -> Level {
        Table::raise_level(&mut self.shard(key), key, least, meter)
    }

    fn begin(&mut self, key: u32) -> Result<(), Stop> {
        self.busy(key).store(key, Relaxed);
        if self.is_finished.load(Relaxed) { Err(Stop::Paused) } else { Ok(()) }
    }

    fn end(&mut self, key: u32) {
        self.busy(key).store(0, Relaxed);
    }

    fn is_busy(&self, key: u32) -> bool {
        self.busy(key).load(Relaxed) == key
    }
}

/// Stops the other threads when one ends, even by a panic.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Returns the result of the first of `count` threads to finish. There are [`SHARDS`] `tables`.
pub(in super::super) fn run_on_threads<G>(
    iteration: &Iteration<'_, G>,
    count: usize,
    tables: &mut [Table<G::State>],
    cut_offs: &mut CutOffs<G::Action>,
    meter: &mut Meter,
) -> Searched<G::Action>
where
    G: Game<State: Send + Sync, Action: Send + Sync> + Sync,
{
    let shared = Shared {
        shards: tables.iter_mut().map(|table| Shard(Mutex::new(table))).collect(),
        busy: (0..BUSY_SLOTS).map(|_| AtomicU32::new(0)).collect(),
        is_finished: AtomicBool::new(false),
    };
    let count = if iteration.is_long { threads::wanted(count) } else { 1 };
    let mut copies = vec![cut_offs.clone(); count - 1];
    let workers = std::iter::once(cut_offs).chain(&mut copies).collect();
    let results = meter.split_among(workers, |cut_offs, meter| {
        let _finish = Finish(&shared.is_finished);
        iteration.run(&shared, cut_offs, meter)
    });
    if let Err(fault) = meter.faults.check() {
        return (Err(fault.into()), Vec::new());
    }
    let precedence =
        |(score, _): &Searched<G::Action>| (score.is_err(), *score == Err(Stop::Paused));
    results.into_iter().min_by_key(precedence).expect("one thread or more")
}
