//! The pattern tables, built in the background while the player looks at the board.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use statewalk::Limits;
use statewalk::puzzles::npuzzle::{Size, Tables};

/// Larger boards' tables take 0.7 GB, and still leave a full shuffle out of a player's reach.
const MOST_CELLS: usize = 20;

/// The tables of each size played so far.
pub struct TableCache {
    builds: HashMap<Size, Arc<Build>>,
    memory_limit: usize,
}

#[derive(Default)]
pub struct Build {
    /// Set when the build ends, to `None` if it failed.
    outcome: OnceLock<Option<Tables>>,
    percent: AtomicU8,
    cancel: Arc<AtomicBool>,
}

impl TableCache {
    pub fn new(memory_limit: usize) -> Self {
        Self { builds: HashMap::new(), memory_limit }
    }

    /// The tables for `size`, begun now if need be. Unfinished ones of other sizes are cancelled.
    pub fn prepare(&mut self, size: Size) -> Option<Arc<Build>> {
        for (_, build) in self.builds.extract_if(|&of, it| of != size && it.tables().is_none()) {
            build.cancel.store(true, Ordering::Relaxed);
        }
        if size.cells() > MOST_CELLS || !Tables::supports(size) {
            return None;
        }
        let limits = Limits::new().memory(self.spare_bytes());
        Some(self.builds.entry(size).or_insert_with(|| Build::start(size, limits)).clone())
    }

    /// What the finished tables leave of the memory limit.
    pub fn spare_bytes(&self) -> usize {
        let held = self.builds.values().filter_map(|build| build.tables()).map(Tables::bytes);
        self.memory_limit.saturating_sub(held.sum())
    }
}

impl Build {
    fn start(size: Size, limits: Limits) -> Arc<Self> {
        let build = Arc::new(Self::default());
        let shared = Arc::clone(&build);
        thread::spawn(move || {
            let progress =
                |share: f64| shared.percent.store((share * 100.0) as u8, Ordering::Relaxed);
            let limits = limits.cancel(shared.cancel.clone());
            // If they do not fit in memory, the search does without.
            shared.outcome.get_or_init(|| Tables::build(size, &limits, progress).ok());
        });
        build
    }

    pub fn tables(&self) -> Option<&Tables> {
        self.outcome.get()?.as_ref()
    }

    /// How far the build has come, until it ends.
    pub fn percent(&self) -> Option<u8> {
        self.outcome.get().is_none().then(|| self.percent.load(Ordering::Relaxed))
    }
}
