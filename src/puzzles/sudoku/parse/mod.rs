//! Reads grids from text, working out the layout.

mod line;

use std::cell::LazyCell;
use std::str::FromStr;

use super::{Grid, GridError};
use crate::puzzles::text::plain;
use line::Line;

/// One puzzle of a text, or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, from 1.
    pub line: usize,
    /// The puzzle.
    pub grid: Result<Grid, GridError>,
}

/// Reads every puzzle of `text`, each on one line or as rows, plain, drawn or comma-separated.
///
/// Titles, `#` comments and ratings are skipped. A bad puzzle does not stop the others, and a text
/// with none gives one entry, [`GridError::Empty`].
#[must_use]
#[inline]
pub fn read_grids(text: &str) -> Vec<Entry> {
    let text = plain(text);
    let mut entries = read(&text, false);
    if entries.is_empty() {
        entries = read(&text, true);
    }
    if entries.is_empty() {
        entries.push(Entry { line: 1, grid: Err(GridError::Empty) });
    }
    entries
}

/// Rows of nothing but delimiters make a puzzle of their own only if it `keeps_bare_rows`.
#[inline]
fn read(text: &str, keeps_bare_rows: bool) -> Vec<Entry> {
    let mut reader = Reader { keeps_bare_rows, ..Reader::default() };
    let is_sdk = LazyCell::new(|| text.lines().filter_map(section).any(is_puzzle_section));
    let mut is_skipping = false;
    for (number, text) in (1..).zip(text.lines()) {
        if let Some(name) = section(text).filter(|_| *is_sdk) {
            is_skipping = !is_puzzle_section(name);
        }
        let is_bare = text.chars().all(|symbol| symbol.is_whitespace() || ",;\"".contains(symbol));
        match if is_skipping { Line::Title } else { line::classify(number, text) } {
            Line::Decoration => {}
            Line::Empty => reader.gap(),
            Line::Title => reader.close(),
            Line::Row(cells) => reader.rows.push(Row { line: number, cells, is_bare }),
            Line::Whole(_) if is_bare && !keeps_bare_rows => {}
            Line::Whole(cells) => {
                reader.close();
                reader.add(number, cells);
            }
        }
    }
    reader.close();
    reader.entries
}

/// The name in a line such as `[State]`.
#[inline]
fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    name.chars().all(char::is_alphabetic).then_some(name).filter(|name| name.len() > 4)
}

/// The other sections of a `.sdk` file hold the player's progress.
#[inline]
fn is_puzzle_section(name: &str) -> bool {
    name.eq_ignore_ascii_case("puzzle")
}

impl FromStr for Grid {
    type Err = GridError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, GridError> {
        let grids = read_grids(text).into_iter().map(|entry| entry.grid);
        let grids: Vec<Self> = grids.collect::<Result<_, _>>()?;
        let [grid] = <[Self; 1]>::try_from(grids)
            .map_err(|all| GridError::SeveralGrids { found: all.len() })?;
        Ok(grid)
    }
}

struct Row {
    line: usize,
    cells: Result<Vec<u8>, GridError>,
    /// Whether it has only delimiters, as an empty row of a spreadsheet.
    is_bare: bool,
}

impl Row {
    #[inline]
    fn is_empty(&self) -> bool {
        self.cells.as_ref().is_ok_and(|cells| cells.iter().all(|&digit| digit == 0))
    }
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    /// Rows that are not yet part of an entry.
    rows: Vec<Row>,
    rows_before_gap: usize,
    keeps_bare_rows: bool,
}

impl Reader {
    #[inline]
    fn add(&mut self, line: usize, cells: Result<Vec<u8>, GridError>) {
        self.entries.push(Entry { line, grid: cells.and_then(|cells| Grid::new(&cells)) });
    }

    #[inline]
    fn side(&self) -> Option<usize> {
        self.rows.iter().take(16).find_map(|row| row.cells.as_ref().ok().map(Vec::len))
    }

    /// An empty line may part the rows or bands of one grid, so it ends only a longer block.
    #[inline]
    fn gap(&mut self) {
        let side = self.side().unwrap_or(1);
        if self.rows.len() >= side || self.rows.len() - self.rows_before_gap > side.isqrt() {
            self.close();
        }
        self.rows_before_gap = self.rows.len();
    }

    #[inline]
    fn close(&mut self) {
        if !self.keeps_bare_rows {
            let width = |row: &Row| row.cells.as_ref().ok().map(Vec::len);
            let side = self.rows.iter().filter(|row| !row.is_bare).find_map(width);
            self.rows.retain(|row| !row.is_bare || width(row) == side);
        }
        let side = self.side();
        let mut rows = std::mem::take(&mut self.rows);
        self.rows_before_gap = 0;
        let Some(side) = side.filter(|&side| side != 16 || !are_small_grids(&rows)) else {
            return rows
                .into_iter()
                .filter(|row| !row.is_bare)
                .for_each(|row| self.add(row.line, row.cells));
        };
        drop_padding(&mut rows, side);
        if !rows.len().is_multiple_of(side) {
            let error = join(&rows, side).err();
            let error = error.unwrap_or(GridError::RowCount { found: rows.len(), side });
            return self.add(rows[0].line, Err(error));
        }
        rows.chunks(side).for_each(|grid| self.add(grid[0].line, join(grid, side)));
    }
}

/// Sixteen cells are a 4×4 grid or a row of a 16×16 one. Only the latter has digits above 4, though
/// a few such lines in a list are more likely slips. Where the count of lines allows either, a list
/// gives itself away by clashing when it is read as one grid.
#[inline]
fn are_small_grids(rows: &[Row]) -> bool {
    let cells = || rows.iter().filter_map(|row| row.cells.as_ref().ok());
    let large = cells().filter(|cells| cells.iter().any(|&digit| digit > 4)).count();
    if large > 1 && large * 2 >= rows.len() {
        return false;
    }
    let is_faulty = |rows: &[Row]| {
        let grid = join(rows, 16).and_then(|cells| Grid::new(&cells));
        grid.map_or(true, |grid| grid.clash().is_some())
    };
    let is_sparse = rows.iter().filter(|row| row.is_empty()).count() * 2 > rows.len();
    !rows.len().is_multiple_of(16) || !is_sparse && rows.chunks(16).any(is_faulty)
}

/// Spreadsheets add rows of empty fields. They go if that can be done in only one way.
#[inline]
fn drop_padding(rows: &mut Vec<Row>, side: usize) {
    let filled = rows.iter().filter(|row| !row.is_empty()).count();
    if !rows.len().is_multiple_of(side) && filled > 0 && filled.is_multiple_of(side) {
        rows.retain(|row| !row.is_empty());
    }
}

#[inline]
fn join(rows: &[Row], side: usize) -> Result<Vec<u8>, GridError> {
    let mut all = Vec::new();
    for row in rows {
        let cells = row.cells.as_ref().map_err(Clone::clone)?;
        if cells.len() != side {
            return Err(GridError::RowLength { line: row.line, found: cells.len(), side });
        }
        all.extend(cells);
    }
    Ok(all)
}
