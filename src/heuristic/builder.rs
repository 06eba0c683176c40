//! Builds, loads and saves tables, under one set of limits.

use std::hash::Hash;
use std::path::Path;

use super::abstraction::{Abstraction, Factored};
use super::backward::Closures;
use super::compact::{self, CompactDatabase};
use super::database::PatternDatabase;
use super::error::TableError;
use super::file::Layout;
use super::table_meter::{CHUNK_BYTES, TableMeter};
use super::{dijkstra, factored, file};
use crate::Limits;
use crate::store::Block;

/// Builds and loads tables, on all cores with the feature `parallel`.
///
/// Time counts from [`new`](Self::new), and memory is every table returned so far plus the work
/// in hand. A limit on expansions does not apply. Each `progress` is called on the calling thread
/// with the share done, which rises to 1.
#[derive(Debug)]
pub struct TableBuilder {
    table_meter: TableMeter,
}

impl TableBuilder {
    /// Returns a builder that keeps to `limits`.
    #[must_use]
    pub fn new(limits: &Limits) -> Self {
        Self { table_meter: TableMeter::new(limits) }
    }

    /// Returns the memory that the limit still allows.
    #[must_use]
    pub fn spare_bytes(&self) -> usize {
        self.table_meter.spare_bytes()
    }

    /// Builds the table of `abstraction`. It takes a byte for each entry, and meanwhile holds the
    /// states that wait to be expanded.
    ///
    /// # Errors
    ///
    /// [`TableError::TooLarge`] or [`TableError::Stopped`] at a limit. [`TableError::Invalid`] for
    /// an index out of range, a negative cost or a call of [`Sink::fail`](crate::Sink::fail), and
    /// for two states with one index. A debug build watches every index for that, as far as a
    /// sixteenth of the spare memory allows. A release build watches a sample of a large table.
    pub fn build(
        &mut self,
        abstraction: &impl Abstraction,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        self.make(&mut progress, |table_meter, progress| {
            dijkstra::fill(abstraction, abstraction.goals(), table_meter, progress)
        })
    }

    /// Like [`build`](Self::build), for a smaller problem given by closures. `predecessors` lists
    /// the states one step before a state, each with that step's cost, and `index` gives each state
    /// its own number below `entries`.
    ///
    /// ```
    /// use statewalk::Limits;
    /// use statewalk::heuristic::TableBuilder;
    ///
    /// // One wheel of a combination lock.
    /// let turns = |digit: &usize| [((digit + 1) % 10, 1), ((digit + 9) % 10, 1)];
    /// let mut builder = TableBuilder::new(&Limits::new());
    /// let table = builder.build_from_fn(10, [0], turns, |&digit| digit, |_share_done| {})?;
    /// assert_eq!(table.as_bytes(), [0, 1, 2, 3, 4, 5, 4, 3, 2, 1]);
    /// # Ok::<(), statewalk::heuristic::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_from_fn<S: Hash + Send, I: IntoIterator<Item = (S, u32)>>(
        &mut self,
        entries: usize,
        goals: impl IntoIterator<Item = S>,
        predecessors: impl Fn(&S) -> I + Sync,
        index: impl Fn(&S) -> usize + Sync,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        let space = Closures { entries, predecessors, index, state: std::marker::PhantomData };
        self.make(&mut progress, |table_meter, progress| {
            dijkstra::fill(&space, goals, table_meter, progress)
        })
    }

    /// Builds the table of an abstraction in two coordinates. It takes a byte for each entry, and
    /// meanwhile three bits for each column of each state, and the steps between the states.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build), but states may share a row. A cost other than 1 or a column out
    /// of range is invalid too.
    pub fn build_factored(
        &mut self,
        abstraction: &impl Factored,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        self.make(&mut progress, |table_meter, progress| {
            factored::fill(abstraction, table_meter, progress)
        })
    }

    /// Loads a table of `entries` entries that was [saved](PatternDatabase::save) with `label`.
    ///
    /// # Errors
    ///
    /// [`TableError::BadFile`] if the file holds anything else, [`TableError::Io`] if it cannot be
    /// read, and [`TableError::TooLarge`] or [`TableError::Stopped`] at a limit.
    pub fn load(
        &mut self,
        path: impl AsRef<Path>,
        label: &str,
        entries: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, TableError> {
        self.make(&mut progress, |table_meter, progress| {
            file::read(path.as_ref(), label, entries, Layout::Bytes, table_meter, progress)
        })
    }

    /// Halves the memory of a table that this builder has returned.
    ///
    /// # Errors
    ///
    /// [`TableError::TooLarge`] unless both forms fit for a moment, or [`TableError::Stopped`].
    #[inline]
    pub fn compact(&mut self, table: PatternDatabase) -> Result<CompactDatabase, TableError> {
        let entries = table.costs.len();
        let packed = self.keeping(|table_meter| {
            let mut pairs = table_meter.allocate(entries.div_ceil(2))?;
            for chunk in table.costs.chunks(CHUNK_BYTES) {
                table_meter.poll()?;
                compact::append(&mut pairs, chunk);
            }
            Ok(pairs)
        });
        self.table_meter.release(table.costs.bytes());
        Ok(CompactDatabase { pairs: packed?, entries })
    }

    /// Like [`load`](Self::load), in four bits an entry. The file may have been saved in either
    /// form.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn load_compact(
        &mut self,
        path: impl AsRef<Path>,
        label: &str,
        entries: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<CompactDatabase, TableError> {
        let pairs = self.keeping(|table_meter| {
            file::read(path.as_ref(), label, entries, Layout::Nibbles, table_meter, &mut progress)
        })?;
        progress(1.0);
        Ok(CompactDatabase { pairs, entries })
    }

    fn make(
        &mut self,
        progress: &mut dyn FnMut(f64),
        fill: impl FnOnce(&mut TableMeter, &mut dyn FnMut(f64)) -> Result<Block<u8>, TableError>,
    ) -> Result<PatternDatabase, TableError> {
        let costs = self.keeping(|table_meter| fill(table_meter, progress))?;
        progress(1.0);
        Ok(PatternDatabase { costs })
    }

    /// Of all that `fill` books, only the table that it returns stays booked.
    fn keeping(
        &mut self,
        fill: impl FnOnce(&mut TableMeter) -> Result<Block<u8>, TableError>,
    ) -> Result<Block<u8>, TableError> {
        let held = self.table_meter.held_bytes();
        let table = fill(&mut self.table_meter);
        self.table_meter.meter.memory.release_down_to(held);
        table.inspect(|table| self.table_meter.meter.memory.charge(table.bytes()))
    }
}

impl PatternDatabase {
    /// Writes the table to `path`, which afterwards holds either all of it or what it held before.
    ///
    /// `label` says what the table was built for, and [`TableBuilder::load`] insists on it. Put in
    /// it all that the entries depend on, such as the size, the pattern and a version of the index.
    ///
    /// # Errors
    ///
    /// [`TableError::Io`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>, label: &str) -> Result<(), TableError> {
        file::write(path.as_ref(), label, self.costs.len(), Layout::Bytes, &self.costs)
    }
}

impl CompactDatabase {
    /// Like [`PatternDatabase::save`], for [`TableBuilder::load_compact`].
    ///
    /// # Errors
    ///
    /// [`TableError::Io`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>, label: &str) -> Result<(), TableError> {
        file::write(path.as_ref(), label, self.entries, Layout::Nibbles, &self.pairs)
    }
}
