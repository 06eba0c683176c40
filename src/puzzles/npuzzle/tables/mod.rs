//! Additive pattern databases: each tile belongs to one table, which counts only its tiles' moves.

mod combinatorics;
mod frame;
mod partition;
mod pattern;
mod problem;
mod ranking;
mod shift;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::Size;
use crate::Limits;
use crate::heuristic::{PatternDatabase, TableBuilder, TableError};
use partition::Partition;
use pattern::Pattern;
use ranking::Ranking;

pub use problem::{Indexed, TablePuzzle};

const MOST_CELLS: usize = 25;
/// Tables of this size are built in about a second.
const QUICK_BYTES: usize = 80 << 20;
/// Larger ones take minutes to build, and gain little.
const MOST_BYTES: usize = 2 << 30;

/// Pattern databases for boards of one size, and every goal. Clones share the memory.
///
/// Each constructor works on all cores, keeps to the time, memory and cancel of its `limits`, and
/// calls `progress` on the calling thread with the share done, from 0 to 1.
///
/// ```
/// use statewalk::puzzles::npuzzle::{Board, Goal, Solver, Tables};
/// use statewalk::{IdaStar, Limits};
///
/// let board: Board = "8 6 7 / 2 5 4 / 3 _ 1".parse()?;
/// let tables = Tables::build(board.size(), &Limits::new(), |_share| {})?;
/// let mut solver = Solver::with_tables(&board, Goal::BlankLast, &tables, IdaStar::new())?;
/// assert_eq!(solver.solve_within(&Limits::new())?.map(|moves| moves.len()), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tables {
    partition: Partition,
    tables: Arc<[Table]>,
}

struct Table {
    ranking: Ranking,
    costs: PatternDatabase,
}

impl Tables {
    /// Tells whether there are tables for `size`: up to 25 cells, and at least 2 each way.
    #[must_use]
    pub fn supports(size: Size) -> bool {
        size.cells() <= MOST_CELLS && !size.is_line()
    }

    /// Builds the largest tables that take about a second. Boards of over 22 cells have none so
    /// small; theirs take several seconds and up to 0.75 GB.
    ///
    /// # Errors
    ///
    /// [`TableError::Unsupported`] unless [`supports`](Self::supports) holds,
    /// [`TableError::TooLarge`] if even the smallest tables exceed the memory limit, and
    /// [`TableError::Stopped`] at the time limit or a cancel.
    pub fn build(
        size: Size,
        limits: &Limits,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, TableError> {
        Self::obtain(size, QUICK_BYTES, None, limits, &mut progress)
    }

    /// Builds the largest tables that the memory limit allows: at best 7-8 for the 15-puzzle and
    /// 6-6-6-6 for the 24-puzzle.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_largest(
        size: Size,
        limits: &Limits,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, TableError> {
        Self::obtain(size, MOST_BYTES, None, limits, &mut progress)
    }

    /// Loads the largest tables that the memory limit allows from `directory`. Any that is
    /// missing, damaged or built for something else is built and stored there.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build), and [`TableError::Io`] if a file cannot be read or written.
    pub fn open(
        directory: impl AsRef<Path>,
        size: Size,
        limits: &Limits,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, TableError> {
        Self::obtain(size, MOST_BYTES, Some(directory.as_ref()), limits, &mut progress)
    }

    /// The size of the boards that they serve.
    #[must_use]
    pub fn size(&self) -> Size {
        self.partition.size
    }

    /// The memory that they hold. A search's memory limit does not count it.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.partition.bytes()
    }

    #[inline]
    fn obtain(
        size: Size,
        most_bytes: usize,
        directory: Option<&Path>,
        limits: &Limits,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, TableError> {
        let mut builder = TableBuilder::new(limits);
        let partition = choose(size, most_bytes, directory, builder.spare_bytes())?;
        if let Some(directory) = directory {
            fs::create_dir_all(directory)
                .map_err(|source| TableError::Io { path: directory.into(), source })?;
        }
        let total: usize = partition.groups.iter().map(|group| partition.entries(group)).sum();
        let (mut tables, mut done, mut shown) = (Vec::new(), 0, 0.0_f64);
        for group in &partition.groups {
            let entries = partition.entries(group);
            // A table that turns out damaged starts again, but the share shown never falls.
            let mut progress = |share: f64| {
                shown = shown.max((done as f64 + share * entries as f64) / total as f64);
                progress(shown);
            };
            tables.push(Table::obtain(&partition, group, directory, &mut builder, &mut progress)?);
            done += entries;
        }
        Ok(Self { partition, tables: tables.into() })
    }
}

/// The largest partition within `most_bytes` that fits `limit`, or else the smallest if that fits.
#[inline]
fn choose(
    size: Size,
    most_bytes: usize,
    directory: Option<&Path>,
    limit: usize,
) -> Result<Partition, TableError> {
    if !Tables::supports(size) {
        return Err(TableError::Unsupported(format!(
            "there are no pattern tables for a {size} board; it may have at most {MOST_CELLS} \
             cells, and needs two rows and two columns"
        )));
    }
    let needed = |partition: &Partition| {
        let is_stored = |group: &Vec<u8>| {
            directory.is_some_and(|directory| file(directory, partition, group).is_file())
        };
        match partition.groups.iter().all(is_stored) {
            true => partition.bytes(),
            false => partition.bytes_to_build(),
        }
    };
    let mut all = Partition::all(size);
    let fitting = all.iter().position(|it| it.bytes() <= most_bytes && needed(it) <= limit);
    let partition = all.swap_remove(fitting.unwrap_or(all.len() - 1));
    match needed(&partition) {
        needed if needed > limit => Err(TableError::TooLarge { needed, limit }),
        _ => Ok(partition),
    }
}

fn file(directory: &Path, partition: &Partition, group: &[u8]) -> PathBuf {
    directory.join(partition.label(group) + ".pdb")
}

impl Table {
    #[inline]
    fn obtain(
        partition: &Partition,
        group: &[u8],
        directory: Option<&Path>,
        builder: &mut TableBuilder,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, TableError> {
        let (ranking, label) =
            (Ranking::new(group.len(), partition.size.width()), partition.label(group));
        let path = directory.map(|directory| file(directory, partition, group));
        if let Some(path) = &path {
            match builder.load(path, &label, partition.entries(group), &mut *progress) {
                Err(TableError::BadFile { .. }) => {}
                Err(TableError::Io { source, .. }) if source.kind() == io::ErrorKind::NotFound => {}
                loaded => return Ok(Self { ranking, costs: loaded? }),
            }
        }
        let pattern = Pattern::new(partition.size, group, &ranking);
        let costs = builder.build_factored(&pattern, progress)?;
        if let Some(path) = &path {
            costs.save(path, &label)?;
        }
        Ok(Self { ranking, costs })
    }
}

/// The number of tiles in each table, such as `7-8`.
impl fmt::Display for Tables {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.partition.groups.iter().rev().map(|group| group.len().to_string());
        f.pad(&counts.collect::<Vec<_>>().join("-"))
    }
}

impl fmt::Debug for Tables {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("partition", &self.partition).finish_non_exhaustive()
    }
}
